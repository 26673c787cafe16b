"""The student's namespace, and the running of their cells in it."""

import ast
import codeop
import linecache
import os
import sys
import types
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from autograder.base import python_source
from autograder.execution.differences import difference
from autograder.execution.shell import Shell

CELL = "<cell"  # how the file name of each cell starts
ABSENT = object()
# Errors that the grader's machine may cause, in code that ran on the student's.
ENVIRONMENT_ERRORS = (ModuleNotFoundError, OSError, EOFError, SystemExit)


class Workspace:
    def __init__(self, answers: list[str], stubs: list[str]) -> None:
        self.answers = answers  # the names that tests take from the student
        self.stubs = set(stubs)  # the release's placeholder statements, as ast.dump gives them
        self.shell = Shell.instance()
        self.names: dict[str, Any] = self.shell.user_ns
        self.placeholders: dict[str, object] = {}
        self.lacking: dict[str, str] = {}  # names that a `difference` left unbound: which one
        self.file = CELL  # of the cell that is running
        self.compile = codeop.Compile()  # remembers `from __future__` imports

    def run(
        self, source: str, skip: list[int], missing_only: bool, announce: Callable[[int], None]
    ) -> list[BaseException]:
        """Runs a cell, and returns its errors.

        After an error, or with `missing_only`, only statements that define a missing name run.
        """
        try:
            body = self._parse(source)
        except (SyntaxError, ValueError) as error:
            return [error]
        # `inspect.getsource` finds a function's text here, as it does under IPython.
        self.file = f"{CELL} {hash(source)}>"
        linecache.cache[self.file] = (len(source), None, source.splitlines(True), self.file)
        # `import` would miss a module that was written within the same tick of the clock.
        sys.path_importer_cache.pop(os.getcwd(), None)
        self.shell.execution_count += 1
        errors = []
        for index, statement in enumerate(body):
            binds = python_source.bound_names([statement])
            if index in skip or (missing_only and all(map(self.is_written, binds))):
                continue
            is_stub = not binds.isdisjoint(self.answers) and self._is_stub(statement)
            if is_stub and any(map(self.is_written, binds)):
                continue
            announce(index)
            try:
                if isinstance(statement, ast.Expr) and _is_shown(statement, body, source):
                    self._show(statement.value)
                else:
                    self._execute(statement, binds)
            except MemoryError:
                raise
            except BaseException as error:
                errors.append(error)
                self._note_lacking(binds, error)
                missing_only = missing_only or not self._may_be_ours(error, statement)
            if is_stub:
                self.placeholders.update({name: self.names.get(name) for name in binds})
        return errors

    def _parse(self, source: str) -> list[ast.stmt]:
        try:
            return python_source.parse(source)
        except SyntaxError:  # the shell also knows magics that are typed without their %
            return ast.parse(str(self.shell.transform_cell(source))).body

    def _show(self, expression: ast.expr) -> None:
        value = eval(compile(ast.Expression(expression), self.file, "eval"), self.names)
        self.shell.displayhook(value)

    def _execute(self, statement: ast.stmt, binds: set[str]) -> None:
        before = {name: self.names.get(name, ABSENT) for name in self.answers}
        functions = {name: self.names[name] for name in self.answers if self._is_function(name)}
        has_numpy = self.names.get("np") is np
        exec(self.compile(ast.Module([statement], []), self.file, "exec"), self.names)  # type: ignore[arg-type]
        # Trying one out with `residuals = residuals(X, y, beta)` must not lose the answer.
        self.names.update({n: f for n, f in functions.items() if not callable(self.names.get(n))})
        # Nor may `np = np.array(...)` lose NumPy, or `from numpy import *` answer `gradient`.
        if has_numpy and not isinstance(self.names.get("np"), types.ModuleType):
            self.names["np"] = np
        for name in (before.keys() - binds) & vars(np).keys():
            if self.names.get(name) is vars(np)[name]:
                self.names[name] = before[name]
                if before[name] is ABSENT:
                    del self.names[name]

    def _may_be_ours(self, error: BaseException, statement: ast.stmt) -> bool:
        """Whether the statement may have run without this error in the student's own kernel."""
        is_magic = "get_ipython" in python_source.used_names([statement])
        return is_magic or isinstance(error, ENVIRONMENT_ERRORS) or bool(self.difference(error))

    def _is_function(self, name: str) -> bool:
        return isinstance(self.names.get(name), types.FunctionType) and self.is_written(name)

    def _is_stub(self, statement: ast.stmt) -> bool:
        return python_source.is_placeholder(statement) or ast.dump(statement) in self.stubs

    def is_written(self, name: str) -> bool:
        value = self.names.get(name, ABSENT)
        return value is not ABSENT and value is not self.placeholders.get(name, ABSENT)

    def difference(self, error: BaseException) -> str:
        """The difference between the machines that caused `error`, itself or through a name."""
        if isinstance(error, NameError):
            return self.lacking.get(str(error.name)) or self.lacking.get("*", "")
        return difference(error)

    def _note_lacking(self, names: Iterable[str], error: BaseException) -> None:
        if cause := self.difference(error):
            self.lacking.update(dict.fromkeys(names, cause))


def _is_shown(statement: ast.Expr, body: list[ast.stmt], source: str) -> bool:
    """Whether Jupyter would show its value. A magic is left to `_execute`: it can bind names."""
    is_last = statement is body[-1] and not source.rstrip().endswith(";")
    return is_last and "get_ipython" not in python_source.used_names([statement])
