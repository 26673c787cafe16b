"""What chapters 7 to 9 compute, against the lecture, NIST and the formulas that they teach."""

from decimal import Decimal

import numpy as np
import pytest
from scipy import stats

from tests.course.book.chapters import run
from tests.course.book.courses import HAS_DATA
from tests.reference import NEEDS_DATA, reference

# The answer key's name for each row of the summary, and the book's.
ROWS = {
    "intercept": "offset",
    "pct_housing_crowded": "crowded",
    "pct_households_below_poverty": "poverty",
    "pct_unemployed_16plus": "unemployed",
    "pct_no_diploma_25plus": "no diploma",
    "pct_under18_or_over64": "dependent age",
    "ln_per_capita_income": "log income",
}


def rounds_to(printed):
    """Equal to any number that rounds to this one, at the digits that it is written with."""
    last_place = Decimal(str(printed)).as_tuple().exponent
    return pytest.approx(float(printed), rel=0, abs=0.5 * 10.0**last_place)


def summary_answers(summary):
    """The numbers in R's summary, under the answer key's names."""
    answers = {
        f"{row}.{column}": value
        for row, name in ROWS.items()
        for column, value in zip(
            ("estimate", "std_error", "t", "p"), summary.coefficients[name], strict=True
        )
    }
    landmarks = (f"residual.{name}" for name in ("min", "q1", "median", "q3", "max"))
    return {
        **answers,
        **dict(zip(landmarks, summary.residual_quartiles, strict=True)),
        "residual_se": summary.residual_standard_error,
        "df_residual": summary.degrees_of_freedom,
        "r2": summary.r_squared,
        "adj_r2": summary.adjusted_r_squared,
        "f": summary.f,
    }


@pytest.fixture(scope="module")
def key():
    return reference("lectures/answers.json")


@pytest.fixture(scope="module")
def uncertainty():
    return run(7)


@pytest.fixture(scope="module")
def without_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINREG_DATA", str(tmp_path_factory.mktemp("no-downloads")))
        return run(8)


@pytest.fixture(scope="module")
def with_data():
    if not HAS_DATA:
        pytest.skip(NEEDS_DATA)
    return run(8, downloads=True)


@pytest.fixture(scope="module")
def accuracy():
    return run(9)


def test_every_chicago_answer_that_the_lecture_prints_is_recomputed(key, with_data):
    fit, hardship = with_data["fit"], with_data["chicago"]["hardship"]
    computed = summary_answers(with_data["summary"]) | {
        "n": fit.nobs,
        "df_model": fit.df_model,
        "hardship_min": hardship.min(),
        "hardship_max": hardship.max(),
        "prediction": with_data["x0"] @ with_data["beta"],
    }
    printed = {
        name.removeprefix("chicago."): entry
        for name, entry in key.items()
        if name.startswith("chicago.") and entry["source"] == "printed_in_lecture"
    }
    assert list(with_data["city"].values()) == printed.pop("prediction_input")["value"]
    assert fit.f_pvalue < float(printed.pop("f_p")["printed"].removeprefix("<"))
    assert len(printed) > 30
    for name, entry in printed.items():
        assert computed[name] == rounds_to(entry["printed"]), name


def test_the_quoted_summary_is_the_lectures(key, without_data):
    quoted = summary_answers(without_data["summary"])
    quoted["prediction"] = without_data["quoted"].CITY_PREDICTION
    for name, value in quoted.items():
        entry = key[f"chicago.{name}"]
        if "printed" in entry:
            assert value == float(entry["printed"]), name
        else:  # the row that the transcript lost
            assert entry["value"] == rounds_to(value), name


def test_everything_quoted_is_what_the_data_give(with_data, without_data):
    computed = summary_answers(with_data["summary"])
    for name, value in summary_answers(without_data["summary"]).items():
        assert computed[name] == rounds_to(value), name
    for name in ("plain_r_squared", "heart_r_squared", "heart_sigma"):
        assert with_data[name] == rounds_to(without_data[name]), name
    assert list(with_data["warmth"]) == [rounds_to(value) for value in without_data["warmth"]]
    quoted = without_data["quoted"]
    assert len(with_data["outside"]) == quoted.FITTED_OUTSIDE_RANGE
    assert with_data["x0"] @ with_data["beta"] == rounds_to(quoted.CITY_PREDICTION)


@pytest.mark.parametrize("edition", ["with_data", "without_data"])
def test_the_whole_summary_shows_each_number_as_the_lecture_prints_it(request, key, edition):
    chapter = request.getfixturevalue(edition)
    shown = chapter["r_summary"](chapter["summary"], "lm()").replace(",", "").split()
    entries = [key[f"chicago.{name}"] for name in summary_answers(chapter["summary"])]
    printed = [entry["printed"] for entry in entries if "printed" in entry]
    assert len(printed) > 30 and [number for number in printed if number not in shown] == []


def test_the_quoted_coefficients_give_the_lectures_prediction_but_for_rounding(without_data):
    assert without_data["x0"] @ without_data["beta"] == rounds_to("41.46026")


def test_the_chicago_results_that_the_lecture_does_not_print(key, with_data):
    areas, fitted = with_data["chicago"]["area"], with_data["fitted"]
    outside = {areas[i]: fitted[i] for i in with_data["outside"]}
    assert outside == pytest.approx(key["chicago.fitted_outside_1_to_100"]["value"])
    interval = [with_data["low"], with_data["high"]]
    assert interval == pytest.approx(key["chicago.prediction_interval_95"]["value"])
    mistaken = key["chicago.prediction_if_log10_input_by_mistake"]["value"]
    assert with_data["mistaken"] == pytest.approx(mistaken)


