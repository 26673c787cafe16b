"""Finds mistyped region markers. nbgrader passes over them, and ships what they were to hide."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import product

from autograder.base.records import Assignment, SourceCell
from autograder.release.faults import Fault

REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
MARKER = re.compile(f"(BEGIN|END) ({'|'.join(REGIONS)})")
LOOSE_NAMES = ("ANSWER", "HIDDEN", "TESTS", "SECRET TESTS", "MARKING SCHEME", "MARKING GUIDE")


def _spellings(firsts: Sequence[str], seconds: Sequence[str]) -> list[str]:
    return [(first + second).replace(" ", "") for first, second in product(firsts, seconds)]


# Spellings are compared by their letters alone. Only openers are matched loosely: END is one
# letter from "and", and a misspelt END leaves a BEGIN unclosed, which is caught anyway.
OPENERS = _spellings(("BEGIN", "START"), REGIONS)
LOOSE_OPENERS = _spellings(("BEGIN", "START"), LOOSE_NAMES)
LOOSE_OPENERS += _spellings(REGIONS, ("BEGIN", "START"))
CLOSERS = _spellings(("END", "END OF", "STOP"), (*REGIONS, "HIDDEN", "HIDDEN TEST"))
BARE_NAMES = ["SOLUTION", "HIDDEN", "HIDDENTEST", "HIDDENTESTS"]


def marker_faults(assignment: Assignment) -> Iterator[Fault]:
    for index, cell in enumerate(assignment.cells):
        if text := _mistyped(cell) or _unpaired(cell):
            yield Fault(index, text)


def regions(source: str) -> Iterator[tuple[str, str]]:
    """The kind and the text of each region of a cell whose markers are in order."""
    for kind in REGIONS:
        for text in re.findall(rf"BEGIN {kind}.*\n((?:.*\n)*?).*END {kind}", source):
            yield kind, text


def _mistyped(cell: SourceCell) -> str | None:
    lines = [line for line in cell.source.split("\n") if line.strip()]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if MARKER.search(line):
            continue
        words = _words(line, cell.is_code)
        # A lone "# hidden tests" above code that students get was meant to open a region.
        shown = line in cell.released and following and following in cell.released
        bare = cell.is_code and shown and "".join(words) in BARE_NAMES
        if bare or _resembles_marker(words, set_off=not line.lstrip()[0].isalpha()):
            return (
                f"{line.strip()!r} looks like a marker, but nbgrader would pass over it. Write "
                "BEGIN or END, then SOLUTION, HIDDEN TESTS or MARK SCHEME, in capitals with "
                "single spaces. If it is not meant as a marker, reword it."
            )
    return None


def _words(line: str, is_code: bool) -> list[str]:
    if is_code and "#" in line:
        line = line.partition("#")[2]
    elif is_code and re.search(r"[=(\[]|^\s*(return|assert|del|import|from)\b", line):
        return []  # such as `start_solution = ...`
    return re.findall(r"[^\W\d_]+", line.upper())


def _resembles_marker(words: list[str], set_off: bool) -> bool:
    """A line that is set off, by # or = say, may have a remark after its marker."""
    whole = "".join(words)
    openings = ["".join(words[:count]) for count in range(1, 5)] if set_off else [whole]
    return (
        whole in CLOSERS
        or _close(whole, LOOSE_OPENERS)
        or any(_close(opening, OPENERS) for opening in openings)
    )


def _close(letters: str, spellings: list[str]) -> bool:
    return bool(get_close_matches(letters, spellings, n=1, cutoff=0.88))


def _unpaired(cell: SourceCell) -> str | None:
    opened: list[str] = []
    for line in cell.source.split("\n"):
        found = MARKER.findall(line)
        if len(found) > 1:
            return f"{line.strip()!r} holds two markers. Give each a line of its own."
        for verb, kind in found:
            if verb == "BEGIN":
                opened.append(kind)
            elif not opened or opened.pop() != kind:
                return f"END {kind} closes no BEGIN {kind}. Add that line where the region starts."
    if opened:
        return f"BEGIN {opened[-1]} is never closed. Add END {opened[-1]} where the region ends."
    return None
