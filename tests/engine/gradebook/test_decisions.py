"""A decision never lapses silently, and never silently does nothing."""

import json
import re
import shutil
from contextlib import chdir

import pytest
from nbgrader.api import Gradebook

from autograder.base.errors import CourseError
from autograder.base.records import Mistake, Verdict
from autograder.cli import main
from autograder.commands.export import QuotedCsv
from autograder.commands.grade import grade
from autograder.gradebook.tables import from_json
from tests.commands import grades
from tests.engine.gradebook.term import DEV, JANE, OTHER_JANE, PEOPLE
from tests.engine.grading.students import Paper
from tests.engine.lms.generated import files_of, gradebook, table_bytes, zip_bytes
from tests.engine.reports.classes import rows_of
from tests.notebooks import given, graded, hidden, text, tiny_cells, write_source, written

LENIENT = graded("double-hidden", 3, hidden("assert double(0) == 0"))


def appeal(term, score=2):
    term.resolve(DEV, question="double-hidden", score=score, reason="appeal")


def test_an_extension_granted_before_the_work_arrives(term):
    term.resolve(OTHER_JANE, days_late=0, reason="illness")
    term.grade()
    assert term.standing(OTHER_JANE) == ("missing", "")
    assert "an extension (illness)" in term.row(OTHER_JANE)["note"]
    for paper, score in [(term.paper(right=False), "40"), (term.paper(), "80")]:
        term.hand_in(OTHER_JANE, paper, late=True)
        term.grade()
        assert term.upload()[OTHER_JANE] == score


def test_an_extension_follows_a_student_whose_hand_in_gets_another_id(term, capsys):
    shutil.rmtree(term.course.root / "submitted")
    roster, download = term.folder / "export.csv", term.folder / "late.zip"
    people = list(PEOPLE.values())
    rows = gradebook("brightspace", None, people, "Tiny")
    names = [("First Name", "Last Name"), *((person.first, person.last) for person in people)]
    roster.write_bytes(table_bytes([*a[:2], *b, *a[2:]] for a, b in zip(rows, names, strict=True)))
    grade(term.course, "tiny", roster=roster)
    term.resolve("dev", days_late=0)
    work = {people[0]: term.paper().encoded()}
    download.write_bytes(zip_bytes(files_of("brightspace", work, name="{0.first} {0.last}")))
    grade(term.course, "tiny", download)
    assert "dev has a decision and no hand-in" in capsys.readouterr().out
    grade(term.course, "tiny", roster=roster)
    rows = grades(term.course)
    [row] = [row for row in rows.values() if row["status"] == "graded"]
    assert row["student"] != "dev" and "dev" not in rows
    assert "an extension" in row["note"]


def opened_and_run(folder):
    shutil.copy(folder / "tiny.ipynb", folder / "Copy of tiny.ipynb")
    (folder / ".ipynb_checkpoints").mkdir()
    shutil.copy(folder / "tiny.ipynb", folder / ".ipynb_checkpoints/tiny-checkpoint.ipynb")
    paper = Paper(json.loads((folder / "tiny.ipynb").read_bytes()))
    paper.change("double", execution_count=3).add("").having(metadata={"kernel": "other"})
    (folder / "tiny.ipynb").write_bytes(paper.encoded())
    (folder / "notes.txt").write_text("Seen.")


def test_decisions_belong_to_the_answers_and_not_to_the_files_around_them(term):
    term.resolve(JANE, score=9, reason="oral exam")
    appeal(term)
    for student in (DEV, JANE):
        opened_and_run(term.course.submitted(student, "tiny"))
    term.edit(given("setup", "import numpy as np\n\nX = np.array([1, 2])"))
    term.grade()
    assert term.upload() == {DEV: "60", JANE: "90"}


@pytest.mark.parametrize(
    "decide",
    [
        lambda term: term.resolve(DEV, score=9, reason="oral exam"),
        lambda term: term.resolve(DEV, days_late=2),
        lambda term: term.supply(DEV, term.paper().add("1")),
        lambda term: term.formgrader(DEV, "double-hidden", 2),
        appeal,
    ],
)
@pytest.mark.sample(2)
def test_new_answers_send_a_decision_to_review(term, decide):
    decide(term)
    term.hand_in(DEV, term.paper())
    for _ in range(2):
        term.grade()
        assert term.row(DEV)["status"] == "review" and DEV not in term.upload()
    assert "no longer fits" in term.row(DEV)["note"]
    term.resolve(DEV, accept=True)
    term.grade()
    assert term.upload() == {DEV: "80"}


def test_an_appeal_stands_when_only_another_answer_changes(term):
    appeal(term)
    term.hand_in(DEV, term.paper(right=False, why="New."))
    term.grade()
    assert term.standing(DEV) == ("graded", "6")


def test_a_mark_stands_when_the_question_is_reworded(term):
    term.formgrader(JANE, "why", 1.5)
    term.edit(text("why-prompt", "## Why\n\nSay why doubling is linear."))
    term.grade()
    assert term.upload()[JANE] == "95"


