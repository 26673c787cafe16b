"""Decides which tests must run in the student's process, because they need the objects there.

A test that passes or gets such an object is found by running it on the solution. That cannot find
a test that forbids something, as a patch does: the solution passes it wherever it runs. Those are
found by reading the test.
"""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator, Mapping

from autograder.base.errors import CourseError
from autograder.base.python_source import DEFINITIONS, IMPORTS, bound_names, statements
from autograder.base.records import Assignment, CellKind
from autograder.execution.plan import Plan, make_plan
from autograder.execution.scripts import Ending

# Modules, functions and attributes that change or look into the process that they run in.
PROCESS_TOOLS = {
    *("mock", "patch", "MonkeyPatch", "setattr", "delattr", "builtins", "modules"),
    *("inspect", "dis", "vars", "settrace", "setprofile", "tracemalloc"),
    *("warnings", "assert_no_warnings", "errstate", "seterr"),
    *("id", "shares_memory", "may_share_memory"),
}
Trial = Callable[[Plan], Mapping[int, Ending]]  # runs the examiner's steps on the solution


def place_tests(assignment: Assignment, tasks: Collection[str], trial: Trial) -> dict[int, str]:
    """The places of the tests that run in the student's process, each with the reason."""
    steps = make_plan(assignment, tasks, ()).steps
    task_tests = {step.place for step in steps if step.checks_task}
    reasons = {}
    lasting = ""
    for place, reason, lasts in _by_reading(assignment):
        name = assignment.cells[place].name
        if place in task_tests and reason:
            raise CourseError(
                f"{assignment.path}, cell {place + 1} ({name}): it checks a task, which is done "
                f"outside the student's process, but {reason}. Give that part a cell of its own."
            )
        if place not in task_tests and (reason or lasting):
            reasons[place] = reason or lasting
            lasting = lasting or (f"a change that {name} makes may still hold" if lasts else "")
    # A test that moves may take with it a name that a later one needs, so repeat until none does.
    while True:
        plan = make_plan(assignment, tasks, reasons)
        ordinary = [step for step in plan.steps if step.question and not step.checks_task]
        endings = trial(plan) if ordinary else {}
        moved = {step.place: why for step in ordinary if (why := _by_running(endings[step.place]))}
        if not moved:
            return dict(sorted(reasons.items()))
        reasons |= moved


def _by_running(ending: Ending) -> str:
    if ending.converted:
        return f"it needs an object of the type {ending.converted}"
    return "the solution passes it only there" if ending.error else ""


def _by_reading(assignment: Assignment) -> Iterator[tuple[int, str, bool]]:
    """For each test: its place, why it must move or "", and whether it leaves a change behind."""
    cells = assignment.cells
    answers = (s for cell in cells if cell.holds_code_answer for s in statements(cell.source))
    functions = {name for name in vars(builtins) if not name.startswith("_")}
    protected = functions | {s.name for s in answers if isinstance(s, DEFINITIONS)}
    carriers: dict[str, str] = {}  # names bound by code that has a reason, such as a helper's
    for place, cell in enumerate(cells):
        body = statements(cell.source) if cell.is_code else ()
        if cell.holds_code_answer:
            body = tuple(statement for statement in body if isinstance(statement, IMPORTS))
        first = ""
        for statement in body:
            reasons = (_reason(node, carriers) for node in ast.walk(statement))
            reason = next(filter(None, reasons), "") or _rebinding(statement, protected)
            carriers |= dict.fromkeys(bound_names([statement]), reason)
            first = first or reason
        if cell.kind is CellKind.TEST:
            yield place, first, bool(first) and _leaves_a_change(body, protected)


def _reason(node: ast.AST, carriers: Mapping[str, str]) -> str:
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name in carriers:
            return carriers[name]
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            return f"it changes `{ast.unparse(node)}`"
        case ast.Subscript(value=ast.Call(func=ast.Name("globals")), ctx=ast.Store() | ast.Del()):
            return f"it changes `{ast.unparse(node)}`"
        case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[other]):
            compares_objects = not isinstance(other, ast.Constant) and "type(" not in ast.unparse(
                node
            )
            return "it compares objects with `is`" if compares_objects else ""
        case ast.Attribute(attr=name) if name.startswith("__"):
            return f"it uses `{name}`"
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name) | ast.alias(name=name):
            tools = PROCESS_TOOLS.intersection(name.split("."))
        case ast.ImportFrom(module=str(name)):
            tools = PROCESS_TOOLS.intersection(name.split("."))
        case _:
            return ""
    return f"it uses `{min(tools)}`" if tools else ""


def _rebinding(statement: ast.stmt, protected: set[str]) -> str:
    """The reason, if it deletes or replaces a function of the student's or a built-in one."""
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    deleted = {node.id for node in names if isinstance(node.ctx, ast.Del)}
    bound = set() if isinstance(statement, IMPORTS) else bound_names([statement])
    changed = (deleted | bound) & protected
    return f"it deletes or replaces `{min(changed)}`" if changed else ""


def _leaves_a_change(body: tuple[ast.stmt, ...], protected: set[str]) -> bool:
    """A `with` block or a `finally` undoes its change. Anything else may not."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    if any(isinstance(node, ast.Try) and node.finalbody for node in nodes):
        return False
    return any(_rebinding(statement, protected) for statement in body) or any(
        (isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
        or getattr(node, "attr", getattr(node, "id", ""))
        in ("start", "setattr", "seterr", "simplefilter")
        for node in nodes
    )
