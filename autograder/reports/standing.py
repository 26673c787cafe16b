"""The status of a hand-in and of each question, in the words that every report uses."""

import math
from enum import StrEnum

from autograder.base.plain_text import count, number
from autograder.base.records import Assignment, Mark, Question, Result, Status, Verdict


class Standing(StrEnum):
    FINAL = "final"
    WAITING = "waiting for a marker"
    REVIEW = "to review"
    ERROR = "not graded (error)"
    MISSING = "missing"


class QuestionOutcome(StrEnum):
    FULL = "full marks"
    PART = "some marks"
    NONE = "no marks"
    UNTRIED = "not attempted"
    WAITING = "waiting for a marker"


def standing(result: Result) -> Standing:
    if result.status is Status.GRADED:
        return Standing.FINAL if result.final else Standing.WAITING
    return Standing[result.status.name]


def score_line(assignment: Assignment, result: Result) -> str:
    """Such as "74 of 100, final"."""
    if result.score is None:
        return f"no score, {standing(result)}"
    return f"{number(result.score)} of {number(assignment.max_score)}, {standing(result)}"


def outcome(question: Question, mark: Mark, result: Result) -> QuestionOutcome:
    if mark.score is None or mark.answer_changed:
        return QuestionOutcome.WAITING
    if mark.score > 0:
        return QuestionOutcome.FULL if mark.score >= question.points else QuestionOutcome.PART
    verdict = verdict_on(question, result)
    if verdict is None:
        answered = any(name in result.answers for name in question.answers)
        return QuestionOutcome.NONE if answered else QuestionOutcome.UNTRIED
    if question.points == 0 and not verdict.message:
        return QuestionOutcome.FULL
    return QuestionOutcome.NONE if verdict.attempted else QuestionOutcome.UNTRIED


def verdict_on(question: Question, result: Result) -> Verdict | None:
    return next((v for v in result.verdicts if v.question == question.name), None)


def untouched(result: Result) -> bool:
    """The notebook ran, and held no answer at all."""
    if not result.marks or result.answers or any(mark.score for mark in result.marks):
        return False
    return not any(verdict.attempted for verdict in result.verdicts)  # code in added cells counts


def lateness(result: Result) -> str:
    """Such as "late by 2 days 3 hours, 20 points off"; empty for a timely hand-in."""
    if not (result.late or result.seconds_late or result.penalty):
        return ""
    hours, minutes = divmod(math.ceil(result.seconds_late / 60), 60)
    days, hours = divmod(hours, 24)
    units = [(days, "day"), (hours, "hour"), (0 if days else minutes, "minute")]
    span = " ".join(count(amount, unit) for amount, unit in units if amount)
    known = span or result.status is not Status.REVIEW  # in review, the penalty is a guess
    penalty = f", {count(result.penalty, 'point')} off" if result.penalty and known else ""
    return (f"late by {span}" if span else "late") + penalty


def concerns(result: Result) -> list[str]:
    """Why staff should look at this hand-in."""
    blank = untouched(result) and not result.settled
    note = result.note if result.status in (Status.REVIEW, Status.ERROR) else ""
    reasons = [note, "Nothing was attempted: the wrong file?" if blank else "", *result.flags]
    return [reason if reason.endswith((".", "?")) else f"{reason}." for reason in reasons if reason]


def remarks(result: Result) -> list[str]:
    """All that staff should know beside the score."""
    decided = result.note and result.status not in (Status.REVIEW, Status.ERROR)
    found = [result.note, *concerns(result)] if decided else concerns(result)
    if late := lateness(result):
        found.append(f"Handed in {late}.")
    if extra := [
        f"{number(m.extra_credit)} on {m.question}" for m in result.marks if m.extra_credit
    ]:
        found.append(f"Extra credit: {', '.join(extra)}.")
    if result.awaited:
        found.append(f"Waits for a marker: {', '.join(result.awaited)}.")
    return found


def moved(result: Result) -> bool:
    return result.previous_score is not None and result.previous_score != result.score
