"""Follows docs/author.md, with the cells, the files and the commands that it prints."""

import re
import shlex
import zipfile

import pytest
from bs4 import BeautifulSoup

from autograder.base.course import Course
from autograder.commands.init import init
from tests import notebooks
from tests.engine.grading.students import Paper, hand_in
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
WEIGHTED = {
    "right": "r = np.sqrt(weights); return np.linalg.lstsq(X * r[:, None], y * r, rcond=None)[0]",
    "inverse": "W = np.diag(weights); return np.linalg.inv(X.T @ W @ X) @ X.T @ W @ y",
    "squares": "return np.linalg.lstsq(X * weights[:, None], y * weights, rcond=None)[0]",
    "ignores": "return np.linalg.pinv(X) @ y",
}


def between(start, end):
    return GUIDE.partition(f"\n## {start}\n")[2].partition(f"\n## {end}\n")[0]


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)\n```", text, re.M | re.S)


def commands(text):
    return [shlex.split(line) for block in blocks("sh", text) for line in block.splitlines()]


@pytest.fixture
def course(tmp_path):
    init(tmp_path / "course")
    return Course(tmp_path / "course")


def test_adding_an_assignment(course):
    steps, name = between("Add an assignment", "What `tasks.py` can say"), "07-weights"
    cells = []
    for number, cell in enumerate(CELL.finditer(steps)):
        points = [int(cell["points"])] if cell["points"] else []
        cells.append(MAKERS[cell["type"]](cell["id"] or f"text-{number}", *points, cell["source"]))
    notebooks.write_source(course, name, cells)
    folder = course.source_notebook(name).parent
    (folder / "rents.csv").write_text(blocks("csv", steps)[0])
    (folder / "tasks.py").write_text(blocks("python", steps)[-1])
    release, grade = commands(steps)
    assert "Students also get: rents.csv" in run(course.root, *release)

    blank = unzipped(course.download(name))[f"{name}.ipynb"].decode()
    assert "variance" not in blank and "10 points: 3 visible, 7 hidden" in blank
    with zipfile.ZipFile(course.root / "submissions.zip", "w") as download:
        for student, code in WEIGHTED.items():
            by_hand = f"hand_mean = {5 if student == 'ignores' else 3.5}"
            answered = blank.replace("raise NotImplementedError()", by_hand, 1)
            answered = answered.replace("raise NotImplementedError()", code)
            download.writestr(f"{student}/{name}.ipynb", answered)
    run(course.root, *grade)

    assert scores(course, name) == {"right": 12, "inverse": 12, "squares": 2, "ignores": 0}
    (quoted,) = blocks("text", steps)
    shown = course.autograded_notebook("squares", name).read_text("utf-8").replace('\\"', '"')
    assert quoted.replace("\n", "\\n") in shown
    feedback = BeautifulSoup(course.feedback_page("squares", name).read_bytes(), "html.parser")
    assert "squaring the weights" in feedback.text and "squares › The normal" in feedback.text
    report = BeautifulSoup((course.reports(name) / "report.html").read_bytes(), "html.parser")
    counted = [row.strong.text for row in report.select("#mistakes .mistake")]
    assert set(counted) == {"squaring the weights", "ignoring the weights"}


@pytest.mark.long
def test_changing_a_question(course):
    steps, name = between("Change a question", "Add an assignment"), "01-linear-model"
    source, tasks = course.source_notebook(name), course.root / "solutions" / name / "tasks.py"
    (mean,) = blocks("python", steps)
    source.write_text(source.read_text().replace(mean.replace("mean", "sum"), mean))
    (release,) = commands(steps)

    said = run(course.root, *release, expect=1)
    assert len(re.findall(r"tasks.py, line \d+: .* `expected` is", said)) == 2
    text = tasks.read_text().replace("expected=3", "expected=1")
    tasks.write_text(text.replace("expected=(LECTURE_BETA, 3)", "expected=(LECTURE_BETA, 1)"))
    assert "'taking the mean of the squares' earns every" in run(course.root, *release, expect=1)
    text = tasks.read_text().replace("taking the mean of the squares", "adding up without dividing")
    tasks.write_text(text.replace("np.mean((y - X @ beta) ** 2)", "np.sum((y - X @ beta) ** 2)"))
    run(course.root, *release)

    for way in ("mean", "sum"):
        cell = f"def squared_error(X, y, beta): return np.{way}((y - X @ beta) ** 2)"
        hand_in(course, way, Paper.blank(course, name).write("squared_error", cell), name)
    run(course.root, "linreg", "grade", name)
    assert scores(course, name) == {"mean": 11, "sum": 0}
    assert "without dividing" in course.feedback_page("sum", name).read_text("utf-8")
