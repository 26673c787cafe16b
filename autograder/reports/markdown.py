"""Markdown as HTML, with its mathematics as MathML, so that a page needs no script."""

from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.base.plain_text import shortened, visible

TEXT_CHARACTERS = 30_000
FORMULA_CHARACTERS = 2_000  # the converter recurses, so this also bounds its depth
SHORT_FORMULA = 30
LINES = 400
TABLE_CELLS = 5_000

# With no expansions, a few characters of \newcommand cannot grow into megabytes.
_CONVERTER = LatexToMathML(max_expansions=0, allow_unreliable_rendering=True, fancy_error=False)


def _formula(tex: str, display: bool) -> str:
    if len(tex) <= FORMULA_CHARACTERS:
        try:
            mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
            return mathml.replace("<math", f'<math alttext="{escape(tex)}"', 1)
        except LatexError:
            pass
    return f'<code class="tex">{escape(tex)}</code>'


def _math(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    display = tokens[index].type != "math_inline"
    tex = tokens[index].content.strip()
    formula = _formula(tex, display)
    if not display and len(tex) < SHORT_FORMULA:
        return formula
    # Formulas do not wrap, so a long one scrolls in a box that the keyboard can reach.
    return f'<span class="{"display" if display else "long"}" tabindex="0">{formula}</span>'


def _parser(*, trusted: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": trusted}).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    parser.use(amsmath_plugin)
    for rule in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(rule, _math)
    # The page has its own outline, and loads nothing from elsewhere.
    parser.add_render_rule("heading_open", lambda *_: '<p class="heading">')
    parser.add_render_rule("heading_close", lambda *_: "</p>")
    parser.add_render_rule("image", _picture_name)
    if not trusted:
        parser.disable(["link", "autolink", "reference"])
    return parser


def _picture_name(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    return f"<em>[picture: {escape(tokens[index].content)}]</em>"


_INSTRUCTOR = _parser(trusted=True)
_ANYONE = _parser(trusted=False)


@lru_cache(maxsize=1024)
def heading_html(markdown: str) -> Markup:
    return Markup(_ANYONE.renderInline(markdown))


@lru_cache(maxsize=1024)
def last_section(markdown: str) -> tuple[bool, Markup]:
    """Whether the instructor's text has a heading, and what follows the last one."""
    tokens = _INSTRUCTOR.parse(markdown)
    ends = [i + 1 for i, token in enumerate(tokens) if token.type == "heading_close"]
    rest = tokens[max(ends, default=0) :]
    return bool(ends), Markup(_INSTRUCTOR.renderer.render(rest, _INSTRUCTOR.options, {}))


def guide_html(markdown: str) -> Markup:
    """All of the instructor's text."""
    return Markup(_INSTRUCTOR.render(markdown))


def untrusted_html(markdown: str) -> Markup:
    """Emphasis, lists, code and mathematics are kept. Tags and links are shown as typed."""
    text = shortened(visible(markdown), TEXT_CHARACTERS)
    lines = text.split("\n")
    # The parser searches the rest of the text for each unclosed formula, and pads each short row
    # of a table. Past these sizes, a little text could cost seconds or megabytes.
    if len(lines) > LINES or len(lines) * max(line.count("|") for line in lines) > TABLE_CELLS:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(_ANYONE.render(text))
