"""An author's `tasks.py`: what follows from it, and how each fault in it is reported."""

import json
import re

import pytest

from autograder.base.errors import CourseError
from autograder.checks.data import load
from autograder.checks.stored import examples_file
from autograder.commands.release import release
from tests.commands import grades, linreg
from tests.engine.grading.students import Paper, hand_in
from tests.engine.release.folders import run, snapshot, unzipped
from tests.notebooks import (
    TASKS,
    answer,
    graded,
    solution,
    task_cells,
    task_course,
    text,
    write_source,
)


def with_cells(*changed):
    return list({cell.id: cell for cell in (*task_cells(), *changed)}.values())


def line_of(words, source):
    return next(number for number, line in enumerate(source.split("\n"), 1) if words in line)


NOT_DIVIDING = "return np.sum(centre(x) ** 2)"
# The text to replace, its replacement, words on the line to be named, and words of the message.
FAULTS = {
    "syntax": ("import numpy as np", "import numpy as", "import numpy", "SyntaxError"),
    "unknown name": ("[7318, 2]", "[seven, 2]", "seven", "NameError"),
    "unknown option": ("edges=", "edge=", "spread = Task", "edge"),
    "no label": ('Example("a pair", ', "Example(", "7318", "starts with its label"),
    "few arguments": ('"a pair", [7318, 2]', '"a pair"', "a pair", "0 arguments to spread(x)"),
    "an object": ("[7318, 2]", "{7318}", "7318", "is a set"),
    "not finite": ("[7318, 2]", "[np.nan, 2]", "np.nan", "only compare finite numbers"),
    "no tuple": ("(table.y,),\n    edges", "table.y,\n    edges", "spread = Task", "a tuple"),
    "pinned": ("expected=[-3, -2, 5]", "expected=[-3, -2, 6]", "expected", "gives [-3, -2, 5]"),
    "no such file": ("[7318, 2]", "Columns('a.csv', 'x')", "a.csv", "a.csv is missing"),
    "no such column": ("[7318, 2]", "Columns('own.csv', 'z')", "own.csv", "It has: x, name"),
    "text column": ("[7318, 2]", "Columns('own.csv', 'name')", "own.csv", "has text"),
    "unknown label": (
        "edges=",
        "leave_out=['big'],\n    edges=",
        "spread = Task",
        "labelled 'big'",
    ),
    "right mistake": (NOT_DIVIDING, "return np.var(x)", "not dividing", "earns every point"),
    "only raises": (NOT_DIVIDING, "return x[9999]", "not dividing", "never diagnosed"),
    "twin mistakes": (
        "return np.std(x)",
        "return len(x) * np.var(x)",
        "not dividing",
        "differ from each other mistake",
    ),
    "section": ('"Divide by N."', '"Divide.", reread="09-gone#x"', "Divide", "no section"),
    "by hand": (
        'Task(\n    "centre"',
        'ByHand("centre") and Task(\n    "other"',
        "ByHand(",
        "other kind",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.sample(4)
def test_a_fault_gets_its_file_line_and_remedy(tmp_path, fault):
    old, new, on_the_line, said = FAULTS[fault]
    assert old in TASKS
    tasks = TASKS.replace(old, new, 1)
    course = task_course(tmp_path, tasks=tasks)
    (tmp_path / "solutions/tiny/own.csv").write_text("x,name\n1,a\n2,b")
    before = snapshot(tmp_path)
    with pytest.raises(CourseError) as caught:
        release(course, None)
    place = f"{tmp_path}/solutions/tiny/tasks.py, line {line_of(on_the_line, tasks)}: "
    assert re.search(re.escape(place) + ".*" + re.escape(said), str(caught.value))
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (graded("spread-visible", 1, 'check("spred", globals())'), "has no task 'spred'"),
        (answer("spread", solution("spred(x)", "return np.var(x)")), "no answer cell .* spread"),
        (graded("spread-visible", 1, 'np.var = None\ncheck("spread", globals())'), "of its own"),
        (
            graded("spread-visible", 1, 'Checks("other")("spread", globals())'),
            "checks of 'other'. Write 'tiny'",
        ),
    ],
)
def test_a_notebook_that_does_not_fit_its_tasks_is_refused(tmp_path, cell, said):
    with pytest.raises(CourseError, match=said):
        release(task_course(tmp_path, with_cells(cell)), None)


