"""What a run makes of one hand-in: its entry and scores, and what they depend on."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from autograder.base.own_files import own_files
from autograder.base.records import Assignment, CellKind, Run, Work
from autograder.base.settings import Settings
from autograder.execution.requests import GradingConfig
from autograder.execution.sandbox import PACKAGE
from autograder.gradebook.entries import Grading

JUDGING_CODE = ("tasks", "checks", "execution", "submissions")
NOT_LIMITS = ("open_assignments", "book_url", "late_penalty_per_day")
MAX_CAUSES = 4


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()


@cache
def code_digest(*stages: str) -> str:
    """Changes when an upgrade changes one of these parts of the package."""
    return _files_digest(PACKAGE / stage for stage in stages)


def _files_digest(folders: Iterable[Path]) -> str:
    paths = (path for folder in folders for path in own_files(folder).values())
    return digest(*(hashlib.sha256(path.read_bytes()).digest() for path in paths))


def tests_digest(config: GradingConfig) -> str:
    """Changes with anything but the hand-in that could change a verdict."""
    limits = replace(config.settings, **{name: getattr(Settings, name) for name in NOT_LIMITS})
    assignment = config.assignment
    return digest(
        code_digest(*JUDGING_CODE),
        _files_digest([assignment.folder]),
        [hashlib.sha256(content).digest() for content in config.handouts.values()],
        *(assignment.cells, assignment.questions, limits, config.confined, config.render),
    )


def assess(
    assignment: Assignment, work: Work, run: Run, entry: Grading
) -> tuple[Grading, dict[str, float | None]]:
    """`entry` filled in, and each question's automatic score: None where a marker must give it."""
    if run.fault:
        return replace(entry, fault=run.fault), {}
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
    doubts = (d.cause for d in (*run.doubts, *work.doubts) if lost.intersection(d.questions))
    surprising = [name for name in run.failed_visibly if named[name].passed_when_saved]
    flags = [f"{name} passed in the student's saved output, and fails here" for name in surprising]
    entry = replace(
        entry,
        ran=True,
        causes=_few([*work.concerns, *doubts]),
        flags=_few(flags),
        verdicts=run.verdicts,
        answers=answers,
    )
    return entry, scores


def _few(notes: Iterable[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(notes))
    more = len(distinct) - MAX_CAUSES
    return (*distinct[:MAX_CAUSES], *([f"and {more} more"] if more > 0 else []))
