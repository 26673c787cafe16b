"""Edits that put one operator, name, number or index in the place of another."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from autograder.checks.pointers.sites import (
    ARRAYS,
    CODE,
    FLOAT,
    INTEGER,
    LIST,
    NUMERIC,
    TRUTH,
    UNKNOWN,
    Edit,
    Site,
)

OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
OPERATORS |= {ast.MatMult: "@", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**", ast.BitXor: "^"}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
# What an operator is often wrongly expected to do with arrays.
MATRIX_FORMS = {
    "+": ["np.append({}, {})", "np.column_stack([{}, {}])"],
    "*": ["np.outer({}, {})"],
    "/": ["np.linalg.solve({1}, {0})", "np.linalg.inv({1})", "{} @ np.linalg.inv({})"],
    "**": ["np.linalg.inv({0})", "{0}.T @ {0}"],
}


def replacements(site: Site) -> Iterator[Edit]:
    node = site.node
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        yield from _operators(site)
    elif isinstance(node, (ast.Compare, ast.BoolOp, ast.UnaryOp)):
        yield from _conditions_and_signs(site)
    elif isinstance(node, ast.Name):
        yield from _names(site)
    elif isinstance(node, ast.Constant):
        yield from _constants(site)
    elif isinstance(node, ast.Subscript):
        yield from _indices(site)
    elif isinstance(node, (ast.Tuple, ast.List)) and not isinstance(site.parent, ast.Subscript):
        yield from _items(site)
    if site.is_read and site.kind == INTEGER and not site.is_exponent:
        for step in ("+ 1", "- 1"):
            advice = f"Count on a small example: is {site.quoted()} exactly the number you need?"
            yield site.edit(f"{site.text()} {step}", advice)


def two_names(site: Site) -> Iterator[Edit]:
    """Another variable of the same kind in two places at once, as for X and y."""
    if site.parent is not site.statement or not site.is_read:
        return
    names = [n for n in ast.walk(site.node) if isinstance(n, ast.Name) and n in site.kinds]
    arrays = [node for node in names if site.kinds[node] in ARRAYS]
    advice = f"Are the variables in {site.quoted()} the ones that you mean? Check what each holds."
    for pair in combinations(arrays, 2):
        for others in product(*(site.named(site.kinds[node]) for node in pair)):
            yield Edit(site.source.replacing(*zip(pair, others)), site.node, advice)


def swapped(items: list[str]) -> Iterator[list[str]]:
    for first, second in combinations(range(min(len(items), 5)), 2):
        result = list(items)
        result[first], result[second] = items[second], items[first]
        yield result


def _items(site: Site) -> Iterator[Edit]:
    form = "[{}]" if isinstance(site.node, ast.List) else "{},"
    items = [site.source.text(item) for item in site.node.elts]
    for order in swapped(items):
        yield site.edit(form.format(", ".join(order)), f"Check the order in {site.quoted()}.")
    changed = [items[:place] + items[place + 1 :] for place in range(len(items))]
    changed += [[*items[:i], new, *items[i:]] for new in site.variables for i in {0, len(items)}]
    for other in changed:
        yield site.edit(form.format(", ".join(other)), f"Check what belongs in {site.quoted()}.")


def _operators(site: Site) -> Iterator[Edit]:
    node = site.node
    left, right, own = site.text(node.left), site.text(node.right), OPERATORS[type(node.op)]
    advice = f"Check the `{own}` in {site.quoted()}: is that the operation you mean?"
    for other in ["+", "-", "*", "/", "@", "//", "%"] + ["**"] * (right in ("(2)", "(0.5)")):
        yield site.edit(f"{left} {other} {right}", advice)
        # The new operator may bind more or less tightly, as `**` does in place of `^`.
        if other == "**":
            yield site.edit(site.source.text(node).replace(" ^ ", " ** "), advice)
    for form in MATRIX_FORMS.get(own, ()):
        yield site.edit(form.format(left, right), advice)
    if own not in ("+", "*", "**") or site.kind == LIST:
        yield site.edit(f"{right} {own} {left}", f"Check the order of the two sides of `{own}`.")
    for kept in (left, right):
        yield site.edit(kept, f"Compare {site.quoted()} with the formula, term by term.")


def _conditions_and_signs(site: Site) -> Iterator[Edit]:
    node = site.node
    condition = f"Check the condition {site.quoted()}: when should it be true?"
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        for sign in COMPARISONS:
            left, right = site.text(node.left), site.text(node.comparators[0])
            yield site.edit(f"{left} {sign} {right}", condition)
    elif isinstance(node, ast.BoolOp):
        for word in (" and ", " or "):
            yield site.edit(word.join(map(site.text, node.values)), condition)
    elif isinstance(node, ast.UnaryOp):
        is_sign = isinstance(node.op, (ast.USub, ast.UAdd))
        yield site.edit(site.text(node.operand), "Check the signs." if is_sign else condition)
        if not is_sign:
            yield site.edit(f"~{site.text(node.operand)}", condition)


def _names(site: Site) -> Iterator[Edit]:
    node = site.node
    if site.kind == CODE or site.is_exponent or getattr(site.parent, "func", None) is node:
        return
    advice = f"Is `{node.id}` the variable that you mean here? Check what it holds at this point."
    same = [other for other in site.kinds if getattr(other, "id", None) == node.id]
    is_target = not isinstance(node.ctx, ast.Load)
    if is_target and isinstance(site.parent, ast.Tuple):  # such a name is free, until it is read
        names = [name for name in site.source.variables if name not in site.source.parameters]
    else:
        names = site.source.variables if is_target else site.named(NUMERIC + LIST + TRUTH)
    for name in names:
        yield site.edit(name, advice)
        if len(same) > 1 and node is same[0]:
            yield Edit(site.source.replacing(*((n, name) for n in same)), node, advice)
        others = [other for other in site.kinds if getattr(other, "id", None) == name]
        if others and name != node.id and node is same[0]:
            changes = [(n, name) for n in same] + [(n, node.id) for n in others]
            mixed_up = f"Check which of `{node.id}` and `{name}` is which."
            yield Edit(site.source.replacing(*changes), node, mixed_up)


def _constants(site: Site) -> Iterator[Edit]:
    value = site.node.value
    advice = f"Check the {site.quoted()}: is that the value you need here?"
    if isinstance(value, bool):
        yield site.edit(str(not value), advice)
    elif site.is_exponent:
        yield from (site.edit(other, advice) for other in ("2", "0.5", "-1"))
    elif value is None or isinstance(value, (int, float)):
        for other in ("0", "1", "2", "-1", "0.5", "0.0", "np.inf", *site.named(INTEGER + FLOAT)):
            yield site.edit(other, advice)
        for node in site.kinds:
            if isinstance(node, ast.Constant) and node.col_offset > site.node.col_offset:
                changes = (site.node, site.text(node)), (node, site.text())
                mixed_up = f"Check which of {site.quoted()} and {site.quoted(node)} belongs where."
                if "**" not in site.source.lines[node.lineno - 1]:
                    yield Edit(site.source.replacing(*changes), site.node, mixed_up)


def _indices(site: Site) -> Iterator[Edit]:
    node = site.node
    parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    texts = [site.source.text(part) for part in parts]
    if site.kinds[node.value] not in NUMERIC + LIST + UNKNOWN:
        for order in swapped(texts):  # as in `np.c_[a, b]`
            text = f"{site.text(node.value)}[{', '.join(order)}]"
            yield site.edit(text, f"Check the order in {site.quoted()}.")
        return
    options = [*swapped(texts), [":", *texts], [*texts, ":"], [*texts, "0"]]
    options += [[*texts, name] for name in site.named(INTEGER)]
    options += [[name, *texts] for name in site.named(INTEGER)]
    for place, part in enumerate(parts):
        before, after = texts[:place], texts[place + 1 :]
        options += [[*before, other, *after] for other in _other_indices(site, part)]
        options += [before + after] * (len(parts) > 1)
    advice = f"Check the index in {site.quoted()}: which entries does it pick?"
    for option in options:
        yield site.edit(f"{site.text(node.value)}[{', '.join(option)}]", advice)
    yield site.edit(site.text(node.value), advice)


def _other_indices(site: Site, part: Any) -> list[str]:
    if not isinstance(part, ast.Slice):
        index = site.text(part)
        ranges = [":", f":{index}", f"{index}:", f":{index} + 1", f"{index} + 1:", f"[{index}]"]
        return [*ranges, "0", "-1", f"~{index}"]
    lower, upper = (site.text(end) if end else "" for end in (part.lower, part.upper))
    options = [f"{upper}:{lower}", f"{lower}:", f":{upper}", lower or "0", upper or "-1"]
    for end in ["1", "-1", *(n + step for n in site.named(INTEGER) for step in ("", " + 1"))]:
        options += [f"{end}:{upper}", f"{lower}:{end}", end]
    return options
