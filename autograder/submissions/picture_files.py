"""Gives written answers what a marker needs: picture files, and output that was never saved."""

import base64
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from autograder.base.own_files import own_files
from autograder.base.pictures import PICTURE_BYTES, SIGNATURES, is_picture
from autograder.base.records import Assignment, CellKind, SourceCell, Work, WorkCell

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".svg", ".bmp", ".tif", ".tiff")
MOST_FILES = 12
ONLY_A_FILE = "*(The answer cell was left empty. A picture was handed in as a file.)*"
DRAWS = re.compile(r"\bplt\.(?!rc|style)")
Attachment = tuple[str, str]
UNREADABLE: Attachment = ("image/png", "")  # pages say that a picture here cannot be shown


def with_pictures(assignment: Assignment, work: Work) -> Work:
    work = _with_files(assignment, work)
    return replace(work, render=_lacks_output(assignment, work))


def _with_files(assignment: Assignment, work: Work) -> Work:
    """A file goes with each answer that names it, or with them all if no cell names it."""
    found = {name: p for name, p in work.files.items() if p.suffix.lower() in SUFFIXES}
    if not found:
        return work
    given = {Path(name).name for name in own_files(assignment.folder)}
    # A copy's number may have been taken off, which gives one file a second name.
    names: dict[Path, set[str]] = {}
    for name, path in found.items():
        if Path(name).name not in given:
            names.setdefault(path, set()).add(Path(name).name.casefold())
    texts = [unquote(cell.source).casefold() for cell in work.cells]
    cells = list(work.cells)
    for number, (path, spellings) in enumerate(names.items()):
        naming = [i for i, text in enumerate(texts) if any(name in text for name in spellings)]
        # Code that names a file has drawn or shown it, and prose beside no question is no answer.
        claimed = any(cells[i].is_code or cells[i].kind is CellKind.WRITTEN for i in naming)
        picture = _read(path) if number < MOST_FILES else UNREADABLE
        for index, cell in enumerate(cells):
            if cell.kind is CellKind.WRITTEN and (index in naming or not claimed):
                cells[index] = _attached(cell, f"file-{min(number, MOST_FILES)}", picture)
    return replace(work, cells=tuple(cells))


def _read(path: Path) -> Attachment:
    if path.stat().st_size > PICTURE_BYTES:
        return UNREADABLE
    content = base64.b64encode(path.read_bytes()).decode()
    return next(((kind, content) for kind in SIGNATURES if is_picture(kind, content)), UNREADABLE)


def _attached(cell: WorkCell, name: str, picture: Attachment) -> WorkCell:
    if cell.is_code and not cell.touched:
        return cell
    source = cell.source if cell.touched else ONLY_A_FILE
    attachments = {**cell.attachments, name: picture}
    return replace(cell, source=source, touched=True, attachments=attachments)


def _lacks_output(assignment: Assignment, work: Work) -> bool:
    """Whether a marker needs what a cell draws or prints, and the student did not save it."""
    cells = {cell.place: cell for cell in work.cells}
    places = {cell.name: place for place, cell in enumerate(assignment.cells)}
    return any(
        _is_unsaved(assignment.cells[place], cells[place])
        for question in assignment.questions
        if question.written and cells[places[question.name]].touched
        for place in (*question.shown, places[question.name])
    )


def _is_unsaved(source: SourceCell, cell: WorkCell) -> bool:
    if not source.is_code or not (cell.touched or source.kind is CellKind.GIVEN):
        return False
    if DRAWS.search(source.source):
        return not cell.pictures
    # Grading runs the student's own cells anyway, and may skip a given one.
    return source.kind is CellKind.GIVEN and "print(" in source.source and not cell.printed
