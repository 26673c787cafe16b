"""Edits that add what is missing: a transpose, a copy, a function, a factor or a term."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import permutations, product

from autograder.checks.pointers.sites import (
    ARRAYS,
    FLOAT,
    INTEGER,
    LIST,
    MATRIX,
    NUMERIC,
    TRUTH,
    UNKNOWN,
    VECTOR,
    Edit,
    Site,
)

SHAPE = "Check the shape of {}: is it the one that you need here?"
STEP = "Compare {} with the formula: is a step missing?"
TERM = "Compare {} with the formula: is a factor or a term missing?"
# For each kind of value: what may have been left out around it, and the advice.
WRAPPERS = [
    (MATRIX, ["{}.T", "{}.ravel()", "{}[0]", "{}[:, 0]", "{}[0, 1]", "np.diag({})"], SHAPE),
    (MATRIX, ["{}[:, 1:]", "{}[:, :-1]", "{}[:, -1]", "{}[1:]", "{}[:-1]"], SHAPE),
    (VECTOR, ["{}[:, None]", "{}[None, :]", "np.diag({})"], SHAPE),
    (VECTOR + LIST, ["{}[0]", "{}[1]", "{}[-1]", "{}[1:]", "{}[:-1]"], "Do you need all of {}?"),
    (ARRAYS + LIST, ["{}.copy()"], "Is {} changed later? Another name for an array is no copy."),
    (ARRAYS, ["{}.astype(float)"], "Does {} hold whole numbers? Such an array drops fractions."),
    (ARRAYS + LIST, ["{}[::-1]", "sorted({})"], "Check the order in which {} runs."),
    (LIST, ["np.array({})", "np.array({}).T", "list({})"], "Is {} an array? Check its type."),
    (NUMERIC + LIST, ["[{}]"], SHAPE),
    (ARRAYS + LIST, ["len({})", "range(len({}))"], "Do you need {} itself, or its positions?"),
    (INTEGER, ["range({})"], "{} is a single number. Is that what you need here?"),
    (FLOAT, ["int({})"], "{} is a float. Is that what you need here?"),
    (FLOAT + ARRAYS, ["-{}"], "Check the sign of {}."),
    (TRUTH, ["not {}"], "Check the condition {}: when should it be true?"),
    (ARRAYS, ["~{}", "np.all({})", "np.any({})"], "Check the condition {}."),
    (NUMERIC, ["np.sqrt({})", "{} ** 2"], STEP),
    (FLOAT + ARRAYS, ["np.abs({})", "np.log({})", "np.exp({})", "1 / {}", "1 - {}"], STEP),
    (ARRAYS + LIST, ["np.sum({})", "np.mean({})", "np.max({})", "np.min({})"], STEP),
    (VECTOR, ["np.linalg.norm({})", "np.var({})", "np.std({})", "{0} - np.mean({0})"], STEP),
    (MATRIX, ["np.sum({}, 0)", "np.sum({}, 1)", "np.linalg.inv({})", "{0}.T @ {0}"], STEP),
    (MATRIX, ["{0} - np.mean({0}, 0)"], STEP),
    (FLOAT + ARRAYS, ["2 * {}", "{} / 2", "1 + {}"], TERM),
]
INDICES = ["{}", ":, {}", "{0}, {0}"]
PAIRS = ["{} @ {}", "{}.T @ {}", "{} - {}", "np.linalg.solve({}, {})"]


def wrappers(site: Site) -> Iterator[Edit]:
    if not _is_open(site):
        return
    forms = [(f, advice) for kinds, fs, advice in WRAPPERS if _fits(site, kinds) for f in fs]
    if _fits(site, ARRAYS):
        forms += [(f"{name}({{}})", STEP) for name, arity in site.helpers.items() if arity == 1]
        indices = [index.format(name) for name in site.named(INTEGER) for index in INDICES]
        forms += [(f"{{}}[{index}]", "Do you need all of {}?") for index in indices]
    text = site.source.text(site.node)
    same = [node for node in site.kinds if site.source.text(node) == text and _is_loaded(node)]
    for form, advice in forms:
        new, advice = form.format(site.text()), advice.format(site.quoted())
        yield site.edit(new, advice)
        if len(same) > 1 and site.node is same[0]:
            yield Edit(site.source.replacing(*((n, f"({new})") for n in same)), site.node, advice)


def other_values(site: Site) -> Iterator[Edit]:
    """Puts a simple value of the same kind in the place of a whole expression."""
    if not site.is_read or site.is_exponent:
        return
    advice = f"Is {site.quoted()} the value that you need here?"
    kinds = {UNKNOWN: NUMERIC + LIST, FLOAT: INTEGER + FLOAT}.get(site.kind, site.kind)
    is_result = isinstance(site.parent, ast.Return)
    for text in _values(site, NUMERIC + LIST if is_result else kinds):
        yield site.edit(text, advice)
    if site.kind == INTEGER:
        for first, second in permutations(_values(site, INTEGER), 2):
            yield site.edit(f"{first} - {second}", advice)
    if isinstance(site.node, (ast.Call, ast.BinOp)):
        for first, second in product(site.named(ARRAYS), repeat=2):
            for form in PAIRS:
                yield site.edit(form.format(first, second), advice)


def other_entries(site: Site) -> Iterator[Edit]:
    """In the place of an entry, row or column: a variable, or that part of another array."""
    if not (isinstance(site.node, ast.Subscript) and site.is_read):
        return
    in_line = {node.id for node in site.kinds if isinstance(node, ast.Name)}
    counters = [name for name in site.named(INTEGER) if name in in_line | site.source.counters]
    advice = f"Is {site.quoted()} the value that you need here?"
    yield from (site.edit(name, advice) for name in site.named(site.kind))
    for index in [*counters, *map(", ".join, permutations([*counters, ":"], 2))]:
        for name in site.named(MATRIX if "," in index else ARRAYS):
            yield site.edit(f"{name}[{index}]", advice)


def missing_variables(site: Site) -> Iterator[Edit]:
    """A factor or a term that the function has at hand."""
    yield from _with_terms(site, site.named(_term_kinds(site)))


def _term_kinds(site: Site) -> str:
    return INTEGER if site.kind == INTEGER else NUMERIC


def _with_terms(site: Site, terms: list[str]) -> Iterator[Edit]:
    if _is_open(site) and _fits(site, NUMERIC):
        for text, operator in product(terms, "+-*/"):
            yield site.edit(f"{site.text()} {operator} ({text})", TERM.format(site.quoted()))


def missing_terms(site: Site) -> Iterator[Edit]:
    if not (_is_open(site) and _fits(site, NUMERIC)):
        return
    own, advice = site.text(), TERM.format(site.quoted())
    yield from _with_terms(site, _values(site, _term_kinds(site)))
    for name in site.named(FLOAT + ARRAYS):
        yield site.edit(f"np.append({name}, {own})", f"Is anything missing from {site.quoted()}?")
        for text in (f"{name} - {own}", f"{name} @ {own}", f"{name}.T @ {own}", f"{own} @ {name}"):
            yield site.edit(text, advice)


def _values(site: Site, kinds: str) -> list[str]:
    """The variables of these kinds, and what is often computed from one variable."""
    values = site.named(kinds)
    given = [name for name in site.named(ARRAYS) if name in site.source.parameters]
    if INTEGER in kinds:
        values += [f"len({name})" for name in given]
        values += [f"{name}.shape[1]" for name in site.named(MATRIX) if name in given]
    if FLOAT in kinds:
        values += [f"np.{f}({name})" for name in given for f in ("mean", "std", "var")]
        values += ["np.pi"]
    return values


def _is_open(site: Site) -> bool:
    return site.is_read and not (site.is_exponent or isinstance(site.node, ast.Constant))


def _is_loaded(node: ast.expr) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store)


def _fits(site: Site, kinds: str) -> bool:
    return site.kind in kinds + UNKNOWN
