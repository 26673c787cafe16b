"""Why a person must look at a student's score before it is final, and how to settle it."""

import shlex
from collections.abc import Collection
from dataclasses import dataclass

from autograder.base.plain_text import shortened
from autograder.gradebook.decisions import Decision, DecisionKind
from autograder.gradebook.score import Score
from autograder.gradebook.student_record import StudentRecord

OPTIONS = {
    DecisionKind.NOTEBOOK: "--notebook FILE",
    DecisionKind.SCORE: "--score N --reason TEXT",
    DecisionKind.DAYS_LATE: "--days-late N",
    DecisionKind.MARK: "--question {} --score N --reason TEXT",
}


@dataclass(frozen=True)
class Review:
    note: str
    commands: tuple[str, ...]  # whole commands, of which any one settles it


def review_of(
    assignment: str, record: StudentRecord, score: Score, broken_tests: Collection[str]
) -> Review | None:
    """None if nobody need look. `broken_tests` are those that the solution itself fails."""
    if record.fitting(DecisionKind.SCORE):
        return None
    resolve = shlex.join(["linreg", "resolve", assignment, record.student])
    command = f"`{resolve}`"
    unfair = [
        name
        for name, points in score.questions.items()
        if name in broken_tests
        and points != record.grading.questions[name].points
        and not record.fitting(DecisionKind.MARK, name)
    ]
    if unfair:  # --accept cannot waive this, since the student did not lose these points
        cause = f"the solution itself fails {shortened(', '.join(unfair), 200)}"
        note = _note([cause], "mend what `linreg release` reports, and grade again")
        return Review(note, (shlex.join(["linreg", "release", assignment]),))
    causes = _open_causes(record)
    if misfits := misfit_decisions(record):
        said = [f"an earlier decision, {d}, no longer fits: {record.misfit(d)}" for d in misfits]
        options = [OPTIONS[d.kind].format(shlex.quote(d.cell)) for d in misfits if _open(record, d)]
        again = f"{' or '.join(options)} to decide again, or " if options else ""
        note = _note([*said, *causes], f"{command} with {again}--accept to go on without it")
        return Review(note, tuple(f"{resolve} {option}" for option in ("--accept", *options)))
    if causes:
        accept = "--accept, " if record.grading.ran else ""
        note = _note(causes, f"{command} with {accept}--notebook FILE or --score N --reason TEXT")
        options = ["--accept"] if accept else []
        options += [OPTIONS[DecisionKind.NOTEBOOK], OPTIONS[DecisionKind.SCORE]]
        return Review(note, tuple(f"{resolve} {option}" for option in options))
    if score.lateness_doubt:
        note = _note([score.lateness_doubt], f"{command} with --days-late N")
        return Review(note, (f"{resolve} --days-late 0", f"{resolve} --days-late N"))
    return None


def misfit_decisions(record: StudentRecord) -> list[Decision]:
    """Those that cause a review. A written answer's mark goes back to the marker instead."""
    return [
        decision
        for decision in record.in_force.values()
        if decision.kind in OPTIONS and not decision.question.written and record.misfit(decision)
    ]


def accepted(record: StudentRecord) -> bool:
    return record.grading.ran and record.fitting(DecisionKind.ACCEPT) is not None


def _open(record: StudentRecord, decision: Decision) -> bool:
    """Whether the decision can be made again."""
    return not decision.cell or (record.grading.ran and decision.cell in record.grading.questions)


def _open_causes(record: StudentRecord) -> list[str]:
    causes = [] if accepted(record) else list(record.grading.causes)
    concern = record.hand_in.concern
    settling = [record.fitting(DecisionKind.NOTEBOOK)]
    settling += [record.decision(DecisionKind.ACCEPT)] if accepted(record) else []
    if concern and not any(d and d.concern in (None, concern) for d in settling):
        causes.insert(0, concern.rstrip("."))
    return causes


def _note(causes: list[str], remedy: str) -> str:
    text = "; ".join(causes)
    if text.startswith(("it ", "the ", "an ", "lateness ")):  # a file's name keeps its case
        text = text[0].upper() + text[1:]
    return f"{text}. To settle it: {remedy}."
