"""The autograder's zip, unpacked and run as Gradescope's documentation says that it is."""

import json
import shutil
import subprocess
import threading
import zipfile
from contextlib import contextmanager, suppress

import psutil
import pytest

from autograder.base.cells import nbgrader_checksum
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.commands.grade import grade
from autograder.commands.gradescope import running
from autograder.commands.gradescope.requirements import requirements_text
from autograder.commands.init import copy_course
from autograder.commands.release import release
from autograder.demo.students import generate_class
from autograder.gradebook.store import open_gradebook
from autograder.release.assignment import load_assignment
from tests.bootstrap import fresh_debian
from tests.commands import environment, linreg
from tests.engine.grading.students import Paper, hand_in
from tests.engine.lms.generated import write_folder, zip_bytes
from tests.engine.release.environments import empty_environment, link_packages
from tests.landlock import WITHOUT_LANDLOCK
from tests.notebooks import (
    answer,
    given,
    graded,
    hidden,
    solution,
    task_cells,
    task_course,
    written,
)

CENTRE = "def centre(x):\n    return x - x.mean()"
SPREAD = "def spread(x):\n    return np.mean(centre(x) ** 2)"
SHOUT = "def shout(word):\n    return word.upper()"
MAX_MB = 384


class Autograder:
    """Gradescope's /autograder."""

    def __init__(self, folder, course, name):
        self.folder = folder
        with zipfile.ZipFile(course.root / f"gradescope/{name}.zip") as archive:
            archive.extractall(folder / "source")
        shutil.copy(folder / "source/run_autograder", folder)
        (folder / "run_autograder").chmod(0o755)

    def install(self):
        """In place of setup.sh: an environment that has only the listed packages."""
        lines = (self.folder / "source/requirements.txt").read_text().split()
        _, packages = empty_environment(self.folder / "python")
        link_packages(packages, [line.partition("==")[0] for line in lines])
        return self

    def receive(self, files):
        files = {"tiny.ipynb": files.encoded()} if isinstance(files, Paper) else files
        shutil.rmtree(self.folder / "submission", ignore_errors=True)
        shutil.rmtree(self.folder / "results", ignore_errors=True)
        (self.folder / "submission").mkdir()
        write_folder(self.folder / "submission", files)

    def run(self, files, **variables):
        self.receive(files)
        variables = environment(AUTOGRADER=str(self.folder), **variables)
        subprocess.run([self.folder / "run_autograder"], env=variables, check=True)
        return self.results()

    def results(self):
        results = json.loads((self.folder / "results/results.json").read_text())
        assert "score" not in results and results["stdout_visibility"] == "hidden"
        assert any(test["visibility"] == "after_published" for test in results["tests"])
        return results


def before_publishing(results):
    return results | {"tests": [t for t in results["tests"] if t["visibility"] == "visible"]}


def entries(results):
    return {test["name"]: test for test in results["tests"]}


def assert_no_score(results, cause):
    assert "this is not your score" in results["output"]
    assert cause in entries(results)["NEEDS STAFF"]["output"]


def assert_same_as_linreg_grade(course, name, results, download=None):
    """`results` are Gradescope's, by student."""
    assert grade(course, name, download) == 0
    with open_gradebook(course, load_assignment(course, name)) as gradebook:
        gradings = {student: gradebook.records[student].grading for student in results}
    for student, grading in gradings.items():
        tests = entries(results[student])
        assert sum(t["score"] for t in tests.values()) == sum(v.points for v in grading.verdicts)
        assert ("NEEDS STAFF" in tests) == bool(grading.causes)
        assert all(cause in tests["NEEDS STAFF"]["output"] for cause in grading.causes)
        for verdict in grading.verdicts:
            parts = [
                tests[n] for n in (verdict.question, f"{verdict.question}, final") if n in tests
            ]
            assert sum(part["score"] for part in parts) == verdict.points
            hints = [verdict.message, verdict.lending, *(m.advice() for m in verdict.mistakes)]
            assert all(hint in parts[-1]["output"] for hint in hints)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An instructor's own assignment, with a package, a module and files of its own."""
    secret = 'assert shout(open("secret.txt").read()) == "XYZZY"'
    cells = [
        *task_cells(),
        given("own", 'import tabulate\nfrom tools import LOUD\nword = open("word.txt").read()'),
        answer("shout", solution("shout(word)", "return word.upper()")),
        graded("shout-test", 4, f"assert shout(word) == LOUD\n{hidden(secret)}"),
        written("why", 2, "Because."),
    ]
    course = task_course(tmp_path_factory.mktemp("course"), cells)
    own = {"tools.py": b'LOUD = "HI"', "word.txt": b"hi", "secret.txt": b"xyzzy"}
    write_folder(course.root / "solutions/tiny", own)
    write_folder(course.root, {"solutions/other/other.ipynb": b"ANOTHER ANSWER"})
    write_folder(course.root, {"book/one.md": b"# Title\n\nANOTHER ANSWER"})
    said = linreg(course, "release", "tiny", "--gradescope").stdout
    assert "Autograder points: 10\n  Manual grading: why (2)" in said
    return course


