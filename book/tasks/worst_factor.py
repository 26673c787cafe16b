import numpy as np

from autograder.tasks import Example, Task

DESCENT = "04-convexity#gradient-descent"


def eigenvalues_and_step(table):
    eigenvalues = table.random.permutation(np.linalg.eigvalsh(table.X.T @ table.X))
    return eigenvalues, table.random.uniform(0.2, 1.5) / eigenvalues.max()


worst_factor = Task(
    "worst_factor",
    examples=[
        Example("a short step", [1, 4, 10], 0.01, expected=0.98),
        Example("a step that diverges", [1, 4, 10], 0.125, expected=1.5),
        Example("a step that overshoots in every direction", [5, 9, 6], 0.2, expected=2.6),
        Example("eigenvalues that are not in order", [7, 2, 3], 0.05, expected=0.8),
    ],
    random=eigenvalues_and_step,
)


@worst_factor.mistake(
    "missing the factors that are negative",
    hint="A factor of -1.5 overshoots, and makes the displacement grow. Compare sizes.",
    reread=DESCENT,
)
def _(eigenvalues, eta):
    return np.max(1 - 2 * eta * eigenvalues)


@worst_factor.mistake(
    "dropping the sign after choosing the factor",
    hint="Of 0.75 and -1.5, the larger number is 0.75, but -1.5 has the larger size.",
    reread=DESCENT,
)
def _(eigenvalues, eta):
    return abs(np.max(1 - 2 * eta * eigenvalues))


@worst_factor.mistake(
    "looking only at the largest eigenvalue",
    hint="With a short step, it is the smallest eigenvalue whose factor is nearest to 1.",
    reread=DESCENT,
)
def _(eigenvalues, eta):
    return abs(1 - 2 * eta * eigenvalues.max())


@worst_factor.mistake(
    "leaving out the 2", hint="The gradient of the squared error has a 2 in it.", reread=DESCENT
)
def _(eigenvalues, eta):
    return np.abs(1 - eta * eigenvalues).max()


@worst_factor.mistake("keeping the worst factor's sign", hint="A size is never negative.")
def _(eigenvalues, eta):
    return max(1 - 2 * eta * eigenvalues, key=abs)
