"""The supported LMSs, and what the module of each one provides."""

from collections.abc import Sequence
from typing import Protocol

from autograder.base.archives import FileEntry
from autograder.lms import blackboard, brightspace, canvas, moodle
from autograder.lms.reading import Body, Labelled
from autograder.lms.records import Export, ImportRules, Origin, Rows, System


class Lms(Protocol):
    IMPORT: ImportRules
    WRONG_ROSTER_HINT: str  # what to try when a roster does not fit the hand-ins

    def label_files(self, entries: Sequence[FileEntry]) -> Labelled:
        """The files whose names this LMS made, each with what its name says."""

    def read_export(self, headings: list[str], body: Body, assignment: str) -> Export | None:
        """The students and grade columns of an exported gradebook; None for another LMS's.

        Headings are in the user's language, so this relies mostly on the table's shape.
        """

    def feedback_names(self, origin: Origin, rows: Rows, stem: str) -> list[str]:
        """The names in a feedback zip that reach the authors of a hand-in, and nobody else.

        `rows` are the hand-in's rows in the roster, if any. The file is called `stem`, with an
        extension that says which format it must have.
        """


# A gradebook is offered to each in this order.
SYSTEMS: dict[System, Lms] = {
    System.BLACKBOARD: blackboard,
    System.BRIGHTSPACE: brightspace,
    System.CANVAS: canvas,
    System.MOODLE: moodle,
}
