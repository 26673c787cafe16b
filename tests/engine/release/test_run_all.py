"""Run All reaches the end, the summary agrees with the grader, and a failed check still fails."""

import json
import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_output
from nbgrader.utils import compute_checksum, determine_grade

from autograder.checks.written import written_report
from autograder.commands.release import release
from autograder.release.assignment import load_assignment
from autograder.submissions.notebook_choice import work_in
from autograder.submissions.notebook_file import handed_cells
from tests.commands import grades, linreg
from tests.engine.release.folders import run
from tests.notebooks import given, task_cells, task_course, text, written

CHECK = 'check("centre", globals())'
RIGHT_CENTRE = "def centre(x):\n    return x - x.mean()"
WRONG_CENTRE = "def centre(x):\n    return x + x.mean()"
RIGHT_SPREAD = "def spread(x):\n    return np.mean(centre(x) ** 2)"
# What each editor has done to its kernel before the first cell runs.
VS_CODE = "__vsc_ipynb_file__ = 'tiny.ipynb'"
COLAB = """import json, sys, types
reply = {"ipynb": json.load(open("tiny.ipynb"))}
sys.modules["google.colab"] = types.ModuleType("google.colab")
sys.modules["google.colab._message"] = types.SimpleNamespace(
    blocking_request=lambda kind, timeout_sec: {"get_ipynb": reply}[kind]
)"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    summary = given("summary", "check.summary(globals())")
    summary.metadata.tags = ["students-only"]
    questions = [
        cell
        for name in ("why", "how")
        for cell in (text(f"{name}-prompt", f"## Say {name}"), written(name, 1, "Because."))
    ]
    course = task_course(tmp_path_factory.mktemp("course"), [*task_cells(), *questions, summary])
    release(course, "tiny")
    return course


def saved(course, folder, answers, first="", last=""):
    """The one-file notebook with these answers, and code of the student's at each end."""
    notebook = nbformat.read(course.notebook_download("tiny"), 4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, cell.source)
    notebook.cells.insert(0, new_code_cell(first))
    notebook.cells.insert(-1, new_code_cell(last))
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / "tiny.ipynb")
    return notebook


def run_all(course, folder, *arguments, **options):
    """As JupyterLab does, nbclient stops when the kernel's reply is an error."""
    notebook = saved(course, folder, *arguments, **options)
    NotebookClient(notebook).execute(cwd=folder)
    nbformat.write(notebook, folder / "tiny.ipynb")
    return {cell.id: cell for cell in notebook.cells}


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def states(cells):
    return dict(re.findall(r"^(centre|spread)  (\w+)", printed(cells["summary"]), re.MULTILINE))


def test_the_summary_agrees_with_the_grader(course, tmp_path):
    students = {
        "broken": ({"centre": "def centre(x:\n    1 / 0"}, "1 / 0"),
        "builds-on-a-mistake": ({"centre": WRONG_CENTRE, "spread": RIGHT_SPREAD}, "check = 5"),
        "changes-it-later": ({"centre": RIGHT_CENTRE}, WRONG_CENTRE),
    }
    found = {}
    for student, (answers, last) in students.items():
        cells = run_all(course, tmp_path / student, answers, last=last)
        found[student] = states(cells)
        course.submitted(student, "tiny").mkdir(parents=True)
        (tmp_path / student / "tiny.ipynb").rename(course.submitted(student, "tiny") / "x.ipynb")
    assert found == {
        "broken": {"centre": "FAILED", "spread": "not"},
        "builds-on-a-mistake": {"centre": "FAILED", "spread": "waits"},
        "changes-it-later": {"centre": "passed", "spread": "not"},
    }
    linreg(course, "grade", "tiny")
    assert {student: (row["score"], row["status"]) for student, row in grades(course).items()} == {
        "broken": ("0", "graded"),
        "builds-on-a-mistake": ("3", "graded"),
        "changes-it-later": ("3", "graded"),
    }


def test_a_check_says_when_its_answers_cell_stopped(course, tmp_path):
    answers = {"centre": "def centre(x)\n    return x", "spread": "def spread(x):\nreturn 0"}
    cells = run_all(course, tmp_path, answers, first=RIGHT_CENTRE)
    for cell in (cells["centre-visible"], cells["summary"]):
        assert "passed, but as it was before: your edit stopped with SyntaxError" in printed(cell)
    (error,) = cells["spread-visible"].outputs
    assert error.evalue.startswith("spread cannot be checked: its cell stopped with Indentation")


