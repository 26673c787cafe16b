"""Makes a task's test cases, with the results that the solution gives for them."""

import copy
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from autograder.base.plain_text import count
from autograder.checks.cases import Case, Outcome, call_each
from autograder.checks.comparing import as_array, is_right, parts_of
from autograder.checks.data import load_columns
from autograder.checks.failure import Mistake
from autograder.checks.judging import captured_output, passes
from autograder.checks.wording import show
from autograder.tasks.definitions import Columns, Example, Place, Task
from autograder.tasks.loading import faults_located
from autograder.tasks.tables import (
    EDGES,
    ORDINARY,
    VISIBLE_EDGES,
    RandomTable,
    TableKind,
    draw,
    seeded,
    seeded_short,
)
from autograder.tasks.tolerances import tolerance

HIDDEN_GROUPS = ("unseen", "edges")
Seeding = Callable[[str], np.random.RandomState]


@cache
def cases(task: Task, group: str) -> tuple[Case, ...]:
    """The cases of the group "visible", "unseen" or "edges". Every student gets the same."""
    with captured_output(shown=False), faults_located(task.place):
        if group == "visible":
            examples = visible_examples(task)
        elif group == "unseen":
            examples = unseen_examples(task)
        else:
            examples = [*_drawn(task, EDGES), *task.edges, *_repeated(task)]
    if not examples:
        raise task.place.fault(f"{task.name} has no {group} cases. Give it `random` or `{group}`.")
    return tuple(_case(task, example) for example in examples)


def unseen_examples(task: Task) -> list[Example]:
    return [*_drawn(task, ORDINARY), *task.unseen]


def visible_examples(task: Task) -> list[Example]:
    if task.extremes is None:
        return task.examples
    drawn, repeated = _drawn(task, VISIBLE_EDGES, seeded_short), _repeated(task, seeded_short)
    return [*task.examples, *drawn, *task.extremes, *repeated]


@cache
def mistake_outcomes(task: Task, group: str) -> dict[Mistake, list[Outcome]]:
    """What each known mistake does on each case of the group.

    One that shows on the ordinary visible examples is known by those alone: on an extreme, such as
    one row, two ways to make the same mistake often differ.
    """
    wanted = cases(task, group)
    ordinary = wanted[: len(task.examples)] if group == "visible" else wanted

    def outcomes(function: Callable[..., Any]) -> list[Outcome]:
        found = call_each(function, ordinary)
        unseen_so_far = all(map(passes, found, ordinary, strict=False))
        return found + call_each(function, wanted[len(ordinary) :] if unseen_so_far else ())

    with captured_output(shown=False):
        return {known.mistake: outcomes(known.answer) for known in task.mistakes}


class _WatchedTable:
    """A random table that records which of its parts a task's `random` reads."""

    def __init__(self, table: RandomTable) -> None:
        self._table = table
        self.read: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        self.read.add(name)
        return getattr(self._table, name)


def _drawn(
    task: Task, kinds: tuple[TableKind, ...], seeding: Seeding = seeded
) -> Iterator[Example]:
    for kind in kinds:
        if task.random and kind.label not in task.leave_out:
            random = seeding(f"{task.name} {kind.label} {kind.rows} {kind.columns}")
            table = _WatchedTable(draw(kind, task.limits, random))
            arguments = _random_arguments(task, table)
            if table.read.issuperset(kind.needs):
                yield _example(task, kind.label or _size_label(task, arguments), arguments)


def _repeated(task: Task, seeding: Seeding = seeded) -> Iterator[Example]:
    """Calls that differ in one argument at a time, to catch whatever is kept between calls."""
    if not task.random:
        return
    random = seeding(f"{task.name} again")
    tables = (draw(TableKind("", 7, 2), task.limits, random) for _ in range(2))
    first, other = (_random_arguments(task, table) for table in tables)
    mixed = [(*other[:split], *first[split:]) for split in range(1, len(first))]
    yield _example(task, _size_label(task, first), first)
    for arguments in [*([] if task.limits.linked else mixed), other]:
        yield _example(task, "a further call, with new numbers of the same shape", arguments)
    yield _example(task, "the same call made again", other)


