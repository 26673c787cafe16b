"""nbgrader with its own executor, and no hook of ours, on the shipped assignments."""

import io
import json
import shutil
import zipfile
from contextlib import suppress

import pytest
from nbgrader.api import Gradebook

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.datasets import MissingData
from autograder.release import handout
from autograder.release.assignment import load_assignment
from autograder.release.gate import solved
from autograder.release.one_file import one_file
from tests.engine.release.folders import run
from tests.notebooks import REPOSITORY, STOCK_CONFIG
from tests.reference import needs_its_data

COURSE = Course(REPOSITORY)
NAMES = COURSE.assignment_names()
USUAL = ("solution-alone", "blank-unzipped")
OTHERS = ("solution-unzipped", "blank-alone")


@pytest.fixture(
    scope="module",
    params=[
        dict.fromkeys(NAMES, USUAL) | {NAMES[0]: USUAL + OTHERS},
        dict.fromkeys(NAMES, OTHERS),
    ],
    ids=["usual", "others"],
)
def graded(request, tmp_path_factory):
    """A course after `generate_assignment` and `autograde`, and who handed in what."""
    course = Course(tmp_path_factory.mktemp("stock"))
    shutil.copytree(REPOSITORY / "solutions", course.root / "solutions")
    stub = NbgraderSettings.of(COURSE).config.ClearSolutions.text_stub
    config = f"{STOCK_CONFIG}c.ClearSolutions.text_stub = {stub!r}"
    (course.root / "nbgrader_config.py").write_text(config)
    run(course.root, "nbgrader", "generate_assignment", "*")
    for name, students in request.param.items():
        with suppress(MissingData):
            files, assignment = handout.released_files(COURSE, name), load_assignment(COURSE, name)
            for student in students:
                folder = course.submitted(student, name)
                if student.endswith("unzipped"):
                    zipfile.ZipFile(io.BytesIO(handout.zipped(files))).extractall(folder)
                notebook = solved(assignment) if "solution" in student else assignment.released
                content = json.dumps(notebook).encode()
                if student.endswith("alone"):
                    content = one_file(files | {f"{name}.ipynb": content}, f"{name}.ipynb")
                write_whole(folder / f"{name}.ipynb", content)
    run(course.root, "nbgrader", "autograde", "*")
    return course, request.param


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.long
def test_it_releases_the_same_notebook_but_for_the_stated_points(graded, name):
    course, _ = graded
    stock, ours = (json.loads(c.released_notebook(name).read_bytes()) for c in (course, COURSE))
    for theirs, our in zip(stock.pop("cells"), ours.pop("cells"), strict=True):
        assert theirs == our or "{{points" in "".join(theirs["source"])
    assert stock == ours


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.long
def test_a_solution_earns_every_autograded_point_and_a_blank_none(graded, name):
    needs_its_data(name)
    course, students = graded
    questions = load_assignment(COURSE, name).questions
    points = sum(question.points for question in questions if not question.written)
    with Gradebook(f"sqlite:///{course.root}/gradebook.db") as gradebook:
        scores = {s: gradebook.find_submission(name, s).score for s in students[name]}
    assert points > 0
    assert scores == {s: points if "solution" in s else 0 for s in students[name]}
