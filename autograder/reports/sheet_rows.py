"""The rows of a marking sheet: what writing and reading sheets have in common."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Mark, Question, Result
from autograder.base.tables import read_table

COLUMNS = ("student", "answer", "mark", "comment", "note", "key")
NEEDED = ("mark", "comment", "key")
KEY = re.compile(r"k[0-9a-f]{12}-[0-9a-f]{8}")
LANDMARK = re.compile(f"comment|{KEY.pattern}", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    path: Path
    number: int  # as a spreadsheet counts rows
    student: str
    mark: str
    comment: str
    key: str
    legible: bool  # false if the file's encoding may have garbled the comment

    @property
    def place(self) -> str:
        return f"{self.path}, row {self.number}"


def sheets_folder(course: Course, assignment: str) -> Path:
    return course.reports(assignment) / "marking"


def sheets_in(folder: Path) -> list[Path]:
    """Its files, apart from hidden ones and the lock files of an open spreadsheet."""
    return sorted(path for path in folder.glob("[!.~]*") if path.is_file())


def answer_to(question: Question, result: Result) -> str:
    return "\n\n".join(result.answers[name] for name in question.answers if name in result.answers)


def row_key(assignment: str, question: Question, result: Result) -> str:
    """A digest of the student and question, a hyphen, then a digest of the answer.

    It starts with a letter, since a spreadsheet would turn the id 007 into 7 and round a long one.
    If the question's points change, so does the key, and the old row no longer counts.
    """
    owner = owner_key(assignment, question.name, result.student.id)
    points = [question.points] if mark_on(question, result).points_changed else []
    return f"{owner}-{digest(answer_to(question, result), *points)[:8]}"


def owner_key(assignment: str, question: str, student: str) -> str:
    return f"k{digest(assignment, question, student)[:12]}"


def mark_on(question: Question, result: Result) -> Mark:
    return next(mark for mark in result.marks if mark.question == question.name)


def sheet_name(course: Course, path: Path) -> str:
    """Relative where it is inside the course folder, so that it is the same after a move."""
    path = path.resolve()
    return str(path.relative_to(course.root) if path.is_relative_to(course.root) else path)


def signature(sheet: str, score: float | None, comment: str) -> str:
    return digest(sheet, None if score is None else float(score), comment)[:16]


def owner_of(key: str) -> str:
    return key.partition("-")[0]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def read_rows(path: Path) -> Iterator[Row]:
    """The rows for answers. Sheets may be pasted together, and a part may lack the headings."""
    headings: tuple[str, ...] = COLUMNS
    is_sheet = False
    table = read_table(path, LANDMARK)
    for number, row in enumerate(table.rows, 1):
        words = tuple(cell.strip().casefold() for cell in row)
        if all(name in words for name in NEEDED):
            if repeated := [name for name in NEEDED if words.count(name) > 1]:
                raise CourseError(
                    f"{path}, row {number}: two columns are headed {repeated[0]!r}. "
                    "Rename the one that should not count."
                )
            headings, is_sheet = words, True
            continue
        cells = dict(zip(headings, (cell.strip() for cell in row), strict=False))
        key = cells.get("key", "").lower()
        is_sheet = is_sheet or bool(KEY.fullmatch(key))
        if is_sheet:
            student, mark, comment = (cells.get(n, "") for n in ("student", "mark", "comment"))
            yield Row(path, number, student, mark, comment, key, table.unicode or comment.isascii())
    if not is_sheet:
        raise CourseError(
            f"{path} is not a marking sheet: no row has the headings mark, comment and key. "
            "Start from a sheet in reports/<assignment>/marking/, and keep those three columns."
        )
