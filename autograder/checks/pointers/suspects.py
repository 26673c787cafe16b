"""Lines that can be blamed without a repair, from what the function reads, writes and returns."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from autograder.checks.pointers.source import Line, Source, expressions

Pointers = dict[Line, str]  # each with what to examine

# Calls that count, make room or pass values on, and so hold no part of a formula.
BOOKKEEPING = {"len", "range", "enumerate", "zip", "zeros", "ones", "empty", "zeros_like", "append"}
BOOKKEEPING |= {"array", "asarray", "copy", "list", "float", "bool", "astype"}
GIVES_NONE = re.compile(
    r"(return|(?P<target>\w+) =) (?P<owner>\w+)(\(\w+\))?\.(?P<method>append|extend|sort)\(.*\)"
)


def notebook_variables(source: Source, data: Mapping[str, Any]) -> Pointers:
    """Where it first reads each array, list or count of the notebook. A constant is left alone."""
    found = {}
    for node in reversed(source.names_read):
        is_table = isinstance(data.get(node.id), (np.ndarray, list, int))
        if is_table and node.id not in source.variables and not _is_constant(node.id):
            found[node.id] = source.line_of(node)
    return {
        line: f"`{name}` is a variable of the notebook, so it does not change with the arguments."
        for name, line in sorted(found.items(), key=lambda item: item[1])
    }


def _is_constant(name: str) -> bool:
    return name.isupper() and len(name) > 1


def stored_none(source: Source) -> Pointers:
    """Where it uses the result of a list's method, which is None."""
    for statement in source.statements:
        match = GIVES_NONE.fullmatch(source.lines[statement.lineno - 1].strip())
        is_list = match and match["owner"] in [*source.variables, "list"]  # and not `np`
        if match and is_list and match["target"] not in source.unused():
            advice = f"`.{match['method']}` changes a list where it is, and gives back None."
            return {source.line_of(statement): advice}
    return {}


def overwritten_argument(source: Source) -> Pointers:
    """Where it replaces an argument that no line has read."""
    for statement in source.tree.body:
        read = {node.id for node in source.names_read if node.lineno <= statement.lineno}
        if isinstance(statement, ast.Assign) and (
            lost := _written(statement).intersection(source.parameters) - read
        ):
            advice = f"This replaces the argument `{min(lost)}` before any line has used it."
            return {source.line_of(statement): advice}
    return {}


def changed_argument(source: Source, row: int) -> Pointers:
    """This row writes into an argument. If it uses another name for it, that name is at fault."""
    statement = source.statement_at(row)
    line, written = source.line_of(statement), _written(statement) - set(source.parameters)
    for earlier in source.statements:
        if earlier.lineno < row and (names := written & _written(earlier)):
            advice = f"`{min(names)}` is not a copy, so line {line.number} changes the argument."
            return {source.line_of(earlier): advice}
    return {line: "This line writes into an array that belongs to the caller."}


def stands_alone(source: Source, row: int) -> bool:
    """Whether this row reads nothing that another row has set, so that its error is its own."""
    statement = source.statement_at(row)
    others = [other for other in source.statements if other is not statement]
    return not any(_feeding(node, others) for node in expressions(statement))


def only_formula(
    source: Source, wrong: Collection[int], checked: Collection[str], ran: Collection[int]
) -> Pointers:
    """The line with a formula, if just one leads to a `wrong` result and to no right one."""
    statements = [statement for statement in source.statements if statement.lineno in ran]
    # A condition decides which lines run, so it can be at fault without leading to a result.
    if any(isinstance(statement, (ast.If, ast.While)) for statement in statements):
        return {}
    returns: list[Any] = [s for s in statements if isinstance(s, ast.Return) and s.value]
    suspects: dict[int, set[Any]] = defaultdict(set)  # by the result's position
    cleared = set()
    for statement in returns:
        results = statement.value.elts if isinstance(statement.value, ast.Tuple) else []
        for place, result in enumerate(results or [statement.value]):
            feeding = _feeding(result, statements)
            if place in wrong or not results:
                suspects[place] |= {s for s in feeding if _has_formula(s, checked)}
                if not feeding or _has_formula(ast.Expr(result), checked):
                    suspects[place].add(statement)
            else:
                cleared |= feeding
    advice = "The wrong result is computed here. Compare the whole formula with the question."
    for found in suspects.values():
        if len(left := found - cleared) == 1:
            return {source.line_of(left.pop()): advice}
    return {}


def _feeding(result: Any, statements: list[Any]) -> set[Any]:
    """The statements whose values can reach this expression."""
    needed, found = set(_names(ast.walk(result))), set()
    while new := {s for s in statements if s not in found and _written(s) & needed}:
        found |= new
        needed.update(name for statement in new for name in _names(expressions(statement)))
    return found


def _names(nodes: Iterator[Any]) -> Iterator[str]:
    return (node.id for node in nodes if isinstance(node, ast.Name))


def _written(statement: Any) -> set[str]:
    """The variables that it assigns, stores into, or calls a method of for its effect."""
    nodes = expressions(statement)
    targets = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        targets.append(statement.value.func)
    names: set[str] = set()
    for target in targets:
        while isinstance(target, (ast.Subscript, ast.Attribute)):
            target = target.value
        names.update(_names(iter([target])))
    return names


def _has_formula(statement: Any, checked: Collection[str]) -> bool:
    if isinstance(statement, ast.AugAssign):
        return True
    for node in expressions(statement):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            has_bounds = name == "range" and len(node.args) > 1
            if has_bounds or (name not in BOOKKEEPING and name not in checked):
                return True
        elif isinstance(node, (ast.BinOp, ast.Compare, ast.Slice)):
            return True
    return False
