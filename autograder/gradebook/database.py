"""Opens the gradebook that `nbgrader_config.py` names, and backs it up."""

import contextlib
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from nbgrader.coursedir import CourseDirectory

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.outdated import OLD_DECISIONS
from autograder.gradebook.backups import back_up, backups_of, copy_gradebook
from autograder.gradebook.tables import ENTRIES, MEMORY, OURS, to_json


@contextlib.contextmanager
def opened(
    course: Course, directory: CourseDirectory, to_migrate: bool = False
) -> Iterator[sql.Engine]:
    """The gradebook is backed up before, for formgrader's edits, and after, for our own."""
    engine = sql.create_engine(
        directory.db_url, json_serializer=partial(json.dumps, default=to_json)
    )
    file = Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None
    if file:
        sql.event.listen(engine, "begin", _begin_as_writer)
    try:
        exists = file is None or file.exists()
        graded = backups_of(course) or any(course.root.glob("reports/*/grades.csv"))
        if exists and _has_rows(engine, ENTRIES, MEMORY):
            if file:
                back_up(course, file)
        elif graded:
            raise CourseError(
                f"The gradebook {engine.url.database} is missing or empty, though this course has "
                f"been graded. Nothing was changed. {_how_to_restore(course)} To start afresh "
                "instead, without any mark or decision, move backups/ and reports/ elsewhere."
            )
        elif file and exists and _has_rows(engine, api.Grade.__table__):
            copy_gradebook(file, course.root / "backups/graded-by-nbgrader.db")
        if not to_migrate and sql.inspect(engine).has_table(OLD_DECISIONS):
            raise CourseError(
                f"The gradebook {engine.url.database} was written by linreg 1.0.0. "
                "Run `linreg upgrade`, which keeps every mark and decision."
            )
        _create_tables(engine)
        yield engine
        if file and _has_rows(engine, ENTRIES, MEMORY):
            back_up(course, file)
    except sql.exc.DBAPIError as error:
        raise CourseError(
            f"The gradebook {engine.url.database} could not be used: {error.orig}. Free some disk "
            f"space, or close what holds it. If it is damaged: {_how_to_restore(course)}"
        ) from None
    finally:
        engine.dispose()


def _has_rows(engine: sql.Engine, *tables: sql.Table) -> bool:
    with engine.begin() as connection:
        return any(
            sql.inspect(connection).has_table(table.name)
            and connection.execute(sql.select(sql.literal(1)).select_from(table).limit(1)).first()
            for table in tables
        )


def _how_to_restore(course: Course) -> str:
    if backups := backups_of(course):
        return f"Copy the newest backup, {backups[-1]}, over it."
    return "Restore it from your own backup of the course folder."


def _begin_as_writer(connection: Any) -> None:
    """Take the write lock at once. Taking it later would fail, not wait, if formgrader had it."""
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
