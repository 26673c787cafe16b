"""The wrong answer cells that generated students hand in: known mistakes, and unwritten stubs."""

import ast
import inspect
import textwrap
from dataclasses import dataclass

from autograder.base.own_files import TASKS_FILE
from autograder.base.python_source import answer_names
from autograder.base.records import Assignment, CellKind
from autograder.tasks.definitions import KnownMistake
from autograder.tasks.loading import load_tasks


@dataclass(frozen=True)
class WrongAnswer:
    cell: str  # the answer cell's grade_id
    source: str  # of the whole cell


def unwritten_answers(assignment: Assignment) -> list[WrongAnswer]:
    answers = (cell for cell in assignment.cells if cell.kind is CellKind.ANSWER)
    return [WrongAnswer(cell.name, cell.released) for cell in answers]


def mistaken_answers(assignment: Assignment) -> list[WrongAnswer]:
    file = load_tasks(assignment.folder / TASKS_FILE, assignment.cells, assignment.folder)
    answers = [cell for cell in assignment.cells if cell.kind is CellKind.ANSWER]
    cell_of = {name: cell.name for cell in answers for name in answer_names(cell.source)}
    return [
        WrongAnswer(cell_of[name], mistake_source(name, known))
        for name, task in file.tasks.items()
        for known in task.mistakes
    ]


def mistake_source(name: str, known: KnownMistake) -> str:
    """The known mistake as a student's cell would hold it, under the answer's own name."""
    if not callable(known.answer):
        return f"{name} = {known.answer!r}"
    function = ast.parse(textwrap.dedent(inspect.getsource(known.answer))).body[0]
    assert isinstance(function, ast.FunctionDef)
    function.name, function.decorator_list = name, []
    return ast.unparse(function)
