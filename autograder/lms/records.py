"""The records that describe an LMS's download, its exported gradebook and our upload."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from autograder.base.records import Student
from autograder.base.tables import Table

Origin = Mapping[
    str, str
]  # Submission.origin: a Label's system, account, name, number, prefix and file

# What earlier uploads of one assignment held, so that our scores can be told from other people's.
# Callers store it as JSON, and start from {}. Only grades.py looks inside.
UploadMemory = dict[str, Any]


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GRADESCOPE = "Gradescope"  # it has an export of hand-ins, and takes no grades from us
    PLAIN = "plain"  # a folder that no LMS made


@dataclass(frozen=True)
class Label:
    """What a file's name in a download says about the hand-in that it belongs to."""

    system: System
    account: str  # the LMS's number or username for the student; "" where it gives none
    name: str = ""
    anonymous: bool = False
    prefix: str = ""  # how a name in the feedback zip must start to reach this student
    file: str = ""  # the name that Canvas will give a feedback file with this prefix
    attempt: str = ""  # tells the student's attempts apart within one download
    time: datetime | None = None  # in UTC, from nbgrader's timestamp.txt
    local_time: datetime | None = None  # from the name, which gives no time zone
    late: bool = False
    attachment: int = 0  # Canvas numbers uploads in the order of their arrival
    number: str = ""  # the institution's for the student, which Gradescope gives

    @property
    def has_username(self) -> bool:
        """Whether the account is a username, which means the same person in every assignment."""
        by_username = (System.PLAIN, System.BLACKBOARD, System.GRADESCOPE)
        return self.system in by_username and bool(self.account)

    @property
    def person(self) -> tuple[str, ...]:
        """A key that two labels share only if they are certainly the same student's."""
        return (self.account,) if self.has_username else (self.system, self.account, self.name)


@dataclass(frozen=True)
class ReportedLateness:
    """What a row of Moodle's grading worksheet says about when its student handed in."""

    handed_in: str  # the date as the worksheet words it, to tell one attempt from another
    late: bool
    seconds: float = 0  # 0 if it is late and the wording is not English


@dataclass(frozen=True)
class RosterRow:
    index: int  # in Table.rows
    account: str  # what the LMS knows this row by
    student: Student  # who is reported missing, if no hand-in belongs to this row
    aliases: tuple[str, ...] = ()  # usernames, student numbers and e-mail addresses
    groups: tuple[str, ...] = ()  # cells that may name the student's group
    expected: bool = True  # false for the account with which staff try the student's view
    locked: bool = False  # the LMS would ignore a grade for this row
    lateness: ReportedLateness | None = None  # None if the row shows no hand-in, or cannot tell


Rows = list[RosterRow]


@dataclass(frozen=True)
class GradeColumn:
    index: int
    heading: str  # as the file has it
    title: str  # the assignment's name within the heading
    key: str  # the same in every export
    maximum: str  # as the file has it; "" where the column does not hold points


@dataclass(frozen=True)
class Export:
    """The students and grade columns of an exported gradebook."""

    system: System
    rows: tuple[RosterRow, ...]
    columns: tuple[GradeColumn, ...]
    required_columns: tuple[int, ...]  # what an import needs, besides names and the grade
    name_columns: tuple[int, ...] = ()
    maximum_row: int | None = None  # Canvas's "Points Possible", below the headings
    anonymous_name: str = ""  # what Moodle calls every student under blind marking


@dataclass(frozen=True)
class Roster:
    """An exported gradebook, with one assignment's column picked out."""

    table: Table
    heading_row: int
    export: Export
    column: GradeColumn
    maximum: float
    decimal_mark: str


@dataclass(frozen=True)
class ImportRules:
    """What an LMS's import of grades accepts."""

    separators: str  # the first replaces one that is not listed
    steps: str  # for the instructor, with {grades} for the file's name
    feedback_steps: str = ""  # likewise with {feedback}, if the LMS takes a zip
    utf8_only: bool = False
    decimal_point_only: bool = False
    quote_all: bool = False
    skips_above_maximum: bool = False


@dataclass(frozen=True)
class FilledCell:
    """A score that an upload gives to one row of the LMS's gradebook."""

    student: str  # the id of the hand-in that earned it
    recipient: Student  # whose row it is: a member, if the hand-in is a group's
    system: System
    column: str  # the heading
    score: float  # scaled to `maximum`
    maximum: float
