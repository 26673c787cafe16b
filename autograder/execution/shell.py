"""The IPython shell behind a student's magics, `display` and `_`."""

from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magics.execution import ExecutionMagics
from IPython.utils.text import SList
from traitlets.config import Config


class _PlainOutput(DisplayHook):
    def write_output_prompt(self) -> None:
        pass


class Shell(InteractiveShell):
    """IPython as a notebook's kernel has it, but that no command is run and nothing is shown."""

    def system(self, cmd: str) -> None:  # `!ls`, and `%pip install`
        pass

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        return SList()

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "inline"  # the grader's own backend stays

    def ask_exit(self) -> None:
        pass


def make_shell() -> Shell:
    config = Config()
    config.HistoryManager.enabled = False
    shell = Shell.instance(config=config, displayhook_class=_PlainOutput, colors="nocolor")
    assert shell.display_formatter and shell.magics_manager
    shell.display_formatter.active_types = ["text/plain"]
    timeit = ExecutionMagics(shell).timeit

    def timeit_once(line: str = "", cell: str | None = None) -> Any:
        """By default it repeats for several seconds, which the time limit would stop."""
        return timeit(f"-n 1 -r 1 {line}", cell, shell.user_ns)

    shell.register_magic_function(timeit_once, "line_cell", "timeit")
    return shell
