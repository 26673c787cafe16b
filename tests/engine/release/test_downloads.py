"""Each download, run by a student who has only NumPy, Matplotlib and a kernel."""

import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from autograder.base.course import Course
from autograder.base.records import CellKind
from autograder.checks import load
from autograder.release import handout
from autograder.release.assignment import load_assignment
from autograder.release.gate import solved
from autograder.release.one_file import one_file
from tests.engine.release.environments import environment_with_only
from tests.engine.release.folders import run
from tests.notebooks import REPOSITORY
from tests.reference import needs_its_data

COURSE = Course(REPOSITORY)


def oldest_environment(folder):
    if not (python := os.environ.get("LINREG_OLDEST_PYTHON") or shutil.which("python3.9")):
        pytest.skip("needs Python 3.9: put python3.9 on PATH, or set LINREG_OLDEST_PYTHON")
    run(folder, python, "-m", "venv", ".")
    requirements = Path(__file__).with_name("student-requirements.txt")
    run(folder, folder / "bin/pip", "install", "--requirement", requirements)
    return folder / "bin/python"


@pytest.fixture(scope="module", params=["at hand", pytest.param("oldest", marks=pytest.mark.long)])
def student_python(request, tmp_path_factory):
    """LINREG_STUDENT_PYTHON names a Python that has student-requirements.txt installed."""
    folder = tmp_path_factory.mktemp("student")
    if request.param == "oldest":
        python = oldest_environment(folder)
    else:
        named = os.environ.get("LINREG_STUDENT_PYTHON")
        python = named or environment_with_only(folder, "numpy", "matplotlib", "ipykernel")
    for absent in ("autograder", "scipy", "pandas"):
        run(folder, python, "-c", f"import {absent}", expect=1)
    return python


@pytest.fixture
def run_all(student_python, tmp_path, monkeypatch):
    kernel = tmp_path / "jupyter/kernels/student/kernel.json"
    kernel.parent.mkdir(parents=True)
    argv = [str(student_python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": argv, "display_name": "Student", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))

    def run_all(notebook, download=None):
        folder = tmp_path / "Téléchargements" / "my homework"
        folder.mkdir(parents=True)
        if download:
            zipfile.ZipFile(io.BytesIO(download)).extractall(folder)
        notebook = nbformat.from_dict(notebook)
        NotebookClient(notebook, kernel_name="student").execute(cwd=folder)
        return [cell.get("outputs", []) for cell in notebook.cells]

    return run_all


def errors(outputs):
    return [output for output in outputs if output.output_type == "error"]


def summary(cells):
    return "".join(output.text for output in cells[-1])


def alone(name, answers=None):
    """The one-file download, with the cells of `answers` in place of its own."""
    notebook = json.loads(one_file(handout.released_files(COURSE, name), f"{name}.ipynb"))
    sources = {cell["id"]: cell["source"] for cell in answers["cells"]} if answers else {}
    for cell in notebook["cells"]:
        cell["source"] = sources.get(cell["id"], "".join(cell["source"]))
    return notebook


def assert_all_is_well(cells):
    outputs = [output for cell in cells for output in cell]
    assert not errors(outputs)
    assert not [output for output in outputs if output.get("name") == "stderr"]
    figures = [output.data for output in outputs if "<Figure" in str(output.get("data"))]
    assert figures and all("image/png" in figure for figure in figures)
    assert re.search(r"^(\d+) of \1 visible checks pass", summary(cells), re.MULTILINE)


@pytest.mark.parametrize("name", COURSE.assignment_names())
@pytest.mark.sample(2)
def test_right_answers_pass_and_draw_in_an_empty_folder_whatever_names_are_taken(run_all, name):
    needs_its_data(name)
    notebook = alone(name, solved(load_assignment(COURSE, name)))
    (set_up,) = (cell for cell in notebook["cells"] if cell["id"] == "set-up")
    set_up["source"] += "\nfrom numpy import *\ncheck = np.ones(3)"
    assert_all_is_well(run_all(notebook))


def test_the_zip_works_too(run_all):
    name = "01-linear-model"
    assert_all_is_well(run_all(solved(load_assignment(COURSE, name)), handout.pack(COURSE, name)))


WRONG_PREDICT = """def predict(X, beta):
    terms = [X[:, j] * beta[j] for j in range(1, len(beta))]
    return sum(terms)

from autograder.checks.pointers import advice
advice.SECONDS = 600  # the machine may be busy"""


def test_a_failed_check_points_to_the_line(run_all):
    cells = run_all(
        alone("01-linear-model", {"cells": [{"id": "predict", "source": WRONG_PREDICT}]})
    )
    said = "".join(error.evalue for outputs in cells for error in errors(outputs))
    assert "Look at line 2: terms = [" in said


def test_an_untouched_notebook_reads_not_attempted(run_all):
    assignment = load_assignment(COURSE, "01-linear-model")
    cells = run_all(assignment.released, handout.pack(COURSE, assignment.name))
    visible = [
        outputs
        for cell, outputs in zip(assignment.cells, cells, strict=True)
        if cell.kind is CellKind.TEST and cell.source == cell.released
    ]
    assert visible
    assert all("not attempted yet" in errors(outputs)[0].evalue.lower() for outputs in visible)
    assert f"0 of {len(visible)} visible checks pass" in summary(cells)


def test_a_notebook_without_its_files_stops_with_a_remedy_that_loses_no_work(run_all):
    with pytest.raises(CellExecutionError, match="The checks are missing") as stop:
        run_all(load_assignment(COURSE, "01-linear-model").released)
    assert "unzip" not in stop.value.evalue.lower()


def test_missing_data_has_a_remedy_that_loses_no_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"new, empty folder.*all but the notebook"):
        load("rents.csv")
