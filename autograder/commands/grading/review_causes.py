"""Why a person should look at a hand-in that has been run."""

import re
from collections.abc import Collection, Iterator

from autograder.base.plain_text import one_line, shortened
from autograder.base.records import Assignment, Run, Work, WorkCell
from autograder.checks.versions import versions

MAX_CAUSES = 4
# The lines of a failed check that give its input. They are too long for a note.
INPUT_LINES = re.compile(r"^  (called|with) .*", re.MULTILINE)


def review_causes(
    assignment: Assignment, work: Work, run: Run, lost: Collection[str]
) -> tuple[str, ...]:
    """`lost` are the questions that lost points."""
    cells = {assignment.cells[c.place].name: c for c in work.cells if c.place is not None}
    questions = assignment.questions
    # A student whose own check of an answer failed has not lost it to our versions.
    knew = {q.answers for q in questions if cells[q.name].passed_when_saved is False}
    unwarned = {q.name for q in questions if q.name in lost and q.answers not in knew}
    doubts = [
        doubt
        for doubt in (*run.doubts, *work.doubts)
        if any(name in (unwarned if doubt.from_versions else lost) for name in doubt.questions)
    ]
    disagreements = list(_disagreements(assignment, cells, run))
    causes = list(dict.fromkeys([*work.concerns, *(d.cause for d in doubts), *disagreements]))
    if len(causes) > MAX_CAUSES:
        causes[MAX_CAUSES:] = [f"and {len(causes) - MAX_CAUSES} more"]
    if disagreements or any(doubt.from_versions for doubt in doubts):
        theirs = f", and the student had {work.versions}" if work.versions else ""
        causes.append(f"the grader has {versions()}{theirs}")
    return tuple(causes)


def _disagreements(assignment: Assignment, cells: dict[str, WorkCell], run: Run) -> Iterator[str]:
    messages = {verdict.question: verdict.message for verdict in run.verdicts}
    for question in assignment.questions:
        if question.name in run.failed_visibly and cells[question.name].passed_when_saved:
            here = shortened(one_line(INPUT_LINES.sub("", messages[question.name])), 300)
            code = shortened(" ⏎ ".join(_own_lines(assignment, cells, question.answers)), 400)
            yield (
                f"{question.name} passed in the student's saved output, and fails here with "
                f'"{here}"' + (f" (their code: {code})" if code else "")
            )


def _own_lines(
    assignment: Assignment, cells: dict[str, WorkCell], names: Collection[str]
) -> Iterator[str]:
    for original in assignment.cells:
        if original.name in names:
            given = {"", *map(str.strip, original.released.splitlines())}
            lines = map(str.strip, cells[original.name].source.splitlines())
            yield from (one_line(line) for line in lines if line not in given)
