"""A notebook function's source, with one statement to a line so that it is easy to edit."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Iterator, Sequence
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

# Methods and functions of NumPy and SciPy that write a file, or change a setting.
UNSAFE = frozenset(
    {"save", "savez", "savez_compressed", "savetxt", "tofile", "dump", "memmap", "open_memmap"}
    | {"io", "save_npz", "set_printoptions", "seterrcall"}
)
INERT_NAME = "__inert__"


class Line(NamedTuple):
    """A line as the student typed it."""

    function: str
    number: int  # within its cell
    text: str


class Source:
    """`lines` is the rewritten text, and `tree` is its syntax tree. Rows count from 1."""

    def __init__(self, name: str, lines: Sequence[str], typed: dict[tuple[int, int], Line]) -> None:
        self.name, self.lines, self._typed = name, tuple(lines), typed

    @cached_property
    def tree(self) -> Any:
        return ast.parse("\n".join(self.lines)).body[0]

    @cached_property
    def parameters(self) -> list[str]:
        return [item.arg for item in self.tree.args.posonlyargs + self.tree.args.args]

    @cached_property
    def variables(self) -> list[str]:
        """Its parameters, then the names that it assigns."""
        nodes = [node for node in ast.walk(self.tree) if isinstance(node, ast.Name)]
        assigned = [node.id for node in nodes if isinstance(node.ctx, ast.Store)]
        shared = [name for s in self.statements if isinstance(s, ast.Global) for name in s.names]
        return [name for name in dict.fromkeys(self.parameters + assigned) if name not in shared]

    @cached_property
    def counters(self) -> set[str]:
        """The variables of its loops."""
        loops = [n for n in ast.walk(self.tree) if isinstance(n, (ast.For, ast.comprehension))]
        return {n.id for loop in loops for n in ast.walk(loop.target) if isinstance(n, ast.Name)}

    @cached_property
    def names_read(self) -> list[Any]:
        nodes = list(ast.walk(self.tree))
        loads = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load)]
        loads += [node.target for node in nodes if isinstance(node, ast.AugAssign)]
        names = (node for node in loads if isinstance(node, ast.Name))
        return sorted(names, key=lambda node: (node.lineno, node.col_offset))

    @cached_property
    def statements(self) -> list[Any]:
        found = [node for node in ast.walk(self.tree) if isinstance(node, ast.stmt)]
        return sorted(found[1:], key=lambda node: node.lineno)

    def statement_at(self, row: int) -> Any:
        return next((s for s in self.statements if s.lineno >= row), self.statements[-1])

    def text(self, node: Any) -> str:
        line: str = self.lines[node.lineno - 1]
        return line.encode()[node.col_offset : node.end_col_offset].decode()  # offsets count bytes

    def replacing(self, *changes: tuple[Any, str]) -> tuple[str, ...]:
        """The lines, with new text in the place of each of these nodes."""
        lines = list(self.lines)
        for node, text in sorted(changes, key=lambda change: -change[0].col_offset):
            old = lines[node.lineno - 1].encode()
            new = old[: node.col_offset] + text.encode() + old[node.end_col_offset :]
            lines[node.lineno - 1] = new.decode()
        return tuple(lines)

    def line_of(self, node: Any) -> Line:
        """Where the student typed it. One statement of theirs may take several lines."""
        places = [place for place in self._typed if place <= (node.lineno, node.col_offset)]
        return self._typed[max(places)]

    def unused(self) -> set[str]:
        return set(self.variables).difference(node.id for node in self.names_read)

    def edited(self, lines: Sequence[str]) -> Source:
        return Source(self.name, lines, self._typed)


def source_of(name: str, function: FunctionType) -> Source | None:
    """None if its text was not kept, or if it could not be run again safely."""
    code = function.__code__
    cell = linecache.getlines(code.co_filename)
    try:
        definition = _definition(ast.parse("".join(cell)), code.co_name, code.co_firstlineno)
    except (SyntaxError, ValueError):
        return None
    # A `finally` block could carry on after the step limit has stopped the function.
    if not definition or any(getattr(node, "finalbody", None) for node in ast.walk(definition)):
        return None
    definition.name, definition.decorator_list = name, []
    if ast.get_docstring(definition) is not None and len(definition.body) > 1:
        del definition.body[0]
    definition = ast.fix_missing_locations(_MadeSafe().visit(definition))
    lines = ast.unparse(definition).split("\n")
    typed: dict[tuple[int, int], Line] = {}
    for old, new in zip(_placed(definition), _placed(ast.parse("\n".join(lines)))):
        line = Line(name, old.lineno, cell[old.lineno - 1].strip())
        typed.setdefault((new.lineno, new.col_offset), line)
    return Source(name, lines, typed)


def expressions(statement: Any) -> Iterator[Any]:
    """Those on the statement's own row, each after its parts. Text and printing are left out."""
    for child in ast.iter_child_nodes(statement):
        is_print = isinstance(child, ast.Call) and getattr(child.func, "id", "") == "print"
        if not (is_print or isinstance(child, (ast.stmt, ast.excepthandler, ast.JoinedStr))):
            yield from expressions(child)
            if isinstance(child, ast.expr):
                yield child


def _placed(tree: Any) -> list[Any]:
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    return [node for statement in statements for node in (statement, *expressions(statement))]


def _definition(cell: ast.Module, name: str, first_line: int) -> Any:
    for node in cell.body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            if node.lineno == first_line or first_line in [d.lineno for d in node.decorator_list]:
                return node
        elif isinstance(function := getattr(node, "value", None), ast.Lambda) and (
            (name, first_line) == ("<lambda>", function.lineno)
        ):
            definition: Any = ast.parse("def f(): return 0").body[0]
            ast.increment_lineno(definition, first_line - 1)
            definition.args, definition.body[0].value = function.args, function.body
            return definition
    return None


class _MadeSafe(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if node.attr in UNSAFE:
            return ast.copy_location(ast.Name(INERT_NAME, node.ctx), node)
        return self.generic_visit(node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        """A bare `except:` would catch what stops an endless loop."""
        node.type = node.type or ast.Name("Exception", ast.Load())
        return self.generic_visit(node)
