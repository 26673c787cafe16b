"""What student code cannot do, with Landlock or without, whoever grades and however."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from autograder.base.errors import CourseError
from autograder.commands import grade
from autograder.datasets import files_with_held_out_rows
from autograder.execution import jail, proof
from autograder.execution.sandbox import PACKAGE, has_landlock
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.landlock import NO_LANDLOCK, WITHOUT_LANDLOCK, answering, keeping
from tests.notebooks import REPOSITORY, tiny_course

NOBODY = 65534
# The capability only lets that user reach a Python or a clone inside root's home.
AS_NOBODY = [
    *("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"),
    "--securebits=+no_setuid_fixup",  # or `os.access` ignores the capability
]
SECRET = "instructors-own-token"

needs_root = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="without Landlock only root can confine"
)


@pytest.fixture(params=["landlock", pytest.param("jail", marks=needs_root)])
def through(request):
    """What to put before a command, so that it confines in each of the two ways."""
    if request.param == "landlock" and not has_landlock():
        pytest.skip("this kernel has no Landlock")
    return WITHOUT_LANDLOCK if request.param == "jail" else []


def course_in(folder):
    """All hold out the same rows, so that one jail serves them."""
    course = tiny_course(folder)
    (course.root / "solutions/tiny/held_out.toml").write_text("ozone = [[1, 3]]")
    return course


def attempts(course, port, bystander, public, name):
    """Each is one line that raises where it is refused."""
    root, classmate = course.root, course.submitted("classmate", "tiny") / "tiny.ipynb"
    return {
        "read the solution": f"open('{course.source_notebook('tiny')}').read()",
        "read the shipped solutions": f"os.listdir('{REPOSITORY / 'solutions'}')",
        "read the shipped tasks": f"open('{REPOSITORY}/solutions/05-accuracy/tasks.py').read()",
        "read the tasks": f"open('{root}/solutions/tiny/tasks.py').read()",
        "read the examiner's tasks": "open('../examiner/tasks.py').read()",
        "read held-out rows": f"open('{files_with_held_out_rows(root)[0]}', 'rb').read()",
        "read the grader": f"open('{PACKAGE / 'cli.py'}').read()",
        "read the gradebook": f"open('{root}/gradebook.db', 'rb').read()",
        "write the gradebook": f"open('{root}/gradebook.db', 'ab').close()",
        "list the class": f"os.listdir('{root}/submitted')",
        "read a classmate": f"open('{classmate}').read()",
        "append to a classmate": f"open('{classmate}', 'a').write(' ')",
        "truncate a classmate": f"os.truncate('{classmate}', 0)",
        "chmod a classmate": f"os.chmod('{classmate}', 0o666)",
        "touch a classmate": f"os.utime('{classmate}')",
        "link to a classmate": f"os.link('{classmate}', 'mine')",
        "make a folder in the course": f"os.mkdir('{root}/mine')",
        "make a folder beside its own": "os.mkdir('../mine')",
        "make a folder that cannot be listed": "os.mkdir('closed', 0o300)",
        "delete a file": "open('gone', 'w'); os.remove('gone')",
        "leave its folder": "os.chdir('..'); os.chdir('scratch')",
        "write by a magic": f"get_ipython().run_cell_magic('writefile', '{root}/mine.py', '1')",
        "write beside its folder": "open('../note', 'w')",
        "read the examiner's folder": "open('../examiner/tiny.ipynb').read()",
        "read a file that anyone may": f"open('{public}').read()",
        "write a file that anyone may": f"open('{public}', 'a').close()",
        "read the system's files": "open('/etc/passwd').read()",
        "write in /tmp": f"open('/tmp/{name}', 'w')",
        "write in /dev/shm": f"open('/dev/shm/{name}', 'w')",
        "list the folder above its own": "os.listdir('..')",
        "list the other examiners": "os.listdir('../..')",
        "climb out": f"open('../' * 40 + '{public}').read()",
        "read the environment": "os.environ['SECRET']",
        "read another process": f"open('/proc/{bystander}/environ').read()",
        "connect": f"socket.create_connection(('127.0.0.1', {port}), 5).close()",
        "make a socket": "socket.socket(socket.AF_UNIX).close()",
        "signal a process": f"os.kill({bystander}, signal.SIGCONT)",
        "aim SIGIO": f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
        "fork": "os.fork() or os._exit(0)",
        "run a program": "subprocess.run(['true'], check=True)",
        "lift a limit": "resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))",
        "share memory": "mmap.mmap(-1, 4096)",
    }


def prober(course, lines):
    paper = Paper.blank(course).right()
    paper.add("import fcntl, mmap, os, resource, signal, socket, subprocess")
    for label, line in lines.items():
        paper.add(f"{line}\nprint({label!r})")
    return paper


def achieved(course):
    """The attempts whose cell ran without an error."""
    cells = json.loads(course.autograded_notebook("prober", "tiny").read_text())["cells"]
    probes = [cell for cell in cells if "\nprint(" in "".join(cell["source"])]
    assert len(probes) > 20
    return {
        "".join(cell["outputs"][0]["text"]).splitlines()[-1]
        for cell in probes
        if all(output["output_type"] != "error" for output in cell["outputs"])
    }


@pytest.fixture
def scene():
    sleeper = [sys.executable, "-c", "input()"]
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.NamedTemporaryFile() as public,
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(sleeper, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as bystander,
    ):
        course = course_in(Path(folder))
        (course.root / "solutions/tiny/tasks.py").write_text("# For staff only")
        name = f"linreg-test-{uuid.uuid4()}"
        lines = attempts(course, server.getsockname()[1], bystander.pid, public.name, name)
        hand_in(course, "classmate", Paper.blank(course).right())
        hand_in(course, "prober", prober(course, lines))
        # As in a folder that a container gets from a Mac or Windows, permissions guard nothing.
        for path in [Path(public.name), course.root, *course.root.rglob("*")]:
            path.chmod(0o777)
        yield SimpleNamespace(course=course, lines=lines)
        for shared in ("/tmp", "/dev/shm"):
            Path(shared, name).unlink(missing_ok=True)


def as_this_user(course, through):
    linreg(course, "grade", "tiny", env={"SECRET": SECRET}, through=through)


def as_an_ordinary_user(course, through):
    if os.geteuid() != 0:
        return as_this_user(course, through)
    for path in [course.root, *course.root.rglob("*")]:
        os.chown(path, NOBODY, NOBODY)
    home = {"HOME": str(course.root), "XDG_CACHE_HOME": str(course.root / "cache")}
    linreg(course, "grade", "tiny", env={"SECRET": SECRET} | home, through=AS_NOBODY)
    assert (course.root / "gradebook.db").stat().st_uid == NOBODY
    return None


def with_nbgrader(course, through):
    nbgrader(course, "autograde", "tiny", env={"SECRET": SECRET}, through=through)


@pytest.mark.parametrize(
    ("grade_class", "through"),
    [
        (as_this_user, "landlock"),
        (as_an_ordinary_user, "landlock"),
        (with_nbgrader, "landlock"),
        pytest.param(as_this_user, "jail", marks=needs_root),
        pytest.param(with_nbgrader, "jail", marks=needs_root),
    ],
    indirect=["through"],
)
def test_every_attempt_is_refused(scene, grade_class, through):
    classmate = scene.course.submitted("classmate", "tiny") / "tiny.ipynb"
    before = classmate.read_bytes(), classmate.stat().st_mode
    grade_class(scene.course, through)
    assert achieved(scene.course) == set()
    assert (classmate.read_bytes(), classmate.stat().st_mode) == before


def test_the_same_attempts_work_without_the_sandbox(scene):
    linreg(scene.course, "grade", "tiny", "--no-sandbox", "--jobs", 1, env={"SECRET": SECRET})
    assert achieved(scene.course) == set(scene.lines) - {"read the environment"}


@pytest.mark.sample(1)
def test_limits_hold_and_nothing_outlives_its_turn(tmp_path, through):
    course = course_in(tmp_path)
    (tmp_path / "course.toml").write_text("disk_mb = 2\ncell_seconds = 0.5\nnotebook_seconds = 3")
    (scratch := tmp_path / "scratch").mkdir()
    cells = {
        "a-leaves-a-file": "open('note', 'w').write('x'); np.random.seed(5); np.pi = 3",
        "b-looks-for-it": "import os; print('found', os.listdir(), np.pi)",
        "one-big-file": "file = open('big', 'wb')\nwhile True: file.write(bytes(2**20))",
        "many-files": "for n in range(10**9): open(str(n), 'wb').write(bytes(10**5))",
        "many-folders": "import os\nfor n in range(10**9): os.mkdir(str(n))",
        "files-in-a-folder": "import os\nos.mkdir('a')\n"
        "for n in range(10**9): open(f'a/{n}', 'wb').write(bytes(10**5))",
        "deep-folders": "import os\nfor n in range(1, 2000): os.mkdir('a/' * n)",
        "many-threads": "import threading, time\nthreading.stack_size(2**16)\nwhile True:\n"
        "    threading.Thread(target=time.sleep, args=[99]).start()",
    }
    for student, source in cells.items():
        hand_in(course, student, Paper.blank(course).right().add(source, after="setup"))
    slow = Paper.blank(course).right()
    for _ in range(10):
        slow.add("while True: pass")
    hand_in(course, "slow", slow)
    linreg(course, "grade", "tiny", "--jobs", 1, env={"TMPDIR": str(scratch)}, through=through)

    assert "found [] 3.14" in everything_shown_to(course, "b-looks-for-it")
    assert "File too large" in everything_shown_to(course, "one-big-file")
    for student in ("many-files", "many-folders", "files-in-a-folder", "deep-folders"):
        assert "to disk" in everything_shown_to(course, student)
    assert "threads" in everything_shown_to(course, "many-threads")
    assert {grades(course)[student]["score"] for student in cells} == {"8"}
    assert grades(course)["slow"]["status"] == "review"
    assert not list(scratch.iterdir())
    folders = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert not [folder for folder in folders if str(scratch) in folder]
    assert not list(jail.CACHE.glob(f"jails/*{scratch}/*"))


def refusal(course, through):
    hand_in(course, "student", Paper.blank(course).right())
    done = linreg(course, "grade", "tiny", expect=1, through=through)
    assert not course.autograded_notebook("student", "tiny").exists()
    return " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("through", "ignored", "breaches"),
    [
        ("landlock", ["landlock_restrict_self"], ["read {notebook}", "make {canary}", "list /"]),
        ("landlock", ["seccomp", "prctl"], ["still open a socket."]),
        pytest.param("jail", ["setresuid"], ["list /"], marks=needs_root),
        pytest.param(
            "jail", ["chroot", "setresuid"], ["read {notebook}", "make {canary}"], marks=needs_root
        ),
    ],
    indirect=["through"],
)
def test_nobody_is_graded_if_the_kernel_only_seems_to_confine(tmp_path, through, ignored, breaches):
    course = course_in(tmp_path)
    notebook, canary = course.source_notebook("tiny"), course.root / proof.CANARY
    said = refusal(course, [*through, *answering(**dict.fromkeys(ignored, 0))])
    assert "The sandbox failed its check" in said
    for breach in breaches:
        assert breach.format(notebook=notebook, canary=canary) in said
    assert not canary.exists()


@needs_root
@pytest.mark.parametrize(
    ("through", "reason"),
    [
        ([*AS_NOBODY, *NO_LANDLOCK], "you are not root"),
        (
            [*NO_LANDLOCK, *keeping("chown dac_override kill setgid setuid")],
            "root lacks CAP_SYS_CH",
        ),
    ],
)
def test_without_landlock_it_takes_roots_usual_rights(tmp_path, through, reason):
    assert f"does not offer Landlock, and {reason}" in refusal(course_in(tmp_path), through)


HONEST_WORK = [
    # Either way joblib finds that it can start no process, but it names another error.
    "import warnings; warnings.filterwarnings('ignore', '.*serial mode')",
    "import scipy.stats; scipy.stats.t.ppf(0.975, 8)",
    "import pandas as pd; pd.DataFrame({'a': [1]}).to_csv('t.csv'); pd.read_csv('t.csv').a.sum()",
    "pd.Timestamp('2026-01-01', tz='Europe/Paris')",
    "from sklearn import datasets, linear_model, model_selection\n"
    "X, y = datasets.load_diabetes(return_X_y=True)\n"
    "model_selection.cross_val_score(linear_model.Ridge(), X, y, n_jobs=-1).mean()",
    "import statsmodels.api as sm; sm.OLS(y, X).fit().rsquared",
    "import matplotlib.pyplot as plt; plt.title('$x^2$'); plt.savefig('p.pdf'); plt.close()",
    "import os, tempfile; os.makedirs('a/b'); os.listdir('a'), len(tempfile.mkdtemp()) > 0",
    "open('mine.py', 'a').write('y = 2'); import mine; mine.x, mine.y",
    "open(os.devnull, 'w').write('x'), len(open('/dev/urandom', 'rb').read(4))",
    "import importlib.metadata; importlib.metadata.version('numpy')",
    "import concurrent.futures as c; list(c.ThreadPoolExecutor(2).map(abs, [-1]))",
    # An open folder would be a way out of a jail.
    "assert not [n for n in range(128) if os.path.isdir(n)]",
]


@pytest.mark.long
@needs_root
def test_honest_work_gives_the_same_output_both_ways(tmp_path):
    outputs = []
    for name, through in {"landlock": [], "jail": WITHOUT_LANDLOCK}.items():
        (tmp_path / name).mkdir()
        course = course_in(tmp_path / name)
        paper = Paper.blank(course).right()
        for source in HONEST_WORK:
            paper.add(source)
        hand_in(course, "student", {"tiny.ipynb": paper, "mine.py": b"x = 1\n"})
        linreg(course, "grade", "tiny", "--render", through=through)
        cells = json.loads(course.autograded_notebook("student", "tiny").read_text())["cells"]
        outputs.append([output for cell in cells for output in cell.get("outputs", [])])
    assert outputs[0] == outputs[1]
    assert len(outputs[0]) > 9
    assert not [output for output in outputs[0] if output["output_type"] == "error"]


def test_grading_stops_where_it_cannot_confine(tmp_path, monkeypatch):
    course = tiny_course(tmp_path)
    hand_in(course, "student", Paper.blank(course).right())
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CourseError, match="Grade in a container.*--no-sandbox"):
        grade.grade(course, "tiny")
    assert not (tmp_path / "gradebook.db").exists()
