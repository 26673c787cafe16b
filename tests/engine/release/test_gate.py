"""Each slip of an author is refused by the cell's name, and the earlier release stays whole."""

import json
import re
import shutil

import pytest

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.commands.release import release
from autograder.release.assignment import load_assignment
from autograder.release.leaks import leak_faults
from autograder.release.markers import marker_faults
from tests.engine.release.folders import snapshot
from tests.notebooks import (
    answer,
    given,
    graded,
    hidden,
    solution,
    text,
    tiny_cells,
    tiny_course,
    write_source,
    written,
)


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("released"))
    release(course, None)
    return course


@pytest.fixture
def released(first_release, tmp_path):
    return Course(shutil.copytree(first_release.root, tmp_path / "course"))


def with_cells(*changed):
    """The tiny assignment, in which a cell replaces its namesake or else comes last."""
    return list({cell.id: cell for cell in (*tiny_cells(), *changed)}.values())


def refusal(course, cells=None):
    if cells:
        write_source(course, "tiny", cells)
    before = snapshot(course.root)
    with pytest.raises(CourseError) as caught:
        release(course, None)
    assert snapshot(course.root) == before
    return str(caught.value)


RESPELLINGS = {
    "lower case": str.lower,
    "title case": str.title,
    "two spaces": lambda marker: marker.replace(" ", "  "),
    "no space": lambda marker: marker.replace(" ", ""),
    "underscores": lambda marker: marker.replace(" ", "_"),
    "hyphens": lambda marker: marker.replace(" ", "-"),
    "no-break space": lambda marker: marker.replace(" ", "\u00a0"),
    "colon": lambda marker: marker.replace(" ", ": ", 1),
    "last letter lost": lambda marker: marker[:-1],
    "first letter lost": lambda marker: marker[1:],
    "letters swapped": lambda marker: marker[0] + marker[2] + marker[1] + marker[3:],
    "Cyrillic E": lambda marker: marker.replace("E", "\u0415", 1),
    "other verbs": lambda marker: marker.replace("BEGIN", "START").replace("END", "STOP"),
    "verb last": lambda marker: " ".join(marker.split()[1:] + marker.split()[:1]),
    "with a remark": lambda marker: f"{marker.lower()} (for the edge cases)",
}


def cell_with(kind, begin, end):
    if kind == "SOLUTION":
        return answer("total", f"def total(x):\n    ### {begin}\n    return sum(x)\n    ### {end}")
    if kind == "HIDDEN TESTS":
        return graded("total-test", 4, f"### {begin}\nassert total([9]) == 9\n### {end}")
    task = written("task", 1, f"Draw it.\n=== {begin} ===\nAxes named.\n=== {end} ===")
    task.metadata.nbgrader.update(task=True, grade=False, solution=False, locked=True)
    return task


@pytest.mark.parametrize("kind", ["SOLUTION", "HIDDEN TESTS", "MARK SCHEME"])
@pytest.mark.parametrize("slip", RESPELLINGS)
@pytest.mark.sample(15)
def test_mistyped_markers(released, kind, slip):
    begin, end, respell = f"BEGIN {kind}", f"END {kind}", RESPELLINGS[slip]
    for pair in [(respell(begin), end), (begin, respell(end)), (respell(begin), respell(end))]:
        cell = cell_with(kind, *pair)
        assert f"({cell.id})" in refusal(released, with_cells(cell))


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("", "END HIDDEN TESTS"),
        ("BEGIN HIDDEN TESTS", ""),
        ("END HIDDEN TESTS", "BEGIN HIDDEN TESTS"),
        ("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TESTS"),
        ("END HIDDEN TESTS", "END HIDDEN TESTS"),
        ("BEGIN HIDDEN TESTS", "END SOLUTION"),
        ("BEGIN SOLUTION", "END SOLUTION"),
        ("BEGIN HIDDEN", "END HIDDEN"),
        ("BEGIN TESTS", "END TESTS"),
        ("BEGIN\n### HIDDEN TESTS", "END\n### HIDDEN TESTS"),
        ("HIDDEN TESTS", ""),
        ("hidden", "end"),
        ("BEGIN HIDDEN TESTS END HIDDEN TESTS", "END HIDDEN TESTS"),
    ],
)
def test_markers_that_are_missing_or_misplaced(released, begin, end):
    assert "(total-test)" in refusal(released, with_cells(cell_with("HIDDEN TESTS", begin, end)))


def test_ordinary_words_are_not_taken_for_markers_or_guides(course):
    prose = (
        "## Solution\n\n### Hidden tests\n\nThe hidden tests begin with small cases.\n\n"
        "Start with the solution above.\n\nAny solution will do.\n\nFind solutions by hand.\n\n"
        "The model answers a question. A marking guide is used.\n\nBegin solving now.\n\n"
        "In hidden tests, X is large.\n\nHidden tests begin with one row."
    )
    code = (
        "from autograder.checks import load\nfrom autograder import checks\n"
        "start_solution = 0  # start tests from zero\nend_solution = 1\n# The solution\n"
        "# and solution\n# and hidden tests\nprint(end_solution)"
    )
    hint = graded("more", 1, "# Hidden tests\n" + hidden("assert total([1]) == 1"))
    write_source(course, "tiny", with_cells(text("prose", prose), given("code", code), hint))
    assignment = load_assignment(course, "tiny")
    assert [*marker_faults(assignment), *leak_faults(assignment)] == []


