"""Each known mistake is named, and a failed check says what a beginner needs and no more."""

import pytest

from autograder.checks import CheckFailed, check_call
from autograder.checks.wording import show
from autograder.demo.wrong_answers import mistake_source
from autograder.tasks.cases import HIDDEN_GROUPS, cases
from autograder.tasks.lending import LENDER
from tests.course.assignments.bank import SHORTCUTS
from tests.course.assignments.marker import (
    FUNCTIONS,
    MISTAKES,
    TASKS,
    answer_cell,
    cells,
    named_mistakes,
    namespace_with,
    own_failures,
)


def test_every_task_knows_some_mistakes():
    assert all(task.mistakes for task in TASKS.values())


@pytest.mark.parametrize(("name", "known"), MISTAKES)
@pytest.mark.sample(40)
def test_a_known_mistake_is_named_before_hand_in_and_by_marking(name, known):
    mistake = known.mistake
    failed = own_failures(name, mistake_source(name, known))
    assert named_mistakes(failed) == {mistake.name}
    visible = failed.pop(f"{name}-visible")
    assert f"Likely mistake: {mistake.name}. {mistake.hint}" in str(visible)
    assert f'Reread "{mistake.section}" in the chapter "{mistake.chapter}".' in str(visible)
    assert not failed or named_mistakes(failed) == {mistake.name}


def test_a_visible_failure_gives_the_call_and_both_results():
    failed = own_failures("residuals", "def residuals(X, y, beta):\n    return y + X @ beta + 1")
    assert str(failed["residuals-visible"]).splitlines() == [
        "residuals fails on the lecture's three-row example.",
        "  called   residuals(X, y, beta)",
        "  with     X = [[1, 3], [2, 3], [3, 6]]",
        "  with     y = [0, 2, 5]",
        "  with     beta = [2, -0.333333333333]",
        "  expected [-1, -1, 1]",
        "  got      [2, 6, 10]",
    ]


def test_a_check_in_the_book_names_the_readers_own_arguments():
    with pytest.raises(CheckFailed, match=r"<lambda>\(low, high\)\n  with     low = 1"):
        check_call(lambda low, high: low, (1, 2), 2)


def test_a_hidden_failure_gives_labels_to_the_student_and_values_to_staff():
    source = "def fit(X, y):\n    raise ValueError(X)"
    failed = own_failures("fit", source)
    for group in HIDDEN_GROUPS:
        first, failure = cases(TASKS["fit"], group)[0], failed[f"fit-{group}"]
        assert f"{first.label}: it raised ValueError" in str(failure)
        assert "[" not in str(failure)
        assert show(first.arguments["X"], 12) in failure.staff_detail


@pytest.mark.parametrize("name", TASKS)
def test_an_unwritten_answer_reads_not_attempted(name):
    stub = "raise NotImplementedError()"
    source = answer_cell(name, stub) if name in FUNCTIONS else stub
    failed = own_failures(name, source)
    assert failed
    assert all("not attempted yet" in str(f) and not f.attempted for f in failed.values())


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("predict", "return np.array([1.0, 3.0, 4.0])"),
        ("fit", "return np.array([2, -1 / 3])"),
        ("fit_with_offset", "return np.array([-3, 2, 1 / 3])"),
        ("r_squared", "return 1.0"),
        ("predict_hardship", "return np.array([41.46038])"),
    ],
)
def test_reciting_the_lecture_earns_nothing(name, body):
    assert len(own_failures(name, answer_cell(name, body))) == 3


@pytest.mark.parametrize(
    ("name", "body", "advice"),
    [
        ("squared_error", "return sum(residuals(X, y, beta) ^ 2)", "`a ** 2`"),
        ("squared_error", "return sum(float(e) ^ 2 for e in residuals(X, y, beta))", "`a ** 2`"),
        ("fit", "return np.linalg.lstsq(X, y, rcond=None)", "the first of them is the answer"),
        ("fit_qr", "Q, R = gram_schmidt(X)\nreturn back_substitute(R, Q.T @ y)", "in one go"),
    ],
)
def test_a_beginners_error_gets_advice_before_hand_in(name, body, advice):
    assert advice in str(own_failures(name, answer_cell(name, body))[f"{name}-visible"])


def test_a_library_shortcut_is_reported_in_later_checks_and_in_the_summary(capsys):
    shortcut = answer_cell("gram_schmidt", SHORTCUTS["gram_schmidt"][0][0])
    names = namespace_with("05-accuracy", {"gram_schmidt": shortcut})
    names[LENDER] = None  # as on a student's machine
    for name, said in [("gram_schmidt", "`qr`, in your gram_schmidt"), ("fit_qr", "mend that")]:
        with pytest.raises(CheckFailed, match=said):
            exec(cells("05-accuracy")[f"{name}-visible"]["source"], names)
    exec(cells("05-accuracy")["set-up"]["source"], names)
    names["check"].summary(names)
    assert "gram_schmidt       FAILED" in capsys.readouterr().out
