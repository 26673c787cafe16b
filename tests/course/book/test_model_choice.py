"""Chapter 10's interactive figures and cross-validation, against statsmodels and scikit-learn."""

import json
import runpy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.formula.api import ols

from autograder import datasets
from tests.course.book.chapters import BOOK, run
from tests.course.book.interactive import SCRIPTS, reader

GIVEN = json.loads((SCRIPTS / "model-choice.json").read_bytes())
VALIDATION = runpy.run_path(str(BOOK / "figures/validation.py"))
*MEASUREMENTS, POSITION = datasets.table("seats").values()
BODY = np.column_stack(MEASUREMENTS)


@pytest.fixture(scope="module")
def find(browser, site):
    with reader(browser, site) as found:
        yield found


@pytest.fixture(scope="module")
def chapter():
    return run(10)


def rmse(predicted):
    return np.sqrt(np.mean((POSITION - predicted) ** 2))


def by_sklearn(alpha):
    """The coefficients, the training RMSE and the cross-validation RMSE."""
    model = make_pipeline(StandardScaler(), Ridge(alpha)).fit(BODY, POSITION)
    held_out = cross_val_predict(model, BODY, POSITION, cv=PredefinedSplit(GIVEN["folds"]))
    return model[-1].coef_, rmse(model.predict(BODY)), rmse(held_out)


@pytest.mark.parametrize("name", ["insulation", "seats"])
def test_the_figures_copy_of_a_table_is_the_packages(name):
    assert GIVEN[name] == {head: list(column) for head, column in datasets.table(name).items()}


def test_the_figures_use_the_chapters_folds_and_curve(chapter):
    wave, x = GIVEN["wave"], chapter["x_new"]
    assert GIVEN["folds"] == list(chapter["fold"])
    assert_allclose(np.sin(wave["frequency"] * x + wave["phase"]), chapter["f"](x))
    assert np.std(chapter["y_new"] - chapter["f"](x)) == approx(wave["sigma"], rel=0.03)
    assert wave["points"] == len(chapter["x"])


@pytest.mark.parametrize("alpha", [0, 2.5, 1000])
def test_the_chapters_ridge_and_cross_validation(alpha):
    found = VALIDATION["ridge_coefficients"](BODY, POSITION, alpha)
    training = VALIDATION["training_rmse"](BODY, POSITION, alpha)
    validated = VALIDATION["cross_validated_rmse"](BODY, POSITION, np.array(GIVEN["folds"]), alpha)
    assert np.hstack([found, training, validated]) == approx(np.hstack(by_sklearn(alpha)))


@pytest.mark.parametrize(("model", "sign"), [("Additive", "+"), ("With the interaction term", "*")])
def test_interaction(find, model, sign):
    figure = find("interaction")
    figure.choose(model)
    figure.slide("Temperature", 15)
    fit = ols(
        f"gas ~ temperature {sign} insulated", pd.DataFrame(datasets.table("insulation"))
    ).fit()
    before, after = fit.predict(pd.DataFrame({"temperature": 7.5, "insulated": [0, 1]}))
    assert list(figure.numbers().values()) == approx([before, after, before - after, fit.ssr])
    assert_allclose(figure.drawn(".line.ink")[0], [[7.5, before], [7.5, after]])
    for insulated, line in enumerate([".line.data", ".line.fit"]):
        x, y = figure.drawn(line)[0].T
        assert_allclose(y, fit.predict(pd.DataFrame({"temperature": x, "insulated": insulated})))


@pytest.mark.parametrize(
    ("degree", "remark"), [(0, "Underfitting"), (4, "least"), (12, "Overfitting")]
)
def test_bias_and_variance_are_those_of_a_simulation(find, degree, remark):
    figure = find("bias-variance")
    figure.slide("Degree", degree)
    rng = np.random.default_rng(0)
    x, new = np.linspace(-1, 1, 15), np.linspace(-0.995, 0.995, 200)
    samples = rng.normal(np.sin(3 * x + 1), 0.4, (10_000, 15))
    predicted = (np.vander(new, degree + 1) @ np.polyfit(x, samples.T, degree)).T
    truth = np.sin(3 * new + 1)
    simulated = [
        np.mean((predicted.mean(axis=0) - truth) ** 2),
        predicted.var(axis=0).mean(),
        0.16,
        np.mean((rng.normal(truth, 0.4, predicted.shape) - predicted) ** 2),
    ]
    assert list(figure.numbers().values()) == approx(simulated, rel=0.04, abs=5e-4)
    graphs = [figure.drawn(f".line.{part}", plot=1)[0] for part in ("data", "residual", "fit")]
    squared_bias, variance, _, total = figure.numbers().values()
    assert [graph[degree, 1] for graph in graphs] == approx(
        [squared_bias, variance, total], abs=1e-9
    )
    assert remark in figure.remark()
    for curve in figure.drawn(".line.faint"):
        assert np.polyval(np.polyfit(*curve.T, degree), curve[:, 0]) == approx(
            curve[:, 1], abs=1e-6
        )


@pytest.mark.parametrize(("tenths", "remark"), [(-20, "larger"), (14, "least"), (30, "smaller")])
def test_ridge(find, tenths, remark):
    figure = find("ridge")
    figure.slide("Penalty", tenths)
    beta, training, validated = by_sklearn(10 ** (tenths / 10))
    assert list(figure.numbers().values()) == approx([np.linalg.norm(beta), training, validated])
    assert np.vstack(figure.drawn(".point"))[:, 1] == approx(beta)
    assert np.vstack(figure.drawn(".point", plot=1))[:, 1] == approx([training, validated])
    assert remark in figure.remark()
