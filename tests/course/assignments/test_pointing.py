"""What the visible checks say of wrong answers that were written without sight of them."""

import itertools
import json
import math
from types import SimpleNamespace

import pytest

from autograder.checks.pointers import advice, limits, trial
from tests.course.assignments.bank import RIGHT
from tests.course.assignments.marker import TASKS, answer_cell
from tests.course.assignments.pointing import ANSWERS_FILE, failure_of, judged
from tests.reference import NEEDS_DATA

SAMPLE = 11  # one answer in so many runs by default
ANSWERS = [
    pytest.param(a, id=f"{n}-{a['function']}", marks=[pytest.mark.long] if n % SAMPLE else [])
    for n, a in enumerate(json.loads(ANSWERS_FILE.read_bytes()))
]
BEST_FIRST = ["true cause", "right line", "one of two lines", "nothing", "passes", "false"]


@pytest.fixture(autouse=True)
def no_deadline(monkeypatch):
    """So that what the search finds does not depend on how busy the machine is."""
    monkeypatch.setattr(advice, "SECONDS", math.inf)


@pytest.mark.parametrize("answer", ANSWERS)
def test_a_wrong_answer_is_told_no_less_than_when_it_was_measured(answer, monkeypatch):
    if answer["function"] not in TASKS:
        pytest.skip(NEEDS_DATA)
    if answer.get("ran_out_of_time"):  # so it must stop here too, at the same point every time
        clock = SimpleNamespace(monotonic=itertools.count().__next__)
        monkeypatch.setattr(advice, "SECONDS", 6000)
        for module in (advice, limits, trial):
            monkeypatch.setattr(module, "time", clock)
    worst = max(BEST_FIRST.index(answer["verdict"]), BEST_FIRST.index("right line"))
    assert judged(answer) in BEST_FIRST[: worst + 1]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_is_told_nothing(name):
    for body in RIGHT[name]:
        assert failure_of(name, answer_cell(name, body)) is None


def test_back_substitution_from_the_top_down_is_called_that():
    body = """
        b = np.zeros(len(c))
        for i in range(len(c)):
            b[i] = (c[i] - R[i, i + 1 :] @ b[i + 1 :]) / R[i, i]
        return b
    """
    failure = failure_of("back_substitute", answer_cell("back_substitute", body))
    assert "Likely mistake: starting from the first equation" in str(failure)
