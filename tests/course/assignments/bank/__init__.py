"""Right and wrong function bodies, written apart from the solutions and the known mistakes.

A wrong body is paired with the one mistake that the checks may name for it, or with None.
A shortcut gets the right values from a library function that its question rules out, and names it.
"""

from tests.course.assignments.bank import (
    accuracy,
    chicago,
    least_squares,
    linear_model,
    project,
    r_squared,
)

PARTS = (linear_model, least_squares, r_squared, chicago, accuracy, project)
RIGHT = {name: bodies for part in PARTS for name, bodies in part.RIGHT.items()}
WRONG = {name: bodies for part in PARTS for name, bodies in part.WRONG.items()}
SHORTCUTS = r_squared.SHORTCUTS | accuracy.SHORTCUTS
