"""A fault of the machine never changes a final score, and the next run finishes the job."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from autograder.base.course import Course
from tests.commands import BIN, environment, grades, linreg
from tests.engine.grading.students import WRONG_DOUBLE, Paper, hand_in
from tests.notebooks import tiny_course

WRITES = "def double(x):\n    np.save('x.npy', np.resize(x, 9999))\n    return 2 * x"
HIDES_THE_ERROR = "def double(x):\n    try: np.savetxt('x', x); return 2 * x\n    except: return x"
NEEDS_MEMORY = "def double(x):\n    return 2 * x + np.zeros(8 * 10**7)[0]"
SLOW = "def double(x):\n    import time; time.sleep(0.05); return 2 * x"
ANSWERS = {
    **{f"writes-{n}": (WRITES, "8") for n in range(3)},
    **{f"slow-{n}": (SLOW, "8") for n in range(3)},
    "hides-the-error": (HIDES_THE_ERROR, "8"),
    "needs-memory": (NEEDS_MEMORY, "8"),
    "wrong": (WRONG_DOUBLE, "4"),
    "crashes": ("def double(x):\n    import ctypes; ctypes.string_at(0)", "4"),
}
# Mounts a small disk that only this run sees. It then fills when told to, and is freed again.
SMALL_DISK = """
mount -t tmpfs -o size=8m none "$TMPDIR" || exit
(read go; cat /dev/zero > "$TMPDIR/full"; read go; rm "$TMPDIR/full") <&3 2>/dev/null &
exec "$@"
"""


@pytest.fixture(scope="module")
def ungraded(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("ungraded"))
    (course.root / "course.toml").write_text("disk_mb = 2")
    for student, (source, _) in ANSWERS.items():
        hand_in(course, student, Paper.blank(course).right().write("double", source))
    return course


@pytest.fixture
def course(ungraded, tmp_path):
    return Course(shutil.copytree(ungraded.root, tmp_path / "course"))


def start(course, *through):
    (temporary := course.root.parent / "temporary").mkdir(exist_ok=True)
    return subprocess.Popen(
        [*through, BIN / "linreg", "grade", "tiny"],
        cwd=course.root,
        env=environment(TMPDIR=str(temporary)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        bufsize=1,
    )


def wait_for(course, run, graded):
    """Until that many students have been graded, or for none, until the gradebook exists."""
    pattern = "autograded/*" if graded else "gradebook.db"
    while run.poll() is None and len(list(course.root.glob(pattern))) < max(graded, 1):
        time.sleep(0.002)


def assert_no_harm(course, run):
    """Returns the notes of the students whom the disturbed run left as `error`."""
    run.communicate(timeout=300)
    rows = grades(course) if (course.reports("tiny") / "grades.csv").exists() else {}
    for student, row in rows.items():
        assert (row["status"], row["score"]) in [("graded", ANSWERS[student][1]), ("error", "")]
    linreg(course, "grade", "tiny")
    finished = {student: (row["status"], row["score"]) for student, row in grades(course).items()}
    assert finished == {student: ("graded", score) for student, (_, score) in ANSWERS.items()}
    return {student: row["note"] for student, row in rows.items() if row["status"] == "error"}


def fill_the_disk(course, graded, seconds):
    private = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    run = start(course, *private, "sh", "-c", f"exec 3<&0\n{SMALL_DISK}", "sh")
    wait_for(course, run, graded)
    assert run.poll() in (None, 0), run.stdout.read()
    run.stdin.write("fill\n")
    with contextlib.suppress(subprocess.TimeoutExpired):
        run.wait(seconds)
    return assert_no_harm(course, run)


def test_a_disk_that_stays_full(course):
    errors = fill_the_disk(course, graded=1, seconds=300)
    # The disk may fill while a process of ours is starting, which gives some a more general note.
    assert any("space" in note for note in errors.values()), errors


@pytest.mark.long
@pytest.mark.parametrize("seconds", [0.02, 0.1, 0.5])
@pytest.mark.parametrize("graded", [0, 1, 3, 6])
def test_a_disk_that_is_full_for_a_moment(course, graded, seconds):
    fill_the_disk(course, graded, seconds)


def test_an_inherited_memory_limit(course):
    errors = assert_no_harm(course, start(course, "prlimit", f"--as={600 * 2**20}"))
    assert "ulimit -v" in errors["needs-memory"]
    assert "slow-0" not in errors  # full marks leave no doubt


@pytest.mark.long
@pytest.mark.parametrize(
    "limit",
    [
        *(f"--as={size * 2**20}" for size in (200, 250, 280, 322, 400, 900)),
        *(f"--data={size * 2**20}" for size in (120, 200, 400)),
        *(f"--nofile={count}" for count in (16, 24, 64)),
        "--cpu=20",
    ],
)
def test_any_inherited_limit(course, limit):
    assert_no_harm(course, start(course, "prlimit", limit))


def processes(run, kind):
    """The grader's own descendants of one kind. A student's process runs in a scratch folder."""
    with contextlib.suppress(psutil.Error):
        for forkserver in psutil.Process(run.pid).children():
            if kind == "forkserver":
                return [forkserver]
            return [p for p in forkserver.children() if p.cwd().endswith(kind)]
    return []


def kill(course, kind, how, graded, times):
    run, chance, killed = start(course), random.Random(graded), 0
    wait_for(course, run, graded)
    while killed < times and run.poll() is None:
        time.sleep(chance.uniform(0, 0.02))
        for process in processes(run, kind):
            with contextlib.suppress(psutil.Error):
                process.send_signal(how)
                killed += 1
    assert killed
    return assert_no_harm(course, run)


@pytest.mark.long
def test_students_processes_that_are_killed_every_time(course):
    errors = kill(course, "scratch", signal.SIGKILL, graded=1, times=10**6)
    assert any("killed from outside" in note for note in errors.values())


@pytest.mark.parametrize("kind", ["examiner", "forkserver"])
@pytest.mark.sample(1)
def test_one_of_our_processes_is_killed(course, kind):
    assert kill(course, kind, signal.SIGKILL, graded=1, times=1)


@pytest.mark.long
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("graded", [0, 2, 4])
@pytest.mark.parametrize("kind", ["scratch", "examiner", "forkserver"])
def test_any_process_is_killed_at_any_moment(course, kind, graded, how):
    kill(course, kind, how, graded, times=1 if kind == "forkserver" else 5)
