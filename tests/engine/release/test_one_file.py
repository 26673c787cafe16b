"""The notebook that carries its own files: what it holds, and that it grades as the zip's does."""

import copy
import json
import os
import sys

import nbformat
import pytest

from autograder.base.embedded_cell import without_embedded
from autograder.base.errors import CourseError
from autograder.commands.release import release
from autograder.release import one_file
from autograder.release.assignment import load_assignment
from autograder.submissions.answers import notebook_digest
from autograder.submissions.notebook_choice import work_in
from tests.commands import grades, linreg
from tests.engine.release.folders import carried_files, run, snapshot, unzipped
from tests.notebooks import given, task_cells, task_course

OWN_FILES = "import tools\nprint(tools.RATE, open('tables/rents.csv').read().split())"


def course_with_files(root):
    cells = task_cells()
    course = task_course(root, [*cells[:2], given("files", OWN_FILES), *cells[2:]])
    folder = course.source_notebook("tiny").parent
    (folder / "tables").mkdir()
    (folder / "tables/rents.csv").write_text("rent\n700\n")
    (folder / "tools.py").write_text("RATE = 3\n")
    (folder / "answers.csv").write_text("for the grader alone\n")
    return course


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    course = course_with_files(tmp_path_factory.mktemp("course"))
    release(course, "tiny")
    return course


def read(path):
    return nbformat.read(path, nbformat.NO_CONVERT)


def answered(notebook):
    notebook = copy.deepcopy(notebook)
    (cell,) = (cell for cell in notebook.cells if cell.id == "centre")
    cell.source = "def centre(x):\n    return x - x.mean()"
    return notebook


def test_it_is_the_zips_notebook_and_one_hidden_cell_with_the_zips_other_files(released):
    notebook, files = read(released.notebook_download("tiny")), unzipped(released.download("tiny"))
    nbformat.validate(notebook)
    assert carried_files(released.notebook_download("tiny").read_bytes()) == {
        name: content for name, content in files.items() if name != "tiny.ipynb"
    }
    assert "tools.py" in files and "answers.csv" not in files and "tasks.py" not in files
    hidden = notebook.cells.pop(1)
    assert hidden.metadata.jupyter.source_hidden and hidden.metadata.cellView == "form"
    assert notebook == read(released.released_notebook("tiny"))


def run_first_cells(released, folder):
    code = [c.source for c in read(released.notebook_download("tiny")).cells[1:4]]
    return run(folder, sys.executable, "-B", "-c", "\n".join(code), TMPDIR=str(folder.parent))


def test_an_instructors_files_arrive_and_nothing_else_is_left(released, tmp_path):
    (folder := tmp_path / "empty").mkdir()
    assert "3 ['rent', '700']" in run_first_cells(released, folder)
    assert set(snapshot(tmp_path)) == {"empty/tools.py", "empty/tables/rents.csv"}


def test_a_students_file_is_never_replaced(released, tmp_path):
    (folder := tmp_path / "used").mkdir()
    (folder / "tools.py").write_text("MINE = 1\n")
    (folder / "tables").mkdir()
    (folder / "tables/rents.csv").write_text("mine\n")
    before = snapshot(folder)
    assert "Your tables/rents.csv differs" in run_first_cells(released, folder)
    assert snapshot(folder) == before


def test_another_courses_autograder_does_not_hide_the_checks(released, tmp_path):
    (folder := tmp_path / "Downloads").mkdir()
    (folder / "autograder.py").write_text("raise SystemExit('not ours')\n")
    assert "The checks and the data are ready." in run_first_cells(released, folder)


def as_colab_saves(cells):
    cells[1].source = cells[1].source.replace("# @title", "#@title").replace("\n", "\r\n")
    cells[1].metadata = {}


def formatted(cells):
    start, _, archive = cells[1].source.rpartition("(")
    cells[1].source = f"{start}(\n    {archive[:-1]},\n)\n"


HABITS = {
    "as it is": lambda cells: None,
    "without metadata": as_colab_saves,
    "formatted": formatted,
    "moved": lambda cells: cells.append(cells.pop(1)),
    "copied": lambda cells: cells.insert(5, copy.deepcopy(cells[1])),
}


@pytest.mark.parametrize("habit", HABITS)
def test_the_grader_never_sees_the_hidden_cell(released, habit):
    assignment = load_assignment(released, "tiny")
    alone = answered(read(released.notebook_download("tiny")))
    HABITS[habit](alone.cells)
    theirs = json.dumps(alone).encode()
    from_zip = json.dumps(answered(read(released.released_notebook("tiny")))).encode()
    assert work_in(assignment, theirs) == work_in(assignment, from_zip)
    assert notebook_digest(theirs) == notebook_digest(from_zip)


def test_what_a_student_types_in_that_cell_is_kept(released):
    source = read(released.notebook_download("tiny")).cells[1].source
    assert without_embedded(f"import math\n{source}\nimport re") == "import math\n\nimport re"


def test_both_downloads_get_the_same_grade_and_feedback_shows_no_hidden_cell(released):
    paths = {"alone": released.notebook_download("tiny"), "zip": released.released_notebook("tiny")}
    for student, path in paths.items():
        released.submitted(student, "tiny").mkdir(parents=True)
        nbformat.write(answered(read(path)), released.submitted(student, "tiny") / "tiny.ipynb")
    linreg(released, "grade", "tiny")
    assert {(row["score"], row["status"]) for row in grades(released).values()} == {("3", "graded")}
    for folder in ("autograded", "feedback", "reports"):
        written = snapshot(released.root / folder)
        assert written and not any(b"_unpack_download" in text for text in written.values())


def test_a_release_keeps_work_that_was_done_in_downloads(released):
    path = released.notebook_download("tiny")
    blank = path.read_bytes()
    nbformat.write(answered(read(path)), path)
    with pytest.raises(CourseError, match="tiny.ipynb has someone's work in cell centre"):
        release(released, "tiny")
    path.write_bytes(blank)


def test_files_too_large_for_a_notebook_leave_the_zip_alone(tmp_path, monkeypatch, capsys):
    course = course_with_files(tmp_path)
    (tmp_path / "solutions/tiny/tools.py").write_text(f"RATE = '{os.urandom(2**20).hex()}'\n")
    course.notebook_download("tiny").parent.mkdir()
    course.notebook_download("tiny").write_text("of an earlier release")
    monkeypatch.setattr(one_file, "MAX_MB", 1)
    release(course, "tiny")
    assert "too large for one notebook" in capsys.readouterr().out
    assert list(snapshot(tmp_path / "downloads")) == ["tiny.zip"]
