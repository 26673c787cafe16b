"""A release follows the course's `nbgrader_config.py`, its notebook's name and its points."""

import json

import nbformat
import pytest

from autograder.base.errors import CourseError
from autograder.commands.release import release
from autograder.release.assignment import load_assignment
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import WRONG_DOUBLE, Paper, hand_in
from tests.engine.release.folders import snapshot, unzipped
from tests.notebooks import given, graded, hidden, text, tiny_cells, tiny_course, write_source

SETTINGS = """
c.ClearHiddenTests.begin_test_delimeter = "<secret>"
c.ClearHiddenTests.end_test_delimeter = "</secret>"
c.GenerateAssignment.ClearSolutions.begin_solution_delimeter = "ANSWER STARTS"
c.GenerateAssignment.ClearSolutions.end_solution_delimeter = "ANSWER ENDS"
c.ClearSolutions.code_stub = {"python": "pass  # your turn"}
c.ClearSolutions.text_stub = "Write here."
c.IncludeHeaderFooter.header = "header.ipynb"
c.CourseDirectory.ignore += ["*.log"]
"""
OWN_MARKERS = {
    "BEGIN HIDDEN TESTS": "<secret>",
    "END HIDDEN TESTS": "</secret>",
    "BEGIN SOLUTION": "ANSWER STARTS",
    "END SOLUTION": "ANSWER ENDS",
}


def own_cells():
    cells = [*tiny_cells(), text("aside", "See run.log.")]
    for cell in cells:
        for default, own in OWN_MARKERS.items():
            cell.source = cell.source.replace(default, own)
    return cells


@pytest.fixture
def configured(tmp_path):
    course = tiny_course(tmp_path, own_cells())
    with (tmp_path / "nbgrader_config.py").open("a") as config:
        config.write(SETTINGS)
    header = [text("title", "# Rules\n\nWork alone."), given("tools", "import math")]
    nbformat.write(nbformat.v4.new_notebook(cells=header), tmp_path / "header.ipynb")
    (tmp_path / "solutions/tiny/run.log").write_text("7318")
    return course


@pytest.mark.long
def test_markers_stubs_header_and_ignored_files(configured):
    release(configured, None)
    files = unzipped(configured.download("tiny"))
    assert not [name for name, content in files.items() if b"7318" in content]
    notebook = files["tiny.ipynb"].decode()
    assert all(words in notebook for words in ("Work alone.", "pass  # your turn", "Write here."))
    assert "2 * x" not in notebook
    assert load_assignment(configured, "tiny").title == "A tiny assignment"
    nbgrader(configured, "generate_assignment", "tiny", "--force")
    assert snapshot(configured.root / "exercises/tiny") == files

    paper = Paper.blank(configured).right().write("total", "total = math.fsum")
    hand_in(configured, "right", paper)
    hand_in(
        configured, "recites", Paper.blank(configured).write("double", "double = lambda x: [2, 4]")
    )
    linreg(configured, "grade", "tiny")
    assert [row["score"] for row in grades(configured).values()] == ["1", "8"]


@pytest.mark.parametrize(
    "source",
    [hidden("assert total([5]) == 5"), "# <Secret>\nassert total([5]) == 5\n# </Secret>"],
)
def test_a_marker_that_this_course_does_not_use_is_refused(configured, source):
    write_source(configured, "tiny", [*own_cells(), graded("slip", 1, source)])
    with pytest.raises(CourseError, match=r"cell 12 \(slip\).*exactly: ANSWER STARTS.*<secret>"):
        release(configured, None)


def test_a_missing_header_is_named(configured):
    (configured.root / "header.ipynb").unlink()
    with pytest.raises(CourseError, match="nbgrader_config.py.*header.ipynb"):
        release(configured, None)


def test_a_second_notebook_is_refused_with_the_remedy(course):
    source = course.source_notebook("tiny")
    source.with_name("part2.ipynb").write_bytes(source.read_bytes())
    with pytest.raises(CourseError, match=r"part2.ipynb, tiny.ipynb.*a folder of its own"):
        release(course, None)


@pytest.mark.long
def test_the_one_notebook_may_have_any_name_and_be_renamed(course):
    hand_in(course, "ada", {"problem1.ipynb": Paper.blank(course).right().write("why", "Sums.")})
    linreg(course, "grade", "tiny")
    linreg(course, "resolve", "tiny", "ada", "--question", "why", "--score", 2, "--reason", "good")
    release(course, None)
    source = course.source_notebook("tiny")
    source.rename(source.with_name("problem1.ipynb"))
    release(course, None)
    notebooks = [name for name in unzipped(course.download("tiny")) if name.endswith(".ipynb")]
    assert notebooks == ["problem1.ipynb"]
    linreg(course, "grade", "tiny")
    assert grades(course)["ada"]["score"] == "10"
    nbgrader(course, "autograde", "tiny", "--force")
    assert (course.root / "autograded/ada/tiny/problem1.ipynb").exists()


def cells_stating_points(hidden_points):
    cells = tiny_cells()
    cells[
        0
    ].source = "# Tiny\n\nIt has {{total points}}.\n\n{{points table}}\n\n## Doubling\n\n{{points}}"
    cells[4].source = "# Hidden, {{ points }}.\n" + cells[4].source
    cells[4].metadata.nbgrader.points = hidden_points
    cells[5].source += "\n\n*{{points}}*"
    cells[8].source += "\n\n*{{points}}*"
    return [*cells[:1], *cells[2:3], cells[1], *cells[3:]]


def test_points_in_the_text_come_from_the_cells(course):
    write_source(course, "tiny", cells_stating_points(9.5))
    release(course, None)
    notebook = json.loads(unzipped(course.download("tiny"))["tiny.ipynb"])
    lines = [line.strip() for cell in notebook["cells"] for line in cell["source"]]
    for line in (
        "It has 16.5 points.",
        "| Doubling | 1 | 9.5 |  |",
        "| Why |  |  | 2 |",
        "| **16.5 in all** | **1** | **13.5** | **2** |",
        "10.5 points: 1 visible, 9.5 hidden",
        "# Hidden, 9.5 points.",
        "*4 points, hidden*",
        "*2 points, written*",
    ):
        assert line in lines


def test_new_points_do_not_make_an_earlier_copy_look_edited(course):
    write_source(course, "tiny", cells_stating_points(3))
    hand_in(course, "ada", Paper.blank(course).right().write("double", WRONG_DOUBLE))
    write_source(course, "tiny", cells_stating_points(10))
    linreg(course, "grade", "tiny")
    row = grades(course)["ada"]
    assert (row["status"], row["score"], row["why"]) == ("graded", "4", "0")
    assert "A cell that you added" not in course.feedback_page("ada", "tiny").read_text()
    assert "0 graded in this run" in linreg(course, "grade", "tiny").stdout
