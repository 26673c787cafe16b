"""A course that version 1.0.0 really graded goes on with every mark, comment and decision."""

import contextlib
import itertools
import json
import shutil
import sqlite3

import pytest
from nbgrader.api import Gradebook

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.commands.grade import alone_in
from autograder.commands.grading.migration import migrate
from autograder.execution.sandbox import obstacle
from autograder.submissions.staging import staging_folder
from tests.commands import grades
from tests.engine.gradebook.term import DEV, JANE, OTHER_JANE, Term, killed_at, quick_engine
from tests.engine.grading.students import Paper, hand_in
from tests.engine.lms.generated import tree
from tests.notebooks import REPOSITORY, graded, hidden, text
from tests.released import checkout, old_commands, old_linreg

pytestmark = pytest.mark.skipif(bool(obstacle()), reason="needs the sandbox: run on Linux")

DECISIONS = [
    [DEV, "--question", "double-hidden", "--score", "2", "--reason", "appeal; upheld"],
    [DEV, "--days-late", "1"],
    [OTHER_JANE, "--days-late", "0", "--reason", "illness"],
    ["pdf", "--score", "7", "--reason", "marked from the PDF"],
    ["emailed", "--notebook", "../emailed.ipynb"],
    ["two", "--accept"],
    ["opened", "--score", "9", "--reason", "oral exam"],
]


@pytest.fixture(scope="module")
def old_term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    release, term = checkout(folder / "release"), Term(folder)
    course = term.course
    shutil.copy(release / "nbgrader_config.py", course.root)
    term.blank = Paper.blank(course).notebook  # with that version's placeholder for written answers
    term.hand_in(DEV, term.paper(right=False), late=True)
    term.hand_in(JANE, term.paper(why="It keeps sums."))
    hand_in(course, "pdf", {"tiny.pdf": b"%PDF"})
    hand_in(course, "emailed", {"tiny.ipynb": b"{"})
    hand_in(course, "two", {"a.ipynb": term.paper(), "b.ipynb": term.paper(right=False)})
    for student in ("opened", "marked", "changed"):
        hand_in(course, student, term.paper(why="Linear."))
    (folder / "emailed.ipynb").write_bytes(term.paper().encoded())
    download, roster = term.arguments()
    grade = ["grade", "tiny", download, "--roster", roster]
    old_linreg(release, course.root, *grade)
    term.fill_in({JANE: ("1", "Say more."), "changed": "2"})
    with Gradebook(f"sqlite:///{course.root}/gradebook.db") as formgrader:
        for cell in ("why", "double"):
            formgrader.find_comment(cell, "tiny", "tiny", "marked").manual_comment = f"On {cell}."
        formgrader.db.commit()
    term.formgrader("marked", "why", 1.5, extra_credit=0.25)
    term.formgrader("marked", "total-test", 3)
    grade += ["--marks", "reports/tiny/marking"]
    old_commands(release, course.root, *(["resolve", "tiny", *d] for d in DECISIONS), grade)
    hand_in(course, "changed", term.paper(why="Changed."))
    old_linreg(release, course.root, *grade)
    term.upload()
    opened = course.submitted("opened", "tiny")
    shutil.copytree(opened, opened / ".ipynb_checkpoints")
    shutil.copy(REPOSITORY / "nbgrader_config.py", course.root)
    return term


@pytest.fixture
def term(old_term, tmp_path):
    """A copy, and so a course folder that has moved since it was last graded."""
    term = Term(tmp_path)
    term.files, term.uploads, term.lms = dict(old_term.files), old_term.uploads, dict(old_term.lms)
    term.course = Course(shutil.copytree(old_term.course.root, tmp_path / "copy"))
    with quick_engine():
        yield term


def scores(course):
    return {s: {k: v for k, v in row.items() if k != "note"} for s, row in grades(course).items()}


def dump(course):
    with contextlib.closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        return list(database.iterdump())


