"""The linear model, and what its coefficients mean."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, linear, tex, written

from ._tools import (
    dot,
    products,
)


@generator("Read a model")
def read_a_model(rng: Random) -> Problem:
    offset, per_area, per_km = (
        rng.randrange(150, 450, 50),
        rng.randint(6, 12),
        -rng.randint(2, 6) * 5,
    )
    area, km = rng.randrange(30, 90, 10), rng.randint(2, 6)
    larger, further = rng.choice([5, 10, 20]), rng.randint(2, 5)
    beta = [offset, per_area, per_km]
    rent, change = dot(beta, [1, area, km]), dot(beta[1:], [larger, further])
    return Problem(
        rf"""The monthly rent of a flat, in euros, is modelled as
        $y = {linear((offset, ""), (per_area, "x_1"), (per_km, "x_2"))} + \xi$, where $x_1$ is its
        area in square metres and $x_2$ its distance from the centre in kilometres.""",
        Subquestion(
            f"Predict the rent of a flat of {area} square metres, {km} km from the centre.",
            rent,
            rf"Replace $\xi$ by its mean, zero: ${products(beta, [1, area, km])}$.",
            {
                "leaving out the offset": rent - offset,
                "losing the minus sign of the distance": rent - 2 * per_km * km,
            },
        ),
        Subquestion(
            f"""A second flat is {larger} square metres larger, and {further} km further out.
            Find its predicted rent minus that of the first.""",
            change,
            f"The offset cancels, which leaves ${products(beta[1:], [larger, further])}$.",
            {
                "adding the offset to a difference": change + offset,
                "holding the distance fixed, though it changed too": per_area * larger,
                "subtracting in the other order": -change,
            },
            points=2,
        ),
    )


@generator("Change the units")
def change_the_units(rng: Random) -> Problem:
    offset, slope, day = rng.randint(2, 12), Fraction(rng.randint(2, 15), 10), rng.randint(4, 20)
    return Problem(
        rf"""A plant's predicted height in centimetres is ${linear((offset, ""), (slope, "x"))}$,
        where $x$ is the number of days since it was bought. Each part below rewrites this model,
        without changing what it predicts.""",
        Subquestion(
            "Find the slope when time is in weeks, and height in centimetres.",
            7 * slope,
            rf"""The variable is divided by 7, so its coefficient is multiplied by 7:
            $7 \times {tex(slope)} = {tex(7 * slope)}$ cm per week.""",
            {"dividing the coefficient along with its variable": slope / 7},
        ),
        Subquestion(
            "Find the offset when time is in weeks, and height in millimetres.",
            10 * offset,
            rf"""The offset has the units of $y$, whatever those of $x$:
            $10 \times {offset} = {10 * offset}$ mm.""",
            {
                "leaving the offset in centimetres": offset,
                "changing the offset with the units of time": 70 * offset,
            },
        ),
        Subquestion(
            f"""The plant is repotted at $x = {day}$. Find the offset when time is in days since
            then, and height in centimetres.""",
            offset + slope * day,
            rf"""The offset is the prediction where the new variable is zero, at $x = {day}$:
            ${offset} + {tex(slope)} \times {day} = {tex(offset + slope * day)}$ cm.""",
            {
                "moving the origin the wrong way": offset - slope * day,
                "keeping the offset, though the origin has moved": offset,
            },
        ),
    )


LINEAR = {  # each model's known numbers, besides the 1
    r"\beta_0 + \beta_1 x^2": "$x^2$",
    r"\beta_0 + \beta_1 \ln x": r"$\ln x$",
    r"\beta_0 + \beta_1 / x": "$1 / x$",
    r"\beta_0 + \beta_1 e^x": "$e^x$",
    r"\beta_0 + \beta_1 \sin x + \beta_2 \cos x": r"$\sin x$ and $\cos x$",
    r"\beta_0 + \beta_1 x + \beta_2 x z": "$x$ and $x z$",
    r"\beta_0 + \beta_1 \sqrt{x + z}": r"$\sqrt{x + z}$",
}
NOT_LINEAR = {  # where a coefficient stands that should not
    r"\beta_0 + x^{\beta_1}": "in an exponent",
    r"\beta_0 + \sin(\beta_1 x)": "inside the sine",
    r"\beta_0 \, e^{\beta_1 x}": "in an exponent",
    r"\beta_0 / (\beta_1 + x)": "in a denominator",
    r"\beta_0 + \ln(\beta_1 + x)": "inside the logarithm",
    r"\beta_0 + \sqrt{\beta_1 + x}": "under the root",
}


@generator("Linear or not")
def linear_or_not(rng: Random) -> Problem | None:
    models = rng.sample([*LINEAR, *NOT_LINEAR], 4)
    if len({model in LINEAR for model in models}) == 1:
        return None

    def ask(model: str) -> Subquestion:
        if model in LINEAR:
            answer = "linear"
            working = f"Each coefficient multiplies a known number: 1, and then {LINEAR[model]}."
            mistake = {"judging by the graph, and not by how the coefficients enter": "not linear"}
        else:
            answer = "not linear"
            working = (
                rf"$\beta_1$ does not just multiply a known number: it is {NOT_LINEAR[model]}."
            )
            mistake = {"overlooking a coefficient inside a function": "linear"}
        text = rf"$y = {model} + \xi$"
        return Subquestion(text, answer, working, mistake, options=["linear", "not linear"])

    return Problem(
        r"""Say whether each is a linear model. The variables $x$ and $z$ are measured, and each
        $\beta_j$ is a coefficient to be fitted.""",
        *map(ask, models),
    )


written(
    "Doctors and days in hospital",
    """Across the patients of one hospital, the length of a stay in days is regressed on the number
    of doctors who saw the patient on the first day. The slope is $1.5$. A manager proposes to
    shorten stays by sending fewer doctors. Say what the slope means, with its units. Explain why
    it does not support the proposal, and what evidence would.""",
    (
        2,
        """Of two patients, the one seen by one more doctor is predicted to stay 1.5 days longer.
        The units are days per doctor.""",
    ),
    (
        2,
        """It compares different patients, and nobody's care was changed. The severity of the
        illness is a confounder: it brings both more doctors and a longer stay.""",
    ),
    (
        1,
        """An experiment in which chance decides the number of doctors. Accept adjusting for
        severity, if the answer says that other confounders may remain.""",
    ),
)

written(
    "The larger coefficient",
    r"""A car's fuel use, in litres per 100 km, is modelled as $2 + 0.004\,x_1 + 0.9\,x_2 + \xi$,
    where $x_1$ is its mass in kilograms and $x_2$ the size of its engine in litres. A student
    says: "The engine matters 225 times as much as the mass. And if we drop $x_2$, the coefficient
    of mass will still be $0.004$." Assess both claims. If you expect that coefficient to change,
    say which way.""",
    (
        2,
        """The first is wrong: the coefficients have different units. With mass in tonnes the same
        model has the coefficient 4, which is the larger of the two.""",
    ),
    (
        1,
        """The second is unfounded: 0.004 compares cars *with the same engine*. Without $x_2$ the
        coefficient compares all heavier cars with lighter ones.""",
    ),
    (1, "Heavier cars tend to have larger engines, so we should expect the coefficient to rise."),
)
