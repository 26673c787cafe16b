"""Finds the attempted notebook among the files that a student handed in."""

import hashlib
import os
import re
from dataclasses import replace
from pathlib import Path

from autograder.base.python_source import answer_names
from autograder.base.records import Assignment, CellKind, Doubt, Work
from autograder.submissions.notebook_file import (
    Unreadable,
    handed_cells,
    parse_notebook,
    saved_versions,
)
from autograder.submissions.rebuild import rebuild

MAX_NOTEBOOKS = 50
BOOKKEEPING = ("timestamp.txt", "submission_secret.txt")  # nbgrader's exchange adds these
NOT_WORK = ("__MACOSX", "__pycache__", "autograder", "Thumbs.db", "desktop.ini", *BOOKKEEPING)
CHECKPOINTS = ".ipynb_checkpoints"
MISNAMED = ("", ".json", ".txt")  # extensions that browsers and mail may give a notebook
EXPORTS = (".py", ".pdf", ".html", ".htm", ".docx", ".zip", ".rar", ".7z", ".gz", ".tar")
# Canvas saves a second upload of tools.py as tools-1.py, and a browser as tools (1).py.
COPY_NUMBER = re.compile(r"(-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")


class NothingToRun(Exception):
    """The message is the cause, for a person to review."""


def handed_files(folder: Path) -> list[Path]:
    """The student's files. Links are left out, since one could point at the solutions."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if _is_work(name) or name == CHECKPOINTS]
        files += [Path(parent, name) for name in names if _is_work(name)]
    return sorted(path for path in files if path.is_file() and not path.is_symlink())


def _is_work(name: str) -> bool:
    return not name.startswith(".") and name not in NOT_WORK


def digest_of(folder: Path, limit_mb: float) -> str:
    """A hash of the student's files: their names, sizes and, up to the limit, contents."""
    digest = hashlib.sha256()
    for path in handed_files(folder):
        size = path.stat().st_size
        digest.update(repr((path.relative_to(folder).as_posix(), size)).encode())
        digest.update(path.read_bytes() if size <= limit_mb * 2**20 else b"")
    return digest.hexdigest()


def work_in(assignment: Assignment, content: bytes) -> Work:
    notebook = parse_notebook(content)
    return replace(rebuild(assignment, handed_cells(notebook)), versions=saved_versions(notebook))


def files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in handed_files(folder)}


def _files_beside(notebook: str, files: dict[str, Path]) -> dict[str, Path]:
    """The other files in a notebook's folder and below it, by their paths from there."""
    folder = notebook[: notebook.rfind("/") + 1]
    beside = {
        name.removeprefix(folder): path
        for name, path in files.items()
        if name.startswith(folder) and name != notebook and CHECKPOINTS not in name
    }
    return {COPY_NUMBER.sub("", name): path for name, path in beside.items()} | beside


def choose_work(assignment: Assignment, folder: Path, limit_mb: float) -> Work:
    files = files_in(folder)
    works, broken = _read_notebooks(assignment, files, limit_mb)
    saved = {name: work for name, work in works.items() if CHECKPOINTS not in name}
    # The whole course folder may have been handed in, with other assignments' notebooks.
    best = max((work.recognised for work in saved.values()), default=0)
    attempted = {name: work for name, work in saved.items() if _is_attempted(assignment, work)}
    attempted = {n: w for n, w in attempted.items() if w.recognised > best / 2} or attempted
    if attempted:
        return _with_most_answers(assignment, attempted, broken)

    exports = [name for name, path in files.items() if path.suffix.lower() in EXPORTS]
    causes = [*broken, *(f"{name} is not a notebook" for name in exports[:3])]
    for name, work in works.items():
        if _is_attempted(assignment, work):
            return replace(work, concerns=(f"the only answers are in the autosaved {name}",))
    if not saved:
        others = [f"{name} is not a notebook" for name in list(files)[:3]]
        raise NothingToRun("; ".join(causes or others) or "the hand-in holds no file")
    blank = max(saved.values(), key=lambda work: work.recognised)
    concern = f"the notebook holds no answer, and {'; '.join(causes)}"
    return replace(blank, concerns=(concern,) if causes else ())


def _read_notebooks(
    assignment: Assignment, files: dict[str, Path], limit_mb: float
) -> tuple[dict[str, Work], list[str]]:
    named = {name for name in files if ".ipynb" in Path(name).name.lower()}
    named -= {name for name, path in files.items() if path.suffix.lower() in EXPORTS}
    if len(named) > MAX_NOTEBOOKS:
        raise NothingToRun(f"the hand-in holds more than {MAX_NOTEBOOKS} notebooks")
    works, broken = {}, []
    for name, path in files.items():
        if name not in named and path.suffix.lower() not in MISNAMED:
            continue
        try:
            if path.stat().st_size > limit_mb * 2**20:
                raise Unreadable(f"is larger than {limit_mb:g} MB (the setting notebook_mb)")
            work = work_in(assignment, path.read_bytes())
            works[name] = replace(work, files=_files_beside(name, files))
        except Unreadable as cause:
            if name in named and CHECKPOINTS not in name:
                broken.append(f"{name} {cause}")
    return works, broken


def _is_attempted(assignment: Assignment, work: Work) -> bool:
    asked = {
        n for c in assignment.cells if c.kind is CellKind.ANSWER for n in answer_names(c.source)
    }
    return any(
        cell.kind is not CellKind.EXTRA or (cell.is_code and asked & answer_names(cell.source))
        for cell in work.cells
        if cell.touched
    )


def _with_most_answers(assignment: Assignment, works: dict[str, Work], broken: list[str]) -> Work:
    writing = {
        name: {cell.source.strip() for cell in work.cells if cell.touched}
        for name, work in works.items()
    }
    name = max(works, key=lambda name: len(writing[name]))
    work = works[name]
    concerns: tuple[str, ...] = ()
    if different := [other for other in works if not writing[other] <= writing[name]]:
        concerns = (f"{name} was graded, but {different[0]} holds different answers",)
    everything = tuple(question.name for question in assignment.questions)
    doubts = [Doubt(f"{name} was graded, but {cause}", everything) for cause in broken]
    return replace(work, concerns=concerns, doubts=(*work.doubts, *doubts))
