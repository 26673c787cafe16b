"""Moves what a student wrote into a clean copy of the assignment.

Their metadata only helps to recognise cells, and their copies of the tests are never used.
"""

import ast
import difflib
import re
from collections import defaultdict
from dataclasses import replace

from autograder.base.cells import nbgrader_checksum
from autograder.base.python_source import statements
from autograder.base.records import Assignment, CellKind, SourceCell, Work, WorkCell
from autograder.submissions.instructors_text import students_lines
from autograder.submissions.notebook_file import HandedCell
from autograder.submissions.rebuild_doubts import release_doubts
from autograder.submissions.rebuild_matching import Placed, is_touched, match

ANSWERED = (CellKind.ANSWER, CellKind.WRITTEN)
ELSEWHERE = "*(The answer cell was left empty. This was written elsewhere in the notebook.)*"
COLAB_BADGE = "view-in-github"  # the id of a cell that Colab adds
DEEPNOTE_BADGE = re.compile(r"\s*<a [^<>]*created-in-deepnote-cell.*</a>\s*", re.DOTALL)
Extras = dict[int, list[WorkCell]]  # the student's own cells, by the place that they follow


def rebuild(assignment: Assignment, handed: list[HandedCell]) -> Work:
    placed = match(assignment, [cell for cell in handed if not _is_badge(cell)])
    chosen = _choose_copies(assignment, placed)
    cells = [
        _fill(place, original, placed[chosen[place]][1] if place in chosen else None)
        for place, original in enumerate(assignment.cells)
    ]
    extras = _extras(assignment, placed, chosen)
    _gather_written_answers(cells, extras)
    ordered = [*extras[-1], *(c for p, cell in enumerate(cells) for c in (cell, *extras[p]))]
    return Work(
        tuple(ordered),
        doubts=tuple(release_doubts(assignment, placed)),
        recognised=len(chosen),
    )


def _is_badge(cell: HandedCell) -> bool:
    return cell.id == COLAB_BADGE or bool(DEEPNOTE_BADGE.fullmatch(cell.source))


def _choose_copies(assignment: Assignment, placed: list[Placed]) -> dict[int, int]:
    """For each place, the index of the copy that fills it: the first that holds an answer."""
    chosen: dict[int, int] = {}
    for index, (place, cell) in enumerate(placed):
        if place is None:
            continue
        original = assignment.cells[place]
        if place not in chosen or (
            original.kind in ANSWERED
            and is_touched(cell, original)
            and not is_touched(placed[chosen[place]][1], original)
        ):
            chosen[place] = index
    return chosen


def _fill(place: int, original: SourceCell, copy: HandedCell | None) -> WorkCell:
    clean = WorkCell(original.kind, place, original.is_code, original.released)
    if copy is None:
        return clean
    if original.kind in ANSWERED and (is_touched(copy, original) or copy.attachments):
        clean = replace(clean, source=copy.source, touched=True, attachments=copy.attachments)
    is_unedited_test = original.kind is CellKind.TEST and not is_touched(copy, original)
    passed = copy.ran_cleanly if is_unedited_test else None
    return replace(clean, pictures=copy.pictures, printed=copy.printed, passed_when_saved=passed)


def _extras(assignment: Assignment, placed: list[Placed], chosen: dict[int, int]) -> Extras:
    # An added cell is placed after the last cell before it that the student has not moved.
    as_handed = sorted(chosen, key=chosen.__getitem__)
    blocks = difflib.SequenceMatcher(None, as_handed, sorted(chosen), autojunk=False)
    in_order = {p for a, _, size in blocks.get_matching_blocks() for p in as_handed[a : a + size]}
    extras: Extras = defaultdict(list)
    follows = -1
    for index, (place, cell) in enumerate(placed):
        is_chosen = place is not None and chosen[place] == index
        if is_chosen and place in in_order:
            follows = place
        source = cell.source
        if place is not None:
            original = assignment.cells[place]
            source = (
                ""
                if is_chosen and original.kind in ANSWERED
                else _added(assignment, cell, original)
            )
        elif not cell.is_code and not cell.attachments and not students_lines(assignment, source):
            source = ""  # an earlier release's text, in a cell that has lost its id
        if source.strip():
            # An edited set-up cell goes before the clean one, so that the clean one runs last.
            before = is_chosen and place == follows and original.kind is CellKind.GIVEN
            extra = WorkCell(
                CellKind.EXTRA, None, cell.is_code, source, True, cell.pictures, cell.attachments
            )
            extras[follows - before].append(extra)
    return extras


def _added(assignment: Assignment, copy: HandedCell, original: SourceCell) -> str:
    """What the student wrote in a copy of one of the instructor's cells."""
    if not is_touched(copy, original) or _unedited_since_release(copy, original):
        return ""
    if copy.is_code or original.kind in ANSWERED:
        return copy.source
    return "\n".join(students_lines(assignment, copy.source))


def _unedited_since_release(copy: HandedCell, original: SourceCell) -> bool:
    """Whether the copy still has the checksum that it was released with."""
    flags = {
        "grade_id": original.name,
        "grade": original.kind in (CellKind.TEST, CellKind.WRITTEN),
        "solution": original.kind in ANSWERED,
        "locked": True,
        "points": copy.points,
    }
    cell_type = "code" if copy.is_code else "markdown"
    return copy.checksum == nbgrader_checksum(cell_type, copy.source, flags)


def _gather_written_answers(cells: list[WorkCell], extras: Extras) -> None:
    """Prose beside a written answer's cell is part of that answer."""
    written = [
        p for p, cell in enumerate(cells) if cell.kind is CellKind.WRITTEN and not cell.is_code
    ]
    for place in written:
        below = _take_prose(extras[place])
        above = _take_prose(extras[place - 1])
        own = [cells[place]] if cells[place].touched else []
        cells[place] = _joined(cells[place], [*above, *own, *below])
    stray = [cell for place in sorted(extras) for cell in extras[place] if not cell.is_code]
    for place in written:
        if stray and not cells[place].touched:
            cells[place] = _joined(cells[place], [replace(stray[0], source=ELSEWHERE), *stray])


def _take_prose(extras: list[WorkCell]) -> list[WorkCell]:
    """Remove and return the Markdown cells, and the code cells that hold only words."""
    prose = [cell for cell in extras if not cell.is_code or _only_words(cell.source)]
    extras[:] = [cell for cell in extras if cell.is_code and not _only_words(cell.source)]
    return prose


def _only_words(source: str) -> bool:
    """Comments, strings, or sentences that are not Python at all."""
    return all(ast.get_docstring(ast.Module([s], [])) for s in statements(source))


def _joined(cell: WorkCell, parts: list[WorkCell]) -> WorkCell:
    if not parts:
        return cell
    return replace(
        cell,
        source="\n\n".join(part.source for part in parts),
        touched=True,
        attachments={name: image for part in parts for name, image in part.attachments.items()},
    )