def test_the_hardship_index_is_a_rank(with_data):
    hardship = with_data["chicago"]["hardship"]
    assert np.array_equal(hardship, 100 * stats.rankdata(hardship) // 78)


def test_the_clusters_are_as_the_text_describes_them(with_data):
    medians = with_data["medians"]
    highest = {name: "ABC"[np.argmax(row)] for name, row in medians.items() if name != "hardship"}
    assert highest == {
        "income": "A",
        "crowded": "B",
        "no_diploma": "B",
        "poverty": "C",
        "unemployed": "C",
    }
    assert 2 * medians["hardship"][0] < min(medians["hardship"][1:])


def test_neighbours_on_the_map_share_their_cluster_and_their_hardship(with_data):
    places, clusters = with_data["places"], with_data["clusters"]
    nearest = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)[:, 1]
    assert np.mean(clusters[nearest] == clusters) > 0.85
    hardship = with_data["chicago"]["hardship"]
    assert np.corrcoef(hardship, hardship[nearest])[0, 1] > 0.9


def test_the_first_ten_men_are_the_lectures(key, without_data):
    columns = ("case", "bodyfat", "density", "age", "weight", "height")
    rows = np.column_stack([without_data["men"][name][:10] for name in columns])
    assert rows.tolist() == key["bodyfat.first_ten_rows"]["value"]


@pytest.mark.parametrize(
    ("edition", "variable", "name"),
    [
        ("without_data", "ten", "bodyfat.weight_on_height.first10"),
        ("without_data", "everyone", "bodyfat.weight_on_height.all"),
        ("without_data", "without", "bodyfat.weight_on_height.drop_42"),
        ("without_data", "corrected", "bodyfat.weight_on_height.height_42_set_to_69_5"),
        ("with_data", "pulse", "normtemp.heart_rate_on_temperature"),
    ],
)
def test_a_line_is_the_answer_keys(request, key, edition, variable, name):
    fit, answer = request.getfixturevalue(edition)[variable], key[name]["value"]
    expected = [answer["n"], *answer["coef"].values(), answer["r2"]]
    assert [fit.nobs, *fit.params, fit.rsquared] == pytest.approx(expected)


def test_the_glucose_model_is_the_answer_keys_with_sex_as_an_indicator(key, without_data):
    fit, answer = without_data["glucose"], key["diabetes.glucose_model"]["value"]
    expected = dict(answer["coef"])
    expected["intercept"] += expected["sex"]  # the key codes the baseline as 1, and the book as 0
    assert [*fit.params, fit.rsquared] == pytest.approx([*expected.values(), answer["r2"]])


def test_the_glucose_model_beats_the_mean_on_nearly_every_split(without_data):
    assert np.mean(without_data["unseen"] < without_data["plain"]) > 0.95


def test_the_simulation_bears_out_both_theorems(uncertainty):
    X, fits, variance = uncertainty["X"], uncertainty["fits"], uncertainty["sigma"] ** 2
    assert fits.mean(axis=0) == pytest.approx(uncertainty["beta"], rel=0.01)
    assert np.cov(fits.T) == pytest.approx(variance * np.linalg.inv(X.T @ X), rel=0.05)
    assert uncertainty["S"].mean() == pytest.approx((10 - 2) * variance, rel=0.02)


def test_each_broken_assumption_breaks_what_the_text_says(uncertainty):
    mean, spread, promised = uncertainty["outcomes"]["All hold"]
    assert uncertainty["outcomes"]["1 fails"] == pytest.approx((mean + 1, spread, promised))
    assert uncertainty["outcomes"]["3 fails"] == pytest.approx((mean, spread, promised / 2))


def test_noise_raises_r_squared_and_not_its_adjustment(uncertainty):
    plain, adjusted = uncertainty["scores"].T
    assert (np.diff(plain) > 0).all()
    assert adjusted == pytest.approx(adjusted[0], abs=0.04)


def test_fishing_fools_some_t_and_seldom_f(uncertainty):
    assert np.mean(uncertainty["any_t"]) > 0.5
    assert np.mean(uncertainty["by_f"]) < 0.1


@pytest.mark.parametrize("name", ["Longley", "Wampler 1", "Wampler 2"])
def test_the_exact_coefficients_are_those_that_nist_certifies(accuracy, name):
    certified = reference("data/nist/certified.json")[name.replace(" ", "")]["estimates"]
    expected = [float(value) for value in certified]
    assert accuracy["problems"][name].exact == pytest.approx(expected, rel=1e-14, abs=0)


def test_added_residuals_leave_wamplers_coefficients_alone(accuracy):
    problems = accuracy["hard_problems"]
    X, y, exact = problems.noisy_wampler(1e9)
    assert np.array_equal(problems.exact_fit(X, y), exact)


def test_the_methods_rank_as_the_text_says(accuracy):
    mean = {method: np.mean(list(row.values())) for method, row in accuracy["score"].items()}
    good = min(mean["QR, NumPy's"], mean["QR, modified"])
    assert good > 1.5 + max(mean["inverse"], mean["normal equations"], mean["QR, classical"])


def test_scaling_rescues_lstsq_and_centring_the_normal_equations(accuracy):
    solvers, longley, exact = accuracy["solvers"], accuracy["longley"], accuracy["exact"]
    assert accuracy["rank"] < 4
    assert solvers.digits(accuracy["raw"], exact) < 1
    assert solvers.digits(accuracy["scaled"], exact) > 10
    plain = solvers.by_normal_equations
    assert solvers.kept(solvers.centred(plain), longley) > solvers.kept(plain, longley) + 2
