"""Explains an error in a beginner's words, with the shapes of the values that caused it."""

from __future__ import annotations

import ast
import re
from typing import Any

import numpy as np

from autograder.checks.pointers.source import Source, expressions
from autograder.checks.pointers.trial import Raised, Trials

# The first pattern that is found in "Type: text" applies. \1 stands for its first group.
MEANINGS = [
    (r"^UnboundLocalError.*'(\w+)'", r"`\1` is used before any line has given it a value."),
    (r"^NameError.*'(\w+)'", r"Nothing is called `\1`. Check its spelling, and where it is set."),
    (r"^AttributeError: module '([\w.]+)' has no attribute '(\w+)'", r"\1 has no `\2`."),
    (r"NoneType", "A value here is None, which is what a function with no result gives."),
    (r"builtin_function_or_method|'(method|function)'", "A function is named but never called."),
    (r"^AttributeError.*attribute '(\w+)'", r"This kind of value has no `.\1`."),
    (r"not callable", "Round brackets call a function, and what stands before them is not one."),
    (r"bitwise_xor|for \^:", "The sign ^ does not make a power."),
    (r"Input operand \d does not have enough dim", "`@` needs arrays, and not a single number."),
    (r"^ValueError: solve", "`solve` needs a square matrix, and as many numbers as it has rows."),
    (
        r"matmul.*mismatch|not aligned",
        "In a matrix product, the last size on the left must equal the first size on the right.",
    ),
    (
        r"could not broadcast input|non-broadcastable output|cannot be broadcast to indexing|"
        r"array element with a sequence\.$|cannot assign \d+ input|assignment requires",
        "The value does not have the shape of the place where it is to be stored.",
    ),
    (
        r"could not be broadcast",
        "Entry-by-entry arithmetic needs shapes that match, counting from the last size.",
    ),
    (
        r"same number of dimensions|concatenation axis|same shape|zero-dimensional arrays",
        "Arrays can be joined only if their shapes fit side by side, or one above the other.",
    ),
    (r"inhomogeneous", "The rows of an array must all have the same length."),
    (r"cannot reshape", "The new shape must hold exactly as many entries as the old one."),
    (r"^AxisError|axis -?\d+ is out of bounds", "There is no such axis. Axes count from 0."),
    (r"too many indices", "There are more indices than the array has axes."),
    (r"boolean index did not match", "A mask needs one True or False for each entry."),
    (r"out of (bounds|range)", "An index is past the end. Positions run from 0 to the length - 1."),
    (r"invalid index to scalar|not subscriptable|not support item", "This value has no entries."),
    (r"list indices must be .* not tuple", "A list takes one index at a time, unlike an array."),
    (r"only integers, slices|indices must be|used as indices", "An index must be a whole number."),
    (
        r"interpreted as an integer|only integer scalar arrays",
        "A single whole number is needed here.",
    ),
    (r"Cannot interpret .* as a data type", "A shape is one argument, in brackets of its own."),
    (r"values to unpack|cannot unpack", "There must be as many names on the left as values."),
    (r"not iterable|iteration over a 0-d", "A single number cannot be looped over or added up."),
    (r"has no len|unsized object", "A single number has no length."),
    (r"truth value of an", "A condition must be one True or False, and this is a whole array."),
    (r"can be converted to Python scalars", "This needs a single number, and was given an array."),
    (r"Cannot cast ufunc", "An array of integers cannot take a result that has fractions."),
    (r"must be square|at least two-dim|must be two-dim", "This needs a matrix of another shape."),
    (r"Incompatible dimensions", "The matrix and the vector must have as many rows as each other."),
    (r"Singular matrix", "The matrix has no inverse: its columns are linearly dependent."),
    (
        r"positional argument|keyword argument|required argument|multiple values for",
        "The function was not given the arguments that it takes.",
    ),
    (
        r"(operand type|not supported between).*'(list|tuple)'|multiply sequence|only concatenate",
        "Arithmetic works entry by entry on arrays, but not on lists or tuples.",
    ),
    (r"^ZeroDivisionError", "It divides by zero."),
    (r"^RecursionError", "The function calls itself without end."),
    (r"zero-size array|empty sequence|iterable argument is empty", "There are no entries to use."),
]
MOST_OPERANDS = 4


def explanation(raised: Raised, source: Source, trials: Trials) -> str:
    text = f"{type(raised.error).__name__}: {raised.error}".partition("\n")[0]
    matches = ((re.search(pattern, text), meaning) for pattern, meaning in MEANINGS)
    meaning = next((match.expand(meaning) for match, meaning in matches if match), "")
    if raised.inside:
        meaning = f"Your {raised.inside} passes its check, but cannot use what this line gives it."
    elif isinstance(raised.error, (NameError, RecursionError)):
        return meaning
    facts = [
        f"`{source.text(node)}` {described}"
        for node, value in _operands(raised, source, trials).items()
        if not isinstance(node, ast.Constant) and (described := _described(value))
    ]
    facts = list(dict.fromkeys(facts))[:MOST_OPERANDS]
    return " ".join([meaning, f"Here {', and '.join(facts)}." if facts else ""]).strip()


def _operands(raised: Raised, source: Source, trials: Trials) -> dict[Any, Any]:
    """The value of each part of the operation that failed."""
    statement = source.statement_at(raised.row[1])
    values, failed = {}, statement
    for node in expressions(statement):
        try:
            values[node] = trials.evaluate(source, node, raised.variables)
        except Exception as error:
            is_target = isinstance(getattr(node, "ctx", None), ast.Store)
            if str(error) == str(raised.error) and not (is_target and isinstance(node, ast.Name)):
                failed = node
                break
    return {node: values[node] for node in _parts(failed) if node in values}


def _parts(node: Any) -> list[Any]:
    if isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Subscript):
        return [node.value]
    parts: list[Any] = []
    for child in ast.iter_child_nodes(node):
        is_method = isinstance(child, ast.Attribute) and getattr(node, "func", None) is child
        is_group = isinstance(child, (ast.List, ast.Tuple)) and not isinstance(node, ast.BinOp)
        parts += [child, *_parts(child)] if is_method else _parts(child) if is_group else [child]
    return parts


def _described(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"has shape {value.shape}"
    if isinstance(value, (list, tuple)):
        return f"is a {type(value).__name__} of length {len(value)}"
    if isinstance(value, (int, np.integer)) or value is None:
        return f"is {value}"
    if isinstance(value, (float, np.floating, np.ndarray)):
        return "is a single float"
    return ""
