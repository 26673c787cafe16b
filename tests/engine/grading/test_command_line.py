"""Bad input gets one clear message, and changes nothing."""

import subprocess
import sys

import pytest

from autograder.base.course import Course
from tests.commands import linreg
from tests.engine.grading.students import Paper, hand_in
from tests.notebooks import tiny_course


@pytest.fixture
def course(tmp_path):
    course = tiny_course(tmp_path)
    hand_in(course, "student", Paper.blank(course).right())
    return course


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("solutions/tiny/tiny.ipynb", '{"cells": [', "tiny.ipynb is not a readable notebook"),
        ("course.toml", "cell_second = 3", "no setting 'cell_second'"),
        ("course.toml", "cell_seconds = '3'", "Make it a number"),
        ("nbgrader_config.py", "c.(", "nbgrader_config.py failed"),
        ("gradebook.db", "some other file, " * 99, "gradebook.db could not be used"),
    ],
)
@pytest.mark.sample(2)
def test_a_broken_file_is_named_and_left_alone(course, file, content, said):
    (course.root / file).write_text(content)
    assert said in linreg(course, "grade", "tiny", expect=1).stderr
    assert (course.root / file).read_text() == content
    assert not course.reports("tiny").exists()


def test_an_unknown_assignment_lists_the_known_ones(course):
    assert "Name one of: tiny" in linreg(course, "grade", "tyni", expect=1).stderr


def test_a_wrong_folder_says_how_to_make_a_course(tmp_path):
    assert "linreg init" in linreg(Course(tmp_path), "grade", "tiny", expect=1).stderr


def test_no_hand_ins(tmp_path):
    assert "no hand-in" in linreg(tiny_course(tmp_path), "grade", "tiny", expect=1).stderr


def test_resolve_refuses_what_it_cannot_honour(course):
    assert "needs --reason" in linreg(course, "resolve", "tiny", "a", "--score", 1, expect=2).stderr
    for arguments, said in [(("a", "--score", 1), "no student"), (("a", "--score", 11), "0 to 10")]:
        assert (
            said in linreg(course, "resolve", "tiny", *arguments, "--reason", "x", expect=1).stderr
        )


def test_help_loads_no_library():
    script = "import sys, autograder.cli as c; c._parser().format_help(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "nbformat", "nbgrader", "rich"} & set(loaded)
