import numpy as np

from autograder.tasks import Example, Task

ONES = "05-prediction#the-column-of-ones"


def coefficients_and_origin(table):
    return np.append(table.y[0], table.beta), table.X[0]


recentre = Task(
    "recentre",
    examples=[
        Example("height measured from 70 inches", [-230, 6], [70], expected=[190, 6]),
        Example("two variables", [5, 2, -1], [3, 4], expected=[7, 2, -1]),
    ],
    random=coefficients_and_origin,
)


@recentre.mistake(
    "returning the coefficients unchanged",
    hint="The offset is the prediction at the origin, and the origin has moved.",
    reread=ONES,
)
def _(beta, c):
    return beta.copy()


@recentre.mistake(
    "moving the offset the wrong way",
    hint="The new variables are all zero where x = c. What does the old model predict there?",
    reread=ONES,
)
def _(beta, c):
    return np.append(beta[0] - c @ beta[1:], beta[1:])


@recentre.mistake(
    "losing the old offset", hint="The old model's prediction at x = c includes its offset."
)
def _(beta, c):
    return np.append(c @ beta[1:], beta[1:])


@recentre.mistake(
    "allowing for the first variable only", hint="The origin moves along every variable."
)
def _(beta, c):
    return np.append(beta[0] + c[0] * beta[1], beta[1:])


@recentre.mistake(
    "subtracting c from the slopes",
    hint="An extra inch adds the same weight, wherever height is measured from.",
    reread="01-the-problem#reading-a-coefficient",
)
def _(beta, c):
    return np.append(beta[0], beta[1:] - c)
