"""The supported LMSs, and what the module of each one provides."""

from collections.abc import Sequence
from typing import Protocol

from autograder.base.archives import FileEntry
from autograder.lms import blackboard, brightspace, canvas, moodle
from autograder.lms.reading import Body
from autograder.lms.records import Label, Origin, Rows, Sheet, System


class Lms(Protocol):
    WRONG_ROSTER_HINT: str  # what to try when a roster does not fit the hand-ins

    def label_files(self, entries: Sequence[FileEntry]) -> list[tuple[Label, FileEntry]]:
        """The files whose names this LMS made, each with what its name says."""

    def read_sheet(self, headings: list[str], body: Body, assignment: str) -> Sheet | None:
        """The students and grade columns of an exported gradebook; None for another LMS's.

        Headings are in the user's language, so this relies mostly on the table's shape.
        """

    def feedback_names(self, origin: Origin, rows: Rows | None, file: str) -> list[str]:
        """The names in a feedback zip under which `file` reaches the authors of a hand-in.

        `rows` are the hand-in's rows in the roster, or None if there is no roster that fits.
        """


# A gradebook is offered to each in this order.
SYSTEMS: dict[System, Lms] = {
    System.BLACKBOARD: blackboard,
    System.BRIGHTSPACE: brightspace,
    System.CANVAS: canvas,
    System.MOODLE: moodle,
}
