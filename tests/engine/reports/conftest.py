import pytest

from autograder.release.assignment import load_assignment
from tests.browser import browser  # noqa: F401
from tests.notebooks import tiny_course


@pytest.fixture
def course(tmp_path):
    return tiny_course(tmp_path / "course")


@pytest.fixture
def assignment(course):
    return load_assignment(course, "tiny")
