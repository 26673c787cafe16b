"""Follows docs/author.md, with the cells and the commands that it prints."""

import json
import re
import shlex
import zipfile

import pytest

from autograder.base.course import Course
from autograder.commands.init import init
from tests import notebooks
from tests.engine.release.folders import run, scores, unzipped

GUIDE = (notebooks.REPOSITORY / "docs/author.md").read_text("utf-8")
CELL = re.compile(
    r"^\*\*(?P<type>[\w -]+)\.?\*\*(, id `(?P<id>[\w-]+)`)?(, (?P<points>\d+) points)?"
    r".*?```\w+\n(?P<source>.*?)\n```",
    re.M | re.S,
)
MAKERS = {
    "Markdown": notebooks.text,
    "Read-only": notebooks.given,
    "Autograded answer": notebooks.answer,
    "Autograded tests": notebooks.graded,
    "Manually graded answer": notebooks.written,
}


def section(title):
    return re.search(rf"^## {title}\n(.*?)^## (?!Outliers)", GUIDE, re.M | re.S)[1]


def commands(text):
    return [shlex.split(line) for line in re.findall(r"^ *(linreg .*)$", text, re.M)]


@pytest.fixture
def course(tmp_path):
    init(tmp_path / "course")
    return Course(tmp_path / "course")


def test_adding_an_assignment(course):
    steps = section("Add an assignment")
    cells = []
    for number, cell in enumerate(CELL.finditer(steps)):
        points = [int(cell["points"])] if cell["points"] else []
        cells.append(MAKERS[cell["type"]](cell["id"] or f"text-{number}", *points, cell["source"]))
    assert len(cells) == 7
    notebooks.write_source(course, "06-errors", cells)
    release, grade = commands(steps)
    run(course.root, *release)

    blank = unzipped(course.download("06-errors"))["06-errors.ipynb"].decode()
    assert "Marking guide" not in blank and "default_rng" not in blank
    answers = {
        "right": "return sum(abs(a - b) for a, b in zip(y, y_hat)) / len(y)",
        "signed": "return np.mean(y - y_hat)",
        "summed": "return np.abs(y - y_hat).sum()",
    }
    with zipfile.ZipFile(course.root / "submissions.zip", "w") as download:
        for student, code in answers.items():
            hand_in = blank.replace("raise NotImplementedError()", code)
            download.writestr(f"{student}/06-errors.ipynb", hand_in)
    run(course.root, *grade)

    assert scores(course, "06-errors") == {"right": 7, "signed": 2, "summed": 0}
    assert "should give 2" in course.feedback_page("summed", "06-errors").read_text("utf-8")


def test_changing_a_question(course):
    source = course.source_notebook("01-linear-model")
    notebook = json.loads(source.read_bytes())
    test = next(cell for cell in notebook["cells"] if "HIDDEN" in "".join(cell["source"]))
    test["metadata"]["nbgrader"]["points"] += 5
    test["source"] = "assert np.allclose(predict(np.eye(2), np.ones(2)), 1)\n" + notebooks.hidden(
        "assert np.allclose(predict(np.eye(3), np.full(3, 8642.0)), 8642)"
    )
    source.write_text(json.dumps(notebook))
    (release,) = commands(section("Change a question"))
    assert "105 points" in run(course.root, *release)
    released = unzipped(course.download("01-linear-model"))["01-linear-model.ipynb"]
    assert b"np.eye(2)" in released and b"8642" not in released
