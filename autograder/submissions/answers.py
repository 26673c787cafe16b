"""A digest of what a student wrote, which staff's decisions are tied to.

It does not depend on the assignment, so editing that never cancels a decision. Nor do file names,
outputs, metadata, autosaves or data files, all of which change when someone opens a hand-in.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from autograder.submissions import picture_files
from autograder.submissions.notebook_choice import CHECKPOINTS, EXPORTS, handed_files
from autograder.submissions.notebook_file import Unreadable, handed_cells, parse_notebook

MAY_HOLD_ANSWERS = (".ipynb", *EXPORTS, *picture_files.SUFFIXES)


def answers_digest(folder: Path, limit_mb: float) -> str:
    """Where no notebook is readable every file counts, since staff may have marked from any."""
    notebooks, others = set(), {}
    for path in handed_files(folder):
        if CHECKPOINTS in path.relative_to(folder).parts:
            continue
        size = path.stat().st_size
        content = path.read_bytes() if size <= limit_mb * 2**20 else str(size).encode()
        try:
            notebooks.add(_cells(content))
        except Unreadable:
            others[path] = hashlib.sha256(content).hexdigest()
    notebooks.discard("[]")
    counted = [p for p in others if not notebooks or p.suffix.lower() in MAY_HOLD_ANSWERS]
    return _digest({*notebooks, *(others[path] for path in counted)})


def notebook_digest(content: bytes) -> str:
    """The same as `answers_digest` of a folder that holds only this notebook."""
    return _digest([_cells(content)])


def _cells(content: bytes) -> str:
    cells = handed_cells(parse_notebook(content))
    return json.dumps([(c.source.strip(), c.attachments) for c in cells if c.source.strip()])


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(parts)).encode()).hexdigest()
