"""Writes the file that an LMS imports grades from.

An import overwrites every cell that the file holds. So it holds only the columns that identify a
student, this assignment's column, and the rows that get a score.
"""

import csv
import io
from collections.abc import Mapping
from typing import Final

from autograder.base.plain_text import number
from autograder.base.tables import inert_text
from autograder.lms.records import FilledCell, Roster
from autograder.lms.systems import SYSTEMS

EXTENSIONS = (".csv", ".xls", ".tsv", ".txt")


def grade_file(roster: Roster, cells: Mapping[int, FilledCell]) -> tuple[str, bytes]:
    """The file's extension and content, in the export's format as far as the LMS accepts that."""
    table, rules = roster.table, SYSTEMS[roster.export.system].IMPORT
    separator, extension = table.separator, table.path.suffix.lower()
    if separator not in rules.separators:
        separator, extension = rules.separators[0], ".csv"
    text = io.StringIO()
    quoting: Final = csv.QUOTE_ALL if rules.quote_all else csv.QUOTE_MINIMAL
    decimal_mark = "." if rules.decimal_point_only else roster.decimal_mark
    rows = _rows(roster, cells, decimal_mark)
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    if rules.utf8_only and table.encoding != "utf-8":
        content = text.getvalue().encode()
    else:
        content = table.mark + text.getvalue().encode(table.encoding)
    return extension if extension in EXTENSIONS else ".csv", content


def _rows(roster: Roster, cells: Mapping[int, FilledCell], decimal_mark: str) -> list[list[str]]:
    export, grade = roster.export, roster.column.index
    columns = sorted({*export.name_columns, *export.required_columns, grade})
    headings = [i for i in (roster.heading_row, export.maximum_row) if i is not None]
    rows = [[roster.table.rows[index][i].strip() for i in columns] for index in headings]
    for index, cell in sorted(cells.items()):
        row = [text.strip() for text in roster.table.rows[index]]
        row[grade] = number(cell.score).replace(".", decimal_mark)
        for i in export.name_columns:  # a student may choose their name, and staff open this file
            row[i] = inert_text(row[i])
        rows.append([row[i] for i in columns])
    return rows