LONG_ANSWER = "return float(np.sum(np.asarray(x, dtype=float)))"
GUIDE = (
    "It keeps sums and it keeps multiples, "
    "and those two together are exactly what makes a function linear in x."
)
REGION = "=== BEGIN SOLUTION ===\nIt keeps sums.\n=== END SOLUTION ==="
PICTURE = written("why", 2, "See ![](attachment:proof.png)")
PICTURE.attachments = {"proof.png": {"image/png": "AAAA"}}
SLIPS = {
    "earns 0 of 4": [answer("total", solution("total(x)", "return 3")), "total-test"],
    "untouched notebook earns 1": [graded("free", 1, "assert X.size == 2"), "free"],
    "untouched notebook earns 4": [
        answer("total", "def total(x):\n    return sum(x)\n" + solution("spare()", "pass")),
        "total-test",
    ],
    "outside a hidden region": [given("extra", "from autograder.tasks import Task"), "extra"],
    "students have only": [given("extra", "from autograder import checks, tasks"), "extra"],
    "after END SOLUTION": [written("why", 2, f"{REGION}\nOne point for each."), "why"],
    "would read '**Marking guide.": [
        written("why", 2, f"**Marking guide.** One point.\n{REGION}"),
        "why",
    ],
    "would read '### Model answer": [text("note", "### Model answer\n\nSums."), "starts '###"],
    "attachment 'proof.png'": [PICTURE, "why"],
    "what cell 7 (total) hides": [
        answer("total", solution("total(x)", LONG_ANSWER)),
        given("draft", f"# def total(x):\n#     {LONG_ANSWER}"),
        "draft",
    ],
    "what cell 10 (why) hides": [written("why", 2, GUIDE), text("note", GUIDE), "starts 'It keeps"],
    "AUTOTEST": [graded("auto", 1, "### AUTOTEST total(X)"), "auto"],
}


@pytest.mark.parametrize("cause", SLIPS)
@pytest.mark.sample(4)
def test_other_slips(released, cause):
    *cells, name = SLIPS[cause]
    message = refusal(released, with_cells(*cells))
    assert cause in message and f"({name}" in message


@pytest.mark.parametrize(
    "value", ["False", "True", "np.float64(0.0)", "-1", "np.nan", "'ok'", "5", "total(X) == 3"]
)
@pytest.mark.sample(2)
def test_a_test_that_ends_in_a_value_that_nbgrader_would_misread(released, value):
    test = graded("total-test", 4, f"assert total(X) == 3\n{value}")
    assert re.search(r"\(total-test\).*would misread", refusal(released, with_cells(test)))


def test_a_test_that_ends_in_one_only_when_it_fails(released):
    source = "try:\n    mark = 4 * (total(X) == 3)\nexcept Exception:\n    mark = -1\nmark"
    message = refusal(released, with_cells(graded("total-test", 4, source)))
    assert re.search(r"\(total-test\): in an untouched notebook.*would misread", message)


def test_a_visible_test_that_needs_a_hidden_name(released):
    cells = with_cells(
        graded("double-hidden", 3, hidden("three = 3\nassert double(three) == 6")),
        graded("total-test", 4, "assert total(X) == three"),
    )
    assert "(total-test)" in refusal(released, cells)


def test_a_solution_that_needs_a_file_that_students_do_not_get(released):
    (released.root / "solutions/tiny/zero.txt").write_text("0")
    cell = answer("total", solution("total(x)", "return sum(x) + np.loadtxt('zero.txt')"))
    assert "(total-test)" in refusal(released, with_cells(cell))


def test_a_helper_file_with_a_solution_in_it(released):
    (released.root / "solutions/tiny/helper.py").write_text(solution("f()", "return 1"))
    assert "helper.py" in refusal(released, with_cells(given("extra", "import helper")))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda nb: nb["cells"][3].update(id="double"), "cell 4: the cell id 'double'"),
        (
            lambda nb: nb["cells"][3]["metadata"]["nbgrader"].update(grade_id="double"),
            "cell 4: the grade_id 'double'",
        ),
        (lambda nb: nb["cells"][3].pop("id"), "cell 4 (double-visible): it has no cell id"),
        (lambda nb: nb["cells"][2]["metadata"].clear(), "cell 3"),
        (lambda nb: nb["cells"][4]["metadata"].clear(), "cell 5"),
        (lambda nb: nb["metadata"].update(widgets={"state": {}}), "widget state"),
        (lambda nb: nb["metadata"].update(linreg={"data": ["iris"]}), "names from: bodyfat"),
        (lambda nb: nb.update(cells=nb["cells"][:2]), "no cell carries points"),
        (lambda nb: nb.pop("cells"), "not a readable notebook"),
    ],
)
@pytest.mark.filterwarnings("ignore::nbformat.warnings.MissingIDFieldWarning")
def test_slips_in_the_notebooks_json(released, edit, cause):
    path = released.source_notebook("tiny")
    notebook = json.loads(path.read_bytes())
    edit(notebook)
    path.write_text(json.dumps(notebook))
    assert cause in refusal(released)


def test_one_refusal_holds_back_the_whole_course(released):
    write_source(released, "a-sound-one", tiny_cells())
    assert "(free)" in refusal(released, with_cells(graded("free", 1, "pass")))


def test_work_done_in_exercises_is_never_overwritten(released):
    notebook = released.released_notebook("tiny")
    pristine = notebook.read_text()
    notebook.write_text(pristine.replace("raise NotImplementedError()", "return x + x", 1))
    assert "someone's work in cell double" in refusal(released)
    notebook.write_text(pristine)
    (notebook.parent / "Untitled.ipynb").write_text("{}")
    assert "Untitled.ipynb does not come from" in refusal(released)
