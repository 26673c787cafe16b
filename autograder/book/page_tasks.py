"""Makes the check of a `{try-python}` exercise from its file in book/tasks/ and its solution."""

import json
from collections.abc import Sequence
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.records import CellKind, SourceCell
from autograder.checks.library_calls import banned_names
from autograder.tasks.cases import unseen_examples
from autograder.tasks.definitions import Columns, Task
from autograder.tasks.export import examples_json
from autograder.tasks.loading import TaskFile, faults_located, load_tasks
from autograder.tasks.validation import task_faults


def check_source(root: Path, name: str, solution: str, without: Sequence[str]) -> str:
    """The Python that the page runs after the reader's. It holds inputs, results and hints."""
    try:
        banned = banned_names(without)
    except ValueError as error:
        raise CourseError(f"{error}.") from None
    file = load_page_task(root, name, solution)
    if faults := [str(fault) for fault in task_faults(file)]:
        raise CourseError("\n".join(faults))
    examples = json.dumps(json.loads(examples_json(file)), separators=(",", ":"))
    return (
        "from autograder.checks.in_page import check_task\n"
        f"check_task({name!r}, {examples!r}, globals(), {banned!r})"
    )


def load_page_task(root: Path, name: str, solution: str) -> TaskFile:
    """A page hides nothing, so all of the task's cases become its visible examples."""
    path = root / f"book/tasks/{name}.py"
    answer = SourceCell("", CellKind.ANSWER, True, solution, "")
    test = SourceCell("", CellKind.TEST, True, f"check({name!r})", "")
    file = load_tasks(path, [answer, test], path.parent)
    task = file.tasks.get(name)
    if not isinstance(task, Task):
        raise CourseError(f'{path} must define Task("{name}", ...). Write it, or mend `:task:`.')
    with faults_located(task.place):
        task.examples += [*unseen_examples(task), *task.edges]
    for example in task.examples:
        if any(isinstance(argument, Columns) for argument in example.arguments):
            raise example.place.fault("a page has no data files. Write the numbers out.")
    return file
