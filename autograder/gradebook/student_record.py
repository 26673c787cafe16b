"""All that the gradebook remembers about one student's assignment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property

from autograder.base.plain_text import number
from autograder.base.records import Event, ManualMark, Verdict
from autograder.base.rubric import rubric_change, score_by
from autograder.gradebook.decisions import (
    RESOLVE,
    Decision,
    DecisionKind,
    GradedQuestion,
    in_force,
    not_undone,
    subject_of,
)


@dataclass(frozen=True)
class HandIn:
    """What is in the student's folder under submitted/."""

    files: str = ""  # a digest of the files; "" if there is no folder
    answers: str = ""  # a digest of only what the student wrote in them
    # As in Submission
    timestamp: datetime | None = None
    late: bool = False
    seconds_late: float = 0
    lateness_doubt: str = ""
    concern: str = ""


@dataclass(frozen=True)
class Grading:
    """What came of the last attempt to grade."""

    answers: str = ""  # StudentRecord.answers at the time
    inputs: Mapping[str, str] = field(default_factory=dict)  # digests of all that it depends on
    questions: Mapping[str, GradedQuestion] = field(default_factory=dict)
    ran: bool = False
    fault: str = ""
    causes: tuple[str, ...] = ()  # for review
    verdicts: tuple[Verdict, ...] = ()
    cells: Mapping[str, str] = field(default_factory=dict)  # what the student wrote, by cell name
    first_points: Mapping[str, float] = field(default_factory=dict)  # when each was first graded
    first_pictures: Mapping[str, str] = field(default_factory=dict)  # when each was first run
    notebook: str = ""  # a checksum of the notebook in autograded/


@dataclass(frozen=True)
class Reported:
    """The last score that `linreg grade` reported, and its parts, to explain a later change."""

    score: float | None = None
    penalty: float = 0
    scores: Mapping[str, float | None] = field(default_factory=dict)  # by question
    automatic: Mapping[str, float | None] = field(default_factory=dict)
    inputs: Mapping[str, str] = field(default_factory=dict)
    decisions: int = 0  # the length of the log


