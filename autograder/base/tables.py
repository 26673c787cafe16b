"""Reads a table as a spreadsheet or an LMS saves it, and keeps formulas out of cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.plain_text import visible

MAX_MB = 50
MAX_CELLS = 5_000_000
# A spreadsheet that expects another separator starts a new cell at each of these.
INNER_FORMULA = re.compile(r'([;\t\n])(?=[ "]*[=+\-@])')


@dataclass(frozen=True)
class Table:
    path: Path
    rows: list[list[str]]  # every row, empty ones too, padded with "" to one width
    separator: str
    encoding: str  # names the byte order, so that encoding adds no mark of its own
    mark: bytes  # the byte-order mark, if the file has one

    @property
    def unicode(self) -> bool:
        """Whether the file is UTF-8 or UTF-16. If not, letters outside ASCII may be misread."""
        return self.encoding.startswith("utf")


def inert_text(text: str) -> str:
    """`text` as a cell that a spreadsheet will not run as a formula."""
    text = INNER_FORMULA.sub("\\1\N{NO-BREAK SPACE}", visible(text))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def read_table(path: Path, landmark: re.Pattern[str] | None = None) -> Table:
    """`landmark` matches cells that the table should have, which helps to find its separator."""
    from bs4 import UnicodeDammit  # slow to import, and most runs read no table

    content = _content(path)
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    body = text.encode(encoding, "replace")
    if "\0" in text or not content.endswith(body):  # we could not write it back as it was
        raise CourseError(f"{path} is a workbook, or not plain text. Save it as CSV UTF-8.")
    mark = content.removesuffix(body)
    lines = io.StringIO(text, newline="").readlines()
    csv.field_size_limit(MAX_MB * 2**20)
    separator = max(",;\t", key=lambda candidate: _evidence(lines, candidate, landmark))
    rows = _split(path, lines, separator)
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise CourseError(f"{path} has over {MAX_CELLS:,} cells. Leave out what is not needed.")
    padded = [row + [""] * (width - len(row)) for row in rows]
    return Table(path, padded, separator, encoding, mark)


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MB * 2**20:
            raise CourseError(f"{path} is over {MAX_MB} MB. Check that it is the right file.")
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be read ({error.strerror}). Check its name.") from None


def _evidence(lines: list[str], separator: str, landmark: re.Pattern[str] | None) -> list[int]:
    """Scores a separator: the landmarks that it yields, then its uses in rows of equal width.

    csv.Sniffer is misled by title rows and by cells of prose.
    """
    rows = list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200))
    found = [cell for row in rows for cell in row if landmark and landmark.fullmatch(cell.strip())]
    widths = Counter(map(len, rows))
    return [len(found), max(((width - 1) * times for width, times in widths.items()), default=0)]


def _split(path: Path, lines: list[str], separator: str) -> list[list[str]]:
    # An empty last line is a row of its own, unless a quotation mark was left open.
    rows = list(csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True))
    if rows[-1]:
        raise CourseError(
            f"{path}, row {len(rows)}: a quotation mark is never closed, so the file may be "
            "cut off. Export or save it again."
        )
    return rows[:-1]
