"""A failed check points to the line at fault, or says nothing."""

import numpy as np
import pytest

from autograder.checks import CheckFailed
from autograder.checks.by_hand import HandCheck, digest
from tests.engine.checks.kernel import TABLES, cell, lines_pointed_at, message, notebook, scores

LOOP = """
    means = X.mean(axis=0)
    out = np.zeros(len(X))
    for i in range(len(X)):
        total = 0
        for j in range(len(w)):
            total += (X[i, j] - means[j]) * w[j]
        out[i] = total
    return out
"""
LAST = "        out[i] = total\n"
ONE_EDIT = {
    "operator": ("- means", "+ means", 7),
    "name": ("* w[j]", "* means[j]", 7),
    "index": ("X[i, j]", "X[j, i]", 7),
    "another array": ("(X[i, j] - means[j])", "(w[j] - means[j])", 7),
    "bound": ("range(len(X))", "range(1, len(X))", 4),
    "axis": ("axis=0", "", 2),
    "function": ("X.mean", "X.sum", 2),
    "brackets": ("(X[i, j] - means[j])", "X[i, j] - means[j]", 7),
    "transpose": ("X.mean", "X.T.mean", 2),
    "assignment": ("total +=", "total =", 7),
    "integers": ("np.zeros(len(X))", "np.full(len(X), 0)", 3),
    "out of a loop": (LAST, LAST[4:], 8),
    "into a loop": ("    return out", "        return out", 9),
}


@pytest.mark.parametrize(("right", "wrong", "line"), ONE_EDIT.values(), ids=ONE_EDIT)
def test_one_edit_is_found_and_the_repair_is_not_shown(right, wrong, line):
    source, mended = cell(LOOP.replace(right, wrong)), cell(LOOP).splitlines()[line - 1].strip()
    said = message(notebook(source))
    own = source.splitlines()[line - 1].strip()
    assert lines_pointed_at(said) == [line]
    assert f"Look at line {line}: {own}\n  " in said
    assert mended == own or mended not in said


def test_the_line_is_counted_within_its_cell_and_quoted_as_typed():
    source = '''# My answer
def scores(X, w):
    """Centres,
    then weighs."""
    moyennes_é = X.mean(axis=0)  # é
    return np.dot(
        X  +  moyennes_é,  # centred
        w,
    )'''
    assert "Look at line 7: X  +  moyennes_é,  # centred\n" in message(notebook(source))


def test_a_lambda_and_a_helper_of_the_students_own_are_searched():
    helper = "def centre(X):\n    means = X.mean()\n    return X - means"
    said = message(notebook(helper, "scores = lambda X, w: centre(X) @ w"))
    assert "Look at line 2: means = X.mean()\n  That is a line of your centre. " in said
    assert lines_pointed_at(message(notebook("scores = lambda X, w: (X - X.mean()) @ w"))) == [1]


def test_a_missing_copy_is_blamed_where_the_other_name_is_made():
    said = message(notebook(cell("Z = X\nZ -= X.mean(axis=0)\nreturn Z @ w")))
    assert "Look at line 2: Z = X\n  `Z` is not a copy, so line 3 changes the argument." in said


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return w @ (X - X.mean(0))", "`w` has shape (2,), and `X - X.mean(0)` has shape (3, 2)"),
        ("return (X - X.mean(1)) @ w", "needs shapes that match"),
        ("return [X[i, i] for i in range(3)]", "Here `X` has shape (3, 2), and `i` is 2"),
        ("return (X - X.mean(0)) @ weights", "Nothing is called `weights`"),
        ("return X.shape(0)", "Round brackets call a function"),
        ("return X - X.mean", "A function is named but never called"),
        ("a, b = X", "as many names on the left as values. Here `X` has shape (3, 2)"),
        ("return np.zeros(len(X) / 2)", "`len(X) / 2` is a single float"),
        ("return np.average_of(X)", "numpy has no `average_of`"),
        ("return 1 if w > 0 else 0", "this is a whole array. Here `w > 0` has shape (2,)"),
    ],
)
def test_an_error_is_explained_at_its_line_with_the_shapes(body, words):
    said = message(notebook(cell(body)))
    assert words in said.partition(f"Look at line 2: {body}\n")[2]


def test_an_error_that_starts_earlier_points_to_where_it_starts():
    said = message(notebook(cell("C = (X - X.mean(0)).ravel()\nv = w\nreturn np.dot(C, v)")))
    assert "Python stopped at line 4. In a matrix product" in said
    assert lines_pointed_at(said) == [2]


def test_an_error_whose_values_come_from_other_lines_is_explained_but_not_blamed():
    said = message(notebook(cell("a = np.cos(X).ravel()\nb = np.tanh(w)\nreturn a + b")))
    assert "Python stopped at line 4. Entry-by-entry" in said and "`a` has shape (6,)" in said
    assert not lines_pointed_at(said)


def test_a_missing_return_is_blamed_on_the_last_line():
    said = message(notebook(cell("C = X - X.mean(0)\nout = C @ w")))
    assert "Look at line 3: out = C @ w\n  The function ends after this line." in said


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("out = []\nfor x in X:\n    out = out.append(x @ w)\nreturn out", 4, "gives back None"),
        ("C = X - X.mean(0)\nv = w + 1\nreturn np.dot(X, v)", 4, "Are the variables in"),
    ],
)
def test_other_slips(body, line, words):
    said = message(notebook(cell(body)))
    assert lines_pointed_at(said) == [line] and words in said


def test_an_argument_that_is_replaced_unread_is_blamed_there():
    said = message(notebook(cell("w = X.mean(0)\nreturn (X - w) @ w")))
    assert lines_pointed_at(said) == [2] and "This replaces the argument `w`" in said


