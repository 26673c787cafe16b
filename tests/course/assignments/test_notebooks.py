"""What each notebook tells the student about marks is what its cells do."""

import json
import re
from collections import Counter, defaultdict

import pytest

from autograder.answers import ASSIGNMENTS
from autograder.answers.export import examples_text
from autograder.answers.tasks import Task
from autograder.answers.variants import builds_on
from autograder.base.course import Course
from autograder.checks.stored import FOLDER
from autograder.release.assignment import load_assignment
from tests.course.assignments.marker import TASKS, failures
from tests.notebooks import REPOSITORY
from tests.reference import needs_its_data

each_assignment = pytest.mark.parametrize("name", ASSIGNMENTS)


@each_assignment
def test_the_solution_passes_every_test(name):
    assert failures(name, {}) == {}


@each_assignment
def test_the_table_of_points_is_true(name):
    assignment = load_assignment(Course(REPOSITORY), name)
    points, helpers = defaultdict(Counter), defaultdict(list)
    for question in assignment.questions:
        title = question.heading.removeprefix("Question ")
        kind = "written" if question.written else "hidden" if question.hidden else "visible"
        points[title][kind] += int(question.points)
        if isinstance(task := TASKS.get(question.answers[0]), Task):
            direct = builds_on(task)
            helpers[title] = set(direct).union(*(builds_on(TASKS[name]) for name in direct))
    table = next(cell.released for cell in assignment.cells if "## What counts" in cell.released)
    rows = [
        [cell.strip(" *") for cell in line.split("|")[1:-1]]
        for line in table.splitlines()
        if re.match(r"\| (\d|\*)", line)
    ]

    rows = [[*row[:-1], set(re.findall(r"\w+", row[-1]))] for row in rows]

    def row(title, split):
        kinds = (str(split[kind] or "") for kind in ("visible", "hidden", "written"))
        return [title, *kinds, set(helpers[title])]

    assert assignment.max_score == 100
    total = row("100 in all", sum(points.values(), Counter()))
    assert rows == [*(row(title, split) for title, split in points.items()), total]
    guides = [question.guide for question in assignment.questions if question.written]
    assert 1 <= len(guides) <= 2
    assert all("Model answer" in guide and "Marking guide" in guide for guide in guides)


def outline(value):
    """All but the floats, whose last digits depend on the machine."""
    if isinstance(value, dict):
        return {key: outline(item) for key, item in value.items()}
    if isinstance(value, list):
        return [outline(item) for item in value]
    return float if isinstance(value, float) else value


@each_assignment
def test_the_students_examples_are_not_stale(name):
    """If they are, run `python -m autograder.answers`."""
    needs_its_data(name)
    stored = json.loads((FOLDER / f"{name}.json").read_bytes())
    fresh = json.loads(examples_text(name))
    assert outline(stored) == outline(fresh)
    for answer, entry in stored.items():
        inputs = [case["arguments"] for case in entry.get("cases", [])]
        assert inputs == [case["arguments"] for case in fresh[answer].get("cases", [])]
