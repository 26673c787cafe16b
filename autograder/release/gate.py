"""Trial hand-ins: the solution must earn every point, and the blank none."""

import copy
import dataclasses
import textwrap
from collections.abc import Iterator, Sequence

from autograder.base.records import Assignment, CellKind, Notebook, Verdict
from autograder.release.faults import Fault

USE_ASSERT = "Put `assert` before that expression, or remove it."


def solved(assignment: Assignment) -> Notebook:
    """The released notebook as a student would hand it in who wrote the source's answers."""
    notebook = copy.deepcopy(assignment.released)
    for cell, source in zip(notebook["cells"], assignment.cells, strict=True):
        if source.kind in (CellKind.ANSWER, CellKind.WRITTEN):
            cell["source"] = source.source
    return notebook


def without_hidden_tests(assignment: Assignment) -> Assignment:
    """The assignment with only the tests that students receive."""
    cells = tuple(
        dataclasses.replace(cell, source=cell.released) if cell.kind is CellKind.TEST else cell
        for cell in assignment.cells
    )
    return dataclasses.replace(assignment, cells=cells)


def solution_faults(
    assignment: Assignment, verdicts: Sequence[Verdict], circumstance: str = ""
) -> Iterator[Fault]:
    for verdict in verdicts:
        place, worth = _place_and_points(assignment, verdict)
        if verdict.misread:
            yield Fault(place, f"{circumstance}{verdict.staff_detail} {USE_ASSERT}")
        elif verdict.points < worth or verdict.message:
            cause = textwrap.indent(verdict.staff_detail or verdict.message, "    ")
            yield Fault(
                place,
                f"{circumstance}the solution earns {verdict.points:g} of {worth:g} points. "
                f"Mend the test or the solution.\n{cause}",
            )


def blank_faults(assignment: Assignment, verdicts: Sequence[Verdict]) -> Iterator[Fault]:
    for verdict in verdicts:
        place, worth = _place_and_points(assignment, verdict)
        if verdict.misread:
            yield Fault(place, f"in an untouched notebook: {verdict.staff_detail} {USE_ASSERT}")
        elif verdict.points > 0:
            yield Fault(
                place,
                f"an untouched notebook earns {verdict.points:g} of {worth:g} points. Make the "
                "test depend on the student's answer, and check that all of that answer stands "
                f"between {' and '.join(assignment.markers['SOLUTION'])}.",
            )


def _place_and_points(assignment: Assignment, verdict: Verdict) -> tuple[int, float]:
    place = [cell.name for cell in assignment.cells].index(verdict.question)
    return place, next(q.points for q in assignment.questions if q.name == verdict.question)