def test_a_new_photo_beside_the_same_notebook_is_a_new_answer(term):
    photo = term.course.submitted(DEV, "tiny") / "page.jpg"
    photo.write_bytes(b"one")
    term.grade()
    term.resolve(DEV, score=9, reason="marked from the photo")
    photo.write_bytes(b"two")
    term.grade()
    assert term.row(DEV)["status"] == "review"


@pytest.mark.parametrize(("score", "status"), [(2, "review"), (3, "graded")])
def test_a_mended_test_that_overtakes_an_appeal(term, score, status):
    appeal(term, score)
    term.edit(LENIENT)
    term.grade()
    assert term.standing(DEV) == (status, "7")


@pytest.mark.parametrize("points", [1, 6])
@pytest.mark.sample(1)
def test_new_points_send_an_appeal_to_review_with_its_remedy(term, points):
    appeal(term)
    term.edit(graded("double-hidden", points, hidden("assert double(1) == 2")))
    term.grade()
    row = term.row(DEV)
    assert row["status"] == "review" and "marker" not in row["note"]
    assert f"from 3 to {points}" in row["note"] and "--question double-hidden" in row["note"]
    appeal(term, 1)
    term.grade()
    assert term.standing(DEV) == ("graded", "5")


def test_an_appeal_on_a_renamed_test_is_not_lost(term):
    appeal(term)
    cells = tiny_cells()
    cells[4] = graded("renamed", 3, cells[4].source)
    write_source(term.course, "tiny", cells)
    term.grade()
    assert "double-hidden set to 2 (appeal), no longer fits" in term.row(DEV)["note"]


@pytest.mark.parametrize("read_already", [True, False])
def test_a_mark_in_an_old_sheet_does_not_count_out_of_new_points(term, capsys, read_already):
    term.fill_in({JANE: "2"})
    term.grade(marks=read_already)
    term.edit(written("why", 12, "A model answer."))
    for _ in range(2):
        term.grade(marks=True)
        assert JANE not in term.upload()
    assert "its points have changed" in capsys.readouterr().out
    term.fill_in({JANE: "12"})
    term.grade(marks=True)
    assert term.upload() == {JANE: "100"}


def test_a_question_cannot_be_set_under_a_whole_score(term):
    term.resolve(DEV, score=7.5, reason="oral exam")
    with pytest.raises(CourseError, match="a score of 7.5.*--undo"):
        appeal(term)
    term.formgrader(DEV, "double-hidden", 2)
    with chdir(term.course.root), Gradebook("sqlite:///gradebook.db") as nbgraders:
        QuotedCsv(to="export.csv", student=[DEV]).export(nbgraders)
    assert rows_of(term.course.root / "export.csv")[1][-2] == "7.5"
    term.grade()
    assert term.standing(DEV) == ("graded", "7.5")
    assert "does not count: double-hidden set to 2" in term.row(DEV)["note"]


@pytest.mark.parametrize(
    ("student", "options"),
    [
        (DEV, {"question": "double-hidden", "score": 2}),
        (JANE, {"question": "why", "score": 0}),
        (DEV, {"score": 9}),
        (DEV, {"days_late": 3}),
        (DEV, {"accept": True}),
        (OTHER_JANE, {"score": 9}),
        (OTHER_JANE, None),
        (DEV, None),
    ],
)
@pytest.mark.sample(3)
def test_undo_restores_everything(term, student, options):
    term.resolve(student, days_late=1, reason="an earlier decision")
    term.formgrader(JANE, "why", 1.5)
    term.grade()

    def state():
        pages = {p: p.read_bytes() for p in term.course.root.glob("feedback/*/*/*.html")}
        return grades(term.course), pages

    before = state()
    if options:
        term.resolve(student, reason="a slip", **options)
    else:
        term.supply(student, term.paper())
    term.grade()
    assert state() != before
    term.resolve(student)
    term.grade()
    assert state() == before


def test_decisions_that_could_do_nothing_are_refused(term):
    term.hand_in(OTHER_JANE, term.paper(), late=True)
    with pytest.raises(CourseError, match="Nothing of .* could be run"):
        term.resolve(OTHER_JANE, accept=True)
    term.grade()
    with pytest.raises(CourseError, match="--accept does not settle.*--days-late"):
        term.resolve(OTHER_JANE, accept=True)
    with pytest.raises(CourseError, match="no decision to undo"):
        term.resolve(OTHER_JANE)
    assert term.upload() == {DEV: "40"}


def test_accepting_takes_a_student_off_the_list(term, capsys):
    term.hand_in(OTHER_JANE, Paper(term.blank))
    passed = term.paper(right=False).change("double-visible", execution_count=1)
    term.hand_in(DEV, passed)
    term.grade()
    assert "2 students</small>" in term.report()
    for student in (DEV, OTHER_JANE):
        term.resolve(student, accept=True)
    capsys.readouterr()
    term.grade()
    assert "Needs a look" not in capsys.readouterr().out
    assert re.search(r'id="look">.*?Nobody\..*?class="columns"', term.report(), re.S)