@pytest.fixture(scope="module")
def autograder(course, tmp_path_factory):
    return Autograder(tmp_path_factory.mktemp("autograder"), course, "tiny").install()


def paper(course, **answers):
    result = Paper.blank(course)
    for name, source in ({"centre": CENTRE, "spread": SPREAD, "shout": SHOUT} | answers).items():
        result.write(name, source)
    return result


@pytest.fixture(scope="module")
def graded_class(course, autograder):
    on_hidden = "def shout(word):\n    print(word)\n    if word != 'hi': 1 / 0\n    return 'HI'"
    papers = {
        "right": paper(course),
        "fails-hidden": paper(course, shout=on_hidden),
        "lent": paper(course, centre="def centre(x):\n    return x"),
    }
    results = {}
    for student, handed in papers.items():
        hand_in(course, student, handed)
        results[student] = autograder.run({"work.zip": zip_bytes({"a.ipynb": handed.encoded()})})
    return results


def test_the_zip_is_for_staff_and_holds_only_what_this_assignment_needs(course):
    assert (course.root / "gradescope/.gitignore").read_text() == "*\n"
    assert {path.name for path in (course.root / "downloads").iterdir()} == {
        "tiny.zip",
        "tiny.ipynb",
    }
    with zipfile.ZipFile(course.root / "gradescope/tiny.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert not any(b"ANOTHER ANSWER" in archive.read(name) for name in archive.namelist())
        pins = dict(line.split("==") for line in archive.read("requirements.txt").decode().split())
    assert {"numpy", "tabulate"} <= pins.keys()
    assert pins.keys().isdisjoint({"nbgrader", "sphinx", "jupyter-client", "pandas", "scipy"})


def test_checksums_are_nbgraders(course):
    for cell in load_assignment(course, "tiny").released["cells"]:
        if marks := cell["metadata"].get("nbgrader"):
            assert nbgrader_checksum(cell["cell_type"], cell["source"], marks) == marks["checksum"]


def test_a_package_that_no_index_has_is_refused(tmp_path, monkeypatch):
    files = {
        "METADATA": b"Name: mine\nVersion: 1",
        "top_level.txt": b"mine",
        "direct_url.json": b"{}",
    }
    write_folder(tmp_path / "mine-1.dist-info", files)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CourseError, match="mine was installed from a file"):
        requirements_text(["mine"], [])


def test_scores_and_hints_are_those_of_linreg_grade(course, graded_class):
    assert_same_as_linreg_grade(course, "tiny", graded_class)
    totals = {s: sum(t["score"] for t in r["tests"]) for s, r in graded_class.items()}
    assert totals == {"right": 10, "fails-hidden": 6, "lent": 7}


def test_nothing_of_hidden_tests_or_lending_shows_before_publishing(graded_class):
    right, fails, lent = map(before_publishing, graded_class.values())
    assert right == fails
    assert list(entries(right)) == ["centre-visible", "spread-visible", "shout-test, visible part"]
    assert [test["score"] for test in right["tests"]] == [1, 1, 0]
    assert [test["score"] for test in lent["tests"]] == [0, 0, 0]
    assert entries(graded_class["lent"])["spread-visible, final"]["score"] == 1


@pytest.mark.long
def test_a_doubt_reaches_the_student_only_from_a_visible_test(course, autograder):
    lacking = "def shout(word):\n    if word != 'hi': __import__(word)\n    return 'HI'"
    results = autograder.run(paper(course, shout=lacking, centre=f"{CENTRE}[__import__('pandas')]"))
    assert "needs the package pandas" in results["output"]
    assert "xyzzy" in entries(results)["NEEDS STAFF"]["output"]
    assert "xyzzy" not in str([t for t in results["tests"] if t["visibility"] != "hidden"])
    assert "xyzzy" not in results["output"]


