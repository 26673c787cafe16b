"""What staff have decided about one student's assignment: a log that is only added to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from autograder.base.plain_text import count, number, one_line, shortened
from autograder.base.records import Question, Stamp
from autograder.base.rubric import Award, Criterion

RESOLVE = "linreg resolve"
FORMGRADER = "formgrader"


class DecisionKind(StrEnum):
    NOTEBOOK = "notebook"  # grade another notebook in place of the hand-in
    SCORE = "score"  # set the final score
    ACCEPT = "accept"  # let the score stand as graded
    DAYS_LATE = "days late"
    MARK = "mark"  # set one question's score
    EXTRA_CREDIT = "extra credit"
    COMMENT = "comment"
    UNDO = "undo"  # withdraw the latest decision that was made with `linreg resolve`


@dataclass(frozen=True)
class GradedQuestion:
    """One question of one hand-in, as it was graded."""

    points: float = 0
    written: bool = False
    score: float | None = None  # the automatic score; None where a marker must give one
    answer: str = ""  # a digest of its answer cells; "" if they are untouched
    pictures: str = ""  # a digest of those that are attached to a written answer
    criteria: tuple[Criterion, ...] = ()  # without their texts

    @classmethod
    def of(cls, question: Question) -> GradedQuestion:
        criteria = tuple(replace(c, guide="", feedback="") for c in question.criteria)
        return cls(question.points, question.written, criteria=criteria)


@dataclass(frozen=True)
class Decision:
    kind: DecisionKind
    cell: str = ""  # the question, or the cell that a comment is on
    value: float | None = None  # points or days. None clears a mark or extra credit
    text: str = ""  # the comment, or the notebook's JSON
    reason: str = ""
    source: str = RESOLVE  # or FORMGRADER, or the names of marking sheets
    time: str = ""  # in UTC; "" for a decision of version 1.0.0, which kept no times
    replaces: tuple[str, ...] = ()  # the subjects of other decisions that it ends
    signatures: tuple[str, ...] = ()  # see ManualMark.signatures
    awards: tuple[Award, ...] = ()  # for a MARK by criteria, whose `value` is what they then gave
    marker: str = ""  # as the sheet names them
    stamp: Stamp | None = None

    # What staff had before them. The decision stops fitting when this changes.
    answers: str = ""  # a digest of the student's answers; "" if nothing was handed in
    concern: str | None = None  # HandIn.concern; None if that is not known
    out_of: float = 0  # the assignment's total, for SCORE
    question: GradedQuestion = GradedQuestion()  # for MARK
    supplied: str = ""  # a digest of the answers in the notebook, for NOTEBOOK

    @property
    def subject(self) -> str:
        return subject_of(self.kind, self.cell)

    def __str__(self) -> str:
        amount = "none" if self.value is None else number(self.value)
        days = count(self.value, "day") + " late" if self.value else "an extension"
        what = {
            DecisionKind.NOTEBOOK: "another notebook in place of the hand-in",
            DecisionKind.SCORE: f"a score of {amount}",
            DecisionKind.ACCEPT: "accepted as graded",
            DecisionKind.DAYS_LATE: days,
            DecisionKind.MARK: f"{self.cell} set to {amount}",
            DecisionKind.EXTRA_CREDIT: f"extra credit on {self.cell} set to {amount}",
            DecisionKind.COMMENT: f'a comment on {self.cell}, "{shortened(self.text, 500)}"',
            DecisionKind.UNDO: "undo",
        }[self.kind]
        return one_line(f"{what} ({self.reason})" if self.reason else what)


def subject_of(kind: DecisionKind, cell: str = "") -> str:
    """A later decision takes the place of an earlier one with the same subject."""
    return f"{kind} {cell}".strip()


def not_undone(log: Iterable[Decision]) -> list[Decision]:
    kept: list[Decision] = []
    for decision in log:
        if decision.kind is DecisionKind.UNDO:
            del kept[max(i for i, earlier in enumerate(kept) if earlier.source == RESOLVE)]
        else:
            kept.append(decision)
    return kept


def in_force(log: Iterable[Decision]) -> dict[str, Decision]:
    """The latest decision on each subject, oldest first."""
    latest: dict[str, Decision] = {}
    for decision in not_undone(log):
        for subject in (decision.subject, *decision.replaces):
            latest.pop(subject, None)
        if decision.value is not None or decision.text or decision.kind is DecisionKind.ACCEPT:
            latest[decision.subject] = decision
    return latest