def test_dropping_a_copy_is_no_repair():
    source = cell("Z = X.copy()\nZ -= Z.mean(0)\nreturn X @ w")
    assert lines_pointed_at(message(notebook(source))) == [4]


def test_of_three_lines_that_can_be_mended_the_last_two_are_named():
    source = cell("a = X @ w\nb = a * 3\nreturn b * 5")
    said = message(notebook(source), lambda X, w: -15 * X @ w)
    assert "one of these two lines" in said and lines_pointed_at(said) == [3, 4]


def test_a_condition_is_not_blamed_for_want_of_a_formula():
    source = cell("out = X\nif len(w) > 0:\n    out = w\nreturn out")
    assert not lines_pointed_at(message(notebook(source), lambda X, w: np.tanh(np.cos(X))))


def test_a_fraction_as_an_exponent_needs_brackets():
    said = message(
        notebook(cell("S = X**2 @ w**2\nreturn S ** 1/2")), lambda X, w: (X**2 @ w**2) ** 0.5
    )
    assert "Look at line 3: return S ** 1/2\n  Check the brackets" in said


def test_a_variable_that_a_loop_should_update_is_named():
    source = cell("p = X\nfor k in range(3):\n    q = p * w + 1\nreturn q")
    said = message(notebook(source), lambda X, w: ((X * w + 1) * w + 1) * w + 1)
    assert "Look at line 4: q = p * w + 1\n  `p` is never given a new value in this loop." in said


def test_text_in_the_place_of_a_result_is_named():
    assert "It gives back text." in message(notebook(cell("return f'{X @ w}'")))


def test_a_variable_of_the_notebook_and_an_unused_argument_are_named():
    said = message(notebook("v = np.ones(2)", cell("C = X - X.mean(0)\nreturn C @ v")))
    assert "It never uses its argument `w`." in said
    assert "Look at line 3: return C @ v\n  `v` is a variable of the notebook" in said


def test_a_constant_of_the_notebook_is_not_blamed():
    said = message(notebook("AXIS = 0", cell("C = X + X.mean(AXIS)\nreturn C @ w")))
    assert lines_pointed_at(said) == [2]
    assert "variable of the notebook" not in said


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ("-right", "the right one with the opposite sign"),
        ("right.T", "the right one transposed"),
        ("right[::-1]", "the right one in reverse order"),
        ("np.roll(right, 1, 0)", "the right one shifted by one place, with its last row first"),
        ("right + 3", "the right one plus 3"),
        ("right / 4", "the right one times 0.25"),
        ("right * len(X)", "the right one times N, where N is len(X)"),
        ("right / (len(X) - 1)", "the right one divided by N - 1, where N is len(X)"),
        ("right * len(X) / (len(X) - 1)", "the right one times N / (N - 1), where N is len(X)"),
    ],
)
def test_a_result_that_is_nearly_the_right_one_is_described(wrong, words):
    said = message(notebook(cell(f"right = X * w\nreturn w, {wrong}")), lambda X, w: (w, X * w))
    assert f"On every example, your second result is {words}." in said
    assert "first result" not in said


def test_one_number_is_too_little_evidence():
    source = cell("a = X.sum()\nb = w.sum()\nreturn a - b")
    said = message(notebook(source), lambda X, w: X.sum() + w.sum(), TABLES[:1])
    assert "Look at" not in said and "On every example" not in said


def test_nothing_is_said_of_several_formulas_that_no_edit_mends():
    source = cell("a = np.cos(X) @ w\nb = np.tanh(X).sum(1)\nreturn a * b")
    assert message(notebook(source)).splitlines()[-1].startswith("  got ")


def test_the_only_formula_that_leads_to_the_wrong_result_is_blamed():
    source = cell("a = X @ w\nb = np.tanh(np.cos(X))[:, 0]\nreturn a, b")
    said = message(notebook(source), lambda X, w: (X @ w, scores(X, w)))
    assert lines_pointed_at(said) == [3]


def test_a_division_by_zero_on_one_example_is_blamed_where_it_happens():
    source = cell("Z = X / np.abs(X).sum(0)\nreturn np.linalg.matrix_rank(Z)")
    tables = [*TABLES, ([[0, 1], [0, 2]], [1, 1])]
    said = message(notebook(source), lambda X, w: np.linalg.matrix_rank(X), tables)
    assert "Look at line 2: Z = X / np.abs(X).sum(0)\n  On that example, this line makes" in said


def test_a_function_with_no_source_still_gets_its_ordinary_failure():
    namespace = notebook()
    exec(cell("return (X - X.mean()) @ w"), namespace)
    assert message(namespace).splitlines()[-1].startswith("  got ")


@pytest.mark.parametrize(
    ("namespace", "words"),
    [
        ({"In": ["# Write your answer as: pair = [1, -2]"]}, "is in a comment"),
        ({"In": ["# Write your answer as: pair = [..., ...]"]}, "not attempted yet"),
        ({"In": ["# Write your answer as: other_pair = [1, 2]"]}, "not attempted yet"),
        ({}, "not attempted yet"),
        ({"pair": [1, ...]}, "still has the dots"),
        ({"pair": np.array([[..., 2]])}, "still has the dots"),
        ({"pair": ...}, "still has the dots"),
    ],
)
def test_a_by_hand_answer_in_a_comment_or_with_dots(namespace, words):
    with pytest.raises(CheckFailed, match=words):
        HandCheck("pair", (2,), 2, digest("pair", np.array([1, -2]), 2), {}).run(namespace)
