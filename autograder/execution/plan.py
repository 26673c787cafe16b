"""Works out from the source notebook which process runs each cell, and which names cross."""

import ast
from collections.abc import Collection
from dataclasses import dataclass

from autograder.base.cells import with_given_cells
from autograder.base.python_source import (
    DEFINITIONS,
    IMPORTS,
    answer_names,
    bound_names,
    mentioned_names,
    quoted_strings,
    statements,
)
from autograder.base.records import Assignment, CellKind, Question, SourceCell
from autograder.execution.scripts import Script, compile_script


@dataclass(frozen=True)
class Step:
    """A test cell, or a cell that prepares for the tests."""

    place: int  # its index among the source's cells
    question: Question | None  # None for a cell that carries no points
    visible: Script  # as students have it
    whole: Script  # with its hidden region
    names: tuple[str, ...]  # the student's names that it is given
    checks_task: bool = False
    in_set_up: frozenset[str] = frozenset()  # the names that functions in earlier steps mention


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]  # what the examiner runs
    sandbox_steps: tuple[Step, ...]  # the tests that run in the student's process
    answers: dict[str, int]  # each name that comes from the student, and its cell's place
    tested: frozenset[str]  # those that a test can reach: functions, and the values that it names
    stubs: list[str]
    showing: frozenset[int]  # given cells that only show the student their results
    given_variables: frozenset[str]  # through which the student's code could depend on those
    students_only: frozenset[int]  # given cells that grading leaves out

    @property
    def all_steps(self) -> list[Step]:
        """The examiner's steps and the tests in the sandbox, in the notebook's order."""
        in_sandbox = (step for step in self.sandbox_steps if step.question)
        return sorted((*self.steps, *in_sandbox), key=lambda step: step.place)


def make_plan(assignment: Assignment, tasks: Collection[str], in_sandbox: Collection[int]) -> Plan:
    """`tasks` are the names in `tasks.py`, and `in_sandbox` the places of tests that run there."""
    cells = assignment.cells
    questions = {question.name: question for question in assignment.questions}
    tests = {place for place, cell in enumerate(cells) if cell.kind is CellKind.TEST}
    needed = with_given_cells(cells, tests.difference(in_sandbox))
    steps, sandbox_steps = [], []
    answers: dict[str, int] = {}
    theirs: set[str] = set()
    functions: set[str] = set()
    in_set_up: set[str] = set()
    for place, cell in enumerate(cells):
        body = statements(cell.source)
        if cell.holds_code_answer:
            answers |= dict.fromkeys(answer_names(cell.source), place)
            theirs |= answer_names(cell.source)
            functions |= {s.name for s in body if isinstance(s, DEFINITIONS)}
            if imports := [ast.unparse(s) for s in body if isinstance(s, IMPORTS)]:
                script = compile_script("\n".join(imports))
                steps.append(Step(place, None, script, script, ()))
        elif place in needed or place in in_sandbox:
            question = questions[cell.name] if cell.kind is CellKind.TEST else None
            visible, whole = compile_script(cell.released), compile_script(cell.source)
            checks_task = bool(question and quoted_strings(body).intersection(tasks))
            names = tuple(sorted(theirs))
            step = Step(place, question, visible, whole, names, checks_task, frozenset(in_set_up))
            if place in in_sandbox:
                sandbox_steps.append(step)
            else:
                steps.append(step)
                theirs -= bound_names(body)
                in_set_up |= mentioned_names([s for s in body if isinstance(s, DEFINITIONS)])
    given = frozenset(place for place, cell in enumerate(cells) if cell.kind is CellKind.GIVEN)
    reached = functions.union(*(step.whole.mentions for step in (*steps, *sandbox_steps)))
    showing = given - with_given_cells(cells, tests)
    return Plan(
        steps=tuple(steps),
        sandbox_steps=tuple(_with_prerequisites(sandbox_steps, steps)),
        answers=answers,
        tested=frozenset(reached.intersection(answers)),
        stubs=_stubs(cells),
        showing=showing,
        given_variables=_given_variables(cells, given, showing),
        students_only=frozenset(place for place in given if cells[place].students_only),
    )


def _given_variables(
    cells: tuple[SourceCell, ...], given: frozenset[int], showing: frozenset[int]
) -> frozenset[str]:
    """What the given cells define, and what only the showing ones import."""

    def bound(places: frozenset[int]) -> set[str]:
        return bound_names(s for place in places for s in statements(cells[place].source))

    defined = (answer_names(cells[place].source) for place in given)
    return frozenset(bound(showing) - bound(given - showing)).union(*defined)


def _with_prerequisites(sandbox_steps: list[Step], others: list[Step]) -> list[Step]:
    """Adds the earlier tests that set a name which these use. They carry no points there."""
    steps = list(sandbox_steps)
    for step in reversed(others):
        sets = bound_names(statements(step.whole.source))
        used = any(later.place > step.place and sets & later.whole.mentions for later in steps)
        if used and step.question and not step.checks_task:
            steps.append(Step(step.place, None, step.visible, step.whole, step.names))
    return sorted(steps, key=lambda step: step.place)


def _stubs(cells: tuple[SourceCell, ...]) -> list[str]:
    """The statements that a release put in place of solutions, as `ast.dump` gives them."""

    def dumps(source: str) -> set[str]:
        return {ast.dump(statement) for statement in statements(source)}

    answers = (cell for cell in cells if cell.holds_code_answer)
    return [stub for cell in answers for stub in dumps(cell.released) - dumps(cell.source)]
