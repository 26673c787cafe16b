"""The course's name, term and teacher, which `_config.yml` gives to the book, slides and papers."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from autograder.base.errors import CourseError


@dataclass(frozen=True)
class CourseDetails:
    """Each is plain text, which a page must escape. It is empty if it is not set."""

    title: str  # the course's name
    term: str
    author: str  # the teacher
    copyright: str

    @property
    def byline(self) -> str:
        """Such as "Autumn 2030 · Dr A. Teacher"."""
        return " · ".join(filter(None, [self.term, self.author]))


def read_details(root: Path) -> CourseDetails:
    path = root / "_config.yml"
    try:
        # BaseLoader keeps each value as it was typed, so `term: 2030.10` does not become 2030.1.
        config = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
    except (OSError, yaml.YAMLError) as error:
        raise CourseError(
            f"{path} cannot be read: {error}\nSave it as UTF-8, and put quotation marks around "
            "any value that has a colon in it."
        ) from None

    def text(name: str) -> str:
        value = config.get(name, "") if isinstance(config, dict) else None
        if not isinstance(value, str):
            raise CourseError(f'{path}: {name} must be one line of text. Write {name}: "..."')
        return " ".join(value.split())

    notice = text("copyright").removeprefix("©").strip()  # pages add the sign
    return CourseDetails(text("title") or "Linear Regression", text("term"), text("author"), notice)
