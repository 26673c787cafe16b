"""Makes Run All reach the end of a notebook, however much of it is wrong or unwritten.

An error sends a front end two messages: an output that shows it, and a reply whose status is
"error". ipykernel, JupyterLab and nbclient stop at the reply. nbval and nbgrader judge a cell by
its outputs. So the output stays, and the reply becomes "ok".
"""

from __future__ import annotations

import re
import sys
from typing import Any

# Follows an error that is shown as text, so that the grader can tell it in the saved notebook.
CELL_FAILED = "This cell failed."
CALLS_CHECK = re.compile(r'^check(\("\w+", |\.summary\()globals\(\)', re.MULTILINE)
VS_CODE_NOTEBOOK = "__vsc_ipynb_file__"  # VS Code sets this variable to the notebook's path
DEFINED = re.compile(r"^(?:def +|(?=\w+ *=))(\w+)", re.MULTILINE)  # even if it does not parse
CELL_ERRORS: dict[str, str] = {}  # by name: the error that stopped the last cell to define it


def kernel_shell() -> Any:
    """IPython's shell if this is a notebook's kernel, and otherwise None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def on_colab() -> bool:
    return "google.colab" in sys.modules


def run_past_errors() -> None:
    shell = kernel_shell()
    if shell and _forget_error not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _note_error)
        shell.events.register("post_run_cell", _forget_error)
        # VS Code stops at an error's output too. Colab's source is closed, so it may.
        if VS_CODE_NOTEBOOK in shell.user_ns or on_colab():
            shell._showtraceback = _show_as_text


def _note_error(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    is_stub = isinstance(error, NotImplementedError)
    for name in DEFINED.findall(result.info.raw_cell) if result else ():
        CELL_ERRORS[name] = type(error).__name__ if error and not is_stub else ""


def _forget_error(result: Any) -> None:
    """ipykernel makes its reply from `result` after this. The stop button still ends a run."""
    if result and not isinstance(result.error_in_exec, KeyboardInterrupt):
        result.error_before_exec = result.error_in_exec = None


def _show_as_text(kind: type, error: BaseException, traceback: Any) -> None:
    lines = getattr(traceback, "stb", traceback)  # Colab wraps some, to add a button
    sys.stdout.flush()
    print(*lines, CELL_FAILED, sep="\n", file=sys.stderr, flush=True)


class _CheckName:
    """Gives `check` its meaning back while a check runs, after a line such as `check = X @ b`."""

    def __init__(self) -> None:
        self.checks: object = None
        self._students: dict[str, object] = {}

    def keep_for(self, checks: object) -> None:
        shell = kernel_shell()
        if shell and self.checks is None:
            shell.events.register("pre_run_cell", self._before_cell)
            shell.events.register("post_run_cell", self._after_cell)
        self.checks = checks if shell else None

    def _before_cell(self, cell: Any) -> None:
        names = kernel_shell().user_ns
        replaced = not isinstance(names.get("check"), type(self.checks))
        if replaced and CALLS_CHECK.search(cell.raw_cell):
            self._students = {"check": names["check"]} if "check" in names else {}
            names["check"] = self.checks

    def _after_cell(self, result: Any) -> None:
        kernel_shell().user_ns.update(self._students)
        self._students = {}


CHECK_NAME = _CheckName()
