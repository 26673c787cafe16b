"""The plain records that describe an LMS's download and gradebook, and what we made for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from autograder.base.records import Student
from autograder.base.tables import Table

Origin = Mapping[str, str]  # Submission.origin: a Label's system, account, name and prefix

# What earlier uploads of one assignment held, so that our scores can be told from other people's.
# Callers store it as JSON, and start from {}. Only grades.py looks inside.
UploadMemory = dict[str, Any]


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    PLAIN = "plain"  # a folder that no LMS made


@dataclass(frozen=True)
class Label:
    """What a download's file name says about the hand-in that it belongs to."""

    system: System
    account: str  # the LMS's number or username for the student; "" where it gives none
    name: str = ""
    anonymous: bool = False
    prefix: str = ""  # how a file must start for the LMS to take it as their feedback
    attempt: str = ""  # tells the student's attempts apart within one download
    time: datetime | None = None  # in UTC with no zone
    late: bool = False
    attachment: int = 0  # Canvas numbers uploads in the order of their arrival

    @property
    def has_username(self) -> bool:
        """A username means the same person in every assignment, with or without an LMS."""
        return self.system in (System.PLAIN, System.BLACKBOARD) and bool(self.account)

    @property
    def person(self) -> tuple[str, ...]:
        """Equal only where two labels are surely one student's."""
        return (self.account,) if self.has_username else (self.system, self.account, self.name)


@dataclass(frozen=True)
class RosterRow:
    index: int  # in Table.rows
    account: str  # what the LMS knows this row by
    student: Student  # who is reported missing, if no hand-in belongs to this row
    aliases: tuple[str, ...] = ()  # usernames, student numbers and e-mail addresses
    groups: tuple[str, ...] = ()  # cells that may name the student's group
    expected: bool = True  # false for the account with which staff try the student's view


Rows = list[RosterRow]


@dataclass(frozen=True)
class Column:
    index: int
    heading: str  # as the file has it
    title: str  # the assignment's name within the heading
    key: str  # the same in every export
    maximum: str  # as the file has it; "" where the column does not hold points


@dataclass(frozen=True)
class Sheet:
    """What one system's reader finds in a table."""

    system: System
    rows: tuple[RosterRow, ...]
    columns: tuple[Column, ...]
    anonymous_name: str = ""  # what Moodle calls every student under blind marking


@dataclass(frozen=True)
class Roster:
    """An exported gradebook, with one assignment's column picked out."""

    table: Table
    sheet: Sheet
    column: Column
    maximum: float
    decimal_mark: str


@dataclass(frozen=True)
class FilledCell:
    """A score that an upload gives to one row of the LMS's gradebook."""

    student: str  # the id of the hand-in that earned it
    recipient: Student  # whose row it is: a member, if the hand-in is a group's
    system: System
    column: str  # the heading
    score: float  # scaled to `maximum`
    maximum: float
