"""Tells the instructor's prose, of this release or an earlier one, from what a student wrote."""

import hashlib
import re

from autograder.base.records import Assignment, CellKind
from autograder.submissions.rebuild_matching import words

# In the notebook's `linreg` metadata: digests of lines that `linreg upgrade` took out of its text.
EARLIER_LINES = "earlier_lines"


def line_digest(line: str) -> str:
    return hashlib.sha256(words(line).encode()).hexdigest()[:8]


def students_lines(assignment: Assignment, markdown: str) -> list[str]:
    """The lines of `markdown` that are not blank, and that no release had."""
    prose = [cell for cell in assignment.cells if cell.kind in (CellKind.TEXT, CellKind.TASK)]
    released = {""} | {words(line) for cell in prose for line in cell.released.splitlines()}
    with_points = {_without_numbers(line) for cell in prose for line in cell.generated}
    earlier = assignment.released["metadata"].get("linreg", {}).get(EARLIER_LINES, ())
    return [
        line
        for line in markdown.splitlines()
        if words(line) not in released
        and _without_numbers(line) not in with_points
        and line_digest(line) not in earlier
    ]


def _without_numbers(line: str) -> str:
    """Points may have changed since the student's copy was released."""
    return re.sub(r"[\d.\s]|(?<=point)s", "", line)
