"""Writes the points of the test cells into the notebook's text, in place of three placeholders."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.base.cells import headings
from autograder.base.plain_text import count, number
from autograder.base.records import CellKind, SourceCell

PLACEHOLDER = re.compile(r"\{\{ *(points|total points|points table) *\}\}")
KINDS = ("visible", "hidden", "written")
ONE_KIND = {"visible": "all for the visible check", "hidden": "hidden", "written": "written"}


@dataclass
class _Section:
    """The cells from one heading to the next."""

    heading: str
    points: Counter[str]  # by kind


def with_points(
    cells: Sequence[SourceCell], points: Sequence[float], hidden_marker: str
) -> list[tuple[str, tuple[str, ...]]]:
    """Each cell's text with its placeholders filled in, and the lines that this made."""
    sections = [_Section("", Counter())]
    section_of = []
    for cell, worth in zip(cells, points, strict=True):
        if cell.kind in (CellKind.TEXT, CellKind.TASK) and (found := headings(cell.source)):
            sections.append(_Section(found[-1], Counter()))
        section_of.append(sections[-1])
        kind = "hidden" if hidden_marker in cell.source else "visible"
        sections[-1].points[kind if cell.kind is CellKind.TEST else "written"] += worth  # type: ignore[assignment]
    shared = {"total points": count(sum(points), "point"), "points table": _table(sections)}
    return [
        _filled(cell, shared | {"points": _own_points(cell, worth, section)})
        for cell, worth, section in zip(cells, points, section_of, strict=True)
    ]


def _filled(cell: SourceCell, values: dict[str, str]) -> tuple[str, tuple[str, ...]]:
    lines, generated = [], []
    for line in cell.source.split("\n"):
        # Not in an answer's cell, where new points would make it look like another question.
        is_prose = cell.kind in (CellKind.TEXT, CellKind.TASK)
        is_comment = cell.kind is CellKind.TEST and line.lstrip().startswith("#")
        if (is_prose or is_comment) and PLACEHOLDER.search(line):
            line = PLACEHOLDER.sub(lambda found: values[found[1]], line)
            generated += line.split("\n")
        lines.append(line)
    return "\n".join(lines), tuple(generated)


def _own_points(cell: SourceCell, worth: float, section: _Section) -> str:
    if cell.kind is CellKind.TEST:
        return count(worth, "point")
    total = count(section.points.total(), "point")
    kinds = [kind for kind in KINDS if section.points[kind]]
    if len(kinds) < 2:
        return ", ".join([total, *(ONE_KIND[kind] for kind in kinds)])
    return f"{total}: " + ", ".join(f"{number(section.points[kind])} {kind}" for kind in kinds)


def _table(sections: Sequence[_Section]) -> str:
    def row(title: str, points: Counter[str], emphasis: str = "") -> str:
        texts = [title, *(number(points[kind]) if points[kind] else "" for kind in KINDS)]
        return "| " + " | ".join(text and f"{emphasis}{text}{emphasis}" for text in texts) + " |"

    total = sum((section.points for section in sections), Counter[str]())
    rows = [
        row(section.heading.removeprefix("Question ").replace("|", r"\|"), section.points)
        for section in sections
        if section.points.total()
    ]
    head = ["| Question | Visible | Hidden | Written |", "|:--|--:|--:|--:|"]
    return "\n".join([*head, *rows, row(f"{number(total.total())} in all", total, "**")])
