"""Numbers, vectors, tables and pictures, as the TeX and Markdown of a problem's text."""

import base64
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from autograder.problems.definitions import Answer, AuthorError

PICTURE_TYPES = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"<": "svg+xml"}  # by their first bytes


def tex(value: Any) -> str:
    """A number exactly, as a short decimal or a fraction; a list as a vector; rows as a matrix."""
    if not isinstance(value, Iterable) or isinstance(value, str):
        return _number(value)
    entries = list(value)
    if not any(isinstance(entry, Iterable) and not isinstance(entry, str) for entry in entries):
        return f"({', '.join(map(_number, entries))})"
    rows = r" \\ ".join(" & ".join(map(_number, row)) for row in entries)
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _number(value: Any) -> str:
    if isinstance(value, str | int):
        return str(value)
    exact = value if isinstance(value, Fraction) else Fraction(float(value))
    near = exact.limit_denominator(10_000)
    if abs(near - exact) > 1e-12 or 10_000 % near.denominator == 0:
        return decimal(exact, places=4)
    return rf"{'-' * (near < 0)}\tfrac{{{abs(near.numerator)}}}{{{near.denominator}}}"


def decimal(value: Any, places: int = 6) -> str:
    """Rounded, with no trailing zeros, exponent or negative zero."""
    return f"{float(value):z.{places}f}".rstrip("0").removesuffix(".")


def shown(answer: Answer) -> str:
    """An answer as Markdown. An option is plain text, so its punctuation is escaped."""
    return (
        re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", answer)
        if isinstance(answer, str)
        else f"${tex(answer)}$"
    )


def linear(*terms: tuple[Any, str]) -> str:
    """`linear((3, ""), (-1, "x"), (0, "z"))` is `3 - x`."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            size = "" if symbol and abs(coefficient) == 1 else _number(abs(coefficient))
            text += f" {'-' if coefficient < 0 else '+'} {size}{symbol}"
    return re.sub("^ - ", "-", text).removeprefix(" + ") or "0"


def table(headings: Sequence[Any], *rows: Sequence[Any]) -> str:
    """A Markdown table. Numbers are set as formulas, and strings are left as they are."""

    def line(cells: Sequence[Any]) -> str:
        return f"| {' | '.join(c if isinstance(c, str) else f'${tex(c)}$' for c in cells)} |"

    rule = "|:--|" + "--:|" * (len(headings) - 1)
    return "\n".join(["\n", line(headings), rule, *map(line, rows), "\n"])


def picture(description: str, content: bytes) -> str:
    """Markdown that holds a PNG, JPEG or SVG. The description is for those who cannot see it."""
    for start, kind in PICTURE_TYPES.items():
        if isinstance(content, bytes) and content.lstrip().startswith(start):
            return (
                f"![{description}](data:image/{kind};base64,{base64.b64encode(content).decode()})"
            )
    raise AuthorError("Give `picture` the bytes of a PNG, JPEG or SVG file: path.read_bytes().")
