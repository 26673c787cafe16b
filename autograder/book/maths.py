"""Typesets the mathematics with KaTeX during the build, so a page needs no script to show it."""

import html
import json
import re
import subprocess
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from docutils import nodes
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from autograder.book import vendor
from autograder.problems.definitions import AuthorError

SHORT = 16  # the symbols that fit on one line of a phone, even in a list inside a proof
SUPERSCRIPTS = dict(zip("0123456789−⊤∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ*", strict=True))
SUBSCRIPTS = dict(zip("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", strict=True))
ACCENTS = {"^": "\N{COMBINING CIRCUMFLEX ACCENT}", "ˉ": "\N{COMBINING MACRON}"}
logger = logging.getLogger(__name__)


def visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    formula = _typeset(node, display=False)
    # KaTeX lets a line end after any operator, even in the middle of (1 - t).
    symbols = html.unescape(re.sub(r"<.*?>", "", formula.partition("</math>")[0]))
    css = "math unbroken" if len(symbols) <= SHORT else "math"
    writer.body.append(f'<span class="{css}">{formula}</span>')
    raise nodes.SkipNode


def visit_display(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="math"))
    writer.body.append(f'<div class="formula">{_typeset(node, display=True)}</div>')
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def typeset_problem(tex: str, display: bool) -> str:
    """A formula from problems/, as KaTeX's HTML."""
    answer = _ask_katex(tex, display)
    if "error" in answer:
        raise AuthorError(f"{answer['error']} in the formula ${tex}$. Mend its TeX.")
    return answer["html"]


def plain_text(tex: str) -> str:
    r"""The formula as a line of Unicode, for search: `X^\top X` is `XᵀX`."""
    mathml = re.search("<math.*</math>", _ask_katex(tex, False).get("html", ""), re.DOTALL)
    return _spell(ElementTree.fromstring(mathml[0])) if mathml else ""


def _spell(element: ElementTree.Element) -> str:
    parts = [_spell(child) for child in element]
    match element.tag.partition("}")[2], parts:
        case "msup", [base, above]:
            return base + _script(above, SUPERSCRIPTS, "^")
        case "msub", [base, below]:
            return base + _script(below, SUBSCRIPTS, "_")
        case "msubsup", [base, below, above]:
            return base + _script(above, SUPERSCRIPTS, "^") + _script(below, SUBSCRIPTS, "_")
        case "mover", [base, accent]:
            return base + ACCENTS.get(accent, "")
        case "mfrac", _:
            return "/".join(map(_grouped, parts))
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mo", [] if element.text in tuple("=≈≠<>≤≥+×"):
            return f" {element.text} "
    return (element.text or "") + "".join(parts)


def _script(text: str, characters: dict[str, str], sign: str) -> str:
    if set(text) <= characters.keys():
        return "".join(characters[character] for character in text)
    return sign + _grouped(text)


def _grouped(text: str) -> str:
    return text if text.isalnum() or len(text) == 1 else f"({text})"


def _typeset(node: nodes.Element, display: bool) -> str:
    answer = _ask_katex(node.astext(), display)
    if "error" in answer:
        logger.warning("%s in the formula: %s", answer["error"], node.astext(), location=node)
    return answer.get("html", "")


@cache
def _ask_katex(tex: str, display: bool) -> dict[str, str]:
    katex = _katex()
    assert katex.stdin and katex.stdout
    print(json.dumps({"tex": tex, "displayMode": display}), file=katex.stdin, flush=True)
    answer: dict[str, str] = json.loads(katex.stdout.readline())
    return answer


@cache
def _katex() -> subprocess.Popen[str]:
    """One process for all the formulas. It ends when the build does, as its input closes."""
    script = Path(__file__).with_name("katex.cjs")
    return subprocess.Popen(
        ["node", script, vendor.installed() / "node_modules/katex"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
