"""The files that an author keeps beside a notebook, and which of them a text refers to."""

import re
from pathlib import Path

TASKS_FILE = "tasks.py"


def own_files(folder: Path) -> dict[str, Path]:
    """Every file in `folder` by its relative path, but for notebooks and hidden files."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in paths.items()
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__/)|\.ipynb$", name)
    }


def mentioned_files(folder: Path, text: str) -> dict[str, bytes]:
    """Those whose whole relative path `text` spells out, or that it imports. Never the tasks."""
    return {
        name: path.read_bytes()
        for name, path in own_files(folder).items()
        if name != TASKS_FILE and _mentions(text, name)
    }


def _mentions(text: str, name: str) -> bool:
    spelled = rf"(?<![\w./-])(\./)?{re.escape(name)}(?![\w/-]|\.\w)"
    module = re.escape(name.removesuffix(".py").replace("/", "."))
    imported = rf"^\s*(from +{module} +import\b|import +([\w. ]+, *)*{module}(?![\w.]))"
    return bool(
        re.search(spelled, text) or (name.endswith(".py") and re.search(imported, text, re.M))
    )
