"""`linreg demo`. The book's build has its own tests; here only the long one waits for it."""

import csv
import re
from pathlib import Path

import pytest

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.commands import demo as demo_module
from autograder.commands.demo import ASSIGNMENT, CLASS_SIZE, demo
from autograder.commands.demo_folder import fresh_course
from autograder.commands.init import copy_course
from autograder.reports.sheet_rows import marking_page
from tests.commands import grades
from tests.engine.release.folders import run, snapshot

NEEDS_A_PERSON = {"a cut-off file", "a .py export", "a package that the grader lacks"}


def places_to_open(said):
    return [Path(line) for line in re.findall(r" (/.*)", said.partition("What to open")[2])]


@pytest.mark.long
def test_in_a_course_folder_it_shows_the_whole_path_and_touches_nothing(
    tmp_path, without_data, monkeypatch, capsys
):
    def build(course, pdf):
        write_whole(course.root / "_build/html/index.html", "")

    monkeypatch.setattr(demo_module, "build", build)
    monkeypatch.chdir(tmp_path)
    copy_course(tmp_path)
    write_whole(tmp_path / "gradebook.db", "the real grades")
    write_whole(tmp_path / f"submitted/real/{ASSIGNMENT}/{ASSIGNMENT}.ipynb", "real work")
    before = snapshot(tmp_path)
    demo(tmp_path)
    assert {n: c for n, c in snapshot(tmp_path).items() if not n.startswith("demo/")} == before

    said = capsys.readouterr().out
    assert "Left out 04-chicago" in said and "Nothing was attempted" in said
    assert "grade confined" in said.splitlines()[-1]
    assert len(places_to_open(said)) == 6 and all(path.exists() for path in places_to_open(said))

    course = Course(tmp_path / "demo")
    report = (course.reports(ASSIGNMENT) / "report.html").read_text("utf-8")
    assert "Generated marker B" in report and "Criteria most missed" in report
    assert "Generated-" not in marking_page(course, ASSIGNMENT).read_text("utf-8")
    mishaps = dict(re.findall(r"^  Generated-(\d\d)  (.*)$", said, re.M))
    rows = grades(course, ASSIGNMENT)
    assert len(rows) == CLASS_SIZE
    for student, row in rows.items():
        mishap = mishaps.get(student[-2:])  # the Canvas id ends in the student's number
        expected = "missing" if mishap == "no hand-in" else "graded"
        assert row["status"] == ("review" if mishap in NEEDS_A_PERSON else expected), mishap
    (filled_in,) = course.reports(ASSIGNMENT).glob("upload-*.csv")
    cells = [row[5] for row in csv.reader(filled_in.read_text("utf-8").splitlines()[2:])]
    assert CLASS_SIZE / 2 < sum(map(bool, cells)) < CLASS_SIZE


def test_git_does_not_see_it(tmp_path):
    run(tmp_path, "git", "init")
    fresh_course(tmp_path)
    assert run(tmp_path, "git", "status", "--porcelain") == ""


def test_a_rerun_starts_afresh(tmp_path):
    course = fresh_course(tmp_path)
    first = snapshot(tmp_path)
    write_whole(course.submitted("generated01ada-canvas-10001", "a") / "a.ipynb", "{}")
    write_whole(course.root / "course.toml", "# changed")
    fresh_course(tmp_path)
    assert snapshot(tmp_path) == first


@pytest.mark.parametrize("path", ["demo", "demo/slides.txt"])
def test_a_demo_that_it_did_not_make_is_left_alone(tmp_path, path):
    write_whole(tmp_path / path, "mine")
    with pytest.raises(CourseError, match="was not made by `linreg demo`"):
        demo(tmp_path)
    assert snapshot(tmp_path) == {path: b"mine"}


def test_so_is_one_in_which_someone_has_graded_real_work(tmp_path):
    write_whole(fresh_course(tmp_path).submitted("jdoe", "a") / "a.ipynb", "{}")
    before = snapshot(tmp_path)
    with pytest.raises(CourseError, match="did not generate.*jdoe"):
        demo(tmp_path)
    assert snapshot(tmp_path) == before


@pytest.mark.long
def test_the_command_in_an_empty_folder(tmp_path, without_data):
    folder = tmp_path / "Démo à essayer"
    folder.mkdir()
    book, *others = places_to_open(run(folder, "linreg", "demo"))
    assert "book/index.html" in book.read_text("utf-8")  # it leads on to the front page
    assert "Linear Regression" in (book.parent / "book/index.html").read_text("utf-8")
    assert all(path.exists() for path in others)
