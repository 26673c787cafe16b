"""A test cell, compiled once, and how one run of it ended."""

import ast
import re
import traceback
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from autograder.base.python_source import bound_names, mentioned_names, statements
from autograder.base.records import Verdict

TEST_FILE = "<test>"
MESSAGE_OPTIONS = ("err_msg", "msg", "hint")  # of numpy.testing, unittest and check_call


@dataclass(frozen=True)
class Script:
    source: str  # empty where it holds no statement
    body: CodeType
    result: CodeType | None  # a closing expression, which nbgrader reads as partial credit
    mentions: frozenset[str]  # names and strings: a check looks an answer up by its name
    has_no_effect: bool  # it sets no name and calls no method, so no later cell depends on it
    hints: tuple[tuple[str, ...], ...]  # the author's failure messages, split at computed values

    def run(self, namespace: dict[str, Any]) -> object:
        """Runs the cell, and returns the value of its closing expression."""
        exec(self.body, namespace)
        return eval(self.result, namespace) if self.result else None

    def hint_in(self, error: BaseException) -> str:
        """The author's own words in this error, with "…" for each value that the test computed."""
        text = str(error)
        found = (parts for parts in self.hints if all(part in text for part in parts))
        return max(("…".join(parts) for parts in found), key=len, default="")


@dataclass(frozen=True)
class Ending:
    """How one run of a test cell ended."""

    script: Script
    printed: str = ""
    value: object = None  # of its closing expression
    error: BaseException | None = None
    line: int = 0  # of the cell, at which it failed
    undefined: Verdict | None = None  # the reason, where an answer that it needs does not exist
    last_call: str = ""
    differences: frozenset[str] = frozenset()  # between the machines, which it ran into
    converted: str = ""  # the type of a value that could not cross between the processes as it was
    lending: str = ""  # the note for the student, if it passed only with lent functions


@lru_cache(maxsize=512)
def compile_script(source: str) -> Script:
    body = list(statements(source))
    if not body and any(line.strip()[:1] not in ("", "#") for line in source.splitlines()):
        # A test that cannot be read has not passed.
        body = ast.parse("raise SyntaxError('this cell is not valid Python')").body
    nodes = [node for statement in body for node in ast.walk(statement)]
    mentions = frozenset(mentioned_names(body))
    hints = tuple(filter(None, map(_hint, nodes)))
    reaches_in = any(isinstance(node, ast.Attribute | ast.Subscript) for node in nodes)
    is_empty, has_no_effect, result = not body, not (reaches_in or bound_names(body)), None
    if body and isinstance(last := body[-1], ast.Expr) and not source.rstrip().endswith(";"):
        result = compile(ast.Expression(last.value), TEST_FILE, "eval")
        body.pop()
    code = compile(ast.Module(body, []), TEST_FILE, "exec")
    return Script("" if is_empty else source, code, result, mentions, has_no_effect, hints)


def _hint(node: ast.AST) -> tuple[str, ...]:
    """The literal parts of the message of an `assert`, a `raise` or a testing function."""
    match node:
        case ast.Assert(msg=message) | ast.Raise(exc=ast.Call(args=[message, *_])):
            pass
        case ast.keyword(arg=option, value=message) if option in MESSAGE_OPTIONS:
            pass
        case _:
            return ()
    parts = [""]
    for piece in message.values if isinstance(message, ast.JoinedStr) else [message]:
        if isinstance(piece, ast.Constant) and isinstance(piece.value, str):
            parts[-1] += piece.value
        else:
            parts.append("")
    return tuple(parts) if re.search(r"\w", "".join(parts)) else ()


def failing_line(error: BaseException, file_prefix: str) -> int:
    """The line of the cell at which `error` left it. Cells are told by their file names."""
    frames = traceback.walk_tb(error.__traceback__)
    ours = (line for frame, line in frames if frame.f_code.co_filename.startswith(file_prefix))
    return next(ours, 0)
