"""Criteria in a marking guide, and the faults for which a notebook is refused."""

import json

import pytest

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.release.assignment import load_assignment
from tests.engine.gradebook.rubrics import SCALE, SUMS, rubric
from tests.notebooks import REPOSITORY, given, text, tiny_cells, tiny_course, written

ONE = "- [sums: 2] Sums are kept.\n  Students read: Gives a property."


def loaded(tmp_path, *cells):
    return load_assignment(tiny_course(tmp_path, [*tiny_cells()[:-1], *cells]), "tiny")


@pytest.mark.parametrize(
    "guide",
    [
        ONE,
        "* [sums:2 points] Sums\n  are kept.\nstudents read: Gives a\n  property.\n",
        "- [sums: 2.0] Sums are kept. **Students read:** Gives a property.",
        ONE.replace("\n", "\r\n"),
    ],
)
def test_spellings_of_a_criterion(tmp_path, guide):
    assignment = loaded(tmp_path, written("why", 2, f"Both.\n\n{guide}"))
    question = assignment.questions[-1]
    criteria = [(c.name, c.points, c.guide, c.feedback) for c in question.criteria]
    assert criteria == [("sums", 2, "Sums are kept.", "Gives a property.")]
    assert question.model_answer == "Both." and "Sums" not in json.dumps(assignment.released)


@pytest.mark.parametrize("start", ["", "  - "])
def test_a_note_straight_after_a_criterion_is_not_for_students(tmp_path, start):
    question = loaded(tmp_path, written("why", 2, f"{ONE}\n{start}Accept this.")).questions[-1]
    assert question.criteria[0].feedback == "Gives a property."
    assert "Accept this." in question.model_answer + question.criteria[0].guide


def test_the_rubric_in_the_authors_guide(tmp_path):
    guide = (REPOSITORY / "docs/author.md").read_text("utf-8").partition("## Write a rubric")[2]
    cell = written("why", 3, guide.split("```")[1].removeprefix("markdown\n"))
    question = loaded(tmp_path, given("residual-plot", "print(1)"), cell).questions[-1]
    assert [c.points for c in question.criteria] == [2, 1, -1] and len(question.shown) == 1


def test_a_plain_guide_has_no_criteria(tmp_path):
    guide = "- 1: sums.\n- [see: chapter 1] for the rest\n- [1] multiples"
    question = loaded(tmp_path, written("why", 2, guide)).questions[-1]
    assert question.criteria == () and question.model_answer == guide


@pytest.mark.parametrize(("line", "names"), [("", ["near"]), ("\nShow: setup", ["setup"])])
def test_which_output_the_marker_sees(tmp_path, line, names):
    assignment = loaded(tmp_path, given("near", "print(1)"), rubric(SUMS, SCALE, more=line))
    assert [assignment.cells[place].name for place in assignment.questions[-1].shown] == names


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        (written("why", 3, ONE), "add up to 2 points, and the cell has 3"),
        (rubric(SUMS, SUMS), "two criteria are called sums"),
        (rubric(*((f"c{n}", 1, "A.", "B.") for n in range(10))), "at most 9"),
        (written("why", 2, "- [sums: 2] Sums are kept."), "sums needs what to look for"),
        (written("why", 2, f"{ONE}\n- [slip -1] Oops.\n  Students read: No."), "not part of a"),
        (written("why", 2, f"{ONE}\n- [slip: one] Oops."), "not part of a criterion"),
        (written("why", 2, f"{ONE}\n  Oops.\n  Students read: No."), "one indented line"),
        (rubric(("n", 2, "About 0.47.", "Finds 0.47.")), "students would read 0.47"),
        (rubric(SUMS, more="\nShow: plot"), "names plot, which is not the id of a code cell"),
        (text("guide", ONE), "students would read its criteria"),
    ],
)
def test_a_faulty_rubric_is_refused_with_its_cell(tmp_path, cell, fault):
    with pytest.raises(CourseError, match=f"tiny.ipynb, cell 10 .*{fault}"):
        loaded(tmp_path, cell)


@pytest.mark.parametrize("name", Course(REPOSITORY).assignment_names())
def test_every_shipped_written_question_has_criteria_and_the_figure_it_is_about(name):
    assignment = load_assignment(Course(REPOSITORY), name)
    for question in (question for question in assignment.questions if question.written):
        assert question.criteria and "Students read" not in question.model_answer
        if any(words in question.prompt for words in ("picture", "your plots", "two plots")):
            cells = [assignment.cells[place] for place in question.shown]
            is_code = "plt." in question.guide or question.name == "comparison"
            assert is_code or any("plt.show(" in cell.source for cell in cells), question.name
