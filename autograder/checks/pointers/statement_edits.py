"""Edits of a whole statement: how it assigns, where it stands, and whether it is there at all."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from autograder.checks.pointers.replacements import OPERATORS
from autograder.checks.pointers.sites import Edit
from autograder.checks.pointers.source import Source, expressions

INDENT = "    "
BLOCKS = (ast.For, ast.While, ast.If)
NO_RETURN = "The function ends after this line. What does it give back?"


def statement_edits(source: Source) -> Iterator[Edit]:
    for statement in source.statements:
        for text, advice in _rewritten(source, statement):
            yield Edit(source.replacing((statement, text)), statement, advice)
    for parent in [source.tree, *source.statements]:
        for block in (getattr(parent, "body", []), getattr(parent, "orelse", [])):
            yield from _moves(source, parent, block)
    for loop in source.statements:
        if isinstance(loop, (ast.For, ast.While)):
            yield from _missing_updates(source, loop)
    if not isinstance(source.tree.body[-1], ast.Return):
        for names in [*source.variables, *map(", ".join, permutations(source.variables, 2))]:
            yield Edit((*source.lines, f"{INDENT}return {names}"), source.statements[-1], NO_RETURN)


def _rewritten(source: Source, statement: Any) -> Iterator[tuple[str, str]]:
    if isinstance(statement, (ast.Assign, ast.AugAssign)):
        yield from _assignments(source, statement)
    elif isinstance(statement, ast.Expr):
        value: Any = statement.value
        is_print = isinstance(value, ast.Call) and getattr(value.func, "id", "") == "print"
        text = ", ".join(map(source.text, value.args)) if is_print else source.text(value)
        if statement is source.tree.body[-1]:
            yield f"return {text}", NO_RETURN
        for name in {getattr(node, "id", "") for node in expressions(statement)}:
            if name in source.variables:
                yield f"{name} = {text}", "What becomes of the value that this line computes?"
        yield "pass", "Check what this line changes, and whether it should."
        if isinstance(value, ast.Compare):
            yield text.replace("==", "=", 1), "This line compares. Does it store anything?"
    elif isinstance(statement, (ast.Return, ast.Break, ast.Continue)):
        for other in ("pass", "continue", "break"):
            yield other, "Should the loop or the function stop here?"


def _assignments(source: Source, statement: Any) -> Iterator[tuple[str, str]]:
    is_update = isinstance(statement, ast.AugAssign)
    target = source.text(statement.target if is_update else statement.targets[0])
    value = source.text(statement.value)
    if is_update and (own := OPERATORS.get(type(statement.op))):
        advice = f"`{own}=` writes into the array itself. Is that array also used elsewhere?"
        yield f"{target} = {target} {own} ({value})", advice
    advice = f"Check how this changes `{target}`: what should become of its old value?"
    for sign in ("=", "+=", "-=", "*=", "/="):
        yield f"{target} {sign} {value}", advice
    yield f"{target}.append({value})", advice
    yield value, f"Check what this line stores in `{target}`, and whether it should."


def _missing_updates(source: Source, loop: Any) -> Iterator[Edit]:
    """Gives a new value to a variable that the loop reads and never sets."""
    names = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
    changing = dict.fromkeys(node.id for node in names if isinstance(node.ctx, ast.Store))
    assignments = [s for s in source.statements if isinstance(s, ast.Assign)]
    inside = [s for s in assignments if loop.lineno < s.lineno <= loop.end_lineno]
    for start in assignments:
        name = source.text(start.targets[0])
        if start.lineno < loop.lineno and name in {node.id for node in names} - set(changing):
            advice = f"`{name}` is never given a new value in this loop. Should it be?"
            for statement, value in product(inside, [source.text(start.value), *changing]):
                both = f"{source.text(statement)}; {name} = {value}"
                yield Edit(source.replacing((statement, both)), statement, advice)


def _moves(source: Source, parent: Any, block: list[Any]) -> Iterator[Edit]:
    for place, statement in enumerate(block):
        if isinstance(parent, BLOCKS) and len(block) > 1:
            advice = _placement(parent)
            yield _moved(source, statement, parent.lineno - 1, -1, advice)
            yield _moved(source, statement, _last_row(parent), -1, advice)
        for other in block[:place] + block[place + 1 :]:
            is_above = other.lineno < statement.lineno
            if isinstance(other, BLOCKS) and (not is_above or other is block[place - 1]):
                advice = _placement(other)
                row = _last_row(other.body[-1]) if is_above else other.lineno
                yield _moved(source, statement, row, 1, advice)
            if not isinstance(statement, (*BLOCKS, ast.Return)) and parent is not source.tree:
                advice = "Check the order of the steps: is this the right moment for this line?"
                row = other.lineno - 1 if is_above else _last_row(other)
                yield _moved(source, statement, row, 0, advice)


def _last_row(statement: Any) -> int:
    return int(statement.end_lineno)


def _placement(block: Any) -> str:
    question = "when" if isinstance(block, ast.If) else "how often"
    return f"Check where this line stands: {question} does it run, and {question} should it?"


def _moved(source: Source, statement: Any, after: int, levels: int, advice: str) -> Edit:
    """Puts the statement after this row, indented by so many more levels."""
    rows = range(statement.lineno - 1, statement.end_lineno)
    moved = [(INDENT + source.lines[row])[len(INDENT) * (1 - levels) :] for row in rows]
    rest = [(row, line) for row, line in enumerate(source.lines) if row not in rows]
    above = [line for row, line in rest if row < after]
    below = [line for row, line in rest if row >= after]
    return Edit((*above, *moved, *below), statement, advice)
