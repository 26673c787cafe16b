"""However a run ends, the gradebook is whole and the next run finishes the job."""

import contextlib
import shutil
import signal
import sqlite3
import subprocess
import time

import psutil
import pytest

from autograder.base.course import Course
from tests.commands import BIN, environment, grades, linreg
from tests.engine.grading.students import WRONG_DOUBLE, Paper, hand_in
from tests.notebooks import tiny_course

SIZE = 16


@pytest.fixture(scope="module")
def ungraded(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("ungraded"))
    for number in range(SIZE):
        paper = Paper.blank(course).right()
        hand_in(
            course, f"s{number:02}", paper.write("double", WRONG_DOUBLE) if number % 2 else paper
        )
    return course


@pytest.fixture
def course(ungraded, tmp_path):
    return Course(shutil.copytree(ungraded.root, tmp_path / "course"))


def start(course, *options):
    (scratch := course.root.parent / "scratch").mkdir(exist_ok=True)
    return subprocess.Popen(
        [BIN / "linreg", "grade", "tiny", *options],
        cwd=course.root,
        env=environment(TMPDIR=str(scratch)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def assert_finished(course):
    with contextlib.closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        totals = database.execute("SELECT count(*), sum(auto_score) FROM grade").fetchone()
    assert totals == (4 * SIZE, 6 * SIZE)
    assert [row["score"] for row in grades(course).values()] == ["8", "4"] * (SIZE // 2)
    assert len(list(course.root.glob("feedback/*/tiny/tiny.html"))) == SIZE


def interrupt(course, how, pattern, count, delay=0):
    run = start(course)
    while run.poll() is None and len(list(course.root.glob(pattern))) < count:
        time.sleep(0.001)
    time.sleep(delay)
    family = psutil.Process(run.pid).children(recursive=True) if run.poll() is None else []
    run.send_signal(how)
    assert "Traceback" not in run.communicate()[1]
    _, alive = psutil.wait_procs(family, timeout=3)
    assert not [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.sample(1)
def test_a_run_killed_at_each_stage_in_turn(course, how):
    stages = [("gradebook.db", 1), ("autograded/*", 2), ("autograded/*", 9), ("feedback/*", 3)]
    for pattern, count in stages:
        interrupt(course, how, pattern, count)
    linreg(course, "grade", "tiny")
    assert_finished(course)


@pytest.mark.long
@pytest.mark.parametrize("delay", [step * 0.04 for step in range(30)])
def test_a_run_killed_at_any_moment(course, delay):
    interrupt(course, signal.SIGKILL, "gradebook.db", 1, delay)
    linreg(course, "grade", "tiny")
    assert_finished(course)


@pytest.mark.long
def test_a_disk_that_takes_no_more(course):
    linreg(course, "grade", "tiny", "--no-sandbox")
    limit = (course.root / "gradebook.db").stat().st_size - 5 * 4096
    (course.root / "gradebook.db").unlink()
    for folder in ("backups", "reports"):
        shutil.rmtree(course.root / folder)
    done = linreg(course, "grade", "tiny", through=["prlimit", f"--fsize={limit}"], expect=1)
    assert "disk space" in done.stderr
    linreg(course, "grade", "tiny")
    assert_finished(course)


def test_two_runs_at_once(course):
    runs = [start(course, "--jobs", jobs) for jobs in ("1", "5")]
    assert [(run.communicate()[1], run.returncode) for run in runs] == [("", 0)] * 2
    assert_finished(course)
