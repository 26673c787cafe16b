"""Rewrites the tables of a version 1.0.0 gradebook. `commands.grading.migration` calls this."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from autograder.base.outdated import OLD_DECISIONS
from autograder.gradebook import rows, tables
from autograder.gradebook.decisions import GradedQuestion
from autograder.gradebook.layout import CellIds
from autograder.gradebook.student_record import StudentRecord

OLD_FORMAT = 1


@dataclass(frozen=True)
class OldAssignment:
    """What version 1.0.0 stored. The mappings are by student, with "" for the solution."""

    name: str
    entries: Mapping[str, dict[str, Any]]
    decisions: Mapping[str, dict[str, Any]]
    rows: Mapping[str, rows.SubmissionRows]
    questions: Mapping[str, GradedQuestion]  # by name, with no score or answer


Converter = Callable[[OldAssignment], tuple[list[StudentRecord], dict[str, object]]]


def is_old(engine: sql.Engine) -> bool:
    return sql.inspect(engine).has_table(OLD_DECISIONS)


def rewrite(engine: sql.Engine, convert: Converter) -> None:
    """In one transaction. `convert` gives an assignment's new records and its memory."""
    with engine.begin() as connection:
        old_decisions = sql.Table(OLD_DECISIONS, sql.MetaData(), autoload_with=connection)
        entries, decisions = (_contents(connection, t) for t in (tables.ENTRIES, old_decisions))
        for name in sorted({*entries, *decisions}):
            old = OldAssignment(name, entries[name], decisions[name], *_nbgraders(connection, name))
            records, memory = convert(old)
            for record in records:
                tables.write_record(connection, name, None, record)
            for key, content in memory.items():
                tables.write_memory(connection, name, key, content)
        connection.execute(tables.ENTRIES.delete().filter_by(format=OLD_FORMAT))
        old_decisions.drop(connection)


def _contents(connection: sql.Connection, table: sql.Table) -> dict[str, dict[str, Any]]:
    contents: dict[str, dict[str, Any]] = defaultdict(dict)
    for row in connection.execute(sql.select(table).filter_by(format=OLD_FORMAT)):
        contents[row.assignment][row.student] = row.content
    return contents


def _nbgraders(
    connection: sql.Connection, name: str
) -> tuple[dict[str, rows.SubmissionRows], dict[str, GradedQuestion]]:
    with Session(connection) as session:
        notebooks = session.query(api.Notebook).filter_by(name=name).all()
        for notebook in (found for found in notebooks if found.assignment.name == name):
            ids = CellIds.of(notebook)
            questions = {
                cell.name: GradedQuestion(cell.max_score, written=cell.name in ids.commented)
                for cell in (*notebook.grade_cells, *notebook.task_cells)
            }
            return rows.read(connection, ids), questions
    return {}, {}  # `nbgrader db assignment remove` has been run
