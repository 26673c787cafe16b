"""Lets a chapter read `bodyfat.csv` by its plain name, as the reader's notebook does."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder import datasets

_FOLDER = TemporaryDirectory(prefix="linreg-chapter-")  # removed when Python exits


def provide(*names: str) -> None:
    """Moves to a temporary folder that holds each of these data sets as NAME.csv."""
    for name in names:
        Path(_FOLDER.name, f"{name}.csv").write_text(datasets.csv_text(name), encoding="utf-8")
    os.chdir(_FOLDER.name)
