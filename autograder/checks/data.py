"""Reads a data set that came with the notebook."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import autograder
from autograder.checks.failure import PlainError

# Never "unzip it again": that would put a blank notebook in place of the student's.
GET_FILES = (
    "Restart the kernel, and run the notebook from its first cell. If it came in a zip, unzip that "
    "into a new, empty folder, and copy from there all but the notebook to your notebook's folder."
)
UNPACKED: list[Path] = []  # the folder of the files that the notebook itself carried, if it did


class MissingFile(PlainError, FileNotFoundError):
    pass


def load(name: str) -> dict[str, NDArray[Any]]:
    """The columns, by name, of a data set of the course or of a CSV file such as "rents.csv"."""
    return {title: column.copy() for title, column in _parse(name, _text(name)).items()}


def load_columns(name: str, columns: str | Sequence[str]) -> NDArray[Any]:
    """One column as a vector, or several side by side."""
    table = load(name)
    titles = [columns] if isinstance(columns, str) else columns
    for title in titles:
        if title not in table:
            raise KeyError(f"{name} has no column {title!r}. It has: {', '.join(table)}")
    if isinstance(columns, str):
        return table[columns]
    return np.column_stack([table[title] for title in titles])


def download_folders() -> list[Path]:
    """Where the download's files may be: unpacked, beside the notebook, or beside these checks."""
    # In a course folder, data/ holds the publishers' raw files, which are not in this format.
    folders = (*UNPACKED, Path.cwd(), Path(__file__).parents[2])
    return [folder for folder in folders if not (folder / "nbgrader_config.py").is_file()]


def staff() -> Any:
    """`autograder.Staff` in an instructor's installation, and None in a download."""
    return getattr(autograder, "staff", None)


def _text(name: str) -> str:
    is_file = name.lower().endswith(".csv")
    file = name if is_file else f"data/{name}.csv"
    for folder in download_folders():
        if (folder / file).is_file():
            return (folder / file).read_text("utf-8-sig")
    if is_file or not staff():
        raise MissingFile(f"{file} is missing.\n{GET_FILES}")
    return str(staff().data(name))


@cache
def _parse(name: str, text: str) -> dict[str, NDArray[Any]]:
    lines = text.splitlines()
    separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    rows = enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1)
    filled = {number: [cell.strip() for cell in row] for number, row in rows if any(row)}
    header, *body = filled.values() or [[]]
    for number, row in filled.items():
        if len(row) != len(header):
            raise ValueError(
                f"{name}, row {number}: it has {len(row)} cells, and the first row has "
                f"{len(header)}. Start the file with its headings, and give each row every column."
            )
    # Spreadsheets separate by semicolons in the countries that write a decimal comma.
    point = "," if separator == ";" else "."
    return {title: _column(cells, point) for title, cells in zip(header, zip(*body))}


def _column(cells: tuple[str, ...], point: str) -> NDArray[Any]:
    try:
        return np.array([cell.replace(point, ".") for cell in cells], dtype=float)
    except ValueError:
        return np.array(cells)
