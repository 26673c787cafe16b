"""Upgrades each assignment: its notebook, its `tasks.py`, and the checks in exercises/."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import nbformat
from nbgrader.utils import compute_checksum

from autograder.base.cells import source_cell
from autograder.base.course import Course
from autograder.base.course_files import shipped_course
from autograder.base.errors import CourseError
from autograder.base.outdated import is_old_notebook
from autograder.base.own_files import TASKS_FILE, own_files
from autograder.base.python_source import quoted_strings, statements
from autograder.base.records import CellKind, Notebook
from autograder.checks.stored import examples_file
from autograder.release import handout
from autograder.release.assignment import read_notebook
from autograder.release.generation import Generation
from autograder.release.points import PLACEHOLDER
from autograder.tasks.export import examples_text
from autograder.upgrade import notebook_text, tasks_source
from autograder.upgrade.changes import Changes, read
from autograder.upgrade.tasks_file import changed_results, fit_tasks


@dataclass
class _Upgrade:
    """What is to be done to one assignment."""

    name: str
    files: dict[Path, bytes | None] = field(default_factory=dict)  # in the order of writing
    notes: list[str] = field(default_factory=list)


def require_upgradable(course: Course) -> None:
    """Raises on what only the instructor can mend, so that it is found before any change."""
    for name in course.assignment_names():
        path = course.source_notebook(name)
        if path.exists() and is_old_notebook(path):
            read_notebook(path)
        tasks = path.with_name(TASKS_FILE)
        if tasks.exists() and b"autograder.tasks" not in tasks.read_bytes():
            raise CourseError(
                f"{tasks} is a file of yours, but that name is now for an assignment's checks. "
                "Rename it, also where the notebook names it, and run `linreg upgrade` again."
            )


def upgrade_assignments(course: Course, changes: Changes, names: Sequence[str]) -> None:
    # All are read first: in a clone, one assignment's tasks.py is another's shipped file.
    for upgrade in [_plan(course, name) for name in names]:
        changes.say(*(f"{upgrade.name}: {note}" for note in upgrade.notes))
        for path, content in upgrade.files.items():
            changes.write(path, content)


def _plan(course: Course, name: str) -> _Upgrade:
    upgrade, path = _Upgrade(name), course.source_notebook(name)
    for draft in (other for other in course.notebooks_in(name) if other != path):
        if path.exists() or is_old_notebook(draft):
            moved = _free_name(draft.parent / "drafts" / draft.name, draft.read_bytes())
            upgrade.files |= {moved: draft.read_bytes(), draft: None}
            upgrade.notes.append(f"Moved {draft.name} into drafts/: an assignment is one notebook.")
    try:
        read_notebook(path)
    except CourseError, FileNotFoundError:
        return upgrade  # it could not be released before either, and holds nothing to upgrade
    notebook = json.loads(path.read_bytes())
    if shipped := notebook_text.checks_used(notebook):
        _plan_checks(course, upgrade, notebook, shipped)
    for cell in notebook["cells"]:
        notebook_text.use_own_checks(cell, name)
    if not PLACEHOLDER.search(path.read_text("utf-8")):  # else git has brought the new text
        marker = Generation(course).markers()["HIDDEN TESTS"][0]
        upgrade.notes += notebook_text.update_text(notebook, marker)
    if notebook != json.loads(path.read_bytes()):
        upgrade.files[path] = _notebook_bytes(notebook)  # last, so that an interruption is seen
        upgrade.notes.insert(0, "Updated the grader's lines in its notebook, and no question.")
    return upgrade


def _free_name(path: Path, content: bytes) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if read(name) in (None, content))


def _plan_checks(course: Course, upgrade: _Upgrade, notebook: Notebook, shipped: list[str]) -> None:
    path = course.source_notebook(upgrade.name).with_name(TASKS_FILE)
    text = path.read_text("utf-8", errors="replace") if path.exists() else ""
    examples: dict[str, object] = {}
    for original in shipped:
        theirs = tasks_source.for_version_1(_shipped_text(f"solutions/{original}/{TASKS_FILE}"))
        lacking = _checked(notebook) - tasks_source.task_names(text)
        if not text or lacking & tasks_source.task_names(theirs):
            text = tasks_source.joined(text, theirs.replace(original, upgrade.name, 1))
        examples |= json.loads(_shipped_text(f"exercises/{original}/{examples_file(original)}"))
    fitted = fit_tasks(course, upgrade.name, text)
    if not path.exists():
        upgrade.notes.append(f"Added {TASKS_FILE}, with the checks of {' and '.join(shipped)}.")
    upgrade.notes += fitted.notes
    upgrade.notes += [
        f"Your solution of {name} gives other results than the shipped one, and is now the "
        "standard. Answers that give the shipped results will lose points."
        for name in changed_results(examples, fitted.examples)
    ]
    upgrade.files[path] = fitted.text.encode()
    upgrade.files |= dict(_released_files(course, upgrade.name, examples | fitted.examples))


def _shipped_text(name: str) -> str:
    path = shipped_course() / name
    if not path.is_file():
        raise CourseError(
            f"{path} is missing, and an assignment of yours uses its checks. Restore it from the "
            "version that you installed or pulled, and run `linreg upgrade` again."
        )
    return path.read_text("utf-8")


def _checked(notebook: Notebook) -> set[str]:
    """Among these are the names of the tasks that its tests check."""
    tests = (cell for cell in map(source_cell, notebook["cells"]) if cell.kind is CellKind.TEST)
    return set().union(*(quoted_strings(statements(cell.source)) for cell in tests))


def _released_files(
    course: Course, name: str, examples: dict[str, object]
) -> Iterator[tuple[Path, bytes | None]]:
    """New checks for the notebook as it was last released. Unreleased edits stay unreleased."""
    path = course.released_notebook(name)
    try:
        read_notebook(path)
    except CourseError, FileNotFoundError:
        return
    notebook = json.loads(path.read_bytes())
    checked = {task: entry for task, entry in examples.items() if task in _checked(notebook)}
    checks = handout.checks_package() | {examples_file(name): examples_text(checked).encode()}
    old = [f"autograder/checks/{file}" for file in own_files(path.parent / "autograder/checks")]
    yield from ((path.parent / file, checks.get(file)) for file in (*old, *checks))
    for cell in notebook["cells"]:
        before = cell["source"]
        notebook_text.use_own_checks(cell, name)
        if cell["source"] != before and "checksum" in cell["metadata"].get("nbgrader", {}):
            node = nbformat.from_dict(cell | {"source": "".join(cell["source"])})
            cell["metadata"]["nbgrader"]["checksum"] = compute_checksum(node)
    if notebook != json.loads(path.read_bytes()):
        yield path, _notebook_bytes(notebook)


def _notebook_bytes(notebook: Notebook) -> bytes:
    """As Jupyter saves it."""
    return f"{json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()
