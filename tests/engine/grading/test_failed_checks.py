"""Grading quotes the line that raised on a visible example, and never searches for a repair."""

import html

import pytest

from tests.commands import linreg
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.notebooks import TASKS, answer, graded, hidden, task_cells, task_course

CENTRE = "def centre(x):\n    return x - x.mean()"
SPREAD = "def spread(x):\n    return np.mean(centre(x) ** 2)"
# It is right on the visible example, which has three numbers.
RAISES_WHEN_HIDDEN = """def spread(x):
    if len(x) != 3:
        return 'only when hidden'[99]
    return np.mean(centre(x) ** 2)"""
RUNS_ITS_OWN_CHECK = """import sys
try:
    check("centre", globals())
except AssertionError:
    pass
def spread(x):
    raise ValueError(f"imported: {any('checks.pointers' in name for name in sys.modules)}")"""
BY_HAND = "# Write your answer as: by_hand = ...\n### BEGIN SOLUTION\nby_hand = 4\n### END SOLUTION"
ANSWERS = {
    "raises": {"spread": "def spread(x):\n    c = centre(x)\n    return c @ c[1:]"},
    "hidden": {"spread": RAISES_WHEN_HIDDEN},
    "checks": {"centre": CENTRE.replace("-", "+"), "spread": RUNS_ITS_OWN_CHECK},
    "comment": {"by_hand": "# Write your answer as: by_hand = 4\nraise NotImplementedError()"},
    "dots": {"by_hand": "by_hand = ..."},
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    plain = "assert spread(np.ones(3)) == 0\n" + hidden("assert spread(np.ones(5)) == 0")
    cells = [*task_cells(), graded("plain", 1, plain), answer("by_hand", BY_HAND)]
    cells.append(graded("by_hand-visible", 1, 'check("by_hand", globals())'))
    tasks = f'{TASKS}\nby_hand = ByHand("by_hand")\n'
    course = task_course(tmp_path_factory.mktemp("course"), cells, tasks)
    for student, answers in ANSWERS.items():
        paper = Paper.blank(course)
        for name, source in ({"centre": CENTRE, "spread": SPREAD} | answers).items():
            paper.write(name, source)
        hand_in(course, student, paper)
    linreg(course, "grade", "tiny")
    return {student: html.unescape(everything_shown_to(course, student)) for student in ANSWERS}


def test_a_task_and_a_plain_test_both_quote_the_line_that_raised(shown):
    quoted = "at the line `return c @ c[1:]`"
    before_the_plain_test, after = shown["raises"].split("This failed: assert spread", 1)
    assert quoted in before_the_plain_test
    assert "at the line <code>return c @ c[1:]</code>" in after[:400]


def test_the_line_that_raised_on_a_hidden_case_is_not_quoted(shown):
    assert "it raised IndexError" in shown["hidden"]
    assert "A hidden test ended with IndexError" in shown["hidden"]
    assert "at the line" not in shown["hidden"]


def test_the_search_is_neither_run_nor_imported(shown):
    assert "ValueError: imported: False" in shown["checks"]
    assert not any("Look at line" in text for text in shown.values())


def test_feedback_says_plainly_what_became_of_a_by_hand_answer(shown):
    assert "Your answer for by_hand is in a comment" in shown["comment"]
    assert "by_hand still has the dots `...` in it" in shown["dots"]
