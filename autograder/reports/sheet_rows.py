"""The rows of a marking sheet: what writing and reading sheets have in common."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Mark, Question, Result, Stamp
from autograder.base.tables import read_table

COLUMNS = ("student", "answer", "mark", "comment", "note", "key")
NEEDED = ("mark", "comment", "key")
KEY = re.compile(r"k[0-9a-f]{12}-[0-9a-f]{8}")
# What the marking page puts before text that a spreadsheet would take for a formula.
GUARD = re.compile(r"""^'(?=\s*[=+\-@'])|(?<=[;\t\n])\xa0(?=[ "]*[=+\-@])""")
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
    marker: str = ""
    # The marking page also saves these.
    criteria: str = ""
    time: str = ""

    @property
    def stamp(self) -> Stamp | None:
        content = digest(self.key, self.mark, self.criteria, self.comment)[:16]
        return Stamp(self.marker, self.time, content) if self.time else None

    @property
    def place(self) -> str:
        return f"{self.path}, row {self.number}"


def sheets_folder(course: Course, assignment: str) -> Path:
    return course.reports(assignment) / "marking"


def marking_page(course: Course, assignment: str) -> Path:
    return sheets_folder(course, assignment) / "index.html"


def sheets_in(folder: Path) -> list[Path]:
    """Its files, but not the marking page, hidden files or an open spreadsheet's lock files."""
    files = (path for path in folder.glob("[!.~]*") if path.is_file())
    return sorted(path for path in files if path.suffix != ".html")


def answer_to(question: Question, result: Result) -> str:
    return "\n\n".join(result.answers[name] for name in question.answers if name in result.answers)


def row_key(assignment: str, question: Question, result: Result, by_criteria: bool = False) -> str:
    """A digest of the student and question, a hyphen, then a digest of the answer.

    It starts with a letter, since a spreadsheet would turn the id 007 into 7 and round a long one.
    If the question's points change, so does the key, and the old row no longer counts. A mark
    `by_criteria` follows their points, so its key stays.
    """
    owner = owner_key(assignment, question.name, result.student.id)
    mark = mark_on(question, result)
    points = [question.points] if mark.points_changed and not by_criteria else []
    pictures = [mark.new_pictures] if mark.new_pictures else []
    return f"{owner}-{digest(answer_to(question, result), *points, *pictures)[:8]}"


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
            yield _row(path, number, cells, table.unicode)
    if not is_sheet:
        raise CourseError(
            f"{path} is not a marking sheet: no row has the headings mark, comment and key. "
            "Start from a sheet in reports/<assignment>/marking/, and keep those three columns."
        )


def _utc_time(text: str) -> str:
    """As the page spells it, since a spreadsheet may not. "" makes the row an ordinary one."""
    try:
        time = datetime.fromisoformat(text)
        time = time.astimezone(UTC) if time.tzinfo else time
    except ValueError, OverflowError:
        return ""
    return f"{time.replace(tzinfo=None).isoformat(timespec='milliseconds')}Z"


def _row(path: Path, number: int, cells: dict[str, str], is_unicode: bool) -> Row:
    names = ("student", "mark", "comment", "key", "marker", "criteria", "marked at")
    student, mark, comment, key, marker, criteria, time = (cells.get(name, "") for name in names)
    if marker and time:
        marker, comment = GUARD.sub("", marker), GUARD.sub("", comment.replace("\r\n", "\n"))
    time = _utc_time(time) if marker else ""
    legible = is_unicode or comment.isascii()
    return Row(path, number, student, mark, comment, key.lower(), legible, marker, criteria, time)
