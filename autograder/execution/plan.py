"""What the source notebook says about who runs which cell, and which names cross."""

import ast
from dataclasses import dataclass
from types import CodeType

from autograder.base.python_source import IMPORTS, answer_names, bound_names, statements, used_names
from autograder.base.records import Assignment, CellKind, Question, SourceCell

TEST_FILE = "<test>"


@dataclass(frozen=True)
class Script:
    """A cell that the examiner runs, compiled once."""

    source: str  # empty where it holds no statement
    body: CodeType
    result: CodeType | None  # a closing expression, which nbgrader reads as partial credit
    mentions: frozenset[str]  # names, also in quotes: a check looks an answer up by its name
    leaves_nothing: bool  # it sets no name and calls no method, so no later cell depends on it


@dataclass(frozen=True)
class Step:
    place: int
    question: Question | None  # None for a cell that only prepares for the tests
    visible: Script
    whole: Script
    names: tuple[str, ...]  # the student's names that it is given


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    answers: dict[str, int]  # each name that comes from the student, and its cell's place
    stubs: list[str]
    showing: frozenset[int]  # given cells that only show the student their results
    students_only: frozenset[int]  # given cells that grading leaves out


def make_plan(assignment: Assignment) -> Plan:
    cells = assignment.cells
    students_only = frozenset(
        place
        for place, cell in enumerate(assignment.released["cells"])
        if "students-only" in cell["metadata"].get("tags", [])
    )
    answers = {
        name: place
        for place, cell in enumerate(cells)
        if _is_answer(cell)
        for name in answer_names(cell.source)
    }
    needed = _needed_by_tests(cells, set(answers), students_only)
    questions = {question.name: question for question in assignment.questions}
    steps = []
    theirs: set[str] = set()
    for place, cell in enumerate(cells):
        if _is_answer(cell):
            theirs |= answer_names(cell.source)
            imports = [ast.unparse(s) for s in statements(cell.source) if isinstance(s, IMPORTS)]
            script = _compile("\n".join(imports))
            steps += [Step(place, None, script, script, ())] if imports else []
        elif place in needed:
            question = questions[cell.name] if cell.kind is CellKind.TEST else None
            visible, whole = _compile(cell.released), _compile(cell.source)
            steps.append(Step(place, question, visible, whole, tuple(sorted(theirs))))
            theirs -= bound_names(statements(cell.source))
    given = frozenset(place for place, cell in enumerate(cells) if cell.kind is CellKind.GIVEN)
    return Plan(tuple(steps), answers, _stubs(cells), given - needed, students_only)


def _is_answer(cell: SourceCell) -> bool:
    return cell.is_code and cell.kind in (CellKind.ANSWER, CellKind.WRITTEN)


def _needed_by_tests(
    cells: tuple[SourceCell, ...], answers: set[str], left_out: frozenset[int]
) -> set[int]:
    """The cells that the examiner runs.

    That is the tests and the given cells, except those that only show the student's results.
    """
    needed: set[int] = set()
    used: set[str] = set()
    showing = answers | {"plt"}
    shows = set()
    for place, cell in enumerate(cells):
        body = statements(cell.source)
        if cell.kind is CellKind.GIVEN and used_names(body) & showing:
            shows.add(place)
            showing |= answer_names(cell.source)
    for place, cell in reversed(list(enumerate(cells))):
        body = statements(cell.source)
        prepares = place not in shows or bound_names(body) & used
        if cell.kind is CellKind.TEST or (
            cell.kind is CellKind.GIVEN and prepares and place not in left_out
        ):
            needed.add(place)
            used |= used_names(body)
    return needed


def _stubs(cells: tuple[SourceCell, ...]) -> list[str]:
    def dumps(source: str) -> set[str]:
        return {ast.dump(statement) for statement in statements(source)}

    answers = filter(_is_answer, cells)
    return [stub for cell in answers for stub in dumps(cell.released) - dumps(cell.source)]


def _compile(source: str) -> Script:
    body = list(statements(source))
    if not body and any(line.strip()[:1] not in ("", "#") for line in source.splitlines()):
        # A test that cannot be read has not passed.
        body = ast.parse("raise SyntaxError('this cell is not valid Python')").body
    nodes = [node for statement in body for node in ast.walk(statement)]
    quoted = {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    mentions = frozenset(used_names(body) | quoted)
    reaches_in = any(isinstance(node, ast.Attribute | ast.Subscript) for node in nodes)
    is_empty, leaves_nothing, result = not body, not (reaches_in or bound_names(body)), None
    if body and isinstance(last := body[-1], ast.Expr) and not source.rstrip().endswith(";"):
        result = compile(ast.Expression(last.value), TEST_FILE, "eval")
        body.pop()
    code = compile(ast.Module(body, []), TEST_FILE, "exec")
    return Script("" if is_empty else source, code, result, mentions, leaves_nothing)
