"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Sequence

from autograder.base.plain_text import number
from autograder.base.tables import inert_text

Cell = str | float | None


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _inert(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else number(cell)
    return inert_text(cell)
