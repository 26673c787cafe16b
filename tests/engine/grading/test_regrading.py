"""A second run grades what changed, and loses nothing that a person did."""

import csv

import pytest
from nbgrader.api import Gradebook

from autograder.base.records import Run
from autograder.commands.grade import grade
from autograder.commands.resolve import resolve
from autograder.execution.engine import Engine
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import WRONG_DOUBLE, Paper, hand_in
from tests.notebooks import given, graded, hidden, tiny_cells, tiny_course, write_source, written


@pytest.fixture
def course(tmp_path):
    course = tiny_course(tmp_path)
    hand_in(course, "right", Paper.blank(course).right().write("why", "It keeps sums."))
    hand_in(course, "wrong", Paper.blank(course).right().write("double", WRONG_DOUBLE))
    hand_in(course, "pdf", {"tiny.pdf": b"%PDF"})
    grade(course, "tiny")
    return course


def gradebook(course):
    return Gradebook(f"sqlite:///{course.root}/gradebook.db", "linear-regression")


def mark(course, student, question, score, comment=None):
    """As formgrader saves a mark."""
    with gradebook(course) as book:
        grade = book.find_grade(question, "tiny", "tiny", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            book.find_comment(question, "tiny", "tiny", student).manual_comment = comment
        book.db.commit()


def regraded(course):
    """Grade again, and return the students whose notebooks were run."""
    paths = {s: course.autograded_notebook(s, "tiny") for s in ("right", "wrong")}
    before = {student: path.stat().st_mtime_ns for student, path in paths.items()}
    grade(course, "tiny")
    return {s for s, path in paths.items() if path.stat().st_mtime_ns != before[s]}


def standing(course, student):
    return grades(course)[student]["status"], grades(course)[student]["score"]


def report(course):
    return (course.reports("tiny") / "report.html").read_text()


def with_cell(cell):
    return [cell if old.id == cell.id else old for old in tiny_cells()]


def test_only_what_changed_is_run_again(course):
    assert regraded(course) == set()
    hand_in(course, "wrong", Paper.blank(course).right())
    assert regraded(course) == {"wrong"}
    assert standing(course, "wrong") == ("graded", "8")
    (course.root / "solutions/tiny/cases.csv").write_text("1")
    assert regraded(course) == {"right", "wrong"}


def test_a_mended_test_is_used_and_the_moves_are_listed(course, capsys):
    write_source(
        course, "tiny", with_cell(graded("double-hidden", 3, hidden("assert double(0) == 0")))
    )
    capsys.readouterr()
    grade(course, "tiny")
    assert standing(course, "wrong") == ("graded", "7")
    assert "moved" in capsys.readouterr().out
    grade(course, "tiny")
    assert "moved" not in capsys.readouterr().out


def test_marks_survive_new_tests_and_new_points(course):
    mark(course, "right", "why", 1.5, "Say why multiples too.")
    cells = with_cell(graded("double-visible", 5, "assert double(1) == 2"))
    write_source(course, "tiny", [*cells, graded("added", 1, "assert total([]) == 0")])
    grade(course, "tiny")
    assert standing(course, "right") == ("graded", "14.5")
    assert "Say why multiples too." in course.feedback_page("right", "tiny").read_text()
    with gradebook(course) as book:
        submission = book.find_submission("tiny", "right")
        assert (submission.score, submission.max_score) == (14.5, 15)


def test_a_mark_waits_again_when_its_answer_or_its_maximum_changes(course):
    def waits():
        with gradebook(course) as book:
            why = book.find_grade("why", "tiny", "tiny", "right")
            assert why.manual_score == 2
            return why.needs_manual_grade

    mark(course, "right", "why", 2)
    hand_in(course, "right", Paper.blank(course).right().write("why", "It keeps sums.").add("1"))
    grade(course, "tiny")
    assert not waits()
    hand_in(course, "right", Paper.blank(course).right().write("why", "No idea."))
    grade(course, "tiny")
    assert waits()
    assert "why changed after it was marked" in report(course)
    mark(course, "right", "why", 2)
    write_source(course, "tiny", with_cell(written("why", 1, "A model answer.")))
    grade(course, "tiny")
    assert waits()


def test_the_mark_on_a_removed_question_is_reported(course):
    mark(course, "right", "why", 1.5, "Nearly.")
    write_source(course, "tiny", tiny_cells()[:-2])
    grade(course, "tiny")
    assert standing(course, "right") == ("graded", "8")
    assert "Nearly." in report(course)


@pytest.mark.long
def test_decisions_count_until_the_student_hands_in_again(course, tmp_path):
    emailed = tmp_path / "emailed.ipynb"
    emailed.write_bytes(Paper.blank(course).right().encoded())
    assert standing(course, "pdf") == ("review", "")
    linreg(course, "resolve", "tiny", "pdf", "--notebook", emailed)
    resolve(course, "tiny", ["wrong"], question="double-hidden", score=2, reason="appeal")
    resolve(course, "tiny", ["right"], score=9.5, reason="oral exam")
    emailed.unlink()
    write_source(course, "tiny", with_cell(graded("double-visible", 1, "assert double(1) == 2")))
    grade(course, "tiny")
    assert [grades(course)[s]["score"] for s in ("pdf", "wrong", "right")] == ["8", "6", "9.5"]
    assert exported(course) == {"pdf": "8.0", "wrong": "6.0", "right": "9.5"}

    hand_in(course, "pdf", {"tiny.pdf": b"%PDF again"})
    hand_in(course, "wrong", Paper.blank(course).right().write("double", "double = abs"))
    resolve(course, "tiny", ["right"])
    grade(course, "tiny")
    assert [grades(course)[s]["score"] for s in ("pdf", "wrong", "right")] == ["", "4", "8"]
    assert exported(course) == {"pdf": "", "wrong": "", "right": "8.0"}


def test_accepting_ends_a_review(course):
    hand_in(course, "wrong", {"other.ipynb": Paper.blank(course).right()})
    grade(course, "tiny")
    assert standing(course, "wrong")[0] == "review"
    resolve(course, "tiny", ["wrong"], accept=True)
    grade(course, "tiny")
    assert standing(course, "wrong")[0] == "graded"


def exported(course):
    nbgrader(course, "export", "--to", "export.csv")
    with (course.root / "export.csv").open() as file:
        return {row["student_id"]: row["score"] for row in csv.DictReader(file)}


@pytest.mark.long
def test_due_dates_extensions_and_penalties(course):
    for student in ("right", "wrong"):
        hand_in(course, student, {"timestamp.txt": b"2030-01-02 01:00:00.000000 UTC"})
    with gradebook(course) as book:
        book.update_or_create_assignment("tiny", duedate="2030-01-01 00:00:00 UTC")
        book.update_or_create_student("right", last_name="Generated, Jr")
    grade(course, "tiny")
    assert standing(course, "right") == ("graded", "8")

    (course.root / "course.toml").write_text("late_penalty_per_day = 10")
    with gradebook(course) as book:
        book.grant_extension("tiny", "wrong", days=2)
    linreg(course, "grade", "tiny")
    assert exported(course) == {"right": "6.0", "wrong": "4.0", "pdf": ""}
    assert standing(course, "right") == ("graded", "6")

    (course.root / "course.toml").unlink()
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    linreg(course, "grade", "tiny")
    assert [grades(course)[student]["score"] for student in ("right", "wrong")] == ["0", "4"]


@pytest.mark.long
def test_a_penalty_waits_until_someone_says_how_late_a_canvas_hand_in_is(tmp_path):
    course, download = tiny_course(tmp_path / "course"), tmp_path / "download"
    hand_in(course, "draft", Paper.blank(course).right())
    download.mkdir()
    (course.submitted("draft", "tiny") / "tiny.ipynb").rename(download / "ada_LATE_7_90_tiny.ipynb")
    course.submitted("draft", "tiny").rmdir()
    grade(course, "tiny", download)
    assert standing(course, "ada-canvas-7") == ("graded", "8")

    (course.root / "course.toml").write_text("late_penalty_per_day = 10")
    linreg(course, "grade", "tiny")
    assert standing(course, "ada-canvas-7")[0] == "review"
    assert "--days-late N" in grades(course)["ada-canvas-7"]["note"]
    for days, score in ((3, "5"), (0, "8")):
        linreg(course, "resolve", "tiny", "ada-canvas-7", "--days-late", days)
        linreg(course, "grade", "tiny")
        assert standing(course, "ada-canvas-7") == ("graded", score)


def test_an_awaited_mark_is_no_move_but_a_changed_one_is(course, capsys):
    mark(course, "right", "why", 2)
    (course.root / "solutions/tiny/cases.csv").write_text("1")
    capsys.readouterr()
    grade(course, "tiny")
    assert "moved" not in capsys.readouterr().out
    mark(course, "right", "why", 1)
    grade(course, "tiny")
    assert "right: from 10 to 9" in capsys.readouterr().out


def test_accepting_a_score_does_not_let_a_broken_test_cost_marks(course):
    resolve(course, "tiny", ["wrong"], accept=True)
    write_source(course, "tiny", with_cell(graded("total-test", 4, "assert total(X) == 99")))
    grade(course, "tiny")
    assert grades(course)["wrong"]["status"] == "review"
    assert "The solution itself fails total-test. " in grades(course)["wrong"]["note"]


def test_new_points_question_a_set_score_but_not_a_blank_answer(course):
    resolve(course, "tiny", ["pdf"], score=7, reason="marked on paper")
    write_source(course, "tiny", with_cell(written("why", 12, "It keeps sums and multiples.")))
    grade(course, "tiny")
    assert standing(course, "wrong") == ("graded", "4")
    assert standing(course, "pdf") == ("review", "")
    assert "total has gone from 10 to 20" in grades(course)["pdf"]["note"]
    resolve(course, "tiny", ["pdf"], score=14, reason="marked on paper")
    grade(course, "tiny")
    assert standing(course, "pdf") == ("graded", "14")


def test_our_fault_is_an_error_and_never_a_zero(course, monkeypatch):
    def failing(self, config, jobs, examiners):
        return ((job, work, Run(fault="out of order")) for job, work in jobs)

    hand_in(course, "wrong", Paper.blank(course).right())
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "run", failing)
        assert grade(course, "tiny") == 3
    assert standing(course, "wrong") == ("error", "")
    assert grade(course, "tiny") == 0
    assert standing(course, "wrong") == ("graded", "8")


def test_figures_are_the_saved_ones_unless_rendered(course):
    saved = "iVBORw0KGgoSAVED"
    paper = Paper.blank(course).right().add("import matplotlib.pyplot as plt\nplt.plot(X);")
    paper.cells[-1]["outputs"] = [{"output_type": "display_data", "data": {"image/png": saved}}]
    hand_in(course, "right", paper)
    notebook = course.autograded_notebook("right", "tiny")
    grade(course, "tiny")
    assert saved in notebook.read_text()
    assert "the student saved" in notebook.read_text()
    grade(course, "tiny", render=True)
    assert saved not in notebook.read_text()
    assert "iVBORw0KGgo" in notebook.read_text()


def test_a_set_up_cell_that_fails_for_us_stops_the_run_and_changes_no_score(course):
    write_source(course, "tiny", with_cell(given("setup", "import numpy as np\nX = open('gone')")))
    assert "cell 2 of the source failed" in linreg(course, "grade", "tiny", expect=1).stderr
    assert standing(course, "right") == ("graded", "8")
