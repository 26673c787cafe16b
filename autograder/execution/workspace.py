"""The student's namespace: runs their cells, and later shows each test the right definitions."""

import ast
import builtins
import codeop
import copy
import linecache
import sys
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.base import python_source
from autograder.base.notebook_globals import display, notebook_globals

CELL = "<cell"  # how the file name of each cell starts
ABSENT = object()
# Errors that the grader's machine may cause, in code that ran on the student's.
ENVIRONMENT_ERRORS = (ModuleNotFoundError, OSError, EOFError, SystemExit)


class Workspace:
    def __init__(self, answers: list[str], stubs: list[str]) -> None:
        self.answers = answers  # the names that tests take from the student
        self.stubs = set(stubs)  # the release's placeholder statements, as ast.dump gives them
        # A real module, because dataclasses and pickle look definitions up in one.
        sys.modules["__main__"] = types.ModuleType("__main__")
        self.names = vars(sys.modules["__main__"])
        self.names.update(notebook_globals())
        self.placeholders: dict[str, object] = {}
        self.lacking: dict[str, str] = {}  # names left unbound for want of a package: which one
        self.snapshots: dict[int, dict[str, Any]] = {}
        self.final: dict[str, Any] | None = None
        self.file = CELL  # of the cell that is running
        self.compile = codeop.Compile()  # remembers `from __future__` imports

    def run(
        self, source: str, skip: list[int], missing_only: bool, announce: Callable[[int], None]
    ) -> BaseException | None:
        """Runs a cell, and returns its first error.

        After an error, or with `missing_only`, only statements that define a missing name run.
        """
        try:
            body = python_source.parse(source)
        except (SyntaxError, ValueError) as error:
            return error
        # `inspect.getsource` finds a function's text here, as it does under IPython.
        self.file = f"{CELL} {hash(source)}>"
        linecache.cache[self.file] = (len(source), None, source.splitlines(True), self.file)
        first_error = None
        for index, statement in enumerate(body):
            binds = python_source.bound_names([statement])
            if index in skip or (missing_only and all(map(self.is_written, binds))):
                continue
            is_stub = not binds.isdisjoint(self.answers) and self._is_stub(statement)
            if is_stub and any(map(self.is_written, binds)):
                continue
            announce(index)
            try:
                self._execute(statement, show=index == len(body) - 1 and source.rstrip()[-1] != ";")
            except MemoryError:
                raise
            except BaseException as error:
                first_error = first_error or error
                if package := self.lacked_package(error):
                    self.lacking.update(dict.fromkeys(binds, package))
                missing_only = missing_only or not (
                    package or isinstance(error, ENVIRONMENT_ERRORS)
                )
            if is_stub:
                self.placeholders.update({name: self.names.get(name) for name in binds})
        return first_error

    def _execute(self, statement: ast.stmt, show: bool) -> None:
        if show and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), self.file, "eval"), self.names)
            if value is not None:
                display(value)
            return
        answers = {name: self.names.get(name, ABSENT) for name in self.answers}
        functions = {name: self.names[name] for name in self.answers if self._is_function(name)}
        has_numpy = self.names.get("np") is np
        exec(self.compile(ast.Module([statement], []), self.file, "exec"), self.names)  # type: ignore[arg-type]
        # Trying one out with `residuals = residuals(X, y, beta)` must not lose the answer.
        self.names.update({n: f for n, f in functions.items() if not callable(self.names.get(n))})
        # Nor may `np = np.array(...)` lose NumPy, or `from numpy import *` answer `gradient`.
        if has_numpy and not isinstance(self.names.get("np"), types.ModuleType):
            self.names["np"] = np
        if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
            self._restore(answers)

    def _restore(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self.names[name] = value
            if value is ABSENT:
                del self.names[name]

    def _is_function(self, name: str) -> bool:
        return isinstance(self.names.get(name), types.FunctionType) and self.is_written(name)

    def _is_stub(self, statement: ast.stmt) -> bool:
        return python_source.is_placeholder(statement) or ast.dump(statement) in self.stubs

    def is_written(self, name: str) -> bool:
        value = self.names.get(name, ABSENT)
        return value is not ABSENT and value is not self.placeholders.get(name, ABSENT)

    def lacked_package(self, error: BaseException) -> str:
        """The package whose absence caused `error`, if one did."""
        if isinstance(error, ModuleNotFoundError):
            name = str(error.name)
            return "" if name.partition(".")[0] in ("autograder", "numpy") else name
        if isinstance(error, NameError):
            return self.lacking.get(str(error.name)) or self.lacking.get("*", "")
        return ""

    def remember(self, tests: list[int]) -> None:
        """Keep the definitions in force where these tests stand."""
        snapshot = self.names.copy()
        for name in self.answers:
            if not self.is_written(name):
                snapshot.pop(name, None)
            elif type(snapshot[name]) in (list, dict, set, np.ndarray):
                snapshot[name] = copy.copy(snapshot[name])  # a later cell may change it in place
        self.snapshots |= dict.fromkeys(tests, snapshot)

    def recall(self, test: int) -> None:
        """Go back to a test's place. What was unwritten there comes from the notebook's end."""
        if self.final is None:
            # A late `sum = 5` must not hide the built-in from an earlier answer.
            self.final = {
                name: value
                for name, value in self.names.items()
                if name in self.answers or not hasattr(builtins, name)
            }
        self.names.clear()
        self.names.update(self.final | self.snapshots[test])