def test_an_example_from_a_file_that_students_do_not_get_is_refused(tmp_path):
    tasks = TASKS.replace('"three numbers", [1, 2, 9])', '"three", Columns("own.csv", "x"))')
    course = task_course(tmp_path, tasks=tasks)
    (tmp_path / "solutions/tiny/own.csv").write_text("x\n1\n2\n9")
    with pytest.raises(CourseError, match=r"(?s)students' download.*own\.csv is missing"):
        release(course, None)


def test_a_fault_stops_grading_and_costs_no_student(tmp_path):
    course = task_course(tmp_path)
    hand_in(course, "ada", Paper.blank(course).write("spread", "spread = np.var"))
    linreg(course, "grade", "tiny")
    before = grades(course)
    assert before["ada"]["score"] == "3"
    (tmp_path / "solutions/tiny/tasks.py").write_text(TASKS.replace("7318", "seven"))
    assert "tasks.py, line" in linreg(course, "grade", "tiny", expect=1).stderr
    assert grades(course) == before


def test_editing_the_solution_changes_the_checks_and_the_marks(tmp_path):
    course = task_course(tmp_path)
    for student, ddof in (("by-n", 0), ("by-n-less-one", 1)):
        source = f"def spread(x): return np.var(x, ddof={ddof})"
        hand_in(course, student, Paper.blank(course).write("spread", source))

    def released_and_graded():
        release(course, None)
        linreg(course, "grade", "tiny")
        examples = json.loads(unzipped(course.download("tiny"))[examples_file("tiny")])
        expected = examples["spread"]["cases"][0]["expected"]
        return round(expected, 2), [row["score"] for row in grades(course).values()]

    assert released_and_graded() == (12.67, ["3", "0"])
    changed = answer("spread", solution("spread(x)", "return np.var(x, ddof=1)"))
    write_source(course, "tiny", with_cells(changed))
    assert released_and_graded() == (19, ["0", "3"])


def test_the_tasks_reach_no_student_even_if_the_notebook_names_them(tmp_path):
    course = task_course(tmp_path, with_cells(text("aside", "We keep the cases in tasks.py.")))
    config = tmp_path / "nbgrader_config.py"
    config.write_text(config.read_text() + "c.CourseDirectory.ignore = []\n")
    release(course, None)
    files = unzipped(course.download("tiny"))
    assert not [name for name, content in files.items() if "tasks" in name or b"7318" in content]
    run(tmp_path, "nbgrader", "generate_assignment", "tiny", "--force")
    assert snapshot(tmp_path / "exercises/tiny") == files

    hand_in(course, "ada", Paper.blank(course))
    run(tmp_path, "nbgrader", "autograde", "tiny")
    run(tmp_path, "nbgrader", "generate_feedback", "tiny")
    assert list(tmp_path.rglob("tasks*")) == [tmp_path / "solutions/tiny/tasks.py"]


def test_a_task_whose_cells_are_deleted_is_listed_and_not_published(tmp_path, capsys):
    course = task_course(tmp_path, [c for c in task_cells() if not c.id.startswith("spread")])
    release(course, None)
    assert "checked by no test cell: spread" in capsys.readouterr().out
    assert b"spread" not in unzipped(course.download("tiny"))[examples_file("tiny")]


@pytest.mark.parametrize(
    "content",
    [
        "x,name\n1.5,a\n2,b\n",
        "\ufeffx,name\r\n1.5,a\r\n\r\n2,b\r\n,\r\n",
        "x;name\n1,5;a\n2;b",
        "x\tname\n1.5\ta\n2\tb",
        '"x", "name"\n"1.5", a \n 2, b',
    ],
)
def test_an_authors_csv_is_read_as_spreadsheets_save_it(tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.csv").write_bytes(content.encode())
    table = {name: column.tolist() for name, column in load("own.csv").items()}
    assert table == {"x": [1.5, 2], "name": ["a", "b"]}


def test_a_csv_with_a_short_row_names_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.csv").write_text("x,y\n1,2\n\n3\n")
    with pytest.raises(ValueError, match="own.csv, row 4"):
        load("own.csv")
