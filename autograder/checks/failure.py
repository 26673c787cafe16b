"""What a failed check raises."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

WIDTH = 100


class PlainError(Exception):
    """An error that a notebook shows without a traceback."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback. JupyterLab would break a long one
        # in the middle of a word.
        return [part for line in str(self).splitlines() for part in _wrapped(line)]


def _wrapped(line: str) -> list[str]:
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return textwrap.wrap(line, WIDTH, subsequent_indent=indent, break_on_hyphens=False) or [""]


@dataclass(frozen=True)
class Mistake:
    """A known mistake, as students and staff are told of it."""

    name: str  # completes "Likely mistake: ..."
    hint: str = ""
    section: str = ""  # the title of the section to reread, if there is one
    page: str = ""  # its address within the book, such as "book/03-least-squares.html#why-squares"
    chapter: str = ""  # the title of that page: its number changes if the book is reordered

    def advice(self) -> str:
        advice = f"Likely mistake: {self.name}. {self.hint}".rstrip()
        if not self.section:
            return advice
        where = f'the chapter "{self.chapter}"' if self.chapter else "the book"
        return f'{advice}\nReread "{self.section}" in {where}.'


class CheckFailed(PlainError, AssertionError):
    """An answer failed a check. The message is the summary, then advice on each mistake."""

    def __init__(
        self,
        summary: str,
        mistakes: tuple[Mistake, ...] = (),
        attempted: bool = True,
        helper: str = "",
    ) -> None:
        super().__init__("\n".join([summary, *(mistake.advice() for mistake in mistakes)]))
        self.summary = summary
        self.mistakes = mistakes
        self.attempted = attempted
        self.helper = helper  # an earlier function that it calls, and that fails its own check


def undefined(name: str) -> CheckFailed:
    return CheckFailed(
        f"{name}: not attempted yet.\n"
        f"Nothing is called {name}. Write your answer under that name, and run its cell.",
        attempted=False,
    )


def unwritten(name: str) -> CheckFailed:
    return CheckFailed(
        f"{name}: not attempted yet.\n"
        "Replace `raise NotImplementedError()` with your code, and run that cell again.",
        attempted=False,
    )
