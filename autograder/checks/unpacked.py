"""Puts to use the files that a notebook carries, once its hidden cell has unpacked them."""

from __future__ import annotations

import atexit
import shutil
from pathlib import Path

from autograder.checks.data import UNPACKED
from autograder.checks.kernel import run_past_errors


def use_files(temporary_folder: str) -> None:
    """The checks stay in that folder, so that two downloads never mix their versions.

    The rest is copied beside the notebook, where its cells look for it. No file is replaced.
    """
    folder = Path(temporary_folder)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    UNPACKED[:] = [folder]
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        place = file.relative_to(folder)
        if place.parts[0] != "autograder":
            _copy(file.read_bytes(), place)
    run_past_errors()
    print("The checks and the data are ready.")


def _copy(content: bytes, place: Path) -> None:
    try:
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            with place.open("xb") as file:
                file.write(content)
        elif place.read_bytes() != content:
            print(
                f"Your {place.as_posix()} differs from the assignment's, and was left as it is. "
                "To get the assignment's, rename yours and run this cell again."
            )
    except OSError as error:
        print(
            f"{place.as_posix()} could not be written beside the notebook ({error.strerror}). "
            "If a cell needs it, move the notebook to an empty folder of your own."
        )
