"""What a student wrote in a cell, and what it printed or drew, ready for a page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape

from autograder.base.pictures import PASTED, PICTURE_BYTES, SIGNATURES, is_picture, without_pictures
from autograder.base.plain_text import shortened
from autograder.reports.markdown import TEXT_CHARACTERS, untrusted_html

OUTPUT_CHARACTERS = 1_500
PICTURE_CHARACTERS = PICTURE_BYTES * 4 // 3  # of base64


@dataclass(frozen=True)
class Picture:
    address: str  # a data: URL, or empty where the picture is damaged or too large
    saved: bool  # by the student, and not drawn by the grader


@dataclass(frozen=True)
class ShownCell:
    label: str
    html: Markup
    is_code: bool = True
    printed: str = ""
    pictures: tuple[Picture, ...] = ()


def work_in(cell: Mapping[str, Any], label: str, source: str, released: str = "") -> ShownCell:
    is_code = cell["cell_type"] == "code"
    html = code_html(source, released) if is_code else untrusted_html(without_pictures(source))
    printed = shortened(printed_by(cell), OUTPUT_CHARACTERS)
    return ShownCell(label, html, is_code, printed, tuple(pictures_in(cell)))


def printed_by(cell: Mapping[str, Any]) -> str:
    return "".join(_printed(output) for output in cell.get("outputs", ())).strip("\n")


def pictures_in(cell: Mapping[str, Any]) -> Iterator[Picture]:
    bundles = [(bundle, True) for bundle in cell.get("attachments", {}).values()]
    if cell["cell_type"] == "markdown":
        bundles += [({kind: data}, True) for kind, data in PASTED.findall(cell["source"])]
    for output in cell.get("outputs", ()):
        bundles.append((output.get("data", {}), _is_saved(output)))
    for bundle, saved in bundles:
        if kind := next((kind for kind in SIGNATURES if kind in bundle), None):
            data = _text(bundle[kind])
            sound = len(data) <= PICTURE_CHARACTERS and is_picture(kind, data)
            yield Picture(f"data:{kind};base64,{data}" if sound else "", saved)


def _text(lines: str | list[str]) -> str:
    """A notebook may hold either. Joining a string would take it apart first, slowly."""
    return lines if isinstance(lines, str) else "".join(lines)


def _is_saved(output: Mapping[str, Any]) -> bool:
    return bool(output.get("metadata", {}).get("linreg", {}).get("saved"))


def code_html(source: str, released: str) -> Markup:
    """The lines that came with the notebook are paler, so that the student's own stand out."""
    given = set(released.splitlines())
    lines = shortened(source.strip("\n"), TEXT_CHARACTERS).splitlines(keepends=True)
    runs = groupby(lines, key=lambda line: line.rstrip("\r\n") in given)
    html = "".join(
        f'<span class="given">{escape("".join(run))}</span>' if is_given else escape("".join(run))
        for is_given, run in runs
    )
    return Markup(f'<pre class="code" tabindex="0"><code>{html}</code></pre>' if html else "")


def _printed(output: Mapping[str, Any]) -> str:
    if output["output_type"] == "stream":
        return _text(output["text"])
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}\n"
    data = output.get("data", {})
    if _is_saved(output) or "text/plain" not in data or any(kind in data for kind in SIGNATURES):
        return ""
    return _text(data["text/plain"]) + "\n"
