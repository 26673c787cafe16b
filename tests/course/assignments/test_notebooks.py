"""The shipped assignments are whole, and their students' files are current."""

import ast
import json

import numpy as np
import pytest

import autograder.checks
import autograder.tasks
from autograder.base.course import Course
from autograder.checks.stored import examples_file
from autograder.release.assignment import load_assignment
from autograder.tasks.export import examples_json
from tests.course.assignments.marker import FILES, NAMES, failures
from tests.notebooks import REPOSITORY
from tests.reference import needs_its_data

COURSE = Course(REPOSITORY)
each_assignment = pytest.mark.parametrize("name", NAMES)


@each_assignment
def test_the_solution_passes_every_test(name):
    assert failures(name, {}) == {}


@each_assignment
def test_it_has_100_points_stated_from_its_cells_and_guides_for_markers(name):
    assignment = load_assignment(COURSE, name)
    assert assignment.max_score == 100
    saved = "".join(assignment.path.read_text("utf-8").split())
    assert "{{pointstable}}" in saved and "inall" not in saved
    sections = {question.heading for question in assignment.questions}
    assert saved.count("*{{points}}*") == len(sections)
    guides = [question.guide for question in assignment.questions if question.written]
    assert guides and all("Model answer" in text and "Marking guide" in text for text in guides)


@each_assignment
def test_its_tasks_use_only_the_public_api(name):
    tree = ast.parse((COURSE.source_notebook(name).parent / "tasks.py").read_bytes())
    public = {module.__name__: module.__all__ for module in (autograder.tasks, autograder.checks)}
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    ours = [node for node in imports if node.module.startswith("autograder")]
    assert ours
    assert all(alias.name in public.get(node.module, ()) for node in ours for alias in node.names)
    attributes = [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    assert not [attribute for attribute in attributes if attribute.startswith("_")]


def without_rounding_errors(entries):
    """Leaves out the numbers that are rounding errors, which differ from machine to machine."""
    for entry in entries.values():
        for number, case in enumerate(entry.get("cases", [])):
            del case["tolerance"]
            for mistake in entry["mistakes"] if case["digits"] else []:
                mistake["outcomes"][number : number + 1] = [None]
    return entries


def assert_same(stored, fresh, place=""):
    if isinstance(fresh, dict):
        assert list(stored) == list(fresh), place
        for key in fresh:
            assert_same(stored[key], fresh[key], f"{place}/{key}")
    elif isinstance(fresh, list):
        for number, pair in enumerate(zip(stored, fresh, strict=True)):
            assert_same(*pair, f"{place}/{number}")
    elif isinstance(fresh, float):
        assert np.isclose(stored, fresh, rtol=1e-6, atol=1e-9, equal_nan=True), place
    else:
        assert stored == fresh, place


@each_assignment
def test_the_students_examples_are_not_stale(name):
    """If they are, run `linreg release`."""
    needs_its_data(name)
    stored = (COURSE.released_notebook(name).parent / examples_file(name)).read_bytes()
    both = (
        without_rounding_errors(json.loads(text)) for text in (stored, examples_json(FILES[name]))
    )
    assert_same(*both)


def test_a_changed_expected_value_counts_as_stale():
    with pytest.raises(AssertionError, match="/fit/expected/1"):
        assert_same({"fit": {"expected": [2.0, 0.5]}}, {"fit": {"expected": [2.0, 0.5001]}})
