"""Edits that group a formula's operations in another way."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from autograder.checks.pointers.replacements import OPERATORS
from autograder.checks.pointers.sites import Edit, Site

ADVICE = "Check the brackets: in which order does Python do these operations?"


def brackets(site: Site) -> Iterator[Edit]:
    if _operator(site.node):
        yield from _regrouped(site)
        yield from _across_a_call(site)


def _regrouped(site: Site) -> Iterator[Edit]:
    node, text, own = site.node, site.text, _operator(site.node)
    if not _operator(site.parent):
        for first, last in combinations(_operands(node), 2):
            changes = (first, f"({text(first)}"), (last, f"{text(last)})")
            yield Edit(site.source.replacing(*changes), node, ADVICE)
    # An exponent may shrink, as in `a ** 1/2`, but it must not grow.
    is_fraction = own == "/" and isinstance(node.right, ast.Constant)
    if (inner := _operator(node.left)) and (inner != "**" or is_fraction):
        a, b, c = text(node.left.left), text(node.left.right), text(node.right)
        yield site.edit(f"{a} {inner} ({b} {own} {c})", ADVICE)
    if (inner := _operator(node.right)) and own != "**":
        a, b, c = text(node.left), text(node.right.left), text(node.right.right)
        yield site.edit(f"({a} {own} {b}) {inner} {c}", ADVICE)


def _across_a_call(site: Site) -> Iterator[Edit]:
    """Moves the operation into the call on its left, or out of the call around it."""
    node = site.node
    operation = f"{_operator(node)} {site.text(node.right)}"
    if isinstance(call := node.left, ast.Call) and len(call.args) == 1:
        yield site.edit(_call(site, call, f"{site.text(call.args[0])} {operation}"), ADVICE)
    if isinstance(call := site.parent, ast.Call) and call.args == [node]:
        moved = f"({_call(site, call, site.text(node.left))} {operation})"
        yield Edit(site.source.replacing((call, moved)), node, ADVICE)


def _call(site: Site, call: ast.Call, argument: str) -> str:
    return f"{site.text(call.func)}({', '.join([argument, *map(site.source.text, call.keywords)])})"


def _operator(node: Any) -> str:
    return OPERATORS.get(type(node.op), "") if isinstance(node, ast.BinOp) else ""


def _operands(node: Any) -> list[Any]:
    """From left to right. Exponents are left out, so that none can grow."""
    if not _operator(node):
        return [node]
    return _operands(node.left) + ([] if _operator(node) == "**" else _operands(node.right))
