"""Given cells that only show results are left out, unless the student's code could need them."""

import pytest

from tests.commands import grades, linreg
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.notebooks import given, tiny_cells, tiny_course

SHOWING = """import math
doubled = double(X)
settings["factor"] = 1
np.savetxt("doubled.txt", doubled)
print("doubled", "for show")
doubled"""
# Each is right only if the showing cell has run.
DEPENDENT = {
    "its-variable": "def total(x):\n    return sum(x) * doubled[0] / 2",
    "its-import": "def total(x):\n    return math.fsum(x)",
    "what-it-changed": "def total(x):\n    return sum(x) * settings['factor']",
    "what-it-overwrote": "def total(x):\n    return sum(x) * globals()['doubled'][0] / 2",
    "its-file": "def total(x):\n    return sum(x) * np.loadtxt('doubled.txt')[0] / 2",
    "its-result": "two = _[0]\ndef total(x):\n    return sum(x) * two / 2",
    "a-magic": "%time two = doubled[0]\ndef total(x):\n    return sum(x) * two / 2",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    cells = tiny_cells()
    cells[5:5] = [given("settings", "settings = {'factor': 0}"), given("show", SHOWING)]
    course = tiny_course(tmp_path_factory.mktemp("course"), cells)
    for student, source in DEPENDENT.items():
        hand_in(course, student, Paper.blank(course).right().write("total", source))
    local = "def total(x):\n    doubled = sum(x)\n    return doubled"
    hand_in(course, "independent", Paper.blank(course).right().write("total", local))
    linreg(course, "grade", "tiny")
    return course


@pytest.mark.parametrize("student", DEPENDENT)
def test_code_that_depends_on_one_loses_nothing(course, student):
    assert grades(course)[student]["score"] == "8"


def test_it_runs_for_other_code_only_when_rendering(course):
    assert grades(course)["independent"]["score"] == "8"
    assert "doubled for show" not in everything_shown_to(course, "independent")
    linreg(course, "grade", "tiny", "--render")
    assert "doubled for show" in everything_shown_to(course, "independent")
