"""Loads the course's data sets by name, as CSV text or as columns."""

import csv
import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.datasets.held_out import held_out_rows
from autograder.datasets.packaged import PACKAGED, Rows
from autograder.datasets.published import PUBLISHED, Published

if TYPE_CHECKING:
    from numpy.typing import NDArray

NAMES = (*PACKAGED, *PUBLISHED)
TEXT_COLUMNS = ("area", "region")


class MissingData(CourseError):
    """The data set has to be downloaded with `linreg data`, and has not been."""


def csv_text(name: str, folder: Path | None = None) -> str:
    """The data set with a header, less the rows that the course around `folder` holds out."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(split(name, folder or Path.cwd())[0])
    return text.getvalue()


def split(name: str, folder: Path) -> tuple[Rows, Rows]:
    """The rows that students may have, and those that are held out. Each part has the header."""
    if name in PACKAGED:
        header, *rows = PACKAGED[name].rows()
    elif name in PUBLISHED:
        header, *rows = _downloaded(PUBLISHED[name], folder)
    else:
        raise CourseError(f"There is no data set {name!r}. Name one of: {', '.join(NAMES)}.")
    held_out = held_out_rows(folder, NAMES).get(name)
    numbers = held_out.numbers(len(rows)) if held_out else set()
    given, kept = [header], [header]
    for number, row in enumerate(rows, 1):
        (kept if number in numbers else given).append(row)
    return given, kept


def files_with_held_out_rows(folder: Path) -> list[Path]:
    """The installed packages' files that hold rows which the course around `folder` holds out."""
    names = held_out_rows(folder, NAMES).keys() & PACKAGED
    return [path for name in names for path in PACKAGED[name].paths()]


def table(name: str) -> dict[str, NDArray[Any]]:
    """Each column by its name: floats, except the names of places."""
    import numpy as np  # the commands that only copy data start faster without it

    columns = zip(*csv.reader(io.StringIO(csv_text(name))), strict=True)
    return {
        head: np.array(cells, str if head in TEXT_COLUMNS else float) for head, *cells in columns
    }


def available(name: str) -> bool:
    try:
        csv_text(name)
    except MissingData:
        return False
    return True


def download_folder(folder: Path) -> Path:
    """Where `linreg data` keeps its files, for the course around `folder`."""
    if named := os.environ.get("LINREG_DATA"):
        return Path(named).expanduser()
    try:
        return Course.around(folder).root / "data"
    except CourseError:
        return folder / "data"


def _downloaded(source: Published, folder: Path) -> list[list[str]]:
    path = download_folder(folder) / source.file_name
    if not path.is_file():
        raise MissingData(
            f"{path} is missing. Run `linreg data` to download it, "
            "or set LINREG_DATA to a folder that holds it."
        )
    try:
        return source.read(path.read_bytes())
    except ValueError as error:
        raise CourseError(
            f"{path} is not the published data: {error}. Run `linreg data` to replace it."
        ) from None
