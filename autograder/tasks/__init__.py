"""What an assignment's `tasks.py` is written with, and what its hidden tests call.

docs/author.md is the guide. Students never receive this package.
"""

from autograder.tasks.definitions import ByHand, Columns, Example, Task
from autograder.tasks.marking import check_hidden
from autograder.tasks.models import check_model
from autograder.tasks.tables import Limits, RandomTable, seeded, with_ones

__all__ = [
    "ByHand",
    "Columns",
    "Example",
    "Limits",
    "RandomTable",
    "Task",
    "check_hidden",
    "check_model",
    "seeded",
    "with_ones",
]