def test_a_hand_in_without_a_notebook_is_told_so(autograder):
    results = autograder.run({"tiny.pdf": b"%PDF"})
    assert "tiny.pdf is not a notebook" in results["output"] and "NEEDS STAFF" in entries(results)


def test_there_is_a_result_if_python_will_not_start_or_time_runs_out(course, autograder):
    assert_no_score(autograder.run(paper(course), PYTHONHOME="/nowhere"), "could not start")
    assert_no_score(autograder.run(paper(course), TIME_LIMIT="0.05"), "ran out of time")


@pytest.fixture
def in_process(course, tmp_path):
    autograder = Autograder(tmp_path, course, "tiny")

    def run(handed):
        autograder.receive(handed)
        running.grade_submission(tmp_path)
        return autograder.results()

    return run


def test_nothing_runs_unconfined(course, in_process, monkeypatch):
    monkeypatch.setattr(running, "obstacle", lambda: "no way")
    assert_no_score(in_process(paper(course)), "cannot be confined here: no way")


@pytest.mark.long
def test_a_test_that_the_solution_fails_is_our_fault(course, in_process, tmp_path):
    (tmp_path / "source/course/solutions/tiny/secret.txt").write_text("changed")
    results = in_process(paper(course))
    assert_no_score(results, "the solution itself fails shout-test")
    assert entries(results)["centre-visible"]["score"] == 1


@pytest.mark.long
def test_a_small_container_costs_one_test_and_a_review(course, in_process, tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text(f"{768 * 2**20}\n")
    monkeypatch.setattr(running, "MEMORY_LIMITS", [tmp_path / "memory.max"])
    results = in_process(paper(course, shout="def shout(word):\n    bytes(700 * 2**20)"))
    assert sum(test["score"] for test in results["tests"]) == 6
    assert "ran out of memory with 512 MB" in entries(results)["NEEDS STAFF"]["output"]


@pytest.mark.long
@pytest.mark.parametrize("name", ["02-least-squares", "06-project"])
def test_a_generated_class_gets_the_same_scores_and_hints(tmp_path, name):
    copy_course(tmp_path / "course")
    course = Course(tmp_path / "course")
    release(course, name, gradescope=True)
    autograder = Autograder(tmp_path / "autograder", course, name).install()
    students = generate_class(load_assignment(course, name), 6, mishaps=name != "06-project")
    results = {}
    for student in (student for student in students if student.files):
        write_folder(tmp_path / "download" / str(student.number), student.files)
        results[str(student.number)] = autograder.run(student.files)
    assert_same_as_linreg_grade(course, name, results, tmp_path / "download")
    assert "Likely mistake" in str(results)


@contextmanager
def peak_memory():
    """In MB, of all the processes that start meanwhile. A shared page counts once."""
    peak, done, earlier = [0], threading.Event(), set(psutil.Process().children(recursive=True))

    def watch():
        while not done.wait(0.2):
            with suppress(psutil.Error):
                new = set(psutil.Process().children(recursive=True)) - earlier
                peak[0] = max(peak[0], sum(each.memory_full_info().pss for each in new) / 2**20)

    threading.Thread(target=watch).start()
    try:
        yield peak
    finally:
        done.set()


@pytest.mark.long
def test_both_scripts_on_a_fresh_system(tmp_path, tmp_path_factory):
    name, debian = "06-project", fresh_debian(tmp_path_factory)
    copy_course(tmp_path)
    course = Course(tmp_path)
    release(course, name, gradescope=True)
    autograder = Autograder(debian.root / "autograder", course, name)
    debian.run("bash /autograder/source/setup.sh")
    student = next(s for s in generate_class(load_assignment(course, name), 5) if s.wrong)
    hand_in(course, "student", student.files, name)
    for through in ((), WITHOUT_LANDLOCK):
        autograder.receive(student.files)
        with peak_memory() as peak:
            debian.run("/autograder/run_autograder", through=through)
        assert_same_as_linreg_grade(course, name, {"student": autograder.results()})
        print(f"Peak: {peak[0]:.0f} MB")
        assert 50 < peak[0] < MAX_MB
