"""Reads a code cell without running it: its statements, and the names they bind and use."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

# Magics that only time or capture the code that they wrap, which does the same without them.
WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![\w%)\]])%time +", re.MULTILINE)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
OWN_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def parse(source: str) -> list[ast.stmt]:
    """A cell's statements, with IPython's syntax turned into calls on `get_ipython()`."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source).body
        except SyntaxError:
            # IPython is slow to import, and most cells are plain Python.
            from IPython.core.inputtransformer2 import TransformerManager

            plain = WRAPPING_MAGIC.sub("", source)
            return ast.parse(TransformerManager().transform_cell(plain)).body


@lru_cache(maxsize=256)
def statements(source: str) -> tuple[ast.stmt, ...]:
    """As `parse`, but a cell that is not Python has none."""
    try:
        return tuple(parse(source))
    except SyntaxError, ValueError, RuntimeError, MemoryError:
        return ()


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The global names that these statements may bind."""
    names = set()
    for node in _global_scope(nodes):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def used_names(nodes: Iterable[ast.AST]) -> set[str]:
    inner = (node for outer in nodes for node in ast.walk(outer))
    return {node.id for node in inner if isinstance(node, ast.Name)}


def quoted_strings(nodes: Iterable[ast.AST]) -> set[str]:
    constants = (n for outer in nodes for n in ast.walk(outer) if isinstance(n, ast.Constant))
    return {node.value for node in constants if isinstance(node.value, str)}


def mentioned_names(nodes: Sequence[ast.AST]) -> set[str]:
    """Names, also in quotes: a check looks an answer up by its name."""
    return used_names(nodes) | quoted_strings(nodes)


@lru_cache(maxsize=256)
def answer_names(source: str) -> frozenset[str]:
    """The names that a cell defines, leaving out what it only imports."""
    return frozenset(bound_names(s for s in statements(source) if not isinstance(s, IMPORTS)))


def is_placeholder(statement: ast.stmt) -> bool:
    """A function with nothing in it, or a value with `...` still to be filled in."""
    if isinstance(statement, ast.FunctionDef):
        return all(map(_does_nothing, statement.body))
    return isinstance(statement, ast.Assign) and _has_gap(statement.value)


def _does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in used_names([statement])
    return isinstance(statement, ast.Pass) or (
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    )


def _has_gap(value: ast.expr) -> bool:
    if isinstance(value, ast.List | ast.Tuple):
        return any(map(_has_gap, value.elts))
    return isinstance(value, ast.Constant) and value.value is ...


def _global_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    pending = list(nodes)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, DEFINITIONS + OWN_SCOPES):
            pending.extend(ast.iter_child_nodes(node))
