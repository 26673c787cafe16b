"""Where a student stands: the last grading, markers' work, staff's decisions and lateness."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from autograder.base.nbgrader_settings import DAY, LatePenalty
from autograder.base.plain_text import number, shortened
from autograder.base.records import Assignment, Mark, Result, Status, Student, Submission
from autograder.gradebook.entries import Decision, Grading
from autograder.gradebook.rows import StoredSubmission

HOW_LATE = "it is late, and the download does not say by how many days"


@dataclass(frozen=True)
class HandIn:
    student: Student
    submission: Submission | None  # None where staff decided about a student who handed nothing in
    digest: str
    decision: Decision


def result_of(
    assignment: Assignment,
    hand_in: HandIn,
    entry: Grading,
    standing: StoredSubmission,
    unsound: set[str],
    late_penalty: LatePenalty,
) -> tuple[Result, float]:
    """The result, and the points that nbgrader must take off its own sum to agree with it.

    `unsound` names the tests that the instructor's own solution fails.
    """
    student, submission, decision = hand_in.student, hand_in.submission, hand_in.decision
    marks = tuple(_marks(assignment, standing)) if entry.ran else ()
    total = sum(mark.score or 0 for mark in marks)
    late, seconds_late = _lateness(hand_in, standing)
    penalty = late_penalty(student.id, total, seconds_late or 1) if late else 0
    score = round(total - penalty, 6) if entry.ran else None

    # Lateness that is not known exactly matters only if the penalty depends on it.
    doubt = submission.lateness_doubt if submission and decision.days_late is None else ""
    uncounted = doubt or (HOW_LATE if late and not seconds_late else "")
    if penalty == late_penalty(student.id, total, 365 * DAY):
        uncounted = ""
    review = _review(assignment, hand_in, entry, _spoilt(assignment, marks, unsound), uncounted)
    if decision.score is not None:
        score, penalty = decision.score, 0
    if entry.fault and decision.score is None:
        status, note = Status.ERROR, f"The grader failed ({entry.fault}). Grade again."
    elif review:
        status, note = Status.REVIEW, review
    else:
        how = "Settled" if decision.score is None else "Score set"
        status, note = Status.GRADED, decision.reason and f"{how} by staff: {decision.reason}"

    changed = [m.question for m in marks if m.answer_changed]
    result = Result(
        student=student,
        status=status,
        submission=submission,
        score=score,
        note=note,
        flags=(
            *entry.flags,
            *entry.set_aside,
            *(f"{q} changed after it was marked" for q in changed),
        ),
        marks=marks,
        verdicts=entry.verdicts,
        answers=entry.answers if entry.ran else {},
        late=late,
        seconds_late=seconds_late,
        penalty=penalty,
        previous_score=entry.reported_score if _moved(entry, marks, score) else None,
        override_reason=decision.reason if decision.score is not None else "",
    )
    nbgraders_sum = sum(_points(grade) or 0 for grade in standing.grades.values())
    return result, 0 if score is None else round(nbgraders_sum - score, 6)


def _lateness(hand_in: HandIn, standing: StoredSubmission) -> tuple[bool, float]:
    """Whether it is late, and by how many seconds: 0 where that is not known."""
    submission, days = hand_in.submission, hand_in.decision.days_late
    if days is not None:
        return days > 0, days * DAY
    if not submission:
        return False, 0
    if submission.timestamp and standing.due and submission.timestamp > standing.due:
        return True, (submission.timestamp - standing.due).total_seconds()
    return (False, 0) if standing.extended else (submission.late, submission.seconds_late)


def _moved(entry: Grading, marks: tuple[Mark, ...], score: float | None) -> bool:
    """Whether the score has changed since the last report, other than by awaited marks."""
    if score is None or entry.reported_score is None:
        return False
    arrived = sum(mark.score or 0 for mark in marks if mark.question in entry.reported_unmarked)
    return score not in (entry.reported_score, round(entry.reported_score + arrived, 6))


def _points(grade: Any) -> float | None:
    score = grade.auto_score if grade.manual_score is None else grade.manual_score
    return None if score is None else float(score + (grade.extra_credit or 0))


def _marks(assignment: Assignment, standing: StoredSubmission) -> Iterator[Mark]:
    comments = dict(standing.comments)
    for question in assignment.questions:
        grade = standing.grades[question.name]
        manual = grade.manual_score is not None
        # In formgrader a comment on code sits on the answer's cell. It goes with the first test.
        cells = (question.name,) if question.written else question.answers
        yield Mark(
            question=question.name,
            score=_points(grade),
            manual=manual,
            comment="\n\n".join(filter(None, (comments.pop(cell, "") for cell in cells))),
            answer_changed=manual and grade.needs_manual_grade,
        )


def _spoilt(assignment: Assignment, marks: tuple[Mark, ...], unsound: set[str]) -> list[str]:
    """The tests that lost this student points, and that the solution fails too."""
    points = {question.name: question.points for question in assignment.questions}
    lost = (mark for mark in marks if not mark.manual and mark.score != points[mark.question])
    return [mark.question for mark in lost if mark.question in unsound]


def _review(
    assignment: Assignment, hand_in: HandIn, entry: Grading, spoilt: list[str], uncounted: str
) -> str:
    """Why a person must look, and the way out. Empty if nobody need."""
    submission, decision = hand_in.submission, hand_in.decision
    command = f"`{shlex.join(['linreg', 'resolve', assignment.name, hand_in.student.id])}`"

    def note(cause: str, way_out: str) -> str:
        cause = (
            cause[0].upper() + cause[1:]
            if cause.startswith(("it ", "the ", "lateness "))
            else cause
        )
        return f"{cause}. To settle it: {way_out}."

    if decision.score is not None:
        if decision.out_of == assignment.max_score:
            return ""
        given = f"{number(decision.score)} of {number(decision.out_of)}"
        cause = f"the score was set to {given}, and the assignment's total has changed since"
        return note(cause, f"{command} with --score N --reason TEXT, or --undo")
    if spoilt:  # no --accept waives this: the points were not the student's to lose
        cause = f"the solution itself fails {shortened(', '.join(spoilt), 200)}"
        return note(cause, "mend what `linreg release` reports, and grade again")
    causes = list(entry.causes)
    if submission and submission.concern and decision.notebook is None:
        causes.insert(0, submission.concern.rstrip("."))
    if causes and not (decision.accepted and entry.ran):
        ways = f"{'--accept, ' if entry.ran else ''}--notebook FILE or --score N --reason TEXT"
        return note("; ".join(causes), f"{command} with {ways}")
    if uncounted:
        return note(uncounted, f"{command} with --days-late N")
    return ""