def test_everything_survives_the_migration_and_the_regrade(term, capsys):
    before = scores(term.course)
    assert [before[s]["score"] for s in (DEV, "pdf", "emailed", "marked")] == [
        "5",
        "7",
        "8",
        "8.75",
    ]
    with pytest.raises(CourseError, match="Run `linreg upgrade`"):
        term.grade()
    with alone_in(term.course):
        said = migrate(term.course)
    assert "tiny: kept 6 marks, 3 comments and 6 decisions, for 9 students." in said
    assert not list(term.course.root.glob("reports/**/.*"))

    term.edit(graded("double-hidden", 3, hidden("assert double(21) == 42")))
    term.grade(marks=True)
    summary = capsys.readouterr().out
    assert "8 graded in this run" in summary and "moved" not in summary
    # Version 1.0.0 showed this student as graded, with no score.
    assert scores(term.course) == before | {OTHER_JANE: before[OTHER_JANE] | {"status": "missing"}}
    assert "Waits for a marker" in term.row("changed")["note"]
    assert "double-hidden set to 2 (appeal; upheld)" in term.row(DEV)["note"]
    assert "marked from the PDF" in term.row("pdf")["note"]
    assert "Say more." in term.course.feedback_page(JANE, "tiny").read_text()
    page = term.course.feedback_page("marked", "tiny").read_text()
    assert "On why." in page and "On double." in page

    term.hand_in(OTHER_JANE, term.paper(), late=True)
    term.fill_in({JANE: ("2", "Better.")})
    term.resolve("emailed")
    term.grade(marks=True)
    assert term.upload() == {JANE: "100", OTHER_JANE: "80"}
    assert term.standing("emailed") == ("review", "")


def test_marks_and_decisions_survive_reworded_text_cells(term):
    before = scores(term.course)
    migrate(term.course)
    term.edit(text("totals", "## Sums"), text("why-prompt", "## Why\n\nSay why it is linear."))
    term.grade()
    for student in (DEV, JANE, "marked", "opened", "pdf", "two", "emailed"):
        assert term.standing(student) == ("graded", before[student]["score"])
    assert "Waits" not in term.row(JANE)["note"] + term.row("marked")["note"]


def test_a_blank_sheet_is_still_known_to_be_blank(term):
    migrate(term.course)
    term.hand_in(OTHER_JANE, term.paper(why="Sums."))
    term.grade()
    assert OTHER_JANE in term.report("marking/why-2.csv")


def test_a_score_that_the_upgrade_moves_is_listed_with_its_cause(term, capsys):
    migrate(term.course)
    term.edit(graded("double-visible", 1, "assert double(0) == 0"))
    term.grade()
    moved = "from 5 to 6, after an upgraded grader: double-visible from 0 to 1"
    assert moved in capsys.readouterr().out


def test_a_decision_about_an_earlier_hand_in_goes_to_review(term):
    hand_in(term.course, "pdf", {"tiny.pdf": b"%PDF again"})
    migrate(term.course)
    term.grade()
    assert "a score of 7 (marked from the PDF), no longer fits" in term.row("pdf")["note"]


def test_it_can_be_killed_at_any_write_and_run_twice(term):
    start = shutil.copytree(term.course.root, term.folder / "start")
    migrate(term.course)
    expected, files = dump(term.course), tree(term.course.root)
    assert migrate(term.course) == [] and tree(term.course.root) == files
    for write in itertools.count():
        shutil.rmtree(term.course.root)
        shutil.copytree(start, term.course.root)
        with killed_at(write) as killed:
            migrate(term.course)
        migrate(term.course)
        assert dump(term.course) == expected
        assert not list(term.course.root.glob("reports/**/.*"))
        if not killed:
            break
    assert write > 8


@pytest.mark.parametrize("plan", ["", json.dumps({"marked": 1})])
def test_emptied_hidden_files_and_an_interrupted_import(term, plan):
    for path in term.course.root.glob("reports/**/.*"):
        path.write_bytes(b"")
    staged = staging_folder(term.course, "tiny")
    (staged / "marked").mkdir(parents=True)
    (staged / "marked/tiny.ipynb").write_bytes(newer := term.paper(why="Newer.").encoded())
    (staged / ".plan.json").write_text(plan)
    said = "\n".join(migrate(term.course))
    assert ".applied.json was damaged" in said and "interrupted import of tiny" in said
    term.grade()
    assert term.standing(JANE) == ("graded", "9")
    assert newer in tree(term.course.root / "submitted").values()
    assert ("Waits" in term.row("marked")["note"]) == bool(plan)


def test_a_deleted_gradebook_is_not_migrated_into_an_empty_one(term):
    (term.course.root / "gradebook.db").unlink()
    with pytest.raises(CourseError, match="missing or empty.*your own backup"):
        migrate(term.course)
    assert list(term.course.root.glob("reports/**/.applied.json"))
