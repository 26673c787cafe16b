"""Notices a result that is the right one negated, transposed, reversed, shifted or scaled."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.cases import Case, Outcome
from autograder.checks.comparing import RESEMBLANCE, Array, as_arrays, parts_of

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
SMALLEST_CHANGE = 1e-3  # a factor or a shift below this may be rounding
LEAST_EVIDENCE = 2  # different numbers that a relation must get right, beyond any that it fits


class Pair(NamedTuple):
    """One result on one example."""

    got: Array
    right: Array
    tolerance: Array
    case: Case

    @property
    def is_right(self) -> bool:
        same_shape = self.got.shape == self.right.shape
        return same_shape and bool((np.abs(self.got - self.right) <= self.tolerance).all())


Change = Callable[[Pair], Array]


def relations(results: Mapping[Case, Outcome]) -> list[str]:
    """A sentence for each of the function's results that has one relation on every example."""
    sentences, by_result = [], _by_result(results)
    for pairs, ordinal in zip(by_result, ORDINALS):
        # On a test of accuracy, the rounding errors are too large to compare.
        plain = [pair for pair in pairs if not pair.case.digits]
        if not all(pair.is_right for pair in plain) and (relation := _relation(plain)):
            which = f"{ordinal} result" if len(by_result) > 1 else "result"
            sentences.append(f"On every example, your {which} is {relation}.")
    return sentences


def wrong_results(results: Mapping[Case, Outcome]) -> Collection[int]:
    """The positions, within the tuple that it returns, of the results that are ever wrong."""
    by_result = _by_result(results)
    wrong = [i for i, pairs in enumerate(by_result) if not all(pair.is_right for pair in pairs)]
    return wrong if by_result else range(sys.maxsize)


def _by_result(results: Mapping[Case, Outcome]) -> list[tuple[Pair, ...]]:
    """Empty unless every call gave as many results as it should."""
    rows = []
    for case, outcome in results.items():
        arrays = as_arrays(outcome.value, case.expected)
        if arrays is None:
            return []
        right = [np.asarray(part, dtype=float) for part in parts_of(case.expected)]
        rows.append([Pair(*parts, case) for parts in zip(arrays, right, parts_of(case.tolerance))])
    return list(zip(*rows))


def _relation(pairs: Sequence[Pair]) -> str:
    evidence = different_numbers([pair.right for pair in pairs])
    for words, change, fitted in _changes(pairs):
        if evidence >= LEAST_EVIDENCE + fitted and all(_is(p, change(p)) for p in pairs):
            return words
    return ""


def different_numbers(results: Sequence[Any]) -> int:
    """How much it shows to get these right. Zeros and repeats are easy to hit by chance."""
    return len({f"{number:.6g}" for part in results for number in np.ravel(part) if number})


def _changes(pairs: Sequence[Pair]) -> Iterator[tuple[str, Change, int]]:
    """Each has its words, what it does to the right result, and how many numbers it was fitted."""
    yield "the right one with the opposite sign", lambda p: -p.right, 0
    yield "the right one transposed", lambda p: p.right.T, 0
    yield "the right one in reverse order", lambda p: _along(p, 0, np.flip), 0
    yield "the right one with its columns in reverse order", lambda p: _along(p, -1, np.flip), 0
    if all(pair.right.ndim for pair in pairs):
        entry = "row" if pairs[0].right.ndim > 1 else "entry"
        yield f"the right one without its first {entry}", lambda p: p.right[1:], 0
        yield f"the right one without its last {entry}", lambda p: p.right[:-1], 0
        for axis, item in {0: entry, -1: "column"}.items():
            for step, ends in {1: f"last {item} first", -1: f"first {item} last"}.items():
                yield f"the right one shifted by one place, with its {ends}", _roll(step, axis), 0
    yield "the square of the right one", lambda p: p.right**2, 0
    yield "the square root of the right one", lambda p: np.sqrt(p.right), 0
    if any(pair.got.shape != pair.right.shape for pair in pairs):
        return
    wrong = next(pair for pair in pairs if not pair.is_right)
    entry_at_fault = np.abs(wrong.got - wrong.right).argmax()
    got, right = wrong.got.flat[entry_at_fault], wrong.right.flat[entry_at_fault]
    factor, shift = got / right, got - right
    if np.isfinite(factor) and min(abs(factor), abs(factor - 1)) > SMALLEST_CHANGE:
        yield f"the right one times {factor:.4g}", lambda p: p.right * factor, 1
    if np.isfinite(shift) and abs(shift) > SMALLEST_CHANGE:
        sign = "plus" if shift > 0 else "minus"
        yield f"the right one {sign} {abs(shift):.4g}", lambda p: p.right + shift, 1
    name = next((n for n, value in pairs[0].case.arguments.items() if np.ndim(value)), None)
    if name and all(np.ndim(pair.case.arguments.get(name, 0)) for pair in pairs):
        for words, of_length in FACTORS.items():
            words = f"the right one {words}, where N is len({name})"
            yield words, _scaled(name, of_length), 0


FACTORS: dict[str, Callable[[np.float64], np.float64]] = {
    "times N": lambda n: n,
    "divided by N": lambda n: 1 / n,
    "times N - 1": lambda n: n - 1,
    "divided by N - 1": lambda n: 1 / (n - 1),
    "times N / (N - 1)": lambda n: n / (n - 1),
    "times (N - 1) / N": lambda n: (n - 1) / n,
    "times the square root of N / (N - 1)": lambda n: np.sqrt(n / (n - 1)),
    "times the square root of (N - 1) / N": lambda n: np.sqrt((n - 1) / n),
}


def _scaled(name: str, factor: Callable[[np.float64], np.float64]) -> Change:
    return lambda pair: pair.right * factor(np.float64(len(pair.case.arguments[name])))


def _roll(step: int, axis: int) -> Change:
    return lambda pair: np.roll(pair.right, step, axis)


def _along(pair: Pair, axis: int, change: Callable[[Array, int], Array]) -> Array:
    return change(pair.right, axis) if pair.right.ndim else pair.right


def _is(pair: Pair, wanted: Array) -> bool:
    """Where the relation gives no number, as with N - 1 for one row, neither may the result."""
    got = pair.got
    if got.shape != np.shape(wanted):
        return False
    finite = np.isfinite(wanted)
    allowed = RESEMBLANCE * np.abs(np.where(finite, wanted, 0)).max(initial=0)
    allowed += np.max(pair.tolerance, initial=0)
    return bool(np.where(finite, np.abs(got - wanted) <= allowed, ~np.isfinite(got)).all())
