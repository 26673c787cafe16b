"""Works out which of the assignment's cells each handed-in cell is a copy of."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from autograder.base.python_source import answer_names
from autograder.base.records import Assignment, CellKind, SourceCell
from autograder.submissions.notebook_file import HandedCell

FENCED = re.compile(r"^ *``` *\w* *\n(.*?)(?:^ *```|\Z)", re.MULTILINE | re.DOTALL)
DEFAULT_STUB = "YOUR ANSWER HERE"  # nbgrader's, which a notebook of an earlier release may have
Placed = tuple[int | None, HandedCell]  # the place is an index into Assignment.cells


@lru_cache(maxsize=512)  # most cells are the same in every hand-in
def words(source: str) -> str:
    """The text with its spacing made uniform, since editors change spaces and line ends."""
    return " ".join(source.split())


def is_touched(cell: HandedCell, original: SourceCell) -> bool:
    return words(cell.source) not in ("", words(original.released), DEFAULT_STUB)


def match(assignment: Assignment, handed: list[HandedCell]) -> list[Placed]:
    """Each handed cell, in order. Several may share a place; the student's own have none."""
    by_name = {cell.name: place for place, cell in enumerate(assignment.cells) if cell.name}
    by_id = {cell.get("id"): place for place, cell in enumerate(assignment.released["cells"])}
    by_words = defaultdict(list)
    for place, original in enumerate(assignment.cells):
        by_words[words(original.released)].append(place)
    placed: list[Placed] = []
    latest = -1
    for cell in handed:
        alike = by_words.get(words(cell.source), []) if cell.source.strip() else []
        by_look = next((p for p in alike if p > latest), alike[0] if alike else None)
        found = by_name.get(cell.name, by_id.get(cell.id, by_look))
        latest = latest if found is None else found
        if found is not None and assignment.cells[found].holds_code_answer:
            cell = _as_code(cell)
        placed.append((found, cell))
    for place, original in enumerate(assignment.cells):
        if original.kind is CellKind.ANSWER:
            _find_by_definition(placed, place, original)
    return placed


def _as_code(cell: HandedCell) -> HandedCell:
    """In Markdown, code may stand bare, or in fences with prose around them."""
    if cell.is_code:
        return cell
    return replace(cell, is_code=True, source="".join(FENCED.findall(cell.source)) or cell.source)


def _find_by_definition(placed: list[Placed], place: int, original: SourceCell) -> None:
    """An answer cell that has lost its metadata is known by the names that it defines."""
    if any(found == place for found, _ in placed):
        return
    names = answer_names(original.source)
    candidates = [
        (not cell.is_code, index)
        for index, (found, cell) in enumerate(placed)
        if found is None
        and any(name in cell.source for name in names)
        and names & answer_names(_as_code(cell).source)
    ]
    if candidates:
        _, index = min(candidates)
        placed[index] = (place, _as_code(placed[index][1]))
