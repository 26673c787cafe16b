import numpy as np

from autograder.tasks import Example, Task

CATEGORY = "08-case-studies#a-category-as-a-column"


def labels(table):
    values = table.random.choice(20, size=table.X.shape[1] + 1, replace=False) - 5
    return (table.random.permutation(np.resize(values, len(table.y))),)


def columns(labels, values):
    return 1.0 * (labels[:, None] == np.array(values))


indicators = Task(
    "indicators",
    examples=[
        Example("two groups", np.array([1, 2, 2, 1]), expected=[[0], [1], [1], [0]]),
        Example(
            "three groups", np.array([30, 10, 20, 30]), expected=[[0, 1], [0, 0], [1, 0], [0, 1]]
        ),
    ],
    random=labels,
    tolerance=0,
)


@indicators.mistake(
    "giving the baseline a column",
    hint="The columns would add up to the column of ones, and the fit would not be unique.",
    reread=CATEGORY,
)
def _(labels):
    return columns(labels, np.unique(labels))


@indicators.mistake(
    "taking the last label as the baseline",
    hint="That would be a sound model, but here the baseline is the first label in sorted order.",
)
def _(labels):
    return columns(labels, np.unique(labels)[:-1])


@indicators.mistake(
    "taking the labels in the order in which they appear",
    hint="The baseline and the columns follow the labels' sorted order.",
)
def _(labels):
    return columns(labels, list(dict.fromkeys(labels))[1:])


@indicators.mistake(
    "giving each label a row", hint="As in any data matrix, each item has a row.", reread=CATEGORY
)
def _(labels):
    return columns(labels, np.unique(labels)[1:]).T
