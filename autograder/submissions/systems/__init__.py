"""One module for each LMS: how it names the files of a download, and lays out its gradebook.

`label_files` returns the files that it recognises. `read_sheet` goes by the table's shape, since
headings are in the user's language, and returns None for another system's table.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from autograder.submissions.archives import FileEntry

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
