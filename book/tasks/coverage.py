import numpy as np

from autograder.tasks import Example, Task

INTERVALS = "07-uncertainty#confidence-intervals"


def studies(table):
    truth, t_star = table.random.normal(0, 5), table.random.uniform(1.5, 3)
    ses = table.random.uniform(0.2, 4, size=5 * len(table.y))
    return truth + 2 * ses * table.random.normal(size=len(ses)), ses, t_star, truth


coverage = Task(
    "coverage",
    examples=[
        Example("four equal studies", [5, 6.5, 9, 5.5], [1, 1, 1, 1], 2.0, 5.0, expected=0.75),
        Example(
            "studies of different precision",
            *([1, 1, 7.5, 9, 2.5], [2, 0.5, 1, 2, 0.2], 3.0, 5.0),
            expected=0.6,
        ),
    ],
    random=studies,
    tolerance=1e-9,
)


@coverage.mistake(
    "leaving out the standard errors",
    hint="t_star is a number of standard errors, and each study has its own.",
    reread=INTERVALS,
)
def _(betas, ses, t_star, truth):
    return np.mean(np.abs(betas - truth) <= t_star)


@coverage.mistake(
    "leaving out t_star",
    hint="An interval reaches further than one standard error from its estimate.",
    reread=INTERVALS,
)
def _(betas, ses, t_star, truth):
    return np.mean(np.abs(betas - truth) <= ses)


@coverage.mistake(
    "testing only the lower end",
    hint="An interval can also miss by lying wholly below the truth.",
    reread=INTERVALS,
)
def _(betas, ses, t_star, truth):
    return np.mean(betas - truth <= t_star * ses)


@coverage.mistake(
    "testing only the upper end",
    hint="An interval can also miss by lying wholly above the truth.",
    reread=INTERVALS,
)
def _(betas, ses, t_star, truth):
    return np.mean(truth - betas <= t_star * ses)


@coverage.mistake("counting the intervals that miss", hint="You are asked for the others.")
def _(betas, ses, t_star, truth):
    return np.mean(np.abs(betas - truth) > t_star * ses)


@coverage.mistake("returning a count", hint="You are asked for a fraction of the studies.")
def _(betas, ses, t_star, truth):
    return np.sum(np.abs(betas - truth) <= t_star * ses)


@coverage.mistake("returning a percentage", hint="You are asked for a fraction, from 0 to 1.")
def _(betas, ses, t_star, truth):
    return 100 * np.mean(np.abs(betas - truth) <= t_star * ses)