def _random_arguments(task: Task, table: Any) -> tuple[Any, ...]:
    assert task.random
    arguments = task.random(table)
    if not isinstance(arguments, tuple):
        raise task.place.fault("`random` must return a tuple. For one argument, write (table.X,).")
    return arguments


def _example(task: Task, label: str, arguments: tuple[Any, ...]) -> Example:
    example = Example(label, *arguments)
    example.place = task.place
    return example


def _size_label(task: Task, arguments: tuple[Any, ...]) -> str:
    """Read from the call itself, since a task's limits change the size that is drawn."""
    name, value = next(iter(_named(task, arguments, task.place).items()))
    units = {1: ["number"], 2: ["row", "column"]}.get(np.ndim(value))
    if not units:
        return "random input"
    return f"{name} with {' and '.join(map(count, np.shape(value), units, strict=False))}"


def _named(task: Task, arguments: tuple[Any, ...], place: Place) -> dict[str, Any]:
    signature = inspect.signature(task.solution)
    try:
        signature.bind(*arguments)
        return dict(zip(list(signature.parameters)[: len(arguments)], arguments, strict=True))
    except TypeError, ValueError:
        raise place.fault(
            f"this gives {count(len(arguments), 'argument')} to {task.name}{signature}. "
            "Give one for each parameter."
        ) from None


def _case(task: Task, example: Example) -> Case:
    place = example.place
    with captured_output(shown=False), faults_located(place):
        arguments = tuple(_argument(value, place) for value in example.arguments)
        named = _named(task, arguments, place)
        result = _solve(task, example, arguments)
        if example.digits:
            result = result if example.expected is None else _numbers(example.expected)
            allowed = tuple(10.0**-example.digits * _size(part) for part in parts_of(result))
        else:
            allowed = tolerance(task, arguments, result)
        case = Case(example.label, named, result, allowed, example.digits, task.indices)
        if example.expected is not None and not example.digits:
            _compare_with_expected(task, example, case)
    return case


def _solve(task: Task, example: Example, arguments: tuple[Any, ...]) -> Any:
    try:
        result = task(*map(copy.copy, arguments))
        parts = [as_array(part) for part in parts_of(result)]
        if all(part is not None and np.isfinite(part).all() for part in parts):
            return result
        outcome = f"returns {show(result)}, and a task can only compare finite numbers"
    except Exception as error:
        outcome = f"raises {type(error).__name__}: {error}"
    raise example.place.fault(
        f"on {example.label}, the solution of {task.name} {outcome}. Mend the solution or the "
        "case. To keep such a random case out, use `limits` or `leave_out`."
    )


def _compare_with_expected(task: Task, example: Example, case: Case) -> None:
    expected = _numbers(example.expected)
    allowed = tuple(part + example.within for part in case.tolerance)
    same_layout = len(parts_of(expected)) == len(allowed)
    if not (same_layout and is_right(expected, Case("", {}, case.expected, allowed))):
        raise example.place.fault(
            f"on {example.label}, the solution of {task.name} gives {show(case.expected, 9)}, but "
            f"`expected` is {show(expected, 9)}. Mend the solution. If you have changed the "
            "question, change or delete `expected`; if that is rounded, give `within`."
        )


def _numbers(value: Any) -> Any:
    """A tuple stands for several results, and a list for an array."""
    return tuple(map(_numbers, value)) if isinstance(value, tuple) else np.array(value, float)[()]


def _size(result: Any) -> Any:
    """What digits are counted against: each coefficient itself, or a matrix's largest entry."""
    return np.abs(result) if np.ndim(result) < 2 else np.abs(result).max()


def _argument(value: Any, place: Place) -> Any:
    if isinstance(value, Columns):
        columns = load_columns(value.data, value.names)
        if columns.dtype.kind != "f":
            raise place.fault(
                f"in {value.data}, {value.names} has text or an empty cell. Make each a number."
            )
        return columns
    if isinstance(value, list):
        return np.array(value, dtype=float)
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return value.copy()
    if value is None or isinstance(value, Real | str):
        return value
    raise place.fault(
        f"an argument is a {type(value).__name__}, but a task takes only numbers, text, lists "
        "and arrays of numbers, and Columns. For anything else, write an ordinary test."
    )
