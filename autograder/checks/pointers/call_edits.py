"""Edits of a call: another function, axis or option, or its arguments put another way."""

from __future__ import annotations

import ast
import difflib
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.checks.pointers.replacements import swapped
from autograder.checks.pointers.sites import CODE, INTEGER, UNKNOWN, Edit, Site

# Functions that are easily taken for each other. Those of one group are tried in turn.
GROUPS = [
    group.split()
    for group in (
        "sum mean max min std var median prod cumsum linalg.norm len size trace",
        "argmin argmax min max argsort sort sorted",
        "min max minimum maximum",
        "log log10 log2 exp sqrt square abs",
        "sin cos tan",
        "zeros ones empty eye zeros_like ones_like arange",
        "hstack vstack column_stack concatenate stack array append",
        "dot multiply outer matmul cross",
        "cov corrcoef correlate",
        "linalg.inv linalg.pinv transpose diag linalg.det linalg.matrix_rank trace",
        "linalg.eigvalsh linalg.eigvals linalg.eig linalg.eigh linalg.svd diag",
        "linalg.solve linalg.lstsq dot",
        "all any",
        "round floor ceil int float",
        "array asarray copy",
        "unique sort sorted",
        "append extend",
        "ravel flatten squeeze transpose",
    )
]
BUILT_INS = {"len", "sorted", "int", "float"}
OPTIONS = ["axis=0", "axis=1", "ddof=0", "ddof=1", "bias=True", "rowvar=False", "keepdims=True"]
OPTIONS += ["dtype=float"]
OPTION_ADVICE = {
    "axis": "Along which axis should {} work? Check the shape of what it gives.",
    "keepdims": "Check the shape of what {} gives.",
    "ddof": "Does {} divide by N or by N - 1, and which do you need?",
    "bias": "Does {} divide by N or by N - 1, and which do you need?",
    "dtype": "Does {} hold whole numbers or floats? An array of integers drops fractions.",
}


def call_edits(site: Site) -> Iterator[Edit]:
    node = site.node
    if isinstance(node, ast.Call):
        yield from _other_options(site)
        yield from _other_arguments(site)
        yield from _other_functions(site)
    elif isinstance(node, ast.Attribute) and getattr(site.parent, "func", None) is not node:
        if site.kind == CODE and site.kinds[node.value] != CODE:
            yield site.edit(f"{site.text()}()", f"{site.quoted()} is a method. Is it ever called?")
        elif site.kinds[node.value] != CODE:
            advice = f"Is {site.quoted()} what you need here? Check its shape and its value."
            owner = site.text(node.value)
            for text in ("{}", "{}.T", "len({})", "{}.shape[1]", "{}.shape", "{}.size"):
                yield site.edit(text.format(owner), advice)


def _called(site: Site) -> tuple[str, list[str], list[str]]:
    """The function's bare name, its arguments with a method's object first, and its options."""
    call = site.node
    arguments = [site.source.text(argument) for argument in call.args]
    if isinstance(call.func, ast.Attribute) and site.kinds[call.func.value] != CODE:
        arguments.insert(0, site.text(call.func.value))
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    return name, arguments, [site.source.text(option) for option in call.keywords]


def _other_functions(site: Site) -> Iterator[Edit]:
    call = site.node
    name, arguments, options = _called(site)
    advice = f"Is `{name}` the function that you need here? Check what it gives."
    others = [o for group in GROUPS if {name, f"linalg.{name}"} & set(group) for o in group]
    if site.kinds[call.func] == UNKNOWN:
        others += difflib.get_close_matches(name, dir(np), 2) + [f"linalg.{name}"]
    functions = [other if other in BUILT_INS else f"np.{other}" for other in others]
    for function in [*functions, *site.helpers]:
        yield site.edit(f"{function}({', '.join(arguments + options)})", advice)
    if name in ("append", "extend") and arguments:
        for method in ("append", "extend"):
            yield site.edit(f"{arguments[0]}.{method}({', '.join(arguments[1:])})", advice)
    if name == "reshape" and arguments:
        yield site.edit(f"np.transpose({arguments[0]})", advice)
    for argument in arguments[:2]:
        yield site.edit(argument, f"Is `{name}` needed here? Check what it does to the value.")
    if isinstance(call.func, (ast.Name, ast.Attribute)) and site.kinds[call.func] != CODE:
        inside = ", ".join(site.source.text(argument) for argument in call.args)
        for after in (f"[{inside}]", f" * ({inside})") if inside else ("",):
            yield site.edit(
                site.text(call.func) + after, f"{site.quoted(call.func)} is no function."
            )
    if name in ("dot", "matmul", "multiply") and len(arguments) == 2:
        for first, second in (arguments, arguments[::-1]):
            yield site.edit(f"({first}) @ ({second})", f"Check the product {site.quoted()}.")


def _other_arguments(site: Site) -> Iterator[Edit]:
    call = site.node
    given = [site.source.text(argument) for argument in call.args]
    options = [site.source.text(option) for option in call.keywords]
    function = site.quoted(call.func)
    for arguments in swapped(given):
        advice = f"Check the order of the arguments of {function}."
        yield _rebuilt(site, arguments + options, advice)
    changed = [given[:place] + given[place + 1 :] for place in range(len(given))]
    if len(given) > 1:
        changed += [[f"({', '.join(given)})"], [f"({', '.join(given[:-1])},)", given[-1]]]
    if len(given) == 1 and site.kinds.get(call.args[0]) == INTEGER:
        changed += [[f"({given[0]}, {size})"] for size in ["1", *site.named(INTEGER)]]
    if given and isinstance(call.args[0], (ast.List, ast.Tuple)):
        changed.append([*map(site.source.text, call.args[0].elts), *given[1:]])
    extras = list(site.variables) if getattr(call.func, "id", "") in site.helpers else []
    if getattr(call.func, "id", getattr(call.func, "attr", "")) in ("range", "arange"):
        extras = ["1", "-1", *site.named(INTEGER), *(f"{n} + 1" for n in site.named(INTEGER))]
    changed += [[*given[:i], extra, *given[i:]] for extra in extras for i in range(len(given) + 1)]
    for arguments in changed:
        yield _rebuilt(site, arguments + options, f"Check the arguments of {function}.")


def _other_options(site: Site) -> Iterator[Edit]:
    call = site.node
    if getattr(call.func, "id", "") in {"range", "len", *site.helpers}:
        return
    given = [site.source.text(argument) for argument in call.args]
    options: dict[Any, str] = {option.arg: site.source.text(option) for option in call.keywords}
    for option in [*OPTIONS, *filter(None, options)]:
        name, _, value = option.partition("=")
        others = [text for key, text in options.items() if key != name]
        advice = OPTION_ADVICE.get(name, "Check the options of {}.").format(site.quoted(call.func))
        yield _rebuilt(site, given + others + [option] * bool(value), advice)


def _rebuilt(site: Site, arguments: list[str], advice: str) -> Edit:
    return site.edit(f"{site.text(site.node.func)}({', '.join(arguments)})", advice)
