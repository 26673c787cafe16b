"""A reason not to release, and the error that lists them."""

from collections.abc import Iterable
from dataclasses import dataclass

from autograder.base.errors import CourseError
from autograder.base.records import Assignment


@dataclass(frozen=True)
class Fault:
    cell: int | None  # an index into the assignment's cells; None for the notebook as a whole
    text: str  # the cause and the remedy


def refuse(assignment: Assignment, faults: Iterable[Fault]) -> None:
    """Raise one error that lists every fault, if there is any."""
    path = assignment.path
    lines = [f"{path}{_place(assignment, fault.cell)}: {fault.text}" for fault in faults]
    if lines:
        raise CourseError("\n".join(lines))


def _place(assignment: Assignment, index: int | None) -> str:
    if index is None:
        return ""
    cell = assignment.cells[index]
    opening = cell.source.strip().partition("\n")[0][:40]
    number = index + 1 - assignment.header_cells
    where = f"cell {number}" if number > 0 else "its header"
    return f", {where} ({cell.name or f'starts {opening!r}'})"
