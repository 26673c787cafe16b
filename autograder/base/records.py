"""The plain records that pass from one stage to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from autograder.base.rubric import Award, Criterion
from autograder.checks.failure import Mistake as Mistake

Notebook = dict[str, Any]  # an .ipynb file's JSON, with each cell's source as one string
Markers = Mapping[str, tuple[str, str]]  # the texts that open and close each kind of region


class CellKind(StrEnum):
    TEXT = "text"  # the instructor's prose
    GIVEN = "given"  # the instructor's code
    ANSWER = "answer"  # code that the student completes
    TEST = "test"  # marked by running it
    WRITTEN = "written"  # an answer that a person marks, usually prose
    TASK = "task"  # nbgrader's task cell: instructions for work that a person marks
    EXTRA = "extra"  # a cell that the student added


@dataclass(frozen=True)
class SourceCell:
    name: str  # nbgrader's grade_id, or "" where it has none
    kind: CellKind
    is_code: bool
    source: str  # with solutions, hidden tests and marking guides: for staff only
    released: str  # as students receive it
    students_only: bool = False  # a given cell that grading leaves out
    generated: tuple[str, ...] = ()  # the released lines that state points

    @property
    def holds_code_answer(self) -> bool:
        return self.is_code and self.kind in (CellKind.ANSWER, CellKind.WRITTEN)


@dataclass(frozen=True)
class Question:
    """A cell that carries points."""

    name: str
    points: float
    written: bool  # a person marks it
    hidden: bool  # it holds a hidden test
    heading: str  # the nearest heading above it
    prompt: str  # a written question's wording, as Markdown
    guide: str  # its model answer and marking guide, as Markdown: for staff only
    answers: tuple[str, ...]  # the names of the cells that hold the student's answer to it
    criteria: tuple[Criterion, ...] = ()  # none where a marker types the mark
    model_answer: str = ""  # `guide` without the criteria
    shown: tuple[int, ...] = ()  # the places of the code cells whose output it is about


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    path: Path  # the source notebook
    cells: tuple[SourceCell, ...]
    questions: tuple[Question, ...]
    released: Notebook  # cell for cell the same as `cells`
    markers: Markers = field(default_factory=dict)
    header_cells: int = 0  # how many of the cells come from the course's header notebook
    ignored: tuple[str, ...] = ()  # patterns of file names that nbgrader must not hand out

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def max_score(self) -> float:
        return sum(question.points for question in self.questions)


@dataclass(frozen=True)
class Student:
    id: str  # the folder's name under submitted/, and the id in the gradebook
    name: str = ""


@dataclass(frozen=True)
class Submission:
    student: Student
    folder: Path  # holds the attempt that counts; names that start with a dot are not work
    timestamp: datetime | None = None  # in UTC with no zone, as nbgrader keeps it
    late: bool = False  # the LMS says so
    concern: str = ""  # why a person should look, whatever the notebook holds
    origin: Mapping[str, str] = field(default_factory=dict)  # what the LMS calls this hand-in
    seconds_late: float = 0  # by the LMS's own count; 0 where it does not say how late
    lateness_doubt: str = ""  # why it is not known whether, or how, late it is, and the remedy


@dataclass(frozen=True)
class Verdict:
    """What one test cell made of one hand-in."""

    question: str
    points: float
    message: str = ""  # what went wrong, in words that the student may see
    mistakes: tuple[Mistake, ...] = ()
    attempted: bool = True
    staff_detail: str = ""  # a hidden case's input and results: never for students
    lending: str = ""  # for the student, if lending a right earlier function earned these points
    misread: bool = False  # the cell ends in a value that nbgrader would misread as marks


@dataclass(frozen=True)
class Stamp:
    """Identifies a row that the marking page saved."""

    marker: str
    time: str  # when it was marked, in UTC, as "2030-01-31T17:00:00.000Z"
    content: str  # a digest of the row


@dataclass(frozen=True)
class Mark:
    """One question of one hand-in, as the gradebook has it."""

    question: str
    score: float | None  # None while it waits for a marker
    manual: bool = False  # a person set the score
    comment: str = ""
    answer_changed: bool = False  # or its points did, since a person marked it: it waits again
    extra_credit: float = 0  # on top of the score
    points_changed: bool = False  # since this student was first graded
    signatures: tuple[str, ...] = ()  # of the ManualMarks that gave the score and the comment
    new_pictures: str = ""  # a digest of the answer's pictures, if they are not its first ones
    awards: tuple[Award, ...] = ()  # none unless it was marked by criteria
    marker: str = ""  # who gave the score, or else the sheet or the tool that it came from
    stamp: Stamp | None = None  # of the score, if the marking page gave it
    comment_stamp: Stamp | None = None
    stamps: tuple[Stamp, ...] = ()  # of every row that was ever applied to this question


@dataclass(frozen=True)
class ManualMark:
    """A marker's decision, on its way into the gradebook."""

    student: str
    question: str
    score: float | None  # None leaves the score as it is
    comment: str = ""
    sheets: str = field(default="", compare=False)  # the names of the files that it came from
    # A digest of each file's path and the resulting mark, since a file may correct its own mark.
    signatures: tuple[str, ...] = field(default=(), compare=False)
    awards: tuple[Award, ...] = ()
    marker: str = field(default="", compare=False)
    stamp: Stamp | None = field(default=None, compare=False)
    clears_comment: bool = False  # otherwise an empty comment leaves the old one


