"""Finds what would make a release empty, unrepeatable or unlike nbgrader's own."""

import json
from collections.abc import Iterator

from autograder.base.records import Assignment
from autograder.release.faults import Fault


def structure_faults(assignment: Assignment) -> Iterator[Fault]:
    if not assignment.max_score:
        yield Fault(None, "no cell carries points. Mark its answers and tests for nbgrader.")
    saved = json.loads(assignment.path.read_bytes())
    for index, saved_cell in enumerate(saved["cells"], assignment.header_cells):
        if saved["nbformat_minor"] >= 5 and "id" not in saved_cell:
            yield Fault(
                index,
                "it has no cell id, so each release would invent another. "
                "Open the notebook in JupyterLab and save it.",
            )
    for index, cell in enumerate(assignment.cells):
        if cell.is_code and "AUTOTEST" in cell.source:
            yield Fault(index, "nbgrader's AUTOTEST is not supported. Write the test out.")
