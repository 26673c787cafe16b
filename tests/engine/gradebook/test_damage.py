"""Lost, emptied and moved files, and a kill between any two writes."""

import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy
from nbgrader.api import Base, Gradebook

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.gradebook import backups
from autograder.gradebook.tables import OURS
from tests.engine.gradebook.term import DEV, JANE, OTHER_JANE, killed_at
from tests.engine.lms.generated import tree


def made_afresh_by_formgrader(path):
    path.unlink()
    engine = sqlalchemy.create_engine(f"sqlite:///{path}")
    Base.metadata.create_all(engine)
    engine.dispose()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        made_afresh_by_formgrader,
    ],
)
def test_a_lost_gradebook_stops_the_command_and_names_its_backup(term, damage):
    term.resolve(DEV, question="double-hidden", score=2, reason="appeal")
    damage(term.course.root / "gradebook.db")
    term.hand_in(OTHER_JANE, term.paper())
    before = tree(term.course.root / "submitted"), tree(term.course.root / "reports")
    newest = backups.backups_of(term.course)[-1]
    for command in (term.grade, lambda: term.resolve(DEV, accept=True)):
        with pytest.raises(CourseError, match=newest.name):
            command()
    assert (tree(term.course.root / "submitted"), tree(term.course.root / "reports")) == before
    shutil.copy(newest, term.course.root / "gradebook.db")
    term.grade()
    assert term.upload() == {DEV: "60", OTHER_JANE: "80"}


def test_formgraders_edits_are_backed_up_before_a_run_changes_anything(term):
    term.formgrader(JANE, "why", 1.5)
    term.hand_in(JANE, term.paper(why="Something else."))
    term.grade()
    with Gradebook(f"sqlite:///{backups.backups_of(term.course)[-2]}") as saved:
        why = saved.find_grade("why", "tiny", "tiny", JANE)
        assert (why.manual_score, why.needs_manual_grade) == (1.5, False)


def test_backups_do_not_pile_up(term, monkeypatch):
    before = backups.backups_of(term.course)
    term.grade()
    assert backups.backups_of(term.course) == before
    monkeypatch.setattr(backups, "NEWEST_KEPT", 2)
    for name in ("2001-01-01-090000-000000", "2001-01-01-100000-000000"):
        shutil.copy(before[0], before[0].with_name(f"gradebook-{name}.db"))
    for days in range(3):
        term.resolve(DEV, days_late=days)
    names = [path.name for path in backups.backups_of(term.course)]
    assert [name for name in names if "-2001-" in name] == ["gradebook-2001-01-01-100000-000000.db"]
    assert 3 <= len(names) <= 4  # one more if midnight has just passed


def test_nbgraders_removal_of_a_student_loses_no_mark(term):
    term.formgrader(JANE, "why", 1.5)
    term.grade()
    with Gradebook(f"sqlite:///{term.course.root}/gradebook.db") as nbgraders:
        nbgraders.remove_student(JANE)
    term.grade()
    assert term.upload()[JANE] == "95"


def test_marks_given_under_stock_nbgrader_are_backed_up_and_kept(term):
    term.formgrader(JANE, "why", 1.5)
    with closing(sqlite3.connect(term.course.root / "gradebook.db")) as database:
        database.executescript("".join(f"DROP TABLE {name};" for name in OURS.tables))
    for folder in ("backups", "reports"):
        shutil.rmtree(term.course.root / folder)
    term.grade()
    assert term.upload()[JANE] == "95"
    assert (term.course.root / "backups/graded-by-nbgrader.db").exists()


@pytest.mark.parametrize("content", [b"", b"{}", b'{"cells": ['])
def test_damaged_outputs_are_made_again(term, content):
    paths = [term.course.autograded_notebook(DEV, "tiny"), term.course.feedback_page(JANE, "tiny")]
    before = [path.read_bytes() for path in paths]
    for path in paths:
        path.write_bytes(content)
    term.grade()
    assert [path.read_bytes() for path in paths] == before


def test_nothing_is_remembered_in_hidden_files(term):
    term.fill_in({JANE: "1"})
    term.grade(marks=True)
    hidden = {path.name for path in term.course.root.rglob(".*")}
    assert hidden == {".linreg", ".gitignore"}


def test_a_marker_corrects_a_mark_after_the_folder_has_moved(term):
    term.fill_in({JANE: "1"})
    term.grade(marks=True)
    term.move()
    term.fill_in({JANE: "2"})
    term.grade(marks=True)
    assert term.upload()[JANE] == "100"


@pytest.mark.parametrize("step", [11, pytest.param(1, marks=pytest.mark.long)])
def test_a_marker_corrects_a_mark_after_a_kill_between_any_two_writes(term, step):
    term.fill_in({JANE: "1"})
    term.hand_in(DEV, term.paper())
    start = term.course.root
    for write in itertools.count(0, step):
        term.course = Course(shutil.copytree(start, term.folder / f"killed-at-{write}"))
        with killed_at(write) as killed:
            term.grade(marks=True)
        term.fill_in({JANE: "2"})
        term.grade(marks=True)
        term.lms = dict.fromkeys(term.lms, "")
        assert term.upload() == {DEV: "80", JANE: "100"}, write
        assert len(list(term.course.root.glob(f"submitted/{DEV}/**/tiny.ipynb"))) == 2
        term.lms = dict.fromkeys(term.lms, "")
        if not killed:
            break
    assert write > 20
