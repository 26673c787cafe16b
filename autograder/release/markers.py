"""Finds mistyped region markers. nbgrader passes over them, and ships what they were to hide."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import product

from autograder.base.records import Assignment, Markers, SourceCell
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
        standard = standardised(cell.source, assignment.markers)
        if text := _mistyped(cell, assignment.markers) or _unpaired(standard, assignment.markers):
            yield Fault(index, text)


def standardised(source: str, markers: Markers) -> str:
    """`source` with nbgrader's default markers in place of the course's own."""
    default = {
        text: f"{verb} {kind}"
        for kind, texts in markers.items()
        for verb, text in zip(("BEGIN", "END"), texts, strict=True)
    }
    any_marker = "|".join(map(re.escape, sorted(default, key=len, reverse=True)))
    return re.sub(any_marker, lambda found: default[found[0]], source)


def regions(source: str) -> Iterator[tuple[str, str]]:
    """The kind and the text of each region of a standardised cell whose markers are in order."""
    for kind in REGIONS:
        for text in re.findall(rf"BEGIN {kind}.*\n((?:.*\n)*?).*END {kind}", source):
            yield kind, text


def _mistyped(cell: SourceCell, markers: Markers) -> str | None:
    exact = [text for texts in markers.values() for text in texts]
    own_openers = ["".join(_words(begin, is_code=False)) for begin, _ in markers.values()]
    lines = [line for line in cell.source.split("\n") if line.strip()]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if any(text in line for text in exact):
            continue
        words = _words(line, cell.is_code)
        # A lone "# hidden tests" above code that students get was meant to open a region.
        shown = line in cell.released and following and following in cell.released
        bare = cell.is_code and shown and "".join(words) in BARE_NAMES
        set_off = not line.lstrip()[0].isalpha()
        like_own = bool(set_off and words and _close("".join(words), own_openers))
        if bare or like_own or MARKER.search(line) or _resembles_marker(words, set_off):
            return (
                f"{line.strip()!r} looks like a marker, but nbgrader would pass over it. This "
                f"course's markers are exactly: {', '.join(exact)}. If it is not meant as a "
                "marker, reword it."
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


def _unpaired(standard: str, markers: Markers) -> str | None:
    opened: list[str] = []
    for line in standard.split("\n"):
        found = MARKER.findall(line)
        if len(found) > 1:
            return "one of its lines holds two markers. Give each a line of its own."
        for verb, kind in found:
            begin, end = markers[kind]
            if verb == "BEGIN":
                opened.append(kind)
            elif not opened or opened.pop() != kind:
                return f"{end} closes no {begin}. Add that line where the region starts."
    if opened:
        begin, end = markers[opened[-1]]
        return f"{begin} is never closed. Add {end} where the region ends."
    return None
