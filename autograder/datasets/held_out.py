"""Reads which rows of a data set an assignment keeps from students, to score their models on.

The rows are held out of the whole course, so that no other download, nor the book, can hold them.
"""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError

HELD_OUT_FILE = "held_out.toml"


@dataclass(frozen=True)
class HeldOut:
    """One line of a `held_out.toml`."""

    path: Path
    name: str
    ranges: object  # as the author wrote them

    def numbers(self, rows: int) -> set[int]:
        """The rows' numbers, counted from 1, for a data set of this many rows."""
        numbers: set[int] = set()
        for pair in self.ranges if isinstance(self.ranges, list) and self.ranges else [self.ranges]:
            match pair:
                case [int(first), int(last)] if 1 <= first <= last <= rows:
                    numbers.update(range(first, last + 1))
                case _:
                    raise CourseError(
                        f"{self.path}: {self.name} has {pair!r}. Give the first and last row of "
                        f"each range, from 1 to {rows}, as in {self.name} = [[1, 3], [8, 8]]."
                    )
        return numbers


def held_out_rows(folder: Path, names: Collection[str]) -> dict[str, HeldOut]:
    """By data set, for the course around `folder`. `names` are the data sets that exist."""
    try:
        solutions = Course.around(folder).root / "solutions"
    except CourseError:
        return {}
    found: dict[str, HeldOut] = {}
    for path in sorted(solutions.glob(f"*/{HELD_OUT_FILE}")):
        try:
            entries = tomllib.loads(path.read_text("utf-8-sig"))
        except ValueError as error:
            raise CourseError(f"{path} is not valid TOML: {error}. Mend it.") from None
        for name, ranges in entries.items():
            if name not in names:
                raise CourseError(
                    f"{path}: there is no data set {name!r}. Name one of: {', '.join(names)}."
                )
            if found.setdefault(name, HeldOut(path, name, ranges)).ranges != ranges:
                raise CourseError(
                    f"{path} and {found[name].path} hold out different rows of {name}. "
                    "Make them agree, or delete one."
                )
    return found
