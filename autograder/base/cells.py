"""What the cells of a source notebook are, and which of them others depend on."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from autograder.base.python_source import answer_names, bound_names, statements, used_names
from autograder.base.records import CellKind, SourceCell

HEADING = re.compile(r"^#{1,6} +(.+)$", re.MULTILINE)
FENCED_BLOCK = re.compile(r"^(`{3,}).*?^\1 *$", re.MULTILINE | re.DOTALL)


def headings(markdown: str) -> list[str]:
    return HEADING.findall(FENCED_BLOCK.sub("", markdown))


def source_cell(cell: Mapping[str, Any]) -> SourceCell:
    """The record of one cell of a notebook's JSON, without its released text."""
    marks = cell["metadata"].get("nbgrader", {})
    is_code = cell["cell_type"] == "code"
    if marks.get("task"):
        kind = CellKind.TASK
    elif marks.get("solution"):
        kind = CellKind.ANSWER if is_code and not marks.get("grade") else CellKind.WRITTEN
    elif marks.get("grade"):
        kind = CellKind.TEST
    else:
        kind = CellKind.GIVEN if is_code else CellKind.TEXT
    students_only = "students-only" in cell["metadata"].get("tags", [])
    name, source = marks.get("grade_id", ""), "".join(cell["source"])
    return SourceCell(name, kind, is_code, source, "", students_only)


def nbgrader_checksum(cell_type: str, source: str, marks: Mapping[str, Any]) -> str:
    """What nbgrader stamps on a released cell. Gradescope's autograder has no nbgrader to ask."""
    grade, solution = marks.get("grade", False), marks.get("solution", False)
    locked = not solution and (grade or marks.get("locked", False))
    points = float(marks["points"]) if grade else ""
    text = f"{source}{cell_type}{grade}{solution}{locked}{marks['grade_id']}{points}"
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


def with_given_cells(cells: Sequence[SourceCell], places: Collection[int]) -> set[int]:
    """These places, and those of the given cells that must run for them.

    That is every given cell but those that use an answer or draw. Such a cell only shows results
    to the student, unless a later cell that runs uses a name that it sets.
    """
    showing = {"plt"}.union(
        *(answer_names(cell.source) for cell in cells if cell.holds_code_answer)
    )
    shows = set()
    for place, cell in enumerate(cells):
        if cell.kind is CellKind.GIVEN and used_names(statements(cell.source)) & showing:
            shows.add(place)
            showing |= answer_names(cell.source)
    needed: set[int] = set()
    used: set[str] = set()
    for place, cell in reversed(list(enumerate(cells))):
        body = statements(cell.source)
        given = cell.kind is CellKind.GIVEN and not cell.students_only
        if place in places or (given and (place not in shows or bound_names(body) & used)):
            needed.add(place)
            used |= used_names(body)
    return needed
