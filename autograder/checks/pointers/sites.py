"""The places in a function where an edit can be made, and what kind of value each one holds."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.pointers.source import Source, expressions
from autograder.checks.pointers.trial import Trials

# The kinds of value, one letter each, so that a string is a set of them.
INTEGER, FLOAT, VECTOR, MATRIX, LIST, TRUTH, CODE, OTHER, UNKNOWN = "ifvmltco?"
ARRAYS = VECTOR + MATRIX
NUMERIC = INTEGER + FLOAT + ARRAYS
LARGE = 10_000  # an edit must not make an array of this length, so such an integer is OTHER
ATOMS = (ast.Name, ast.Attribute, ast.Subscript, ast.Call)


class Edit(NamedTuple):
    lines: tuple[str, ...]  # of the whole function, with the edit made
    node: Any  # where it was made
    advice: str  # what to examine, without the repair


@dataclass(frozen=True)
class Site:
    """One expression of a statement."""

    source: Source
    statement: Any
    node: Any
    parent: Any
    kinds: dict[Any, str]  # of the statement's expressions
    variables: dict[str, str]  # the kind of each variable that is set by then
    helpers: dict[str, int]  # the notebook's functions that it could call, with their arity

    @property
    def kind(self) -> str:
        return self.kinds[self.node]

    @property
    def is_read(self) -> bool:
        """Whether it is a value, and not a target, a function or a part of an index."""
        if isinstance(self.node, (ast.Slice, ast.Starred)) or self.kind in CODE + OTHER:
            return False
        if isinstance(self.parent, ast.Call) and self.parent.func is self.node:
            return False
        if isinstance(self.parent, ast.Subscript) and isinstance(self.node, ast.Tuple):
            return False
        return isinstance(getattr(self.node, "ctx", ast.Load()), ast.Load)

    @property
    def is_exponent(self) -> bool:
        """Only small constants are tried there: a large power could not be stopped."""
        is_power = isinstance(getattr(self.parent, "op", None), ast.Pow)
        return is_power and getattr(self.parent, "left", None) is not self.node

    def text(self, node: Any = None) -> str:
        """So that it can stand anywhere. Needless brackets would slow down compiling."""
        node = node or self.node
        return self.source.text(node) if isinstance(node, ATOMS) else f"({self.source.text(node)})"

    def quoted(self, node: Any = None) -> str:
        text = self.source.text(node or self.node)
        return f"`{text}`" if len(text) <= 50 else "this expression"

    def named(self, kinds: str) -> list[str]:
        return [name for name, kind in self.variables.items() if kind in kinds + UNKNOWN]

    def edit(self, text: str, advice: str) -> Edit:
        text = text if text.isidentifier() else f"({text})"
        return Edit(self.source.replacing((self.node, text)), self.node, advice)


def sites_of(source: Source, trials: Trials, helpers: dict[str, int]) -> Iterator[Site]:
    for statement in source.statements:
        # A line that did not run on the first failed case cannot mend that case.
        values = trials.recordings[0].variables.get((source.name, statement.lineno))
        if values is None or isinstance(statement, (ast.Raise, ast.FunctionDef)):
            continue
        nodes = [] if trials.out_of_time else list(expressions(statement))
        kinds = {node: _kind_of_expression(source, node, values, trials) for node in nodes}
        variables = {name: kind_of(values[name]) for name in source.variables if name in values}
        for node in nodes:  # a comprehension's own variables
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                variables.setdefault(node.id, UNKNOWN)
        parents = {child: p for p in ast.walk(statement) for child in ast.iter_child_nodes(p)}
        for node in nodes:
            yield Site(source, statement, node, parents[node], kinds, variables, helpers)


def _kind_of_expression(source: Source, node: Any, values: dict[str, Any], trials: Trials) -> str:
    try:
        return kind_of(trials.evaluate(source, node, values))
    except Exception:
        return UNKNOWN


def kind_of(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return TRUTH
    if isinstance(value, (int, np.integer)):
        return INTEGER if abs(int(value)) < LARGE else OTHER
    if isinstance(value, (float, complex, np.number, np.ndarray)):
        return (FLOAT, VECTOR, MATRIX)[min(np.ndim(value), 2)]
    if callable(value) or isinstance(value, ModuleType):
        return CODE
    if isinstance(value, Iterable) and not isinstance(value, str):
        return LIST
    return UNKNOWN if value is None else OTHER  # such as `np.c_`, which NumPy reads without end
