"""Makes an assignment's `tasks.py` from the shipped ones, to fit the instructor's notebook."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.own_files import TASKS_FILE
from autograder.base.records import Assignment
from autograder.checks.cases import Case
from autograder.checks.comparing import is_right
from autograder.checks.stored import decode
from autograder.release import handout
from autograder.release.assignment import load_assignment
from autograder.tasks.definitions import TaskFault
from autograder.tasks.export import examples_json
from autograder.tasks.loading import TaskFile, load_tasks, running_in
from autograder.tasks.validation import case_faults, task_faults
from autograder.upgrade import tasks_source


@dataclass
class FittedTasks:
    text: str
    notes: list[str] = field(default_factory=list)
    examples: dict[str, Any] = field(default_factory=dict)  # empty if it could not be run


def fit_tasks(course: Course, name: str, text: str) -> FittedTasks:
    """Leaves out what is untrue of this course's book and solutions. It changes no case."""
    book = course.root / "book"
    fitted = FittedTasks(tasks_source.without_missing_sections(text, book))
    if missing := tasks_source.missing_sections(text, book):
        fitted.notes.append(f"Hints no longer link to what your book lacks: {', '.join(missing)}.")
    try:
        assignment = load_assignment(course, name)
        data = handout.data_files(assignment.path, assignment.released, assignment.ignored)
        with tempfile.TemporaryDirectory() as root:  # the solutions may write files
            folder = Path(shutil.copytree(assignment.folder, Path(root, "solutions", name)))
            Path(root, "book").symlink_to(book)
            for file, content in data.items():
                write_whole(folder / file, content)
            with running_in(folder):
                _fit_to_solutions(fitted, assignment, folder)
    except CourseError:
        pass  # the upgrade's trial release reports it
    return fitted


def changed_results(shipped: Mapping[str, Any], own: Mapping[str, Any]) -> Iterator[str]:
    """The functions whose results on the visible examples are not the shipped ones."""
    for name in (name for name in own if name in shipped):
        pairs = zip(shipped[name].get("cases", ()), own[name].get("cases", ()), strict=False)
        for theirs, mine in pairs:
            case = Case("", {}, decode(theirs["expected"]), decode(theirs["tolerance"]))
            if not is_right(decode(mine["expected"]), case):
                yield name


def _fit_to_solutions(fitted: FittedTasks, assignment: Assignment, folder: Path) -> None:
    def load() -> TaskFile:
        write_whole(folder / TASKS_FILE, fitted.text)
        return load_tasks(folder / TASKS_FILE, assignment.cells, folder)

    file = load()
    while faults := list(case_faults(file)):
        name, fault = faults[0]
        text = tasks_source.without_expected(fitted.text, fault.line)
        if text == fitted.text:
            raise fault
        fitted.text = text
        fitted.notes.append(f"Took a result that your {name} does not give out of {TASKS_FILE}.")
        file = load()
    while _comment_out_mistakes(fitted, file, list(task_faults(file))):
        file = load()
    fitted.examples = json.loads(examples_json(file))


def _comment_out_mistakes(fitted: FittedTasks, file: TaskFile, faults: Sequence[TaskFault]) -> bool:
    before, lines = fitted.text, {fault.line for fault in faults}
    for name, task in file.tasks.items():
        for known in (known for known in task.mistakes if known.place.line in lines):
            fitted.text = tasks_source.without_mistake(fitted.text, known.place.line)
            fitted.notes.append(
                f'The known mistake "{known.mistake.name}" does not fit your {name}, and is '
                f"commented out in {TASKS_FILE}. Only its hint is lost."
            )
    return fitted.text != before
