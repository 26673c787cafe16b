"""The settings in `course.toml`: each one's default, meaning and check."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from dateutil import tz

from autograder.base.errors import CourseError

FORMAT = 2  # of the course folders that this version makes


@dataclass(frozen=True)
class Settings:
    format: int = 1  # version 1.0.0 wrote none
    open_assignments: list[str] | None = None  # what the book offers; None is all of them
    book_url: str = ""  # lets feedback link to the book
    late_penalty_per_day: float = 0  # percent of the assignment's points
    time_zone: str = ""  # of the times in Blackboard's and Brightspace's file names

    # Limits on one hand-in
    cell_seconds: float = 5  # for one cell, or all the calls that one test cell makes
    notebook_seconds: float = 120
    memory_mb: float = 1024
    disk_mb: float = 64
    output_characters: float = 10_000  # kept from each cell
    notebook_mb: float = 100


def read_settings(path: Path) -> Settings:
    try:
        values = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise CourseError(f"{path} is not valid TOML: {error}. Mend that line.") from None
    if isinstance(written := values.get("format"), int) and written > FORMAT:
        raise CourseError(
            f"{path} has format = {written}: a later version of linreg made or upgraded this "
            "folder. Install that version. Nothing was changed."
        )
    known = [field.name for field in fields(Settings)]
    for name, value in values.items():
        if name not in known:
            raise CourseError(f"{path}: there is no setting {name!r}. Use {', '.join(known)}.")
        if wanted := _wanted_instead(name, value):
            raise CourseError(f"{path}: {name} is {value!r}. Make it {wanted}.")
    return Settings(**values)


def _wanted_instead(name: str, value: object) -> str | None:
    if name == "open_assignments":
        fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
        return None if fits else 'a list of names, such as ["01-linear-model"]'
    if name == "book_url":
        fits = isinstance(value, str) and value.startswith(("https://", "http://"))
        return None if fits else "an address that starts with https://"
    if name == "time_zone":
        fits = isinstance(value, str) and bool(value and tz.gettz(value))
        return None if fits else 'the name of a time zone, such as "Europe/Paris"'
    if not isinstance(value, int | float) or isinstance(value, bool):
        return "a number, without quotes"
    if name == "late_penalty_per_day":
        return None if 0 <= value <= 100 else "a percentage from 0 to 100"
    return None if 0 < value < 1e9 else "a number above 0"
