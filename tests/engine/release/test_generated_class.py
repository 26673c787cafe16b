"""The generated class that the demo and the benchmark grade."""

import json

import pytest

from autograder.base.course import Course
from autograder.commands.grade import grade
from autograder.commands.init import copy_course
from autograder.demo.download import canvas_download, write_submitted
from autograder.demo.mishaps import MISHAPS
from autograder.demo.students import generate_class
from autograder.release.assignment import load_assignment
from tests.engine.release.folders import scores


def test_the_seed_alone_decides_it_for_any_assignment(course):
    tiny = load_assignment(course, "tiny")
    first, again, other = (generate_class(tiny, 20, seed, True) for seed in (1, 1, 2))
    assert canvas_download(first) == canvas_download(again) != canvas_download(other)
    assert {hand_in.mishap for hand_in in first} == {"", *MISHAPS}


@pytest.mark.long
@pytest.mark.parametrize("name", ["01-linear-model", "03-r-squared", "05-accuracy", "06-project"])
def test_hand_ins_are_distinct_have_plots_and_are_as_right_as_they_claim(tmp_path, name):
    copy_course(tmp_path)
    course = Course(tmp_path)
    assignment = load_assignment(course, name)
    hand_ins = generate_class(assignment, 15)
    notebooks = [hand_in.files[f"{name}.ipynb"] for hand_in in hand_ins]
    assert len({str([c["source"] for c in json.loads(n)["cells"]]) for n in notebooks}) == 15
    assert all(b"image/png" in notebook and b"SOLUTION" not in notebook for notebook in notebooks)

    write_submitted(course, name, hand_ins)
    assert grade(course, name) == 0
    full = sum(question.points for question in assignment.questions if not question.written)
    perfect = [score == full for _, score in sorted(scores(course, name).items())]
    assert perfect == [not hand_in.wrong for hand_in in hand_ins]
    assert any(perfect) and not all(perfect)
