"""What the files in a course's problems/ are written with. docs/exams.md shows how."""

from autograder.problems.definitions import Problem, Subquestion, generator, written
from autograder.problems.formatting import linear, picture, table, tex

__all__ = ["Problem", "Subquestion", "generator", "linear", "picture", "table", "tex", "written"]
