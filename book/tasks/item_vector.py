import numpy as np

from autograder.tasks import Example, Task

MODEL = "01-the-problem#the-linear-model"

item_vector = Task(
    "item_vector",
    examples=[
        Example("a smoker of 40", 40, "yes", expected=[1, 40, 1600, 1]),
        Example("a non-smoker of 25", 25, "no", expected=[1, 25, 625, 0]),
    ],
    random=lambda table: (table.random.randint(18, 90), str(table.random.choice(["yes", "no"]))),
)


@item_vector.mistake(
    "giving the age alone",
    hint="x has an entry for each coefficient, and this model has four.",
    reread=MODEL,
)
def _(age, smoker):
    return np.array([age])


@item_vector.mistake(
    "leaving out the offset's entry",
    hint="The offset is a coefficient too. What must it be multiplied by, for every patient?",
    reread=MODEL,
)
def _(age, smoker):
    return np.array([age, age**2, smoker == "yes"])


@item_vector.mistake(
    "giving the offset an entry of 0",
    hint="A coefficient that is multiplied by 0 adds nothing to the prediction.",
    reread=MODEL,
)
def _(age, smoker):
    return np.array([0, age, age**2, smoker == "yes"])


@item_vector.mistake(
    "counting everyone as a smoker",
    hint='Python takes any text that is not empty as true, even "no". Compare the text with ==.',
)
def _(age, smoker):
    return np.array([1, age, age**2, 1])


@item_vector.mistake(
    "writing ^ for a power",
    hint="In Python a power is written `a ** 2`. The sign ^ means something else.",
)
def _(age, smoker):
    return np.array([1, age, age ^ 2, smoker == "yes"])


@item_vector.mistake("doubling the age", hint="The third term is the age times itself.")
def _(age, smoker):
    return np.array([1, age, age * 2, smoker == "yes"])
