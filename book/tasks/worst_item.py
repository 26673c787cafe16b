import numpy as np

from autograder.tasks import Example, Task

ERROR = "02-matrix-form#residuals-and-the-squared-error"
ARG_MIN = "02-matrix-form#min-and-arg-min"
WHICH = "You are asked which item it is, and not how far out it is."

worst_item = Task(
    "worst_item",
    examples=[
        Example("a prediction that is much too low", [1, 9, 3], [2, 4, 3], expected=1),
        Example("a prediction that is much too high", [4, 1, 3], [1, 1, 7], expected=2),
        Example("a small item with a large error", [20, 1, 30], [19, 4, 31], expected=1),
        Example("a prediction of the wrong sign", [-2, 5, 1, 8], [2, 7, 1, 5], expected=0),
        Example("errors below 1", [1, 2, 3, 4], [1.25, 2, 3.5, 3.25], expected=3),
    ],
    random=lambda table: (table.y, table.X @ table.beta),
    tolerance=0,
    indices=True,
)


@worst_item.mistake("returning the largest residual", hint=WHICH, reread=ARG_MIN)
def _(y, predicted):
    return np.max(y - predicted)


@worst_item.mistake("returning the largest square", hint=WHICH, reread=ARG_MIN)
def _(y, predicted):
    return np.max((y - predicted) ** 2)


@worst_item.mistake("returning the size of the worst residual", hint=WHICH, reread=ARG_MIN)
def _(y, predicted):
    return np.max(np.abs(y - predicted))


@worst_item.mistake(
    "keeping the residuals' signs",
    hint="A prediction that is too high adds as much as one that is too low.",
    reread=ERROR,
)
def _(y, predicted):
    return np.argmax(y - predicted)


@worst_item.mistake(
    "squaring before subtracting",
    hint="The difference of two squares is not the square of the difference.",
    reread=ERROR,
)
def _(y, predicted):
    return np.argmax(y**2 - predicted**2)


@worst_item.mistake(
    "taking the gap between two squares",
    hint="That favours large items. Each item adds the square of its own residual.",
    reread=ERROR,
)
def _(y, predicted):
    return np.argmax(np.abs(y**2 - predicted**2))


@worst_item.mistake("finding the item that adds least", hint="That is the best prediction.")
def _(y, predicted):
    return np.argmin((y - predicted) ** 2)


@worst_item.mistake("counting from 1", hint="In Python, the first item has the index 0.")
def _(y, predicted):
    return np.argmax((y - predicted) ** 2) + 1
