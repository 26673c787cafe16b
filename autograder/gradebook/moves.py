"""Explains why a score differs from the one that was last reported."""

from collections.abc import Iterator, Mapping

from autograder.base.plain_text import number
from autograder.gradebook.decisions import RESOLVE, DecisionKind
from autograder.gradebook.score import Score
from autograder.gradebook.student_record import Reported, StudentRecord

# What a change means, for each key of Grading.inputs
CHANGES = {
    "hand-in": "a new hand-in",
    "notebook": "a decision",
    "tests": "changed tests or tasks.py",
    "limits": "changed limits",
    "grader": "an upgraded grader",
    "python": "another version of Python, NumPy, Matplotlib or IPython",
    "packages": "a change to the installed packages",
}
QUESTIONS_NAMED = 6


def as_reported(record: StudentRecord, score: Score) -> Reported:
    if score.total is None:
        return record.reported  # a later score is compared with the last one that there was
    return Reported(
        score=score.total,
        penalty=score.penalty,
        scores=_with_extra_credit(score),
        automatic={name: question.score for name, question in record.grading.questions.items()},
        inputs=record.grading.inputs,
        decisions=len(record.decisions),
    )


def why_moved(record: StudentRecord, score: Score) -> str:
    """The causes, and the questions that moved. "" if only awaited marks have arrived."""
    before, now = record.reported, as_reported(record, score)
    if score.total is None or before.score is None:
        return ""
    awaited = {name for name, points in before.scores.items() if points is None}
    arrived = sum(now.scores.get(name) or 0 for name in awaited)
    if score.total in (before.score, round(before.score + arrived, 6)):
        return ""
    moved = [name for name in _differing(before.scores, now.scores) if name not in awaited]
    changes = [
        f"{name} from {_shown(before.scores.get(name))} to {_shown(now.scores.get(name))}"
        for name in moved[:QUESTIONS_NAMED]
    ]
    if len(moved) > QUESTIONS_NAMED:
        changes.append(f"{len(moved) - QUESTIONS_NAMED} more")
    if before.penalty != now.penalty:
        changes.append(f"the penalty from {number(before.penalty)} to {number(now.penalty)}")
    causes = " and ".join(dict.fromkeys(_causes(record, before, now, moved))) or "grading again"
    return f"{causes}: {', '.join(changes)}" if changes else causes


def _causes(
    record: StudentRecord, before: Reported, now: Reported, moved: list[str]
) -> Iterator[str]:
    by_staff = [
        "a decision" if decision.source == RESOLVE else "a mark"
        for decision in record.decisions[before.decisions :]
        if decision.kind is not DecisionKind.COMMENT
        and (decision.cell in moved or (decision.source == RESOLVE and not decision.cell))
    ]
    lateness = ["lateness"] if before.penalty != now.penalty else []
    marked = {decision.cell for decision in record.decisions[before.decisions :]}
    marks = (record.decision(DecisionKind.MARK, name) for name in moved if name not in marked)
    rubric = ["a changed rubric"] if any(mark and mark.awards for mark in marks) else []
    if _differing(before.automatic, now.automatic) or not (by_staff or lateness or rubric):
        changed = {key for key, digest in before.inputs.items() if now.inputs.get(key) != digest}
        yield from (cause for key, cause in CHANGES.items() if key in changed)
    yield from rubric
    yield from by_staff
    yield from lateness


def _with_extra_credit(score: Score) -> dict[str, float | None]:
    return {
        name: None if points is None else points + score.extra_credit.get(name, 0)
        for name, points in score.questions.items()
    }


def _differing(old: Mapping[str, float | None], new: Mapping[str, float | None]) -> list[str]:
    return [name for name in {**new, **old} if (old.get(name) or 0) != (new.get(name) or 0)]


def _shown(points: float | None) -> str:
    return "none" if points is None else number(points)
