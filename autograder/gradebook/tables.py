"""Our own tables, and how records are stored in them as JSON."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from datetime import datetime
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import sqlalchemy as sql

from autograder.base.errors import CourseError
from autograder.gradebook.student_record import StudentRecord

FORMAT = 2  # of the column `content`
OURS = sql.MetaData()


def _table(name: str, *columns: sql.Column[Any]) -> sql.Table:
    format_ = sql.Column("format", sql.Integer, nullable=False)
    return sql.Table(name, OURS, *columns, format_, sql.Column("content", sql.JSON, nullable=False))


def _keyed(name: str, key: str) -> sql.Table:
    keys = (sql.Column(part, sql.String(128), primary_key=True) for part in ("assignment", key))
    return _table(name, *keys)


def _log(name: str) -> sql.Table:
    owner = (sql.Column(part, sql.String(128)) for part in ("assignment", "student"))
    return _table(name, sql.Column("id", sql.Integer, primary_key=True), *owner)


ENTRIES = _keyed("linreg_entry", "student")
ENTRY_FIELDS = ("hand_in", "grading", "reported", "feedback")  # of StudentRecord
# Rows are added to these, and never changed or deleted.
LOGS = {"decisions": _log("linreg_decision_log"), "events": _log("linreg_event_log")}
MEMORY = _keyed("linreg_memory", "name")  # what belongs to an assignment, and to no student


def read_records(connection: sql.Connection, assignment: str) -> dict[str, StudentRecord]:
    contents: dict[str, dict[str, Any]] = defaultdict(dict)
    for row in _rows(connection, ENTRIES, assignment):
        contents[row.student] = row.content
    for name, table in LOGS.items():
        for row in _rows(connection, table, assignment):
            contents[row.student].setdefault(name, []).append(row.content)
    return {s: from_json(StudentRecord, {"student": s, **fields}) for s, fields in contents.items()}


def write_record(
    connection: sql.Connection, assignment: str, old: StudentRecord | None, new: StudentRecord
) -> None:
    key = {"assignment": assignment, "student": new.student}
    if old is None or any(getattr(old, name) != getattr(new, name) for name in ENTRY_FIELDS):
        _replace(connection, ENTRIES, key, {name: getattr(new, name) for name in ENTRY_FIELDS})
    for name, table in LOGS.items():
        for added in getattr(new, name)[len(getattr(old, name, ())) :]:
            connection.execute(table.insert(), key | {"format": FORMAT, "content": added})


def read_memory(connection: sql.Connection, assignment: str) -> dict[str, Any]:
    return {row.name: row.content for row in _rows(connection, MEMORY, assignment)}


def write_memory(connection: sql.Connection, assignment: str, name: str, content: object) -> None:
    _replace(connection, MEMORY, {"assignment": assignment, "name": name}, content)


def _rows(connection: sql.Connection, table: sql.Table, assignment: str) -> list[Any]:
    query = sql.select(table).filter_by(assignment=assignment).order_by(*table.primary_key)
    rows = list(connection.execute(query))
    if any(row.format > FORMAT for row in rows):
        raise CourseError(
            f"The gradebook {connection.engine.url.database} was written by a newer linreg. "
            "Upgrade this one."
        )
    return rows


def _replace(
    connection: sql.Connection, table: sql.Table, key: dict[str, str], content: object
) -> None:
    connection.execute(table.delete().filter_by(**key))
    connection.execute(table.insert(), key | {"format": FORMAT, "content": content})


def to_json(value: Any) -> Any:
    """For `json.dumps`, which calls this with the records and times that it cannot write."""
    return value.isoformat() if isinstance(value, datetime) else vars(value)


def from_json(kind: Any, content: Any) -> Any:
    """A record of type `kind`. Absent fields get their defaults, and unknown ones are dropped."""
    return _reader(kind)(content)


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if is_dataclass(kind) and isinstance(kind, type):
        fields = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
        return lambda content: kind(**{k: fields[k](v) for k, v in content.items() if k in fields})
    origin, parts = get_origin(kind), [_reader(part) for part in get_args(kind)]
    if origin is UnionType:  # always `X | None`
        return lambda content: None if content is None else parts[0](content)
    if origin is tuple:  # always `tuple[X, ...]`
        return lambda content: tuple(map(parts[0], content))
    if origin is Mapping:
        return lambda content: {key: parts[1](value) for key, value in content.items()}
    if kind is datetime:
        return datetime.fromisoformat
    return kind if isinstance(kind, type) and issubclass(kind, Enum) else lambda content: content
