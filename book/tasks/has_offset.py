import numpy as np

from autograder.tasks import Example, Task, seeded, with_ones

WITHOUT = "06-r-squared#without-an-offset"
FIT_ONES = "Fit a vector of ones, and look at how well it is fitted."


def mixed(label, rows, columns, noise):
    """Random combinations of a column of ones and others. With noise, none gives the ones back."""
    random = seeded(label)
    X = with_ones(random.normal(size=(rows, columns - 1))) @ random.normal(size=(columns, columns))
    return Example(label, X + noise * random.normal(size=X.shape))


has_offset = Task(
    "has_offset",
    examples=[
        Example("a column of ones", [[1, 2], [1, 5], [1, 6]], expected=True),
        Example("the three-row example", [[1, 3], [2, 3], [3, 6]], expected=False),
        Example("a table with several ones", [[1, 1], [1, 2], [2, 1]], expected=False),
        Example("a column for each of two groups", [[1, 0], [0, 2], [1, 0]], expected=True),
        Example("a column of threes", [[2, 3], [5, 3], [6, 3]], expected=True),
        Example("shares that add up to 1", [[0.2, 0.8], [0.7, 0.3], [0.4, 0.6]], expected=True),
        Example("columns that need unequal weights", [[3, -1], [-1, 2], [7, -4]], expected=True),
        Example("a row of ones", [[1, 1], [2, 5], [4, 3], [0, 2]], expected=False),
        Example("a column with a mean of 1", [[0.5], [1.5], [1]], expected=False),
    ],
    unseen=[
        mixed("three columns that hide an offset", 7, 3, noise=0),
        mixed("five columns that hide an offset", 8, 5, noise=0),
        mixed("columns that only come close to an offset", 7, 2, noise=0.01),
    ],
    random=lambda table: (table.X,),
    tolerance=0,
)


@has_offset.mistake(
    "looking only for a column of ones",
    hint=f"A linear combination of the columns may be all ones too. {FIT_ONES}",
    reread=WITHOUT,
)
def _(X):
    return (X == 1).all(axis=0).any()


@has_offset.mistake(
    "looking only for a constant column",
    hint=f"Columns that vary can still combine into a constant one. {FIT_ONES}",
    reread=WITHOUT,
)
def _(X):
    return (X[0] == X).all(axis=0).any()


@has_offset.mistake(
    "looking for entries that are 1",
    hint=f"A table can have many ones and no offset, or an offset and no ones. {FIT_ONES}",
    reread=WITHOUT,
)
def _(X):
    return (X == 1).sum() > 1


@has_offset.mistake(
    "only adding the columns up",
    hint=f"A linear combination can give each column any weight. {FIT_ONES}",
    reread=WITHOUT,
)
def _(X):
    return np.allclose(X.sum(axis=1), 1)
