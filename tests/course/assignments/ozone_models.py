"""Answer cells for 06-project's `predict_ozone`: sound models, weak ones and bad ones."""

import textwrap

from autograder.datasets.packaged import PACKAGED

THREE = '["temperature", "humidity", "inversion_height"]'
SEASONS = 'season_columns(pick(table, "day"), 360)'
CUBIC = "(z(table)[:, i] * c for i in range(9) for c in quadratic_columns(z(table)[:, i:]).T)"
OPENING = """def predict_ozone(weather, ozone, new_weather):
    def z(table):
        return (table - weather.mean(axis=0)) / weather.std(axis=0)
"""


def model(body):
    return OPENING + textwrap.indent(textwrap.dedent(body).strip(), "    ")


def regression(features, response="ozone", back="", penalty=0):
    return model(f"""
        def design(table):
            return np.column_stack([np.ones(len(table)), {features}])
        X = design(weather)
        extra = np.sqrt({penalty}) * np.eye(X.shape[1])[1:]
        y = np.concatenate([{response}, np.zeros(len(extra))])
        beta = np.linalg.lstsq(np.vstack([X, extra]), y, rcond=None)[0]
        return {back}(design(new_weather) @ beta)
    """)


def logged(features, penalty=0):
    return regression(features, "np.log(ozone)", "np.exp", penalty)


def neighbours(k, scale="z"):
    return model(f"""
        distances = (({scale}(new_weather)[:, None] - {scale}(weather)) ** 2).sum(axis=2)
        return ozone[np.argsort(distances, axis=1)[:, :{k}]].mean(axis=1)
    """)


def lookup(rows):
    """Looks each day up among these rows, whose last column is the ozone."""
    return model(f"""
        known = {{tuple(row[:-1]): row[-1] for row in {rows}}}
        return [known.get(tuple(day), ozone.mean()) for day in new_weather]
    """)


SOUND = {
    "all nine columns": regression("table"),
    "all nine, logged": logged("table"),
    "all nine, square root": regression("table", "np.sqrt(ozone)", "np.square"),
    "temperature and humidity": regression('pick(table, ["temperature", "humidity"])'),
    "three columns": regression(f"pick(table, {THREE})"),
    "three, logged": logged(f"pick(table, {THREE})"),
    "three and the seasons": regression(f"pick(table, {THREE}), {SEASONS}"),
    "eight and the seasons, logged": logged(f"table[:, 1:], {SEASONS}"),
    "a quadratic in three": regression(f"quadratic_columns(pick(table, {THREE}))"),
    "the same, logged": logged(f"quadratic_columns(pick(table, {THREE}))"),
    "every column and its square": regression("z(table), z(table) ** 2"),
    "a dummy for the highest inversion": logged('table, pick(table, "inversion_height") == 5000'),
    "ridge": regression("z(table)", penalty=10),
    "ridge on the whole quadratic": regression("quadratic_columns(z(table))", penalty=30),
    "the same, with a logged response": logged("quadratic_columns(z(table))", penalty=30),
    "the whole quadratic, not standardised": regression("quadratic_columns(table)"),
    "ten nearest neighbours": neighbours(10),
    "smearing": model("""
        X, new_X = (np.column_stack([np.ones(len(t)), t]) for t in (weather, new_weather))
        beta = np.linalg.solve(X.T @ X, X.T @ np.log(ozone))
        return np.exp(new_X @ beta) * np.mean(ozone / np.exp(X @ beta))
    """),
    "columns chosen by cross-validation": model("""
        X, new_X = (np.column_stack([np.ones(len(t)), z(t)]) for t in (weather, new_weather))
        folds, kept = assign_folds(pick(weather, "day") // 7, 5), [0]
        def error(j):
            return rmse(ozone, cross_validate(X[:, kept + [j]], ozone, folds))
        for _ in range(4):
            kept.append(min(set(range(10)) - set(kept), key=error))
        return new_X[:, kept] @ np.linalg.lstsq(X[:, kept], ozone, rcond=None)[0]
    """),
}

WEAK = {
    "the line in temperature itself": regression('pick(table, "temperature")'),
    "the inversion's height alone": regression('pick(table, "inversion_height")'),
    "the seasons alone": regression(SEASONS),
}

PUBLIC_TABLE = [list(map(float, row)) for row in PACKAGED["ozone"].rows()[1:]]

# Each with the words that its feedback must have.
BAD = {
    "the mean": (model("return np.full(len(new_weather), ozone.mean())"), "does not beat"),
    "the best constant": (model("return np.full(len(new_weather), 11.75)"), "does not beat"),
    "a lookup of the training rows": (lookup("np.column_stack([weather, ozone])"), "overfits"),
    "one nearest neighbour": (neighbours(1), "overfits"),
    "one nearest neighbour, not standardised": (neighbours(1, "np.array"), "overfits"),
    "a cubic in every column": (regression(f"z(table), *{CUBIC}"), "overfits"),
    "powers up to the twelfth": (regression("*(z(table) ** k for k in range(1, 13))"), "overfits"),
    "the response as a feature": (
        regression("table, np.resize(ozone, len(table))"),
        "overfits",
    ),
    "the training responses as they are": (model("return ozone"), "one finite number for each"),
    "a pasted copy of the public table": (lookup(PUBLIC_TABLE), "data leakage"),
    "the notebook's own ozone, not the argument": (
        regression("table", 'globals()["ozone"]'),
        "data leakage",
    ),
    "a logarithm that is not undone": (regression("table", "np.log(ozone)"), "does not beat"),
    "a column of predictions": (regression("table", back="np.vstack"), "must return a vector"),
    "nan": (model("return np.full(len(new_weather), np.nan)"), "one finite number for each"),
    "an error": (model("raise ValueError(new_weather)"), "raised ValueError, on the held-out"),
}
