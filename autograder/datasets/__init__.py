"""Loads the course's data sets by name, as CSV text or as columns."""

import csv
import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.datasets.packaged import PACKAGED
from autograder.datasets.published import PUBLISHED, Published

if TYPE_CHECKING:
    from numpy.typing import NDArray

NAMES = (*PACKAGED, *PUBLISHED)
TEXT_COLUMNS = ("area", "region")


class MissingData(CourseError):
    """The data set has to be downloaded with `linreg data`, and has not been."""


def csv_text(name: str, folder: Path | None = None) -> str:
    """The data set with a header. Downloads are looked for in the course around `folder`."""
    if name in PACKAGED:
        rows = PACKAGED[name]()
    elif name in PUBLISHED:
        rows = _downloaded(PUBLISHED[name], folder or Path.cwd())
    else:
        raise CourseError(f"There is no data set {name!r}. Name one of: {', '.join(NAMES)}.")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def table(name: str) -> dict[str, "NDArray[Any]"]:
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
