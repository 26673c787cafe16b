"""Finds text for staff that students would receive even though every marker is right."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from autograder.base.records import Assignment, CellKind, Markers, SourceCell
from autograder.release.faults import Fault
from autograder.release.markers import MARKER, regions, standardised

STAFF_IMPORT = re.compile(
    r"\bautograder\.(?!checks\b)\w+|from +autograder +import +(?!checks( +as +\w+)? *(#|$)).*", re.M
)
GUIDE_LABEL = re.compile(
    r"^[\W_]*(model (answer|solution)|mark(ing)? (guide|scheme)|for (the )?markers?|answer key)"
    r"[ *_]*([:.(]|$)",
    re.I | re.M,
)
SHORTEST_CODE, SHORTEST_PROSE = 30, 80  # characters; anything shorter may repeat by chance


def leak_faults(assignment: Assignment) -> Iterator[Fault]:
    cells = [
        replace(c, source=standardised(c.source, assignment.markers)) for c in assignment.cells
    ]
    for index, cell in enumerate(cells):
        attachments = assignment.released["cells"][index].get("attachments", {})
        yield from (Fault(index, text) for text in _outside_regions(cell, assignment.markers))
        for name in attachments:
            if "attachment:" not in cell.released or _only_staff_see(name, cell):
                yield Fault(
                    index,
                    f"students would receive its attachment {name!r}, which their text does not "
                    "show. Remove the attachment.",
                )
    yield from _copies(cells)
    if "widgets" in assignment.released["metadata"]:
        yield Fault(None, "it holds saved widget state, which may show results. Clear that state.")


def file_faults(files: Mapping[str, bytes], markers: Markers) -> Iterator[Fault]:
    """nbgrader strips regions from notebooks alone."""
    for name, content in files.items():
        text = standardised(content.decode(errors="replace"), markers)
        if found := MARKER.search(text) or (name.endswith(".py") and STAFF_IMPORT.search(text)):
            yield Fault(
                None,
                f"it mentions {name}, so students would receive that file, which holds "
                f"{found[0]!r}. Take that part out, or mention the file in hidden tests only.",
            )


def _outside_regions(cell: SourceCell, markers: Markers) -> Iterator[str]:
    if cell.is_code and (found := STAFF_IMPORT.search(cell.released)):
        yield (
            f"{found[0]!r} stands outside a hidden region, but students have only "
            f"autograder.checks. Move it between {' and '.join(markers['HIDDEN TESTS'])}."
        )
    if found := GUIDE_LABEL.search(cell.released):
        yield (
            f"students would read {found[0].strip()!r}. Move the guide into the written answer's "
            "cell, inside its solution region if it has one. If it is meant for them, reword it."
        )
    elif cell.kind is CellKind.WRITTEN and not cell.is_code and "END SOLUTION" in cell.source:
        after = cell.source.rpartition("END SOLUTION")[2].partition("\n")[2]
        if after.strip():
            yield (
                f"students would read the text after {markers['SOLUTION'][1]}. Move a guide above "
                "that line, and anything meant for students to a cell of its own."
            )


def _only_staff_see(attachment: str, cell: SourceCell) -> bool:
    return attachment in cell.source and attachment not in cell.released


def _copies(cells: list[SourceCell]) -> Iterator[Fault]:
    released = [_squeezed(cell.released) for cell in cells]
    for number, cell in enumerate(cells, 1):
        for secret in _secrets(cell):
            for index in (index for index, text in enumerate(released) if secret in text):
                yield Fault(
                    index,
                    f"it repeats, word for word, what cell {number} ({cell.name}) hides from "
                    "students. Delete the copy.",
                )


def _secrets(cell: SourceCell) -> list[str]:
    hidden = [text for _, text in regions(cell.source)]
    if not hidden and cell.kind in (CellKind.ANSWER, CellKind.WRITTEN):
        hidden = [cell.source]  # with no markers, nbgrader replaces the whole cell
    if cell.is_code:
        return [secret for secret in map(_squeezed, hidden) if len(secret) >= SHORTEST_CODE]
    paragraphs = (_squeezed(part) for text in hidden for part in text.split("\n\n"))
    return [secret for secret in paragraphs if len(secret) >= SHORTEST_PROSE]


def _squeezed(text: str) -> str:
    """Without white space and comment signs, so that a commented-out copy matches too."""
    return re.sub(r"[\s#]+", "", text)
