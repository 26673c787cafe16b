"""Takes a generated class through a term, with the commands that docs/instructor.md prints."""

import json
import os
import re
import subprocess
from pathlib import Path

import nbformat
import pytest

from autograder import datasets
from autograder.base.course import Course
from autograder.execution.sandbox import obstacle
from autograder.release.assignment import load_assignment
from autograder.release.gate import solved
from autograder.reports.sheet_rows import KEY, sheets_folder
from tests.commands import environment, grades
from tests.engine.lms.generated import Person, canvas_file, gradebook, table_bytes, zip_bytes
from tests.engine.reports.classes import rows_of, save
from tests.notebooks import REPOSITORY, hidden

NAME = "02-least-squares"
GUIDE = (REPOSITORY / "docs/instructor.md").read_text("utf-8")
STEPS = dict(re.findall(r"^## (\d+)\. (.*?)(?=^## )", GUIDE, re.M | re.S))
NAMES = ["Jane Doe", "Li Wei", "Min Park", "Rui Silva", "Ada Okafor", "Tom Late"]
CLASS = [Person(*name.split(), f"user{n}", n) for n, name in enumerate(NAMES, 101)]
JANE, LI, MIN, RUI, ADA, TOM = CLASS
ONE_PAGE = f"# The book\n\n```{{assignment}} {NAME}\n```\n"

pytestmark = pytest.mark.skipif(bool(obstacle()), reason="needs the sandbox: run on Linux")


def blocks(step, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", STEPS[str(step)], re.S))


def follow(step, folder):
    script = blocks(step, "sh")
    data = Path(os.environ.get("LINREG_DATA", ""))
    if not (data.is_absolute() and all(map(datasets.available, datasets.NAMES))):
        script = script.replace("linreg data\n", "")  # it would contact the publishers
    done = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environment(), capture_output=True, text=True
    )
    assert script and done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def hand_in(assignment, **answers):
    notebook = solved(assignment)
    for source, cell in zip(assignment.cells, notebook["cells"], strict=True):
        cell["source"] = answers.get(source.name, cell["source"])
    return json.dumps(notebook).encode()


def uploaded(course):
    return {
        int(row[1]): row[5] for row in rows_of(course.reports(NAME) / "upload-to-canvas.csv")[2:]
    }


def mark_everything(course):
    for sheet in sheets_folder(course, NAME).glob("*.csv"):
        rows = rows_of(sheet)
        for row in rows:
            if row and KEY.fullmatch(row[-1]):
                row[2:4] = "7,5", "Nearly all of it."
        save(sheet, rows, delimiter=";")


def publish(tmp_path, whole_book):
    follow(1, tmp_path)
    course = Course(tmp_path / "my-course")
    (course.root / "course.toml").write_text(blocks(2, "toml"))
    if not whole_book:
        (course.root / "_toc.yml").write_text("format: jb-book\nroot: book/index\n")
        (course.root / "book/index.md").write_text(ONE_PAGE)
    follow(2, course.root)
    published = {path.name for path in (tmp_path / "public").rglob("*")}
    assert {"index.html", f"{NAME}.zip"} <= published
    assert not {"03-r-squared.ipynb", "03-r-squared.zip", "course.toml"} & published
    (notebook,) = (course.root / "_build/html").rglob(f"{NAME}.ipynb")
    assert b"BEGIN SOLUTION" not in notebook.read_bytes()
    return course


@pytest.mark.long
def test_publishing_the_whole_book(tmp_path):
    publish(tmp_path, whole_book=True)


def test_a_term(tmp_path):
    course = publish(tmp_path, whole_book=False)
    root, assignment = course.root, load_assignment(course, NAME)
    points = {question.name: question.points for question in assignment.questions}
    full = 100 - 0.5 * sum(question.written for question in assignment.questions)
    follow(3, root)
    assert course.download(NAME).is_file()

    right = hand_in(assignment)
    unfit = hand_in(assignment, fit="def fit(X, y):\n    return -np.linalg.lstsq(X, y)[0]")
    files = {
        canvas_file(JANE): unfit,
        canvas_file(LI): unfit,
        canvas_file(MIN): right[:500],
        canvas_file(RUI, "answers.pdf"): b"%PDF-1.7",
        canvas_file(ADA): hand_in(assignment, fit="def fit(X, y):\n    import rare_package"),
    }
    (root / "submissions.zip").write_bytes(zip_bytes(files))
    (root / "gradebook.csv").write_bytes(table_bytes(gradebook("canvas", None, CLASS, maximum=100)))
    assert "2 waiting for a marker, 3 to review, 1 missing" in follow(4, root)
    assert uploaded(course) == {}

    (root / "emailed.ipynb").write_bytes(right)
    assert "1 final, 4 waiting for a marker, 1 missing" in follow(5, root)

    mark_everything(course)
    assert "5 final, 1 missing" in follow(6, root)
    lost = sum(value for name, value in points.items() if name.startswith("fit-"))
    scores = {person: float(score) for person, score in uploaded(course).items()}
    assert [scores[p.number] for p in CLASS[:5]] == [full - lost] * 2 + [full, 70, full - lost]
    for name in re.findall(r"^\| `([^`]+)`", STEPS["4"], re.M):
        assert (course.reports(NAME) / name).exists()
    feedback = course.feedback_page("doejane-canvas-101", NAME).read_text("utf-8")
    assert "Nearly all of it." in feedback

    (root / "submissions.zip").write_bytes(zip_bytes(files | {canvas_file(TOM, late=True): right}))
    assert "6 hand-ins, 1 graded in this run\n  5 final, 1 waiting" in follow(8, root)
    assert "late by 2 days" in grades(course, NAME)["latetom-canvas-106"]["note"]
    assert list(sheets_folder(course, NAME).glob("*-2.csv"))

    follow(9, root)
    assert float(uploaded(course)[JANE.number]) == full - lost + 4

    notebook = nbformat.read(course.source_notebook(NAME), 4)
    (test,) = (c for c in notebook.cells if c.id == "fit-unseen")
    test.source = hidden("assert np.allclose(abs(fit(np.eye(2), np.ones(2))), 1)")
    nbformat.write(notebook, course.source_notebook(NAME))
    mended = follow(10, root)
    assert f"weili-canvas-102 (Wei, Li): from {full - lost:g} to " in mended
    jane = grades(course, NAME)["doejane-canvas-101"]
    assert float(jane["score"]) == full - lost + 4 + points["fit-unseen"]


def test_every_step_is_followed_and_every_link_leads_somewhere():
    with_commands = [int(step) for step in STEPS if blocks(step, "sh")]
    assert with_commands == [1, 2, 3, 4, 5, 6, 8, 9, 10]
    links = re.findall(r"\]\(([^)#]+)", GUIDE)
    assert [link for link in links if not (REPOSITORY / "docs" / link).is_file()] == []
