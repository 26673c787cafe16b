"""Runs a reader's code and then its check. This file runs in the browser, on Pyodide."""

import ast
import contextlib
import io
import linecache
import traceback
from collections.abc import Callable

import numpy as np

READERS_FILE = "your code"
OUTPUT_LIMIT = 10_000  # characters: an endless loop that prints must not freeze the page


class LimitedOutput(io.StringIO):
    def __init__(self, send: Callable[[str], object]) -> None:
        super().__init__()
        self.send, self.room = send, OUTPUT_LIMIT

    def write(self, text: str) -> int:
        if self.room > 0:
            cut = "\n[The rest of the output is left out.]\n" if len(text) >= self.room else ""
            self.send(text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def run_and_check(code: str, check: str, send: Callable[[str], object]) -> str:
    """Sends what is printed to `send`, and returns "passed", "failed" or "error"."""
    linecache.cache[READERS_FILE] = (len(code), None, code.splitlines(True), READERS_FILE)
    names: dict[str, object] = {"__name__": "__main__"}
    output = LimitedOutput(send)
    outcome = "error"
    try:
        with (
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            np.errstate(),  # these two undo any change to NumPy's settings
            np.printoptions(),
        ):
            exec(compile(code, READERS_FILE, "exec"), names)
            outcome = "failed"
            exec(compile(check, "the check", "exec"), names)
    except BaseException as error:
        is_verdict = outcome == "failed" and isinstance(error, AssertionError)
        send(str(error) if is_verdict else readers_traceback(error))
        return outcome
    return "passed"


def may_alter_a_module(code: str) -> bool:
    """Whether the code sets an attribute, as `np.mean = 3` does. That would outlast the run."""
    try:
        tree = ast.parse(code)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return False  # so none of it ran
    return any(
        (isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
        or (isinstance(node, ast.Name) and node.id in ("setattr", "delattr"))
        for node in ast.walk(tree)
    )


def readers_traceback(error: BaseException) -> str:
    """The error, with only the frames of its traceback that are in the reader's code."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == READERS_FILE]
    return "".join([*traceback.format_list(own), *traceback.format_exception_only(error)])
