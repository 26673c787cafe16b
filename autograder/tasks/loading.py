"""Runs an assignment's `tasks.py`, and finds it from a notebook that runs in a course folder."""

import contextlib
import json
import sys
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from autograder.base.cells import source_cell
from autograder.base.course import Course
from autograder.base.errors import CourseError, Stopped
from autograder.base.own_files import TASKS_FILE
from autograder.base.records import SourceCell
from autograder.tasks.definitions import CURRENT, ByHand, Definitions, Place, Task, TaskFault
from autograder.tasks.solution import Solution


@dataclass(frozen=True, eq=False)
class TaskFile:
    """A `tasks.py` that has been run."""

    path: Path  # in the course folder
    folder: Path  # where it runs: its own folder, or the grader's copy of that
    solution: Solution
    tasks: dict[str, Task | ByHand]  # those that a test cell names, in the notebook's order
    unused: list[Task | ByHand]

    def task(self, name: str) -> Task | ByHand:
        if name not in self.tasks:
            raise TaskFault(
                f"{self.path} has no task {name!r}, which a test cell checks. "
                f'Add Task("{name}", ...) or ByHand("{name}"), or correct the name in that cell.'
            )
        return self.tasks[name]


# Set by the grader, for the one assignment that its process marks.
GRADING: dict[str, TaskFile] = {}


def load_tasks(path: Path, cells: Sequence[SourceCell], folder: Path) -> TaskFile:
    """Runs the solutions in `cells`, and then the file at `path`, in `folder`."""
    if not path.exists():
        return no_tasks(path)
    with running_in(folder), faults_located(Place(str(path), 1)):
        definitions = Definitions(Solution(cells, path.parents[2] / "book"))
        token = CURRENT.set(definitions)
        try:
            # Not imported: that would leave compiled answers in __pycache__.
            code = compile(path.read_bytes(), str(path), "exec")
            exec(code, {"__name__": "tasks", "__file__": str(folder / TASKS_FILE)})
        finally:
            CURRENT.reset(token)
    solution, tasks = definitions.solution, definitions.tasks
    used = [task for task in tasks.values() if task.name in solution.checked]
    for task in used:
        if callable(task.solution) != isinstance(task, Task):
            raise task.place.fault(
                f"use Task for a function, and ByHand for a value. {task.name} is the other kind."
            )
    used.sort(key=lambda task: solution.names.index(task.name))
    unused = [task for task in tasks.values() if task not in used]
    return TaskFile(path, folder, solution, {task.name: task for task in used}, unused)


def no_tasks(path: Path) -> TaskFile:
    return TaskFile(path, Path.cwd(), Solution((), path.parent), {}, [])


def find_tasks(assignment: str) -> TaskFile | None:
    """The grader's tasks, or else those of the course folder around the working directory."""
    if GRADING:
        (graded,) = GRADING
        if assignment != graded:
            raise TaskFault(
                f"{GRADING[graded].path.parent}: a cell of the notebook asks for the checks of "
                f"{assignment!r}. Write {graded!r} there, which is this assignment's name."
            )
        return GRADING[graded]
    try:
        notebook = Course.around(Path.cwd()).source_notebook(assignment)
    except CourseError:
        return None
    path = notebook.with_name(TASKS_FILE)
    if not path.is_file():
        return None
    return _load_saved(notebook, notebook.stat().st_mtime_ns, path.stat().st_mtime_ns)


def required_tasks(assignment: str) -> TaskFile:
    file = find_tasks(assignment)
    if file is None:
        raise TaskFault(f"There is no solutions/{assignment}/tasks.py. Add it, or mend the name.")
    return file


@lru_cache(maxsize=16)
def _load_saved(notebook: Path, *times_saved: int) -> TaskFile:
    cells = [source_cell(cell) for cell in json.loads(notebook.read_bytes())["cells"]]
    return load_tasks(notebook.with_name(TASKS_FILE), cells, notebook.parent)


@contextlib.contextmanager
def running_in(folder: Path) -> Iterator[None]:
    """Lets the author's code read and import the files beside the notebook."""
    sys.path.append(str(folder))
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        sys.path.remove(str(folder))


@contextlib.contextmanager
def faults_located(place: Place) -> Iterator[None]:
    """Turns an error into a TaskFault, at the last line of the author's file in its traceback."""
    try:
        yield
    except TaskFault:
        raise
    except (Exception, SystemExit, Stopped) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == place.file]
        cause = str(error)
        if isinstance(error, SyntaxError) and error.filename == place.file:
            lines, cause = [error.lineno or 1], error.msg
        text = f"{type(error).__name__}: {cause.rstrip('.')}. Mend that line."
        raise Place(place.file, lines[-1] if lines else place.line).fault(text) from None
