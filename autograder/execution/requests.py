"""The messages between the grader, the fork server and the examiners."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.base.records import Assignment
from autograder.base.settings import Settings

# One byte, sent to the fork server with the file descriptors that the new process gets.
EXAMINER = b"E"
STUDENT = b"S"


@dataclass(frozen=True)
class GradingConfig:
    """All that an examiner needs before the first hand-in."""

    assignment: Assignment
    handouts: dict[str, bytes]  # the files beside a student's notebook, by relative path
    course_root: Path
    settings: Settings
    confined: bool
    render: bool = False
    download_only: bool = False  # the tests get the handouts, and nothing of the course folder


@dataclass(frozen=True)
class Inspect:
    """Asks an examiner what it made of the assignment."""

    mistakes: bool  # also try each known mistake, which takes a moment


@dataclass(frozen=True)
class Inspection:
    faults: tuple[str, ...] = ()  # in the author's files: each has its place and its remedy
    examples: str = ""  # the students' visible checks as JSON, if the assignment has tasks
    in_sandbox: dict[int, str] = field(default_factory=dict)  # by cell: why that test runs there
    unused_tasks: tuple[str, ...] = ()
