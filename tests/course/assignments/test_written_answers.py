"""The numbers that the model answers state are the ones that their notebooks compute."""

import contextlib
import io
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pytest

from autograder.checks import load_columns
from autograder.tasks import with_ones
from tests.course.assignments.marker import TASKS, cells, namespace_with

# For each written answer: expressions in its notebook's names, which it must quote.
STATED = {
    ("01-linear-model", "why-not-sum"): [
        "{np.sum(body_fat - 0.19 * girths[:, 1]):.0f} / 252",
        "{np.mean(body_fat - 0.19 * girths[:, 1]):.2f}",
        "{np.mean((body_fat - 0.19 * girths[:, 1]) ** 2) ** 0.5:.1f}",
    ],
    ("01-linear-model", "wider-hips"): [
        "{best_rule[0]:.2f} × {girths[wide, 0].mean() - girths[~wide, 0].mean():.1f}",
        "{-best_rule[1]:.2f} × {girths[wide, 1].mean() - girths[~wide, 1].mean():.1f}",
        "= {best_rule @ (girths[wide].mean(0) - girths[~wide].mean(0)):.1f} points",
        "{body_fat[wide].mean() - body_fat[~wide].mean():.1f} is observed",
        "about {best_rule[0] / their_rule[0]:.0f}",
    ],
    ("02-least-squares", "three-walks"): [
        *(f"{{1 - {2 * s} * eigenvalues[0] * largest_step:.3f}} and" for s in (0.1, 0.85, 1.02)),
        *(
            f"about {{np.log(0.01) / np.log(1 - {2 * s} * eigenvalues[0] * largest_step):.0f}}"
            for s in (0.1, 0.85)
        ),
    ],
    ("02-least-squares", "clinic-reply"): [
        "{fit(patients, glucose)[0]:.3f} and {fit(patients, glucose)[1]:.3f}",
        "{fit(patients, glucose)[2] + 10:.3f}, {fit(patients, glucose)[3] - 10:.3f}",
    ],
    ("03-r-squared", "why-the-offset"): [
        "{splits['origin'][1]:.2f} + {splits['origin'][2]:.2f}",
        "{-splits['origin'][3]:.2f} / {two_fits['origin'].mean():.2f}",
        "= {np.mean(body_fat - two_fits['origin']):.2f}",
    ],
    ("03-r-squared", "perfect-dice"): [
        "{small_study[-1] / 11:.3f} for the 12",
        "{large_study[-1]:.3f} / 11, or about {large_study[-1] / 11:.3f}",
        "about {round(1 - np.sum(model_errors**2) / np.sum(mean_errors**2), -1):.0f}",
    ],
    ("04-chicago", "worst-area"): [
        "{np.diag(design @ np.linalg.pinv(design)).max():.2f} for the Near North Side",
        "{(1 - area_residuals / left_out_errors)[area_residuals.argmin()]:.2f} for Riverdale",
        "RMSE, {np.mean(left_out_errors**2) ** 0.5:.2f}",
        "{100 - 100 * np.linalg.norm(area_residuals) / np.linalg.norm(left_out_errors):.0f}% too",
    ],
    ("04-chicago", "council"): [
        "{' + '.join('%.2f' % part for part in (full_model[:, 0] * slopes_on_poverty)[1:])}",
        "= {simple_model[1, 0]:.2f}",
        "t of {simple_model[1, 2]:.1f}",
    ],
    ("05-accuracy", "two-curves"): [
        "predicts {16 - np.log10(np.linalg.cond(scaled)):.1f} digits",
        "up to {np.log10(ratio):.0f} digits more",
    ],
    ("05-accuracy", "digits-and-doubt"): ["±{np.ptp(refits) / 2:.0f}"],
}


@cache
def after_running(assignment):
    names = namespace_with(assignment, {})
    with contextlib.redirect_stdout(io.StringIO()), pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", plt.close)
        for cell in cells(assignment).values():
            marks = cell["metadata"].get("nbgrader", {})
            given = not marks.get("grade") and not cell["metadata"].get("tags")
            if cell["cell_type"] == "code" and given:
                exec(cell["source"], names)
    return names


@pytest.mark.parametrize(("assignment", "answer"), STATED)
def test_a_model_answer_quotes_its_notebooks_numbers(assignment, answer):
    names = after_running(assignment)
    text = cells(assignment)[answer]["source"].replace("−", "-")
    stated = [eval(f'f"{template}"', names) for template in STATED[assignment, answer]]
    assert [words for words in stated if words not in text] == []


def test_descent_reaches_the_fit_as_the_notebook_says():
    names = after_running("02-least-squares")
    assert np.array_equal(names["after_100"].round(4), names["minimiser"].round(4))


def test_the_solution_of_has_unique_fit_does_not_depend_on_units():
    figures = ["deflator", "gnp", "unemployed", "armed_forces", "population", "year"]
    assert TASKS["has_unique_fit"](with_ones(load_columns("longley", figures)))
    for factor in (1e-18, 1e6, 1e18):
        assert TASKS["has_unique_fit"](np.array([[1, 3], [2, 3], [3, 6]]) * [1, factor])
        assert not TASKS["has_unique_fit"](np.array([[1, 2], [2, 4], [3, 6]]) * [1, factor])
