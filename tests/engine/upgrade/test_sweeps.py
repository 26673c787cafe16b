"""After an upgrade: the book builds, and the answer bank of 1.0.0 gets the points that it got."""

import ast
import runpy
import textwrap

import pytest

from autograder.upgrade import version_1
from tests.commands import grades, linreg
from tests.engine.grading.students import hand_in
from tests.engine.upgrade.old_course import append_to, copy_of, replace_in, solved
from tests.reference import has_its_data
from tests.released import old_commands

pytestmark = pytest.mark.long


@pytest.mark.parametrize("edited", [False, True])
def test_the_book_builds_and_offers_the_same_assignments(old, edited):
    replace_in(old.root / "_config.yml", "Linear Regression", "STAT 201")
    append_to(old.root / "book/styles/text.css", "h1 { color: teal; }\n")
    if edited:
        append_to(old.root / "book/03-least-squares.md", "\nAsk me on Fridays.\n")
        append_to(old.root / "book/figures/least_squares.py", "\nMINE = 1\n")
    without_data = {"LINREG_DATA": ""}
    assert "NEEDS YOUR ATTENTION" not in linreg(old, "upgrade", env=without_data).stdout
    linreg(old, "build", env=without_data)
    site = old.root / "_build/html"
    offered = {path.stem for path in site.glob("downloads/*.zip")}
    assert offered == set(version_1.ASSIGNMENTS) - {"04-chicago"}
    assert ("on Fridays" in (site / "book/03-least-squares.html").read_text()) == edited
    assert (site / "book/10-choosing-a-model.html").exists() != edited
    assert not [path for path in site.rglob("*") if path.name in ("backups", "tasks.py")]


def bank(release):
    """Each function's name with a body, right or wrong, and a name for the student who wrote it."""
    for path in sorted(release.glob("tests/assignments/bank/[!_]*.py")):
        part = runpy.run_path(str(path))
        for name, right in part["RIGHT"].items():
            bodies = [*right, *(body for body, _ in part["WRONG"][name])]
            yield from ((f"{name}-{number}", name, body) for number, body in enumerate(bodies))


def test_right_and_wrong_answers_get_the_same_points(old, release, tmp_path):
    names, answers = list(filter(has_its_data, version_1.ASSIGNMENTS)), list(bank(release))
    for assignment in names:
        right = solved(old, assignment)
        for student, name, body in answers:
            if name in (cell["id"] for cell in right.cells):
                cell = ast.parse(right.cell(name)["source"]).body
                (function,) = (node for node in cell if getattr(node, "name", "") == name)
                header = f"def {name}({ast.unparse(function.args)}):\n"
                source = header + textwrap.indent(textwrap.dedent(body).strip(), "    ")
                hand_in(old, student, solved(old, assignment).write(name, source), assignment)
    old_commands(release, old.root, *(["grade", name] for name in names))
    new = copy_of(old, tmp_path / "new")
    linreg(new, "upgrade")
    differences, compared = [], 0
    for assignment in names:
        linreg(new, "grade", assignment)
        before = grades(old, assignment)
        for student, row in grades(new, assignment).items():
            compared += 1
            assert row["status"] == before[student]["status"] == "graded", row["note"]
            for question in list(row)[5:]:
                was, now = float(before[student][question]), float(row[question])
                own = question.partition("-")[0] == student.partition("-")[0]
                if now < was or (own and now != was):  # lending can only raise the others
                    differences.append((student, question, was, now))
    assert compared > 200 and differences == []
