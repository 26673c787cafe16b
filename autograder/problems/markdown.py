"""A problem's Markdown as HTML. The caller says how a formula is written."""

from collections.abc import Callable, Sequence
from inspect import cleandoc
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.problems.definitions import AuthorError

WriteFormula = Callable[[str, bool], str]  # from its TeX, and whether it is displayed


def to_html(markdown: str, formula: WriteFormula) -> Markup:
    return Markup(_PARSER.render(cleandoc(markdown), {"formula": formula}).strip())


def to_inline_html(markdown: str, formula: WriteFormula) -> Markup:
    return Markup(_PARSER.renderInline(cleandoc(markdown), {"formula": formula}))


def delimited(tex: str, display: bool) -> str:
    """Untypeset, between the delimiters that Canvas, Moodle and the book's practice look for."""
    text = escape(" ".join(tex.split()))
    return f"$${text}$$" if display else rf"\({text}\)"


def _formula(_: object, tokens: Sequence[Token], index: int, __: object, env: Any) -> str:
    token = tokens[index]
    formula: str = env["formula"](token.content.strip(), token.type != "math_inline")
    return f"<p>{formula}</p>" if token.block else formula


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: object, env: Any) -> str:
    if not str(address := tokens[index].attrs["src"]).startswith("data:image/"):
        raise AuthorError(f"A paper cannot link to {address}. Put it in the text with `picture`.")
    return str(renderer.image(tokens, index, options, env))


class _ProblemMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.startswith("data:image/svg+xml;") or super().validateLink(url)


# Indentation means nothing, because these texts stand in indented Python strings.
_PARSER = _ProblemMarkdown("commonmark", {"html": False, "typographer": True})
_PARSER.enable(["table", "smartquotes"]).disable("code")
_PARSER.use(dollarmath_plugin, allow_labels=False, double_inline=True)
for _rule in ("math_inline", "math_inline_double", "math_block"):
    _PARSER.add_render_rule(_rule, _formula)
_PARSER.add_render_rule("image", _image)
