import numpy as np

from autograder.tasks import Example, Task

RIDGE = "10-choosing-a-model#ridge"
SAME = "The coefficients only mean something in the units that they were fitted in."

standardise = Task(
    "standardise",
    examples=[
        Example(
            "three new rows",
            [[1, 10], [1, 30], [5, 10], [5, 30]],
            [[3, 50], [9, 0], [4, 25]],
            expected=[[0, 3], [3, -2], [0.5, 0.5]],
        ),
        Example("one new row", [[0], [0], [0], [0], [10]], [[4]], expected=[[0.5]]),
    ],
    random=lambda table: (table.X, table.random.normal(2, 3, size=(3, table.X.shape[1]))),
)


@standardise.mistake("using the new rows' own mean and spread", hint=SAME, reread=RIDGE)
def _(train, new):
    return (new - new.mean(axis=0)) / new.std(axis=0)


@standardise.mistake("using the new rows' own mean", hint=SAME, reread=RIDGE)
def _(train, new):
    return (new - new.mean(axis=0)) / train.std(axis=0)


@standardise.mistake("using the new rows' own spread", hint=SAME, reread=RIDGE)
def _(train, new):
    return (new - train.mean(axis=0)) / new.std(axis=0)


@standardise.mistake("pooling the old rows with the new", hint=SAME, reread=RIDGE)
def _(train, new):
    both = np.vstack([train, new])
    return (new - both.mean(axis=0)) / both.std(axis=0)


@standardise.mistake(
    "using one mean and spread for the whole table",
    hint="Each column has its own. Give NumPy the axis to work along.",
    reread=RIDGE,
)
def _(train, new):
    return (new - train.mean()) / train.std()


@standardise.mistake(
    "dividing by the variance", hint="The variance is in the column's units squared.", reread=RIDGE
)
def _(train, new):
    return (new - train.mean(axis=0)) / train.var(axis=0)


@standardise.mistake(
    "using the standard deviation that divides by N - 1",
    hint="The training columns were scaled by the one that divides by N, as in the starter.",
)
def _(train, new):
    return (new - train.mean(axis=0)) / train.std(axis=0, ddof=1)


@standardise.mistake(
    "dividing before subtracting", hint="Without brackets, Python does the division first."
)
def _(train, new):
    return new - train.mean(axis=0) / train.std(axis=0)
