"""Reads and writes a student's rows in nbgrader's tables: the submission, grades and comments.

This uses the tables directly, since nbgrader's Gradebook class commits after every change.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sql
from nbgrader import api

from autograder.base.records import Student
from autograder.gradebook.layout import CellIds

STUDENTS = api.Student.__table__
ASSIGNMENTS = api.Assignment.__table__
SUBMISSIONS = api.SubmittedAssignment.__table__
NOTEBOOKS = api.SubmittedNotebook.__table__
GRADES = api.Grade.__table__
COMMENTS = api.Comment.__table__

Columns = Mapping[str, Any]


@dataclass(frozen=True)
class SubmissionRows:
    timestamp: datetime | None = None
    penalty: float = 0
    grades: Mapping[str, Columns] = field(default_factory=dict)  # by cell name, as are comments
    comments: Mapping[str, Columns] = field(default_factory=dict)
    extension: timedelta | None = None  # read, and never written
    notebook: str = ""  # the submitted notebook's id; "" if it has no row


def enrol(connection: sql.Connection, students: Iterable[Student]) -> dict[str, str]:
    """Add the students who are new, and return everyone's name by id."""
    names = {
        row.id: " ".join(filter(None, [row.first_name, row.last_name]))
        for row in connection.execute(sql.select(STUDENTS))
    }
    for student in students:
        # Names do not split reliably, so the whole name goes in one column.
        values = {"id": student.id, "last_name": student.name or None}
        if student.id not in names:
            connection.execute(STUDENTS.insert(), values)
        elif student.name and not names[student.id]:
            connection.execute(STUDENTS.update().filter_by(id=student.id), values)
        names[student.id] = student.name or names.get(student.id, "")
    return names


def due_date(connection: sql.Connection, ids: CellIds) -> datetime | None:
    return connection.scalar(sql.select(ASSIGNMENTS.c.duedate).filter_by(id=ids.assignment))


def read(
    connection: sql.Connection, ids: CellIds, student: str | None = None
) -> dict[str, SubmissionRows]:
    """One student's rows, or everyone's, by student."""
    query = (
        sql.select(NOTEBOOKS, *SUBMISSIONS.c["student_id", "timestamp", "extension"])
        .join(SUBMISSIONS)
        .where(NOTEBOOKS.c.notebook_id == ids.notebook)
        .where(SUBMISSIONS.c.assignment_id == ids.assignment)
        .where(SUBMISSIONS.c.student_id == student if student else sql.true())
    )
    notebooks = connection.execute(query).all()

    def by_notebook(table: sql.Table, cells: dict[str, str]) -> dict[str, dict[str, Columns]]:
        names = {cell_id: name for name, cell_id in cells.items()}
        found: dict[str, dict[str, Columns]] = defaultdict(dict)
        theirs = table.c.notebook_id.in_(row.id for row in notebooks) if student else sql.true()
        # Naming the cells lets the search use nbgrader's index, which starts with them.
        for row in connection.execute(sql.select(table).where(table.c.cell_id.in_(names), theirs)):
            found[row.notebook_id][names[row.cell_id]] = row._asdict()
        return found

    grades, comments = by_notebook(GRADES, ids.graded), by_notebook(COMMENTS, ids.commented)
    return {
        row.student_id: SubmissionRows(
            timestamp=row.timestamp,
            penalty=row.late_submission_penalty or 0,
            grades=grades[row.id],
            comments=comments[row.id],
            extension=row.extension,
            notebook=row.id,
        )
        for row in notebooks
    }


def write(
    connection: sql.Connection, ids: CellIds, student: str, old: SubmissionRows, new: SubmissionRows
) -> None:
    """Write only what differs."""
    key = {"assignment_id": ids.assignment, "student_id": student}
    notebook = old.notebook
    if not notebook:
        _find_or_add(connection, STUDENTS, id=student)
        submission = _find_or_add(connection, SUBMISSIONS, **key)
        notebook = _find_or_add(
            connection, NOTEBOOKS, notebook_id=ids.notebook, assignment_id=submission
        )
    if new.timestamp != old.timestamp:
        connection.execute(SUBMISSIONS.update().filter_by(**key), {"timestamp": new.timestamp})
    if new.penalty != old.penalty:
        penalty = {"late_submission_penalty": new.penalty or None}
        connection.execute(NOTEBOOKS.update().filter_by(id=notebook), penalty)
    for table, cells, stored, wanted in (
        (GRADES, ids.graded, old.grades, new.grades),
        (COMMENTS, ids.commented, old.comments, new.comments),
    ):
        added = []
        for name, columns in wanted.items():
            if name not in stored:
                added.append({"cell_id": cells[name], "notebook_id": notebook, **columns})
            elif not columns.items() <= stored[name].items():
                connection.execute(table.update().filter_by(id=stored[name]["id"]), dict(columns))
        if added:
            connection.execute(table.insert(), added)


def delete(connection: sql.Connection, ids: CellIds, student: str, old: SubmissionRows) -> None:
    """Remove the submission. One that holds an extension made in nbgrader is only emptied."""
    for table, stored in ((GRADES, old.grades), (COMMENTS, old.comments)):
        if stored:
            connection.execute(table.delete().filter_by(notebook_id=old.notebook))
    if old.extension:
        write(connection, ids, student, old, SubmissionRows())
    elif old.notebook:
        connection.execute(NOTEBOOKS.delete().filter_by(id=old.notebook))
        key = {"assignment_id": ids.assignment, "student_id": student}
        connection.execute(SUBMISSIONS.delete().filter_by(**key))


def _find_or_add(connection: sql.Connection, table: sql.Table, **key: str) -> str:
    found = connection.scalar(sql.select(table.c.id).filter_by(**key))
    return str(found or connection.execute(table.insert(), key).inserted_primary_key[0])  # type: ignore[index]
