import numpy as np

from autograder.tasks import Example, Task

SMALL = np.array([1.0, 2, 3, 6])

variance = Task(
    "variance",
    examples=[
        Example("four small values", SMALL, expected=3.5),
        Example("the same values plus a billion", SMALL + 1e9, expected=3.5, digits=6),
    ],
    unseen=[Example("values near minus a billion", SMALL[1:] / 4 - 1e9, digits=6)],
    random=lambda table: (table.y,),
)


@variance.mistake(
    "subtracting two large numbers that are nearly equal",
    hint="The squares are near 1e18, where floats are 128 apart. Can you make them small first?",
    reread="09-accuracy#centring",
)
def _(x):
    return np.mean(x**2) - np.mean(x) ** 2


@variance.mistake("dividing by N - 1", hint="This variance is a mean, so it divides by N.")
def _(x):
    return np.sum((x - x.mean()) ** 2) / (len(x) - 1)


@variance.mistake("adding up without dividing", hint="The variance is a mean of squares.")
def _(x):
    return np.sum((x - x.mean()) ** 2)
