"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from autograder.base.plain_text import number, visible

Cell = str | float | None

# A spreadsheet that expects another separator starts a new cell at each of these.
_INNER_FORMULA = re.compile(r'([;\t\n])(?=[ "]*[=+\-@])')


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _inert(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else number(cell)
    text = _INNER_FORMULA.sub("\\1\N{NO-BREAK SPACE}", visible(cell))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
