"""What the grader asks of the forkserver and of its examiners."""

from dataclasses import dataclass
from pathlib import Path

from autograder.base.records import Assignment
from autograder.base.settings import Settings

# One byte, sent to the forkserver with the file descriptors that the new process gets.
EXAMINER = b"E"
STUDENT = b"S"


@dataclass(frozen=True)
class GradingConfig:
    """All that an examiner needs before the first hand-in."""

    assignment: Assignment
    handouts: dict[str, bytes]  # the data beside a student's notebook, by relative path
    course_root: Path
    settings: Settings
    confined: bool
    render: bool = False
