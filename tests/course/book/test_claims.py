"""Claims in the chapters' prose, proofs and solutions, each recomputed by another route."""

import numpy as np
import pytest
from scipy import stats

from tests.course.book.chapters import run


@pytest.fixture(scope="module")
def uncertainty():
    return run(7)


@pytest.fixture(scope="module")
def accuracy():
    return run(9)


@pytest.mark.parametrize("unit", [1, 1e6, 1e16, 1e-16])
def test_chapter_4s_rank_test_does_not_depend_on_units(accuracy, unit):
    def has_full_rank(X):
        return np.linalg.matrix_rank(X / np.linalg.norm(X, axis=0)) == X.shape[1]

    assert has_full_rank(np.array([[1, 3], [2, 3], [3, 6]]) * [1, unit])
    assert not has_full_rank(np.array([[1, 2], [2, 4], [3, 6]]) * [1, unit])
    assert has_full_rank(accuracy["longley"].X * [unit, 1, 1, 1, 1, 1, 1])


def test_the_basis_in_the_proof_about_degrees_of_freedom_can_be_built(uncertainty):
    X, errors = uncertainty["X"], uncertainty["errors"]
    basis = np.empty((10, 0))
    for vector in [*X.T, *np.eye(10)]:
        left = vector - basis @ (basis.T @ vector)
        if np.linalg.norm(left) > 1e-6:
            basis = np.column_stack([basis, left / np.linalg.norm(left)])
    assert basis.T @ basis == pytest.approx(np.eye(10), abs=1e-9)
    assert ((errors @ basis[:, 2:]) ** 2).sum(axis=1) == pytest.approx(uncertainty["S"])


def test_the_seedlings_intervals_by_hand_are_those_of_statsmodels(uncertainty):
    fit = uncertainty["seedlings"]
    high_dose = fit.get_prediction([1, 1])
    assert uncertainty["slope_interval"] == pytest.approx(fit.conf_int()[1])
    assert uncertainty["mean_interval"] == pytest.approx(high_dose.conf_int()[0])
    assert uncertainty["prediction_interval"] == pytest.approx(high_dose.conf_int(obs=True)[0])


def test_each_interval_has_its_stated_coverage_in_the_simulation(uncertainty):
    x0, beta, fits, h = (uncertainty[name] for name in ("x0", "beta", "fits", "h"))
    reach = stats.t.ppf(0.975, 8) * np.sqrt(uncertainty["S"] / 8)
    new_men = np.random.default_rng(5).normal(x0 @ beta, uncertainty["sigma"], len(fits))
    coverages = [
        uncertainty["covered"].mean(),
        np.mean(abs(fits @ x0 - x0 @ beta) <= reach * np.sqrt(h)),
        np.mean(abs(fits @ x0 - new_men) <= reach * np.sqrt(1 + h)),
    ]
    assert coverages == pytest.approx([0.95] * 3, abs=0.007)


def test_prediction_intervals_hold_for_a_random_ten_and_not_for_the_first_ten(uncertainty):
    assert uncertainty["by_first_ten"] == pytest.approx(157 / 242)
    assert uncertainty["by_random_ten"] == pytest.approx(0.95, abs=0.01)


def test_an_omitted_variable_changes_every_slope_and_no_residual(uncertainty):
    X, biased = uncertainty["X"], uncertainty["with_coats"]
    slopes, offsets = np.polyfit(X[:, 1], biased.T, 1)
    assert slopes == pytest.approx(uncertainty["slopes"] + 1)
    residuals = biased - np.column_stack([offsets, slopes]) @ X.T
    assert np.allclose(residuals, uncertainty["residuals"])


def test_an_omitted_variable_with_no_covariance_biases_only_the_offset():
    x, z, gamma = np.array([1, 2, 3, 4]), np.array([6, 4, 4, 6]), 3
    X = np.column_stack([np.ones(4), x])
    assert np.cov(x, z)[0, 1] == 0 and (X.T @ z != 0).all()
    bias = np.linalg.lstsq(X, X @ [1, 2] + gamma * z)[0] - [1, 2]
    assert bias == pytest.approx([gamma * z.mean(), 0])


def test_f_is_significant_within_two_standard_errors_of_five_percent(uncertainty):
    assert len(uncertainty["by_f"]) == 1000
    assert np.mean(uncertainty["by_f"]) == pytest.approx(0.05, abs=2 * np.sqrt(0.05 * 0.95 / 1000))


def test_the_rule_for_lost_digits_holds_in_norm_and_not_for_wamplers_smallest_term(accuracy):
    rule, gamma = accuracy["by_rule"], accuracy["gamma"]
    assert (np.array(accuracy["in_norm"]) > rule - 1).all()
    shortfall = rule - accuracy["in_worst"]
    assert (shortfall > 1.5).all()
    assert (shortfall < np.log10(np.linalg.norm(gamma) / gamma.min())).all()
    assert (gamma.argmin(), gamma.argmax()) == (0, 5)


def test_the_rule_for_lost_digits_holds_for_wamplers_second_problem(accuracy):
    measured = [
        accuracy["score"][name]["Wampler 2"] for name in ("QR, NumPy's", "normal equations")
    ]
    assert measured == pytest.approx(accuracy["by_rule"], abs=1.5)