def test_accepting_does_not_cover_a_later_doubt(term):
    term.resolve(DEV, accept=True)
    term.resolve(DEV, days_late=0)
    term.hand_in(DEV, term.paper(right=False), late=True)
    term.grade()
    assert "displaced" in term.row(DEV)["note"] and term.row(DEV)["status"] == "review"


def test_resolve_prints_the_score_before_and_after(term, capsys):
    capsys.readouterr()
    term.supply(DEV, term.paper())
    assert "Before: 4 of 10, final\n  After: 8 of 10, final" in capsys.readouterr().out
    term.resolve(DEV)
    said = capsys.readouterr().out
    assert "withdrawn: another notebook" in said and "After: 4 of 10" in said
    term.resolve(OTHER_JANE, days_late=0)
    assert "applies when their work arrives" in capsys.readouterr().out


def test_without_a_sandbox_resolve_runs_nothing(term, capsys, monkeypatch):
    monkeypatch.setattr("autograder.commands.resolve.obstacle", lambda: "no Landlock")
    monkeypatch.setattr("autograder.commands.resolve.Engine", None)
    term.supply(DEV, term.paper())
    term.resolve(OTHER_JANE, score=5, reason="on paper")
    said = capsys.readouterr().out
    assert "After: known once" in said and "After: 5 of 10" in said
    term.grade()
    assert term.upload() == {DEV: "80", OTHER_JANE: "50"}


def test_names_and_arguments_in_any_order(term, capsys):
    download, roster = map(str, term.arguments())
    with chdir(term.course.root):
        for name in ("Dev Patel", "patel, dev"):
            assert main(["resolve", "tiny", "--score", "9", name, "--reason", "oral"]) == 0
        assert main(["grade", "tiny", "--roster", roster, download]) == 0
        assert term.upload() == {DEV: "90"}
        assert main(["resolve", "tiny", "Jane Doe", "--accept"]) == 1
        assert f"{JANE} (Doe, Jane); {OTHER_JANE} (Doe, Jane)" in capsys.readouterr().err
        assert main(["resolve", "tiny", "Patel", "--accept"]) == 1
        assert DEV in capsys.readouterr().err


def test_extra_credit_is_labelled_and_passes_no_test(term):
    term.formgrader(DEV, "double-hidden", None, extra_credit=3)
    term.grade()
    page = term.course.feedback_page(DEV, "tiny").read_text()
    assert "✗ 0 / 3" in page and "+3 extra credit" in page and "✓ 3 / 3" not in page
    assert term.standing(DEV) == ("graded", "7")
    assert "Extra credit: 3 on double-hidden" in term.row(DEV)["note"]


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda term: term.edit(LENIENT), "changed tests or tasks.py: double-hidden from 0 to 3"),
        (appeal, "a decision: double-hidden from 0 to 2"),
        (lambda term: term.resolve(DEV, score=1, reason="copied"), "a decision"),
        (lambda term: term.formgrader(DEV, "total-test", 1), "a mark: total-test from 4 to 1"),
        (
            lambda term: term.resolve(DEV, days_late=2),
            "a decision and lateness: the penalty from 0 to 2",
        ),
        (
            lambda term: term.hand_in(DEV, term.paper()),
            "a new hand-in: double-visible from 0 to 1, double-hidden from 0 to 3",
        ),
    ],
)
@pytest.mark.sample(2)
def test_a_run_says_why_a_score_moved(term, capsys, act, said):
    act(term)
    term.grade()
    assert f", after {said}\n" in capsys.readouterr().out
    assert f"After {said}<" in term.report()


def test_a_students_history(term):
    term.upload()
    appeal(term)
    term.resolve(DEV)
    term.hand_in(DEV, term.paper(why="<b>Sums</b>"))
    term.grade()
    term.fill_in({DEV: ("2", "<i>Good</i>")})
    term.grade(marks=True)
    term.grade(marks=True)
    page = term.report("history.html").partition(DEV)[2]
    lines = re.findall(r"<tr><td>\d{4}-\d\d-\d\d \d\d:\d\d</td><td>(.*?)</td><td>(.*?)<", page)
    expected = [
        ("hand-in", "tiny.ipynb"),
        ("score", "4 of 10, final"),
        ("upload file", "40 of 100"),
        ("linreg resolve", "double-hidden set to 2 (appeal)"),
        ("linreg resolve", "undo of: double-hidden set to 2"),
        ("hand-in", "with new answers"),
        ("score", "8 of 10, waiting for a marker, after a new hand-in"),
        ("reports/tiny/marking/why.csv", "why set to 2"),
        ("reports/tiny/marking/why.csv", "&lt;i&gt;Good"),
        ("score", "10 of 10, final"),
        ("upload file", "100 of 100"),
    ]
    for (kind, line), (expected_kind, part) in zip(lines, expected, strict=True):
        assert kind == expected_kind and part in line


def test_stored_verdicts_load_whatever_fields_they_have():
    mistake = {"name": "a", "section": "b", "page": "c", "since_removed": 1}
    stored = {"question": "q", "points": 1, "mistakes": [mistake]}
    assert from_json(Verdict, stored) == Verdict("q", 1, mistakes=(Mistake("a", "", "b", "c"),))
