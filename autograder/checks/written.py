"""Finds the written answers that are still blank. A kernel sees no text, so it reads the file."""

from __future__ import annotations

import hashlib
import importlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder.checks.kernel import VS_CODE_NOTEBOOK, on_colab

Cells = Sequence[Mapping[str, Any]]
HEADING = re.compile(r"^#{1,6} +(.+)$", re.MULTILINE)


def written_report(assignment: str, namespace: Mapping[str, Any]) -> list[str]:
    """The summary's lines on written answers. There are none if the notebook asks for none."""
    path, cells = _own_notebook(assignment, namespace)
    if not cells:
        return ["This notebook's file was not found, so look for blank written answers yourself."]
    answers = list(_written_answers(cells))
    blank = [f"  {heading}" for heading, cell in answers if _is_blank(cell)]
    where = f" in {path.name}, as last saved" if path else ""
    if not blank:
        return [f"No written answer is blank{where}."] if answers else []
    again = ["If you have written more since, save and run this cell again."] if path else []
    return [f"Written answers that are still BLANK{where}:", *blank, *again]


def _own_notebook(assignment: str, namespace: Mapping[str, Any]) -> tuple[Path | None, Cells]:
    if on_colab():  # it keeps notebooks in Drive, and sends the open one on request
        with suppress(Exception):  # Google does not document this call
            request = importlib.import_module("google.colab._message").blocking_request
            return None, request("get_ipynb", timeout_sec=10)["ipynb"]["cells"]
        return None, ()
    set_up = re.compile(rf"""Checks\(\s*["']{re.escape(assignment)}["']""")
    for path in _candidates(namespace):
        with suppress(OSError, ValueError, KeyError, TypeError):
            cells = json.loads(path.read_bytes())["cells"]
            if any(set_up.search(_source(cell)) for cell in cells):
                return path, cells
    return None, ()


def _candidates(namespace: Mapping[str, Any]) -> list[Path]:
    """The file that VS Code or Jupyter opened. In case it was renamed, then the latest saved."""
    opened = namespace.get(VS_CODE_NOTEBOOK) or os.environ.get("JPY_SESSION_NAME", "")
    nearby = filter(Path.is_file, Path.cwd().glob("*.ipynb"))
    return [Path(opened), *sorted(nearby, key=os.path.getmtime, reverse=True)]


def _written_answers(cells: Cells) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each with the heading above it."""
    heading = ""
    for cell in cells:
        marks = cell["metadata"].get("nbgrader", {})
        if marks.get("solution") and marks.get("grade"):
            yield heading or marks["grade_id"], cell
        elif cell["cell_type"] == "markdown":
            heading = [heading, *HEADING.findall(_source(cell))][-1]


def _is_blank(cell: Mapping[str, Any]) -> bool:
    """Empty, or as it was released, which nbgrader's checksum tells whatever the stub says."""
    marks, text = cell["metadata"]["nbgrader"], _source(cell).strip()
    graded, solution, locked = True, True, False
    parts = (cell["cell_type"], graded, solution, locked, marks["grade_id"], float(marks["points"]))
    checksum = hashlib.md5("".join([text, *map(str, parts)]).encode(), usedforsecurity=False)
    return not text or checksum.hexdigest() == marks.get("checksum")


def _source(cell: Mapping[str, Any]) -> str:
    return "".join(cell["source"])
