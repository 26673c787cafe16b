"""Updates the grader's own lines in an instructor's notebook. It changes no question."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from autograder.base.cells import source_cell
from autograder.base.outdated import OLD_ANSWERS
from autograder.base.records import CellKind, Notebook
from autograder.release.points import with_points
from autograder.submissions.instructors_text import EARLIER_LINES, line_digest
from autograder.upgrade import version_1

SHIPPED_NAME = re.compile(
    rf"""(\b(?:Checks|check_hidden)\(\s*["'])({"|".join(version_1.ASSIGNMENTS)})(?=["'])"""
)
TYPED_POINTS = {
    "{{points}}": re.compile(
        r"(?<=^\*)[\d.]+ points?[:,] .*(?=\*$)|(?<=^# Hidden test, )[\d.]+ points?(?=:)", re.M
    ),
    "{{points table}}": re.compile(
        r"^\| Question \| Visible \| Hidden \| Written \| May call your \|(\n\|.*)+", re.M
    ),
}
LAST_COLUMN = re.compile(r"[^|\n]*\|$", re.MULTILINE)
COSTS_ONCE = "- **A mistake costs once.** "
OLD_RULE = COSTS_ONCE + (
    "If a right function calls a wrong one from the last column, it is marked by what yours "
    "returned, even though its check fails on your machine. Marking recognises the usual ways to "
    "build on an earlier function: tell your instructor if it misses yours. It cannot help if the "
    "earlier function is unwritten, or makes the later one raise an error or give the same result "
    "every time, as a wrong shape can. So mend failed checks from the top down."
)
NEW_RULE = COSTS_ONCE + (
    "If a function fails because it calls an earlier one of yours that is wrong or unwritten, "
    "marking tries it again with a right one in that place. Its check still fails on your machine, "
    "so mend failed checks from the top down."
)


def checks_used(notebook: Notebook) -> list[str]:
    """The shipped assignments whose checks the notebook calls."""
    code = "\n".join(_source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    return sorted({found[2] for found in SHIPPED_NAME.finditer(code)})


def use_own_checks(cell: dict[str, Any], assignment: str) -> None:
    """An assignment's checks now go by the name of its own folder."""
    text = OLD_ANSWERS.sub("autograder.tasks", _source(cell))
    if source_cell(cell).kind in (CellKind.GIVEN, CellKind.TEST):
        text = SHIPPED_NAME.sub(lambda found: found[1] + assignment, text)
    _set_source(cell, text)


def update_text(notebook: Notebook, hidden_marker: str) -> list[str]:
    """Returns a note on each text that it had to leave."""
    notes: list[str] = []
    removed: list[str] = []
    for place, cell in enumerate(notebook["cells"]):
        kind, before = source_cell(cell).kind, _source(cell)
        if kind in (CellKind.TEXT, CellKind.TEST):
            left = [*_update_points(notebook, place, hidden_marker), *_update_rule(notebook, place)]
            notes += [f"cell {place + 1}: {note}" for note in left]
        if kind is CellKind.TEXT:
            after = _source(cell).splitlines()
            removed += [line for line in before.splitlines() if line not in after]
    if removed:
        settings = notebook["metadata"].setdefault("linreg", {})
        digests = [*settings.get(EARLIER_LINES, "").split(), *map(line_digest, removed)]
        settings[EARLIER_LINES] = " ".join(dict.fromkeys(digests))
    return notes


def _update_points(notebook: Notebook, place: int, hidden_marker: str) -> Iterator[str]:
    """Typed points become a placeholder only where a release fills in the same words again."""
    cell = notebook["cells"][place]
    for placeholder, pattern in TYPED_POINTS.items():
        for found in reversed(list(pattern.finditer(text := _source(cell)))):
            new = text[: found.start()] + placeholder + text[found.end() :]
            same = text[: found.start()] + LAST_COLUMN.sub("", found[0]) + text[found.end() :]
            filled = _filled(notebook, place, new, hidden_marker).split()
            if filled == _filled(notebook, place, same, hidden_marker).split():
                _set_source(cell, text := new)
            else:
                yield f"its typed points differ from the tests'. {placeholder} would follow them."


def _filled(notebook: Notebook, place: int, text: str, hidden_marker: str) -> str:
    cells = list(map(source_cell, notebook["cells"]))
    cells[place] = replace(cells[place], source=text)
    marks = [cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"]]
    points = [float(m.get("points", 0)) if m.get("grade") or m.get("task") else 0 for m in marks]
    return with_points(cells, points, hidden_marker)[place][0]


def _update_rule(notebook: Notebook, place: int) -> Iterator[str]:
    cell = notebook["cells"][place]
    lines = _source(cell).split("\n")
    kinds = (source_cell(later).kind for later in notebook["cells"][place:])
    # Text just above an answer is its question, and a new wording would send hand-ins to review.
    below = next((kind for kind in kinds if kind is not CellKind.TEXT), None)
    if OLD_RULE in lines and below not in (CellKind.ANSWER, CellKind.WRITTEN):
        _set_source(cell, "\n".join(NEW_RULE if line == OLD_RULE else line for line in lines))
    elif any(line.startswith(COSTS_ONCE) and line != NEW_RULE for line in lines):
        yield (
            'your words on "A mistake costs once" stay. A failed function is now always tried '
            'again with right earlier ones, and the column "May call your" no longer matters.'
        )


def _source(cell: dict[str, Any]) -> str:
    return "".join(cell["source"])


def _set_source(cell: dict[str, Any], text: str) -> None:
    if text != _source(cell):
        cell["source"] = text.splitlines(keepends=True)
