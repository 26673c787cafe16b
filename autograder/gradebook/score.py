"""A student's score: a pure function of the verdicts, marks, decisions and lateness."""

from collections.abc import Mapping
from dataclasses import dataclass

from autograder.base.nbgrader_settings import DAY, LatePenalty
from autograder.gradebook.decisions import DecisionKind
from autograder.gradebook.student_record import StudentRecord

HOW_LATE = "it is late, and the download does not say by how many days"


@dataclass(frozen=True)
class Score:
    total: float | None  # None where nothing could be run
    questions: Mapping[str, float | None]  # None where a marker has yet to give one
    extra_credit: Mapping[str, float]
    late: bool
    seconds_late: float  # 0 where that is not known
    penalty: float
    lateness_doubt: str = ""  # what is not known about the lateness, if the penalty depends on it


def score_of(record: StudentRecord, late_penalty: LatePenalty) -> Score:
    names = record.grading.questions if record.grading.ran else ()
    questions = {name: _question_score(record, name) for name in names}
    credits = (record.decision(DecisionKind.EXTRA_CREDIT, name) for name in names)
    extra_credit = {credit.cell: credit.value for credit in credits if credit and credit.value}
    late, seconds, doubt = _lateness(record)
    if set_score := record.fitting(DecisionKind.SCORE):
        return Score(set_score.value, questions, extra_credit, late, seconds, 0)

    earned = sum(score or 0 for score in questions.values()) + sum(extra_credit.values())
    penalty = late_penalty(record.student, earned, seconds or 1) if late else 0
    if doubt and penalty == late_penalty(record.student, earned, 365 * DAY):
        doubt = ""
    total = round(earned - penalty, 6) if record.grading.ran else None
    return Score(total, questions, extra_credit, late, seconds, penalty, doubt)


def _question_score(record: StudentRecord, name: str) -> float | None:
    question, mark = record.grading.questions[name], record.decision(DecisionKind.MARK, name)
    # A written answer keeps its old mark while it waits for a new one. The score is not final.
    if mark and (question.written or not record.misfit(mark)):
        return record.value_of(mark)
    return question.score


def _lateness(record: StudentRecord) -> tuple[bool, float, str]:
    """Whether the hand-in is late, by how many seconds, and what is not known about that."""
    if days := record.fitting(DecisionKind.DAYS_LATE):
        return bool(days.value), (days.value or 0) * DAY, ""
    hand_in, doubt = record.hand_in, record.hand_in.lateness_doubt
    if hand_in.timestamp and record.due and hand_in.timestamp > record.due:
        return True, (hand_in.timestamp - record.due).total_seconds(), doubt
    if hand_in.late and not record.extended:
        return True, hand_in.seconds_late, doubt or ("" if hand_in.seconds_late else HOW_LATE)
    return False, 0, doubt
