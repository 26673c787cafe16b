"""What the LMS modules share for reading file names and gradebooks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.base.archives import FileEntry
from autograder.lms.records import Label

Body = Sequence[tuple[int, list[str]]]  # the rows below the headings, each with its index
Labelled = list[tuple[Label, FileEntry]]


def named_like(
    pattern: re.Pattern[str], entries: Sequence[FileEntry]
) -> Iterator[tuple[re.Match[str], FileEntry]]:
    """Each file whose path starts as in `pattern`, under the name that its student gave it."""
    for entry in entries:
        if match := pattern.fullmatch(unicodedata.normalize("NFC", entry.parts[0])):
            yield match, renamed(entry, match["file"] or "")


def renamed(entry: FileEntry, first: str) -> FileEntry:
    """Replaces the first part of the path. A leading dot is dropped, as it would hide the file."""
    parts = tuple(filter(None, (first.lstrip("."), *entry.parts[1:])))
    return replace(entry, parts=parts or ("unnamed",))


def aliases(cells: Sequence[str]) -> tuple[str, ...]:
    """These ids, and the usernames within those that are e-mail addresses."""
    return (*cells, *(cell.partition("@")[0] for cell in cells if "@" in cell))
