"""Opens the gradebook that `nbgrader_config.py` names."""

import contextlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sql
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from nbgrader.coursedir import CourseDirectory

from autograder.base.errors import CourseError

OURS = sql.MetaData()


def _by_student(name: str) -> sql.Table:
    return sql.Table(
        name,
        OURS,
        sql.Column("assignment", sql.String(128), primary_key=True),
        sql.Column("student", sql.String(128), primary_key=True),
        sql.Column("format", sql.Integer, nullable=False),
        sql.Column("content", sql.JSON, nullable=False),
    )


ENTRIES = _by_student("linreg_entry")
DECISIONS = _by_student("linreg_decision")
FORMAT = 1  # of `content`


@contextlib.contextmanager
def opened(directory: CourseDirectory) -> Iterator[sql.Engine]:
    engine = sql.create_engine(directory.db_url)
    if engine.dialect.name == "sqlite":
        sql.event.listen(engine, "begin", _begin_as_writer)
    try:
        _create_tables(engine)
        yield engine
    except sql.exc.DBAPIError as error:
        raise CourseError(
            f"The gradebook {engine.url.database} could not be used: {error.orig}. Free some disk "
            "space, close what holds it or restore it from a backup, then run this again."
        ) from None
    finally:
        engine.dispose()


def _begin_as_writer(connection: Any) -> None:
    """A transaction that starts by reading would fail, not wait, if formgrader were writing."""
    connection.exec_driver_sql("PRAGMA busy_timeout = 60000")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _create_tables(engine: sql.Engine) -> None:
    """nbgrader's Gradebook does this in several transactions, and needs `alembic` on PATH."""
    with engine.begin() as connection:
        if not sql.inspect(connection).get_table_names():
            api.Base.metadata.create_all(connection)
            head = ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head()
            connection.execute(
                sql.text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
            )
            connection.execute(
                sql.text("INSERT INTO alembic_version VALUES (:head)"), {"head": head}
            )
        OURS.create_all(connection)