@dataclass(frozen=True)
class StudentRecord:
    student: str
    hand_in: HandIn = HandIn()
    grading: Grading = Grading()
    reported: Reported = Reported()
    feedback: str = ""  # a digest of the feedback page and of what it was made from
    decisions: tuple[Decision, ...] = ()
    events: tuple[Event, ...] = ()  # the rest of their history
    due: datetime | None = None  # nbgrader's due date, with any extension made in nbgrader
    extended: bool = False

    @cached_property
    def in_force(self) -> dict[str, Decision]:
        return in_force(self.decisions)

    def decision(self, kind: DecisionKind, cell: str = "") -> Decision | None:
        return self.in_force.get(subject_of(kind, cell))

    def fitting(self, kind: DecisionKind, cell: str = "") -> Decision | None:
        """The decision in force, if it still fits."""
        decision = self.decision(kind, cell)
        return None if decision is None or self.misfit(decision) else decision

    @property
    def answers(self) -> str:
        """A digest of the answers that count: the hand-in's, or a notebook's that staff gave."""
        notebook = self.fitting(DecisionKind.NOTEBOOK)
        return notebook.supplied if notebook else self.hand_in.answers

    @property
    def missing(self) -> bool:
        standing_in = self.decision(DecisionKind.NOTEBOOK) or self.decision(DecisionKind.SCORE)
        return not (self.hand_in.files or standing_in)

    @property
    def latest_resolved(self) -> Decision | None:
        """The decision that `--undo` would withdraw."""
        return next((d for d in reversed(not_undone(self.decisions)) if d.source == RESOLVE), None)

    @property
    def max_score(self) -> float:
        return sum(question.points for question in self.grading.questions.values())

    def misfit(self, decision: Decision) -> str:
        """What has changed since a decision, so that it no longer fits. "" if it fits."""
        changed = "the hand-in has changed"
        match decision.kind:
            case DecisionKind.NOTEBOOK:
                fits = self.hand_in.answers in (decision.answers, decision.supplied)
                return "" if fits else changed
            case DecisionKind.DAYS_LATE:
                # An extension, or days given before the work arrived, fit any hand-in.
                fits = not decision.value or decision.answers in ("", self.hand_in.answers)
                return "" if fits else changed
            case DecisionKind.SCORE | DecisionKind.ACCEPT if decision.answers != self.answers:
                return changed
            case DecisionKind.SCORE if round(decision.out_of - self.max_score, 6):
                return _from_to("the assignment's total", decision.out_of, self.max_score)
            case DecisionKind.MARK:
                return self._misfit_of_mark(decision)
        return ""

    def _misfit_of_mark(self, mark: Decision) -> str:
        then, now = mark.question, self.grading.questions.get(mark.cell)
        if now is None:
            return "that question has been removed"
        if mark.awards:
            if change := rubric_change(now.criteria, mark.awards):
                return change
        elif then.points != now.points:
            return _from_to("its maximum", then.points, now.points)
        elif not 0 <= (mark.value or 0) <= now.points:
            return f"it is not between 0 and {number(now.points)}"
        # Untouched answer cells prove nothing about a test: the code may be in added cells.
        same_cells = then.answer == now.answer and (now.written or now.answer)
        same_cells = same_cells and then.pictures == now.pictures
        if mark.answers != self.grading.answers and not same_cells:
            return "the answer has changed"
        if not now.written and now.score not in (then.score, mark.value, None):
            return _from_to("the test's own score", then.score or 0, now.score or 0)
        return ""

    def value_of(self, mark: Decision) -> float | None:
        """A mark by criteria is worth what they are worth now."""
        criteria = self.grading.questions.get(mark.cell, GradedQuestion()).criteria
        if mark.awards and not rubric_change(criteria, mark.awards):
            return score_by(criteria, mark.awards)
        return mark.value

    def with_grading(self, grading: Grading) -> StudentRecord:
        points = {name: question.points for name, question in grading.questions.items()}
        first_points = {**points, **self.grading.first_points}
        pictures = {name: q.pictures for name, q in grading.questions.items() if q.written}
        first_pictures = {**(pictures if grading.ran else {}), **self.grading.first_pictures}
        grading = replace(grading, first_points=first_points, first_pictures=first_pictures)
        return replace(self, grading=grading)

    def with_decision(self, decision: Decision) -> StudentRecord:
        """Add a decision that was made now, with what it was made about."""
        about = {
            DecisionKind.NOTEBOOK: self.hand_in.answers,
            DecisionKind.DAYS_LATE: self.hand_in.answers,
            DecisionKind.MARK: self.grading.answers,  # which is what formgrader shows
        }
        made = replace(
            decision,
            time=_now(),
            answers=about.get(decision.kind, self.answers),
            concern=self.hand_in.concern,
            question=self.grading.questions.get(decision.cell, GradedQuestion()),
        )
        return replace(self, decisions=(*self.decisions, made))

    def with_mark(self, mark: ManualMark) -> StudentRecord:
        record = self
        given = Decision(
            DecisionKind.MARK,
            mark.question,
            source=mark.sheets,
            signatures=mark.signatures,
            marker=mark.marker,
            stamp=mark.stamp,
        )
        if mark.score is not None:
            record = record.with_decision(replace(given, value=mark.score, awards=mark.awards))
        if mark.comment or mark.clears_comment:
            comment = replace(given, kind=DecisionKind.COMMENT, text=mark.comment)
            record = record.with_decision(comment)
        return record

    def with_event(self, kind: str, text: str) -> StudentRecord:
        return replace(self, events=(*self.events, Event(_now(), kind, text)))

    def with_news(self, kind: str, text: str, cause: str = "") -> StudentRecord:
        """As `with_event`, unless the last event of this kind said the same."""
        said = [event.text for event in self.events if event.kind == kind]
        return self if said and said[-1].startswith(text) else self.with_event(kind, text + cause)


def _from_to(what: str, then: float, now: float) -> str:
    return f"{what} has gone from {number(then)} to {number(now)}"


def _now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f}"
