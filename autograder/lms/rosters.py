"""Reads an exported gradebook, and finds the assignment's column in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.records import Assignment
from autograder.base.tables import Table, read_table
from autograder.lms.records import Export, GradeColumn, Roster, System
from autograder.lms.systems import SYSTEMS
from autograder.lms.text import decimal_mark_of, letters, read_number, words

ROWS_ABOVE_THE_HEADINGS = 20
FULL_WIDTH = str.maketrans("（）［］｜", "()[]|")
# A column with one of these words is about the same topic, but is not the assignment.
OTHER_WORK = {"quiz", "test", "exam", "midterm", "reading", "discussion", "survey", "attendance"}
OTHER_WORK |= {"resit", "retake", "resubmission", "bonus", "extra", "review", "total"}


def read_roster(path: Path, assignment: Assignment, column: str | None) -> Roster:
    table = _without_empty_columns(read_table(path))
    heading_row, export = _recognise(table, assignment.name)
    _refuse_unusable_ids(table, export)
    chosen = _choose(path, export, assignment, column)
    cells = [table.rows[row.index][c.index] for c in export.columns for row in export.rows]
    marks = Counter(map(decimal_mark_of, {*cells, *(c.maximum for c in export.columns)}))
    shown = "," if marks[","] > marks["."] else "." if marks["."] else ""
    mark = shown or ("," if table.separator == ";" else ".")
    maximum = read_number(chosen.maximum, mark)
    if not maximum or maximum < 0:
        raise CourseError(
            f"{path}: the column {chosen.heading!r} has no maximum in points. In "
            f"{export.system}, have it graded in points, then export it again and delete no row."
        )
    if not shown and read_number(chosen.maximum, ",") != read_number(chosen.maximum, "."):
        raise CourseError(
            f"{path}: the maximum {chosen.maximum!r} of {chosen.heading!r} can be read in two "
            "ways. Write it without a thousands separator or three decimals."
        )
    return Roster(table, heading_row, export, chosen, maximum, mark)


def _without_empty_columns(table: Table) -> Table:
    columns = [cells for cells in zip(*table.rows, strict=True) if "".join(cells).strip()]
    return replace(table, rows=[list(row) for row in zip(*columns, strict=True)])


def _recognise(table: Table, assignment: str) -> tuple[int, Export]:
    """Finds the row of headings, below any titles, and reads the table as its LMS lays it out."""
    rows = [(i, list(map(_tidied, row))) for i, row in enumerate(table.rows)]
    rows = [(index, row) for index, row in rows if any(row)]
    if len(rows) < 2:
        raise CourseError(f"{table.path} lists no student. Export the gradebook again.")
    for lms in SYSTEMS.values():
        for top, (heading_row, headings) in enumerate(rows[:ROWS_ABOVE_THE_HEADINGS]):
            # Pasting two exports together repeats the headings.
            body = [(index, row) for index, row in rows[top + 1 :] if row != headings]
            export = lms.read_export(headings, body, assignment)
            if export and export.rows and export.columns:
                return heading_row, export
    raise CourseError(
        f"{table.path} is not a gradebook as an LMS lays it out: students' ids first, then a "
        "column for points. Export the gradebook from Canvas, Blackboard or Brightspace, or the "
        "assignment's grading worksheet from Moodle, and do not move, delete or rename columns."
    )


def _tidied(cell: str) -> str:
    """A cell in one spelling, for matching. The cut spares the patterns from long comments."""
    return unicodedata.normalize("NFC", cell[:500]).translate(FULL_WIDTH).strip()


def _refuse_unusable_ids(table: Table, export: Export) -> None:
    first: dict[str, int] = {}
    for row in export.rows:
        where = f"{table.path}, row {row.index + 1}"
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+|\d+[.,]0+", row.account):
            raise CourseError(
                f"{where}: a spreadsheet has changed the id to {row.account}. Export it again."
            )
        if first.setdefault(row.account, row.index) != row.index:
            raise CourseError(
                f"{where}: the id {row.account!r} is also on row {first[row.account] + 1}. "
                "Delete one of them, or export the file again."
            )


def _choose(path: Path, export: Export, assignment: Assignment, wanted: str | None) -> GradeColumn:
    columns = export.columns
    if export.system is System.MOODLE:
        return columns[0]
    if wanted:
        found = [c for c in columns if wanted.strip() in (c.heading, c.title, c.key)]
        found = found or _titled(columns, wanted) or _mentioning(columns, wanted)
    else:
        found = _titled(columns, assignment.name) or _titled(columns, assignment.title)
    if not found and not wanted:
        found = _mentioning(columns, re.sub(r"^\d+", "", assignment.name))
        ours = set(words(f"{assignment.name} {assignment.title}"))
        if len(found) == 1 and OTHER_WORK & set(words(found[0].title)) - ours:
            found = []
    if len(found) == 1:
        return found[0]
    raise CourseError(
        f"{path}: {'several columns fit' if found else 'no column is named like'} "
        f"{wanted or assignment.name!r}. Name one of these with --column: "
        f"{', '.join(repr(column.heading) for column in found or columns)}."
    )


def _titled(columns: Sequence[GradeColumn], name: str) -> list[GradeColumn]:
    return [c for c in columns if words(name) in (words(c.title), words(c.heading))]


def _mentioning(columns: Sequence[GradeColumn], name: str) -> list[GradeColumn]:
    """The columns whose titles contain `name` as whole words: "HW 1" is not in "HW 10"."""
    spellings = {f" {' '.join(words(name))} ", f" {letters(name)} "}
    return [c for c in columns if any(s in f" {' '.join(words(c.title))} " for s in spellings)]
