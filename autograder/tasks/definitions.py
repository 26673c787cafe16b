"""The objects that a `tasks.py` defines. None holds an answer: those are in the notebook."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from autograder.base.errors import CourseError
from autograder.checks.failure import Mistake
from autograder.tasks.sections import find_section
from autograder.tasks.solution import Solution
from autograder.tasks.tables import Limits, RandomTable


@dataclass(frozen=True)
class Place:
    """A line of the author's file."""

    file: str
    line: int

    def fault(self, text: str) -> TaskFault:
        return TaskFault(f"{self.file}, line {self.line}: {text}", self.line)


class TaskFault(CourseError):
    """Something is wrong in a `tasks.py`. No student may lose a point by it."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Definitions:
    """What has been defined so far, while a `tasks.py` is being run."""

    solution: Solution
    tasks: dict[str, Task | ByHand] = field(default_factory=dict)


CURRENT: ContextVar[Definitions] = ContextVar("definitions")


@dataclass(frozen=True)
class Columns:
    """An argument that is read from a data file when the check runs, and not copied into it."""

    data: str  # a data set of the course, or a CSV file beside the notebook
    names: str | Sequence[str]  # one name gives a vector, and a list of names a matrix


class Example:
    """One call of a function. A list among its arguments stands for an array of floats.

    The label completes "fit fails on ...". Students see it even for a hidden case.

    `expected` is the result, if you know it without the solution. The solution must then agree
    with it, to rounding error or to `within`. With `digits`, every answer must have that many
    correct digits of it.
    """

    def __init__(
        self, label: str, *arguments: Any, expected: Any = None, within: float = 0, digits: int = 0
    ) -> None:
        if not isinstance(label, str):
            raise TypeError('an Example starts with its label, as in Example("two rows", X, y)')
        self.label, self.arguments = label, arguments
        self.expected, self.within, self.digits = expected, within, digits
        self.place = _authors_line()


@dataclass(frozen=True)
class KnownMistake:
    mistake: Mistake  # what students and staff are told
    answer: Any  # a function that makes the mistake, or the value that it leads to by hand
    reread: str
    place: Place


class _Question:
    place: Place

    def __init__(self, name: str) -> None:
        definitions = CURRENT.get(None)
        if definitions is None:
            raise TaskFault("A tasks.py cannot run by itself. Try it with `linreg release`.")
        if not isinstance(name, str):
            raise TypeError('give the name of the answer in quotes, as in Task("fit", ...)')
        if name in definitions.tasks:
            raise ValueError(f"line {definitions.tasks[name].place.line} defines {name} already")
        self.name = name
        self.place = _authors_line()
        self.mistakes: list[KnownMistake] = []
        self._solution = definitions.solution
        definitions.tasks[name] = self  # type: ignore[assignment]

    @property
    def solution(self) -> Any:
        """The function or value of this name in the notebook."""
        try:
            return self._solution.answer(self.name)
        except LookupError as error:
            raise self.place.fault(str(error)) from None

    def _add(self, name: str, answer: Any, hint: str, reread: str, place: Place) -> None:
        left_out = f"book/{reread.partition('#')[0]}" in self._solution.pages_left_out
        mistake = Mistake(
            name, hint, *find_section(self._solution.book, "" if left_out else reread)
        )
        self.mistakes.append(KnownMistake(mistake, answer, reread, place))


class Task(_Question):
    """A function that the student writes. Calling the task calls the notebook's solution.

    examples:   the visible cases.
    random:     makes a call's arguments from a random table, for hidden cases of both groups.
    limits:     what the function may assume of those tables.
    leave_out:  labels of random cases that do not apply to this function.
    unseen:     further hidden cases with ordinary input.
    edges:      further hidden cases at the extremes.
    tolerance:  the relative error allowed. By default it follows from each case's conditioning,
                which does not work for a result that jumps, such as a choice or a count.
    indices:    the result is positions in an array, so floats are wrong.
    """

    def __init__(
        self,
        name: str,
        *,
        examples: Iterable[Example],
        random: Callable[[RandomTable], tuple[Any, ...]] | None = None,
        limits: Limits = Limits(),  # noqa: B008 (it is frozen)
        leave_out: Iterable[str] = (),
        unseen: Iterable[Example] = (),
        edges: Iterable[Example] = (),
        tolerance: float | None = None,
        indices: bool = False,
    ) -> None:
        super().__init__(name)
        self.examples, self.unseen, self.edges = list(examples), list(unseen), list(edges)
        self.random, self.limits, self.leave_out = random, limits, set(leave_out)
        self.tolerance, self.indices = tolerance, indices
        self.extremes: list[Example] | None = None
        written = [*self.examples, *self.unseen, *self.edges]
        if not self.examples or not all(isinstance(case, Example) for case in written):
            raise TypeError('give at least one example, and each as Example("a label", X, y)')

    def show_extremes(self, *examples: Example) -> None:
        """Adds to the visible check these examples, and a small one of each random extreme."""
        if not all(isinstance(example, Example) for example in examples):
            raise TypeError('give each as Example("a label", X, y)')
        self.extremes = [*(self.extremes or ()), *examples]

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.solution(*arguments, **options)

    def mistake[F: Callable[..., Any]](
        self, name: str, *, hint: str, reread: str = ""
    ) -> Callable[[F], F]:
        """Decorates a function that makes a known mistake.

        `name` completes "Likely mistake: ...", and `hint` must not give the answer away.
        `reread` is a section of the book, such as "03-least-squares#the-gradient".
        """
        place = _authors_line()

        def register(function: F) -> F:
            self._add(name, function, hint, reread, place)
            return function

        return register


class ByHand(_Question):
    """A number, vector or matrix that the student works out on paper, to so many decimals."""

    def __init__(self, name: str, *, decimals: int = 4) -> None:
        super().__init__(name)
        self.decimals = decimals

    def mistake(self, name: str, value: Any, *, hint: str, reread: str = "") -> None:
        """Records the value that a known mistake leads to. The rest is as for `Task.mistake`."""
        self._add(name, value, hint, reread, _authors_line())


def _authors_line() -> Place:
    """The nearest line on the call stack that is outside this file."""
    frame: FrameType | None = inspect.currentframe()
    while frame and frame.f_code.co_filename == _authors_line.__code__.co_filename:
        frame = frame.f_back
    assert frame
    return Place(frame.f_code.co_filename, frame.f_lineno)
