"""Problems with fresh numbers, and written questions with a marking scheme."""

import math
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from numbers import Real
from pathlib import Path
from random import Random

TOLERANCE = 0.001  # admits any answer that is rounded, or cut off, at three decimal places
Answer = Fraction | float | str


class AuthorError(Exception):
    """A fault in a file of problems/. The message gives the cause and the remedy."""


@dataclass(frozen=True)
class Subquestion:
    """One part of a problem. Its answer is a number or, if there are options, one of them."""

    text: str
    answer: Answer
    working: str
    mistakes: Mapping[str, Answer] = field(default_factory=dict)  # the answer that each leads to
    points: int = 1
    options: Sequence[str] = ()  # plain text, because they fill a drop-down list
    main: bool = False  # the part to ask for where only one can be marked, as in Canvas

    def __post_init__(self) -> None:
        if not isinstance(self.mistakes, Mapping):
            raise AuthorError('Give the mistakes as a dictionary: {"the mistake": its answer}.')
        if isinstance(self.options, str) or not all(isinstance(o, str) for o in self.options):
            raise AuthorError('Give the options as a list of strings, such as ["yes", "no"].')
        _check_texts(self.text, self.working, *self.mistakes)
        _check_points(self.points)
        for value in (self.answer, *self.mistakes.values()):
            if self.options and value not in self.options:
                raise AuthorError(f"{value!r} is not one of the options. Add it, or respell it.")
            if not self.options and not (isinstance(value, Real) and math.isfinite(value)):
                raise AuthorError(
                    f"The answer {value!r} is not a finite number. Ask for one number in each "
                    "subquestion, or give `options` to choose from."
                )
        if not self.options and 1e-9 < abs(float(self.answer)) < 10 * TOLERANCE:
            raise AuthorError(
                f"The answer {self.answer} is too small to mark to three decimal places. "
                "Ask for it in smaller units, or return None to draw again."
            )

    @property
    def is_ambiguous(self) -> bool:
        """Whether a mistake leads to the right answer, or to that of another mistake."""
        values = [self.answer, *self.mistakes.values()]
        if self.options:
            return len(set(values)) < len(values)
        return any(abs(a - b) <= 2 * TOLERANCE for a, b in combinations(map(float, values), 2))


@dataclass(frozen=True, init=False)
class Problem:
    """One variant: `Problem(text, subquestion, subquestion, ...)`. Texts are Markdown with TeX."""

    text: str
    parts: tuple[Subquestion, ...]

    def __init__(self, text: str, *parts: Subquestion) -> None:
        _check_texts(text)
        if not 0 < len(parts) <= 26 or not all(isinstance(part, Subquestion) for part in parts):
            raise AuthorError("Write Problem(text, Subquestion(...), ...), with 1 to 26 of them.")
        if sum(bool(part.main) for part in parts) > 1:
            raise AuthorError("Give `main=True` to one subquestion at most.")
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "parts", parts)

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    @property
    def wording(self) -> tuple[str, ...]:
        """All that a student is shown. Two variants with the same wording are the same."""
        return (self.text, *(part.text for part in self.parts))

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(part.answer for part in self.parts)


MakeProblem = Callable[[Random], Problem | None]


@dataclass(frozen=True)
class Definition:
    title: str
    place: str  # "problems/05-prediction.py, line 12"

    @property
    def name(self) -> str:
        """For the command line: "Fit three rows" is fit-three-rows."""
        return "-".join(re.findall(r"\w+", self.title.lower()))


@dataclass(frozen=True)
class ProblemGenerator(Definition):
    make: MakeProblem
    practice: bool


@dataclass(frozen=True)
class WrittenQuestion(Definition):
    text: str
    scheme: tuple[tuple[int, str], ...]  # the points for each step of the solution

    @property
    def points(self) -> int:
        return sum(points for points, _ in self.scheme)


defined: list[Definition] = []  # by the file that is being loaded


def generator(title: str, *, practice: bool = True) -> Callable[[MakeProblem], MakeProblem]:
    """Register a function from a `random.Random` to a Problem, or to None to draw again.

    With `practice=False` the book does not offer it.
    """
    if not isinstance(title, str):
        raise AuthorError('Give the generator a title: @generator("Its title").')
    place = _callers_place()

    def register(make: MakeProblem) -> MakeProblem:
        defined.append(ProblemGenerator(title, place, make, practice))
        return make

    return register


def written(title: str, text: str, *scheme: tuple[int, str]) -> None:
    """Register a question that a person marks. Only staff see the steps of its solution."""
    if not scheme or not all(isinstance(step, tuple) and len(step) == 2 for step in scheme):
        raise AuthorError('After the question, give each step of its solution as (points, "text").')
    _check_texts(title, text)
    for points, step in scheme:
        _check_points(points)
        _check_texts(step)
    defined.append(WrittenQuestion(title, _callers_place(), text, scheme))


def _callers_place() -> str:
    frame = sys._getframe(2)
    return place_in(frame.f_code.co_filename, frame.f_lineno)


def place_in(path: str, line: int | None) -> str:
    return f"problems/{Path(path).name}, line {line}"


def _check_texts(*texts: object) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise AuthorError(f"{text!r} stands where text belongs. Check the arguments' order.")
        if re.search(r"[\0-\t\v-\x1f]", text):
            raise AuthorError(
                r"A text holds a control character, which is how Python reads \b in \beta and \t "
                'in \\top. Begin the string with r or rf, as in rf"...", and use no tabs.'
            )


def _check_points(points: object) -> None:
    if not isinstance(points, int) or points < 1:
        raise AuthorError(f"The points are {points!r}. Make them a whole number from 1 up.")
