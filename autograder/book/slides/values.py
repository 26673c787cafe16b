"""`{eval}` in a deck. The chapter's kernel computes each value, so a deck needs none of its own."""

import re
from dataclasses import dataclass, field

from docutils import nodes
from myst_nb.core.variables import RetrievalError
from myst_nb.ext.eval import EvalRoleAny, retrieve_eval_data
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from autograder.book.slides.sources import decks, is_deck

EVAL = re.compile(r"\{eval\}`([^`]+)`")
# The chapter's variables, and the functions of figures.prose even if it did not import them.
SHOW = (
    "display({{'text/plain': str(eval({!r}, "
    "vars(__import__('importlib').import_module('figures.prose')) | globals()))}}, raw=True)"
)
logger = logging.getLogger(__name__)


@dataclass
class Value:
    texts: set[str] = field(default_factory=set)  # several, if the chapter changes it on the way
    error: str = ""


class Eval(EvalRoleAny):
    """In a chapter, MyST-NB's role, with its result kept. In a deck, a placeholder."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        env = self.document.settings.env
        if is_deck(env.docname):
            placeholder = nodes.inline(text=f"{{eval}}`{self.text}`", classes=["value"])
            placeholder["support_smartquotes"] = False  # curly quotation marks are not Python
            self.set_source_info(placeholder)
            return [placeholder], []
        shown, messages = super().run()
        value = _values(env, env.docname).setdefault(_one_line(self.text), Value())
        value.texts.add("".join(node.astext() for node in shown))
        return shown, messages


class SlideValues(SphinxDirective):
    """Ends a chapter. It evaluates the deck's expressions that the chapter does not have."""

    def run(self) -> list[nodes.Node]:
        page = self.env.docname
        for expression in _missing(self.env, page):
            try:
                outputs = retrieve_eval_data(self.state.document, SHOW.format(expression))
                value = Value({outputs[-1].data["text/plain"]})
            except RetrievalError as error:  # reported by `fill_in`, at the deck's own line
                value = Value(error=str(error))
            _values(self.env, page)[expression] = value
        return []


def ask_chapter(app: Sphinx, page: str, source: list[str]) -> None:
    if page in decks(app.srcdir, app.config) and app.env.doc2path(page).endswith(".md"):
        source[0] += "\n\n```{slide-values}\n```\n"


def chapters_to_rerun(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    return [page for page in decks(app.srcdir, app.config) if _missing(env, page)]


def fill_in(deck: nodes.document, env: BuildEnvironment, chapter: str) -> None:
    """Replace each `{eval}` in the deck's sentences and formulas."""
    for node in list(deck.findall(nodes.TextElement)):
        is_formula = isinstance(node, nodes.math | nodes.math_block)
        if is_formula or "value" in node["classes"]:
            parts = EVAL.split(node.astext())
            texts = [_text(_one_line(part), env, chapter, node) for part in parts[1::2]]
            # To TeX, the comma in 1,234 is punctuation, and is followed by a space.
            parts[1::2] = [re.sub(r"(?<=\d),(?=\d)", "{,}", t) if is_formula else t for t in texts]
            node[:] = [nodes.Text("".join(parts))]


def _text(expression: str, env: BuildEnvironment, chapter: str, node: nodes.Node) -> str:
    value = _values(env, chapter).get(expression, Value(error="the chapter is not a .md file"))
    if len(value.texts) == 1:
        return min(value.texts)
    cause = value.error or (
        f"it has several values there ({', '.join(sorted(value.texts))}). "
        "Give the one that you mean a variable of its own"
    )
    logger.warning("`%s` cannot be taken from %s: %s.", expression, chapter, cause, location=node)
    return "?"


def _missing(env: BuildEnvironment, chapter: str) -> list[str]:
    deck = env.srcdir / f"{decks(env.srcdir, env.config)[chapter]}.md"
    wanted = map(_one_line, EVAL.findall(deck.read_text("utf-8", errors="replace")))
    return sorted(set(wanted) - _values(env, chapter).keys())


def _values(env: BuildEnvironment, chapter: str) -> dict[str, Value]:
    """Sphinx keeps a page's metadata between builds, and clears it when the page is read again."""
    values: dict[str, Value] = env.metadata[chapter].setdefault("values", {})
    return values


def _one_line(expression: str) -> str:
    return " ".join(line.strip() for line in expression.strip().splitlines())
