"""One student's rows in nbgrader's tables: the submission, its grades and its comments.

These use the models' tables directly. The Gradebook class commits after every change.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sql
from nbgrader import api

from autograder.gradebook.layout import CellIds

STUDENTS = api.Student.__table__
ASSIGNMENTS = api.Assignment.__table__
SUBMISSIONS = api.SubmittedAssignment.__table__
NOTEBOOKS = api.SubmittedNotebook.__table__
GRADES = api.Grade.__table__
COMMENTS = api.Comment.__table__


@dataclass(frozen=True)
class StoredSubmission:
    """A submission as the gradebook has it. Grades and comments are by cell name."""

    notebook: str
    timestamp: datetime | None
    due: datetime | None
    extended: bool
    penalty: float
    grades: dict[str, Any]
    comments: dict[str, str]


def submitted_notebook(connection: sql.Connection, layout: CellIds, student: str) -> str:
    """Its id. The rows that it lacks are added."""
    _find_or_add(connection, STUDENTS, id=student)
    submission = _find_or_add(
        connection, SUBMISSIONS, assignment_id=layout.assignment, student_id=student
    )
    return _find_or_add(
        connection, NOTEBOOKS, notebook_id=layout.notebook, assignment_id=submission
    )


def _find_or_add(connection: sql.Connection, table: sql.Table, **key: str) -> str:
    found = connection.scalar(sql.select(table.c.id).filter_by(**key))
    return str(found or connection.execute(table.insert(), key).inserted_primary_key[0])  # type: ignore[index]


def cell_rows(
    connection: sql.Connection, table: sql.Table, cells: Mapping[str, str], notebook: str
) -> dict[str, Any]:
    names = {cell_id: name for name, cell_id in cells.items()}
    # Naming the cells lets the search use nbgrader's index, which starts with them.
    query = sql.select(table).where(table.c.cell_id.in_(names), table.c.notebook_id == notebook)
    return {names[row.cell_id]: row for row in connection.execute(query)}


def write_cells(
    connection: sql.Connection,
    table: sql.Table,
    cells: Mapping[str, str],
    notebook: str,
    values: Mapping[str, dict[str, Any]],
) -> None:
    existing = cell_rows(connection, table, cells, notebook)
    for name in existing.keys() & values.keys():
        connection.execute(table.update().filter_by(id=existing[name].id), values[name])
    added = [
        {"cell_id": cells[name], "notebook_id": notebook, **columns}
        for name, columns in values.items()
        if name not in existing
    ]
    if added:
        connection.execute(table.insert(), added)


def due_date(connection: sql.Connection, layout: CellIds) -> datetime | None:
    return connection.scalar(sql.select(ASSIGNMENTS.c.duedate).filter_by(id=layout.assignment))


def standings(
    connection: sql.Connection, layout: CellIds, student: str | None = None
) -> dict[str, StoredSubmission]:
    """Everyone's, or one student's."""
    query = (
        sql.select(NOTEBOOKS, *SUBMISSIONS.c["student_id", "timestamp", "extension"])
        .join(SUBMISSIONS)
        .where(NOTEBOOKS.c.notebook_id == layout.notebook)
        .where(SUBMISSIONS.c.student_id == student if student else sql.true())
    )
    notebooks = connection.execute(query).all()

    def by_notebook(table: sql.Table, cells: dict[str, str]) -> dict[str, dict[str, Any]]:
        names = {cell_id: name for name, cell_id in cells.items()}
        found: dict[str, dict[str, Any]] = defaultdict(dict)
        theirs = table.c.notebook_id.in_(row.id for row in notebooks) if student else sql.true()
        for row in connection.execute(sql.select(table).where(table.c.cell_id.in_(names), theirs)):
            found[row.notebook_id][names[row.cell_id]] = row
        return found

    grades, comments = by_notebook(GRADES, layout.graded), by_notebook(COMMENTS, layout.commented)
    due = due_date(connection, layout)
    return {
        row.student_id: StoredSubmission(
            notebook=row.id,
            timestamp=row.timestamp,
            due=due + row.extension if due and row.extension else due,
            extended=bool(row.extension),
            penalty=row.late_submission_penalty or 0,
            grades=grades[row.id],
            comments={name: c.manual_comment or "" for name, c in comments[row.id].items()},
        )
        for row in notebooks
    }
