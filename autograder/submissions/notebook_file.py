"""Reads a handed-in notebook for what the student wrote, trusting nothing in it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from autograder.base.embedded_cell import without_embedded
from autograder.base.pictures import is_picture
from autograder.checks.kernel import CALLS_CHECK, CELL_FAILED

MAX_CELLS = 5000
PRINTED_CHARACTERS = 5000  # of a cell's saved output
MAX_CHARACTERS = 2_000_000  # of code; prose may hold pasted photos
CHECKED_WITH = re.compile(r"^Checked with (Python [\w.]{1,20} and NumPy [\w.]{1,20})\.$", re.M)


class Unreadable(Exception):
    """The message completes the sentence "The file ..."."""


@dataclass(frozen=True)
class HandedCell:
    is_code: bool
    source: str
    name: str  # its grade_id, if the metadata survived
    id: str
    checksum: str  # of the cell as it was released to this student
    points: float  # of the cell as it was released
    pictures: tuple[tuple[str, str], ...]
    attachments: dict[str, tuple[str, str]]
    ran_cleanly: bool | None  # None if the saved notebook does not tell
    printed: str = ""


def parse_notebook(content: bytes) -> Any:
    if not content.strip():
        raise Unreadable("is empty")
    try:
        return json.loads(content, strict=False)
    except ValueError, RecursionError:
        if content.lstrip()[:1] == b"{":
            raise Unreadable("is cut off or damaged") from None
        raise Unreadable("is not a notebook, whatever its name says") from None


def handed_cells(notebook: Any) -> list[HandedCell]:
    cells = _mapping(notebook).get("cells")
    if not isinstance(cells, list):
        raise Unreadable("is not a notebook of format 4")
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"has more than {MAX_CELLS:,} cells")
    handed = [_cell(cell) for cell in cells if isinstance(cell, dict)]
    if sum(len(cell.source) for cell in handed if cell.is_code) > MAX_CHARACTERS:
        raise Unreadable(f"has more than {MAX_CHARACTERS:,} characters of code")
    return handed


def _cell(cell: dict[str, Any]) -> HandedCell:
    metadata = _mapping(cell.get("metadata"))
    nbgrader = _mapping(metadata.get("nbgrader"))
    points = nbgrader.get("points")
    outputs = [*map(_mapping, cell["outputs"])] if isinstance(cell.get("outputs"), list) else []
    attached = {name: _picture(data) for name, data in _mapping(cell.get("attachments")).items()}
    stdout = [output for output in outputs if output.get("name") == "stdout"]
    return HandedCell(
        is_code=cell.get("cell_type") == "code",
        source=without_embedded(_text(cell.get("source")).replace("\r\n", "\n")),
        name=_text(nbgrader.get("grade_id")),
        id=_text(cell.get("id") or metadata.get("id")),  # Colab keeps it in the metadata
        checksum=_text(nbgrader.get("checksum")),
        points=points if isinstance(points, int | float) and abs(points) < 1e9 else 0,
        pictures=tuple(filter(None, (_picture(output.get("data")) for output in outputs))),
        attachments={_text(name): picture for name, picture in attached.items() if picture},
        ran_cleanly=_ran_cleanly(cell, outputs),
        printed="".join(_text(output.get("text")) for output in stdout)[:PRINTED_CHARACTERS],
    )


def _ran_cleanly(cell: dict[str, Any], outputs: list[dict[str, Any]]) -> bool | None:
    if outputs:  # whatever its count: Colab saves none for a cell of an earlier session
        return not any(map(_shows_error, outputs))
    # An assert passes in silence. A task's check always prints, so its output has been cleared.
    is_silent = not CALLS_CHECK.search(_text(cell.get("source")))
    return True if is_silent and cell.get("execution_count") is not None else None


def _shows_error(output: dict[str, Any]) -> bool:
    as_text = output.get("name") == "stderr" and CELL_FAILED in _text(output.get("text"))
    return as_text or output.get("output_type") == "error"


def saved_versions(notebook: Any) -> str:
    """What the notebook's summary printed about the student's Python, or else Jupyter noted."""
    for cell in reversed(notebook["cells"]):
        outputs = _mapping(cell).get("outputs")
        for output in outputs if isinstance(outputs, list) else []:
            if found := CHECKED_WITH.search(_text(_mapping(output).get("text"))):
                return found[1]
    version = _text(
        _mapping(_mapping(notebook.get("metadata")).get("language_info")).get("version")
    )
    return f"Python {version}" if re.fullmatch(r"[\w.]{1,20}", version) else ""


def _picture(bundle: Any) -> tuple[str, str] | None:
    pictures = ((kind, _text(data)) for kind, data in _mapping(bundle).items())
    return next((picture for picture in pictures if is_picture(*picture)), None)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.encode(errors="replace").decode()  # JSON allows lone surrogates; UTF-8 does not