@pytest.mark.parametrize("editor", ["", VS_CODE, COLAB], ids=["JupyterLab", "VS Code", "Colab"])
def test_a_failed_check_is_still_a_failure_in_the_saved_notebook(course, tmp_path, editor):
    answers = {"centre": f"{RIGHT_CENTRE}\ncheck = 'mine'", "why": "It is linear."}
    cells = run_all(course, tmp_path, answers, first=editor, last="print(check)")
    assert printed(list(cells.values())[-2]) == "mine\n"
    outputs = [output for cell in cells.values() for output in cell.get("outputs", [])]
    assert any(output.output_type == "error" for output in outputs) == (not editor)
    assert "not attempted yet" in json.dumps(cells["spread-visible"].outputs)
    assert [determine_grade(cells[f"{name}-visible"])[0] for name in ("centre", "spread")] == [1, 0]

    assignment = load_assignment(course, "tiny")
    work = work_in(assignment, (tmp_path / "tiny.ipynb").read_bytes())
    passed = {assignment.cells[c.place].name: c.passed_when_saved for c in work.cells if c.place}
    assert (passed["centre-visible"], passed["spread-visible"]) == (True, False)
    assert re.search(r"still BLANK.*:\n  Say how\n", printed(cells["summary"]))


PASSED = new_output("stream", text="centre: passed.\n")
FAILED = new_output("error", ename="CheckFailed", evalue="centre fails", traceback=[])


@pytest.mark.parametrize(
    ("source", "count", "outputs", "passed"),
    [
        pytest.param(CHECK, None, [PASSED], True, id="passed in an earlier session"),
        pytest.param(CHECK, None, [FAILED], False, id="failed in an earlier session"),
        pytest.param(CHECK, 4, [], None, id="output cleared"),
        pytest.param("assert centre(x) == 0", 4, [], True, id="an assert passed"),
        pytest.param("assert centre(x) == 0", None, [], None, id="never run"),
    ],
)
def test_what_a_saved_check_says_of_its_run(source, count, outputs, passed):
    cell = new_code_cell(source, execution_count=count, outputs=outputs)
    assert handed_cells({"cells": [cell]})[0].ran_cleanly is passed


def test_a_failed_check_fails_under_nbval(course, tmp_path):
    saved(course, tmp_path, {"centre": RIGHT_CENTRE})
    options = ["--nbval-lax", "--nbval-current-env", "-p", "no:cacheprovider"]
    report = run(tmp_path, sys.executable, "-m", "pytest", *options, "tiny.ipynb", expect=1)
    assert "1 failed" in report and "spread: not attempted yet" in report


def test_the_stop_button_still_ends_a_run(course, tmp_path):
    with pytest.raises(CellExecutionError, match="KeyboardInterrupt"):
        run_all(course, tmp_path, {}, last="raise KeyboardInterrupt")


def test_blank_answers_are_read_from_the_open_notebook_or_else_the_latest(
    course, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    assert "not found" in written_report("tiny", {})[0]
    saved(course, tmp_path / "copy", {"why": " \n", "how": "By hand."})
    saved(course, tmp_path, {"why": "It is linear.", "how": "By hand."})
    (tmp_path / "damaged.ipynb").write_text("{")
    done = ["No written answer is blank in tiny.ipynb, as last saved."]
    assert written_report("tiny", {}) == done
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "since renamed.ipynb"))
    assert written_report("tiny", {}) == done
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "copy/tiny.ipynb"))
    assert written_report("tiny", {})[1:-1] == ["  Say why"]


def test_the_stub_of_an_earlier_release_is_blank_too(course, tmp_path):
    notebook = saved(course, tmp_path, {"why": "YOUR ANSWER HERE"})
    (cell,) = (cell for cell in notebook.cells if cell.id == "why")
    cell.metadata.nbgrader.checksum = compute_checksum(cell)
    work = work_in(load_assignment(course, "tiny"), json.dumps(notebook).encode())
    assert not work.doubts and not any(cell.touched for cell in work.cells)
