"""The grading of one hand-in: what it depends on, and what is kept from its run."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from autograder.base.own_files import own_files
from autograder.base.records import Assignment, CellKind, Run, Work, WorkCell
from autograder.base.settings import Settings
from autograder.commands.grading.review_causes import review_causes
from autograder.execution import packages
from autograder.execution.requests import GradingConfig
from autograder.execution.sandbox import PACKAGE
from autograder.gradebook.decisions import GradedQuestion
from autograder.gradebook.student_record import Grading

JUDGING_CODE = (
    *("tasks", "checks", "execution", "submissions"),
    *("base", "datasets", "commands/grading"),
)
NOT_LIMITS = ("open_assignments", "book_url", "late_penalty_per_day", "time_zone")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()


@cache
def code_digest(*stages: str) -> str:
    """Changes when an upgrade changes one of these parts of the package."""
    return _files_digest(PACKAGE / stage for stage in stages)


def _files_digest(folders: Iterable[Path]) -> str:
    paths = (path for folder in folders for path in own_files(folder).values())
    return digest(*(hashlib.sha256(path.read_bytes()).digest() for path in paths))


def class_inputs(config: GradingConfig) -> dict[str, str]:
    """Digests of everything but the hand-in that could change a verdict."""
    limits = replace(config.settings, **{name: getattr(Settings, name) for name in NOT_LIMITS})
    assignment = config.assignment
    handouts = [hashlib.sha256(content).digest() for content in config.handouts.values()]
    files = _files_digest([assignment.folder])
    return {
        "tests": digest(files, handouts, assignment.cells, assignment.questions),
        "limits": digest(limits),
        "grader": code_digest(*JUDGING_CODE),
        "python": digest(packages.used_by_all()),
        "options": digest(config.confined, config.render),
    }


def other_packages() -> dict[str, str]:
    """One more input, for a hand-in that imports more than the notebook does."""
    return {"packages": digest(packages.installed())}


def not_run(assignment: Assignment, answers: str, inputs: dict[str, str]) -> Grading:
    questions = {q.name: GradedQuestion.of(q) for q in assignment.questions}
    return Grading(answers, inputs, questions)


def assess(assignment: Assignment, work: Work, run: Run, grading: Grading) -> Grading:
    """`grading`, filled in from the run."""
    if run.fault:
        return replace(grading, fault=run.fault)
    named = {assignment.cells[c.place].name: c for c in work.cells if c.place is not None}
    answers = {name: cell.source for name, cell in named.items() if cell.touched}
    scores: dict[str, float | None] = {verdict.question: verdict.points for verdict in run.verdicts}
    for question in assignment.questions:
        if question.written:
            untouched = (
                named[question.name].kind is CellKind.WRITTEN and question.name not in answers
            )
            scores[question.name] = 0 if untouched else None
    lost = {q.name for q in assignment.questions if scores[q.name] not in (None, q.points)}
    questions = {
        q.name: replace(
            GradedQuestion.of(q),
            score=scores[q.name],
            answer=cells_digest(answers, q.answers),
            pictures=_pictures_digest(named[q.name]),
        )
        for q in assignment.questions
    }
    return replace(
        grading,
        questions=questions,
        ran=True,
        inputs={**grading.inputs, **(other_packages() if packages.may_use_others(work) else {})},
        causes=review_causes(assignment, work, run, lost),
        verdicts=run.verdicts,
        cells=answers,
    )


def _pictures_digest(cell: WorkCell) -> str:
    return digest(sorted(cell.attachments.values()))[:16] if cell.attachments else ""


def cells_digest(cells: Mapping[str, str], names: Iterable[str]) -> str:
    """For GradedQuestion.answer."""
    written = [cells[name] for name in names if name in cells]
    return digest(*written)[:16] if written else ""
