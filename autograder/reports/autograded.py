"""The notebook in autograded/, which formgrader and the feedback page show.

It holds the released tests, so nothing made from it can show a hidden one.
"""

import re
from typing import Any

from autograder.base.records import Assignment, CellKind, Notebook, Run, Work, WorkCell

PASTED_PICTURE = r"!\[[\w .-]*\]\((attachment:[\w.%-]+|data:image/(png|jpeg);base64,[\w+/=]+)\)"
# Where Markdown or MathJax would start a tag, a link, or a macro that could make either.
MARKUP = re.compile(
    rf"(?P<picture>{PASTED_PICTURE})|<(?=[A-Za-z/!?])|\](?=[(:])"
    r"|\\(?=href|require|style|class|cssId|bbox|unicode|mmlToken|[gex]?def|let\b|(re)?new|Declare)"
)


def autograded_notebook(assignment: Assignment, work: Work, run: Run, rendered: bool) -> Notebook:
    for_markers = {place for question in assignment.questions for place in question.shown}
    cells = []
    for index, cell in enumerate(work.cells):
        outputs = run.outputs.get(index, [])
        if cell.printed and not outputs and cell.place in for_markers:  # grading skipped the cell
            outputs = [{"output_type": "stream", "name": "stdout", "text": cell.printed}]
        cells.append(_cell(assignment, cell, index, outputs, rendered))
    metadata = assignment.released["metadata"]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}


def _cell(
    assignment: Assignment, cell: WorkCell, index: int, outputs: list[Any], rendered: bool
) -> dict[str, Any]:
    original = {} if cell.place is None else assignment.released["cells"][cell.place]
    result = original | {
        "id": original.get("id", f"linreg-cell-{index}"),
        "metadata": original.get("metadata", {}) | {"linreg": {"kind": cell.kind.value}},
        "source": cell.source,
    }
    if cell.is_code:
        drawn = rendered or any("image/png" in output.get("data", ()) for output in outputs)
        own = () if drawn or cell.kind is CellKind.TEST else cell.pictures
        saved = _saved_pictures([*own, *cell.attachments.values()])
        return result | {"cell_type": "code", "execution_count": None, "outputs": outputs + saved}
    if cell.touched:
        attachments = {name: dict([picture]) for name, picture in cell.attachments.items()}
        # Formgrader shows only the attachments that the text refers to.
        files = [name for name in attachments if re.fullmatch(r"file-\d+", name)]
        links = [f"![picture](attachment:{name})" for name in files]
        result |= {
            "cell_type": "markdown",
            "source": "\n\n".join([inert(cell.source), *links]),
            "attachments": attachments,
        }
    return result


def inert(markdown: str) -> str:
    """A space after each opening character keeps the text readable, and stops it being markup."""
    return MARKUP.sub(lambda found: found["picture"] or f"{found[0]} ", markdown)


def _saved_pictures(pictures: list[tuple[str, str]]) -> list[dict[str, Any]]:
    label = {"text/plain": "The picture below is the one that the student saved."}
    bundles = [label, *(dict([picture]) for picture in pictures)] if pictures else []
    return [
        {"output_type": "display_data", "data": bundle, "metadata": {"linreg": {"saved": True}}}
        for bundle in bundles
    ]
