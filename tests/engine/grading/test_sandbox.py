"""What student code cannot do, whoever runs the grader and through whichever command."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from autograder.base.errors import CourseError
from autograder.commands import grade
from autograder.execution.sandbox import PACKAGE
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.notebooks import REPOSITORY, tiny_course

NOBODY = 65534
# The capability only lets that user reach a Python that was installed under root's home.
AS_NOBODY = [
    *("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"),
]
SECRET = "instructors-own-token"


def attempts(course, port, bystander):
    """Each is one line that raises where it is refused."""
    root, classmate = course.root, course.submitted("classmate", "tiny") / "tiny.ipynb"
    return {
        "read the solution": f"open('{course.source_notebook('tiny')}').read()",
        "read the shipped solutions": f"os.listdir('{REPOSITORY / 'solutions'}')",
        "read the shipped tasks": f"open('{REPOSITORY}/solutions/05-accuracy/tasks.py').read()",
        "read the tasks": f"open('{root}/solutions/tiny/tasks.py').read()",
        "read the examiner's tasks": "open('../examiner/tasks.py').read()",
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
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(sleeper, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as bystander,
    ):
        course = tiny_course(Path(folder))
        (course.root / "solutions/tiny/tasks.py").write_text("# For staff only")
        lines = attempts(course, server.getsockname()[1], bystander.pid)
        hand_in(course, "classmate", Paper.blank(course).right())
        hand_in(course, "prober", prober(course, lines))
        yield SimpleNamespace(course=course, lines=lines)


def as_this_user(course):
    linreg(course, "grade", "tiny", env={"SECRET": SECRET})


def as_an_ordinary_user(course):
    if os.geteuid() != 0:
        return as_this_user(course)
    for path in [course.root, *course.root.rglob("*")]:
        os.chown(path, NOBODY, NOBODY)
    home = {"HOME": str(course.root), "XDG_CACHE_HOME": str(course.root / "cache")}
    linreg(course, "grade", "tiny", env={"SECRET": SECRET} | home, through=AS_NOBODY)
    assert (course.root / "gradebook.db").stat().st_uid == NOBODY
    return None


def with_nbgrader(course):
    nbgrader(course, "autograde", "tiny", env={"SECRET": SECRET})


@pytest.mark.parametrize("grade_class", [as_this_user, as_an_ordinary_user, with_nbgrader])
def test_every_attempt_is_refused(scene, grade_class):
    classmate = scene.course.submitted("classmate", "tiny") / "tiny.ipynb"
    before = classmate.read_bytes(), classmate.stat().st_mode
    grade_class(scene.course)
    assert achieved(scene.course) == set()
    assert (classmate.read_bytes(), classmate.stat().st_mode) == before


def test_the_same_attempts_work_without_the_sandbox(scene):
    linreg(scene.course, "grade", "tiny", "--no-sandbox", "--jobs", 1, env={"SECRET": SECRET})
    assert achieved(scene.course) == set(scene.lines) - {"read the environment"}


def test_limits_hold_and_nothing_outlives_its_turn(tmp_path):
    course = tiny_course(tmp_path)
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
    linreg(course, "grade", "tiny", "--jobs", 1, env={"TMPDIR": str(scratch)})

    assert "found [] 3.14" in everything_shown_to(course, "b-looks-for-it")
    assert "File too large" in everything_shown_to(course, "one-big-file")
    for student in ("many-files", "many-folders", "files-in-a-folder", "deep-folders"):
        assert "to disk" in everything_shown_to(course, student)
    assert "threads" in everything_shown_to(course, "many-threads")
    assert {grades(course)[student]["score"] for student in cells} == {"8"}
    assert grades(course)["slow"]["status"] == "review"
    assert not list(scratch.iterdir())
    folders = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert not [folder for folder in folders if folder.startswith(str(scratch))]


def test_grading_stops_where_it_cannot_confine(tmp_path, monkeypatch):
    course = tiny_course(tmp_path)
    hand_in(course, "student", Paper.blank(course).right())
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CourseError, match="Linux host or in WSL 2.*--no-sandbox"):
        grade.grade(course, "tiny")
    assert not (tmp_path / "gradebook.db").exists()
