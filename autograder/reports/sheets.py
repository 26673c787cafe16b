"""A marking sheet for each written question: the guide, then the answers that wait."""

import hashlib
import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.pictures import without_pictures
from autograder.base.plain_text import number, shortened
from autograder.base.records import Assignment, Question, Result
from autograder.reports.sheet_rows import (
    COLUMNS,
    answer_to,
    mark_on,
    read_rows,
    row_key,
    sheets_folder,
    sheets_in,
)
from autograder.reports.spreadsheets import Cell, csv_text

CELL_CHARACTERS = 30_000  # Excel holds 32,767 in a cell


@dataclass(frozen=True)
class Sheets:
    contents: Mapping[Path, bytes]
    to_mark: list[Path]  # the sheets that have a row for a waiting answer
    blank: list[str]  # checksums of the sheets that nobody has filled in, to pass to the next run


def prepare_sheets(
    course: Course, assignment: Assignment, results: Sequence[Result], blank: Collection[str]
) -> Sheets:
    """Give each waiting answer a row. Store the new `blank` before calling `write_sheets`.

    Only a sheet that is still, byte for byte, as we wrote it is ever replaced. Answers that
    arrive after someone has saved it go into another: why-2.csv, why-3.csv and so on.
    """
    folder = sheets_folder(course, assignment.name)
    theirs = {path: _keys_in(path) for path in sheets_in(folder) if not _is_blank(path, blank)}
    taken = set().union(*theirs.values())
    results = sorted(results, key=lambda result: result.student.id)

    sheets: dict[Path, bytes] = {}
    to_mark: set[Path] = set()
    for question in (question for question in assignment.questions if question.written):
        waiting = {
            row_key(assignment.name, question, result): result
            for result in results
            if question.name in result.awaited
        }
        to_mark.update(path for path, keys in theirs.items() if not keys.isdisjoint(waiting))
        rows = [_row(question, result, key) for key, result in waiting.items() if key not in taken]
        paths = (folder / f"{question.name}{suffix}.csv" for suffix in _suffixes())
        path = next(path for path in paths if path not in theirs and path not in sheets)
        if rows or path.exists() or path.stem == question.name:
            # The byte-order mark tells Excel that this is UTF-8.
            sheets[path] = csv_text([*_guide(assignment, question), *rows]).encode("utf-8-sig")
        if rows:
            to_mark.add(path)

    return Sheets(sheets, sorted(to_mark), sorted({*blank, *map(_checksum, sheets.values())}))


def write_sheets(sheets: Sheets) -> None:
    for path, content in sheets.contents.items():
        if not path.exists() or path.read_bytes() != content:  # a spreadsheet may have it open
            write_whole(path, content)


def _is_blank(path: Path, blank: Collection[str]) -> bool:
    return _checksum(path.read_bytes()) in blank


def _suffixes() -> Iterator[str]:
    return itertools.chain([""], (f"-{n}" for n in itertools.count(2)))


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _keys_in(path: Path) -> set[str]:
    with suppress(CourseError):  # a file that is no sheet holds no answer
        # The marking page's sheets hold no answer to read, so they stand in for no row.
        return {row.key for row in read_rows(path) if not row.stamp}
    return set()


def _guide(assignment: Assignment, question: Question) -> list[Sequence[Cell]]:
    is_code = any(cell.is_code for cell in assignment.cells if cell.name == question.name)
    return [
        ["Assignment", f"{assignment.name}: {assignment.title}"],
        ["Question", _unwrapped(question.prompt) or question.name],
        ["Guide", question.guide if is_code else _unwrapped(question.guide)],
        [
            "How to mark",
            f"Give each answer a mark from 0 to {number(question.points)}. The student reads your "
            "comment. To share the work, copy this file and delete the others' rows. "
            "Leave the key column as it is, and save as CSV (UTF-8).",
        ],
        [],
        COLUMNS,
    ]


def _unwrapped(markdown: str) -> str:
    """Without the line breaks inside paragraphs, so that the text fits any column width."""
    markdown = re.sub(r"\n{3,}", "\n\n", markdown)
    return re.sub(r"(?<=\S)\n *(?=[^\W\d]|[$(])", " ", markdown)


def _row(question: Question, result: Result, key: str) -> Sequence[Cell]:
    mark = mark_on(question, result)
    answer = without_pictures(answer_to(question, result))
    notes = []
    if mark.answer_changed and mark.score is not None:
        notes.append(f"It was given {number(mark.score)}, before the answer or its points changed.")
    if mark.comment:
        notes.append(f"Its comment stays unless you write another: {mark.comment}")
    if not answer or "[picture]" in answer or len(answer) > CELL_CHARACTERS:
        notes.append("See the whole answer in the marking page, or on their feedback page.")
    return [result.student.id, shortened(answer, CELL_CHARACTERS), "", "", " ".join(notes), key]
