"""What the four LMS modules share for reading file names and gradebooks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from autograder.base.archives import FileEntry

Body = Sequence[tuple[int, list[str]]]  # the rows below the headings, each with its index


def named_like(
    pattern: re.Pattern[str], entries: Sequence[FileEntry]
) -> Iterator[tuple[re.Match[str], FileEntry]]:
    """Each file whose path starts as in `pattern`, under the name that its student gave it."""
    for entry in entries:
        if match := pattern.fullmatch(unicodedata.normalize("NFC", entry.parts[0])):
            yield match, renamed(entry, match["file"] or "")


def renamed(entry: FileEntry, first: str) -> FileEntry:
    """A leading dot would hide the file from grading."""
    parts = tuple(filter(None, (first.lstrip("."), *entry.parts[1:])))
    return replace(entry, parts=parts or ("unnamed",))


def aliases(cells: Sequence[str]) -> tuple[str, ...]:
    """These ids, and the usernames within those that are e-mail addresses."""
    return (*cells, *(cell.partition("@")[0] for cell in cells if "@" in cell))


def from_local(*parts: int) -> datetime | None:
    """An LMS gives the time in its user's zone, which we take to be this machine's."""
    try:
        year, month, day, hour, minute, second = parts
        local = datetime(year, month, day, hour, minute, second)
        return local.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return None
