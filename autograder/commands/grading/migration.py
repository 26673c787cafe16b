"""Moves all that version 1.0.0 remembered about a course's grading into today's gradebook."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.plain_text import count, number
from autograder.commands.grade import alone_in
from autograder.commands.grading.old_records import converted
from autograder.commands.grading.publishing import BLANK_SHEETS, UPLOADS
from autograder.gradebook import database
from autograder.gradebook.backups import backups_of
from autograder.gradebook.decisions import DecisionKind
from autograder.gradebook.migration import OldAssignment, is_old, rewrite
from autograder.gradebook.student_record import StudentRecord
from autograder.reports import sheet_rows
from autograder.reports.sheet_rows import Row
from autograder.submissions import staging

APPLIED, BLANK, WRITTEN = "marking/.applied.json", "marking/.blank", ".written-to-lms.json"


def migrate(course: Course) -> list[str]:
    """Returns a line for each thing done. It is safe to interrupt, and to run again.

    It reads no source notebook, so it may run before or after those are upgraded.
    """
    with alone_in(course):
        lines = list(_finish_imports(course))
        with database.opened(course, NbgraderSettings.of(course).directory, to_migrate=True) as db:
            if is_old(db):
                lines += [f"Backed up the gradebook as {path}." for path in backups_of(course)[-1:]]
                rewrite(db, partial(_convert, course, lines))
        for name in (APPLIED, BLANK, WRITTEN):
            for path in sorted(course.root.glob(f"reports/*/{name}")):
                path.unlink()
                lines.append(
                    f"Removed {path.relative_to(course.root)}: the gradebook holds it now."
                )
    return lines


def _finish_imports(course: Course) -> Iterator[str]:
    for plan in sorted(course.root.glob("submitted/.importing-*/.plan.json")):
        name = plan.parent.name.removeprefix(".importing-")
        try:
            staging.commit(course, name, json.loads(plan.read_bytes()))
        except ValueError:
            kept = plan.parent.rename(plan.parent.with_name(f".unfinished-{name}"))
            yield f"An interrupted import of {name} is kept in {kept}. Give its download again."
        else:
            staging.finish_import(course, name)
            yield f"Finished an interrupted import of {name}."


def _summary(name: str, records: list[StudentRecord]) -> str:
    kinds = [decision.kind for record in records for decision in record.decisions]
    comments = kinds.count(DecisionKind.COMMENT)
    marks = kinds.count(DecisionKind.MARK) + kinds.count(DecisionKind.EXTRA_CREDIT)
    return (
        f"{name}: kept {count(marks, 'mark')}, {count(comments, 'comment')} and "
        f"{count(len(kinds) - marks - comments, 'decision')}, for {count(len(records), 'student')}."
    )


def _convert(
    course: Course, lines: list[str], old: OldAssignment
) -> tuple[list[StudentRecord], dict[str, object]]:
    folder = course.reports(old.name)
    applied, rows = _read(folder / APPLIED, lines), _sheet_rows(course, old.name)
    records = [
        _with_signatures(course, old.name, converted(course, old, student), applied, rows)
        for student in sorted({*old.entries, *old.decisions} - {""})
    ]
    lines.append(_summary(old.name, records))
    blank = (folder / BLANK).read_text(errors="replace") if (folder / BLANK).exists() else ""
    return records, {UPLOADS: _read(folder / WRITTEN, lines), BLANK_SHEETS: blank.split()}


def _read(path: Path, lines: list[str]) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except ValueError, TypeError:
        lines.append(f"{path} was damaged, and is left out. It held no mark or decision.")
        return {}


def _sheet_rows(course: Course, assignment: str) -> dict[str, list[Row]]:
    """The rows of the sheets in the usual places, by the first part of their key."""
    paths = sheet_rows.sheets_in(sheet_rows.sheets_folder(course, assignment))
    rows = defaultdict(list)
    for path in (*paths, *course.root.glob("*.csv"), *course.root.glob("*/*.csv")):
        with suppress(CourseError):  # it is not a sheet
            for row in sheet_rows.read_rows(path):
                rows[sheet_rows.owner_of(row.key)].append(row)
    return rows


def _with_signatures(
    course: Course,
    assignment: str,
    record: StudentRecord,
    applied: dict[str, list[str]],
    rows: dict[str, list[Row]],
) -> StudentRecord:
    """Keep each sheet's right to correct its own marks.

    Version 1.0.0 signed with the sheet's absolute path. If the course folder has moved since, a
    sheet is recognised by agreeing with the gradebook.
    """

    def signatures(question: str) -> Iterator[str]:
        owner = sheet_rows.owner_key(assignment, question, record.student)
        mark = record.decision(DecisionKind.MARK, question)
        comment = record.decision(DecisionKind.COMMENT, question)
        score, text = mark.value if mark else None, comment.text if comment else ""
        yield from applied.get(owner, ())
        for row in rows.get(owner, ()) if owner in applied else ():
            signed = sheet_rows.signature(str(row.path.resolve()), score, text) in applied[owner]
            agrees = score is not None and row.mark.replace(",", ".") == number(score)
            if signed or (agrees and row.comment == text):
                yield sheet_rows.signature(sheet_rows.sheet_name(course, row.path), score, text)

    decisions = (replace(d, signatures=tuple(signatures(d.cell))) for d in record.decisions)
    return replace(record, decisions=tuple(decisions))