@dataclass(frozen=True)
class Event:
    """A line in a student's history."""

    time: str  # in UTC, as "2030-01-31 17:00:00.000000"; "" where it is not known
    kind: str  # such as "hand-in" or "upload", or where a decision was made
    text: str


class Status(StrEnum):
    GRADED = "graded"
    REVIEW = "review"  # a person should look; the note says why
    MISSING = "missing"
    ERROR = "error"  # our fault; there is no score


@dataclass(frozen=True)
class Result:
    """Where one student stands on one assignment."""

    student: Student
    status: Status
    submission: Submission | None = None
    score: float | None = None  # so far, after any penalty; None where nothing could be run
    note: str = ""  # for staff: the cause of a review or an error, and the way out
    commands: tuple[str, ...] = ()  # for staff: each is one way to settle the review
    flags: tuple[str, ...] = ()  # for staff: worth a look, though the status is not changed
    marks: tuple[Mark, ...] = ()  # in question order; empty where nothing could be run
    verdicts: tuple[Verdict, ...] = ()  # one for each test cell
    answers: Mapping[str, str] = field(default_factory=dict)  # by cell name; untouched ones absent
    late: bool = False
    seconds_late: float = 0  # 0 where the LMS does not say how late
    penalty: float = 0
    previous_score: float | None = None  # set where this run moved the score
    moved_because: str = ""  # then its causes, and the questions that moved
    override_reason: str = ""  # set where staff fixed the score; the marks then need not add up
    settled: bool = False  # staff have accepted the score, or set it

    @property
    def awaited(self) -> tuple[str, ...]:
        """The questions that still wait for a marker."""
        if self.override_reason:
            return ()
        return tuple(m.question for m in self.marks if m.score is None or m.answer_changed)

    @property
    def final(self) -> bool:
        """Whether the score may go to the student and the LMS."""
        return self.status is Status.GRADED and not self.awaited


@dataclass(frozen=True)
class WorkCell:
    """A cell of a rebuilt notebook."""

    kind: CellKind
    place: int | None  # its index in Assignment.cells; None for the student's own
    is_code: bool
    source: str
    touched: bool = False  # the student wrote in it
    pictures: tuple[tuple[str, str], ...] = ()  # the saved outputs: (MIME type, base64)
    attachments: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # pasted pictures
    passed_when_saved: bool | None = None  # for a test that the student ran, unedited
    printed: str = ""  # the saved standard output


@dataclass(frozen=True)
class Doubt:
    """A reason for review that matters only if one of these questions lost points."""

    cause: str
    questions: tuple[str, ...]
    from_versions: bool = False  # the student's older NumPy may allow what failed here


@dataclass(frozen=True)
class Work:
    """What a student wrote, moved into a clean copy of the assignment."""

    cells: tuple[WorkCell, ...]
    concerns: tuple[str, ...] = ()  # reasons for review, whatever the score
    doubts: tuple[Doubt, ...] = ()
    recognised: int = 0  # how many of the assignment's cells the hand-in has
    files: Mapping[str, Path] = field(default_factory=dict)  # beside the notebook, by relative path
    versions: str = ""  # of the student's Python and NumPy, as far as the notebook tells
    render: bool = False  # a marker needs a figure, or other output, that the student did not save


@dataclass(frozen=True)
class Run:
    """What came of running a student's work."""

    verdicts: tuple[Verdict, ...] = ()
    outputs: Mapping[int, list[dict[str, Any]]] = field(default_factory=dict)  # by Work.cells index
    failed_visibly: tuple[str, ...] = ()  # the questions whose visible part failed
    doubts: tuple[Doubt, ...] = ()
    fault: str = ""  # set where the grader failed; nothing else is then


def solution_work(assignment: Assignment) -> Work:
    """The instructor's own answers, as if handed in."""
    cells = []
    for place, cell in enumerate(assignment.cells):
        answered = cell.kind in (CellKind.ANSWER, CellKind.WRITTEN)
        source = cell.source if answered else cell.released
        cells.append(WorkCell(cell.kind, place, cell.is_code, source, touched=answered))
    return Work(tuple(cells))
