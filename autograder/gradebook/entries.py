"""What we keep about each hand-in that nbgrader has no column for."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import sqlalchemy as sql

from autograder.base.errors import CourseError
from autograder.base.records import Mistake, Verdict
from autograder.gradebook.database import FORMAT


@dataclass(frozen=True)
class Grading:
    """The last grading of one hand-in."""

    hand_in: str = ""  # a digest of the student's files
    fingerprint: str = ""  # of all that the verdicts depend on
    ran: bool = False
    fault: str = ""
    causes: tuple[str, ...] = ()  # for review
    flags: tuple[str, ...] = ()
    set_aside: tuple[str, ...] = ()  # markers' work that no longer counts, so that it is not lost
    verdicts: tuple[Verdict, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    # A run that is interrupted still owes the list of who moved, and their feedback.
    reported_score: float | None = None
    reported_unmarked: tuple[str, ...] = ()  # the questions that had no mark in that score
    feedback: str = ""  # a digest of what the feedback page was made from

    @classmethod
    def load(cls, content: dict[str, Any]) -> "Grading":
        verdicts = tuple(
            Verdict(**verdict | {"mistakes": tuple(Mistake(**m) for m in verdict["mistakes"])})
            for verdict in content["verdicts"]
        )
        lists = {name: tuple(value) for name, value in content.items() if isinstance(value, list)}
        fields: dict[str, Any] = content | lists | {"verdicts": verdicts}
        return cls(**fields)


@dataclass(frozen=True)
class Decision:
    """What staff settled with `linreg resolve`. It stands until the student hands in again."""

    hand_in: str
    notebook: str | None = None  # graded in place of the hand-in
    score: float | None = None
    out_of: float = 0  # the assignment's total when that score was set
    accepted: bool = False  # the score as graded stands
    days_late: float | None = None  # in place of what the LMS or the due date says
    reason: str = ""


def read(connection: sql.Connection, table: sql.Table, assignment: str) -> dict[str, Any]:
    rows = connection.execute(sql.select(table).where(table.c.assignment == assignment)).all()
    if any(row.format > FORMAT for row in rows):
        raise CourseError(
            f"The gradebook {connection.engine.url.database} was written by a newer linreg. "
            "Upgrade this one."
        )
    return {row.student: row.content for row in rows}


def write(
    connection: sql.Connection,
    table: sql.Table,
    assignment: str,
    student: str,
    content: Grading | Decision,
) -> None:
    connection.execute(table.delete().filter_by(assignment=assignment, student=student))
    row = {"assignment": assignment, "student": student, "format": FORMAT}
    connection.execute(table.insert(), row | {"content": asdict(content)})
