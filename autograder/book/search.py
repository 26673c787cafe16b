"""Writes `searchindex.js`: the text of each section, and the glossary's synonyms.

theme/scripts/search.js searches it in the reader's browser.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from urllib.parse import urljoin

from docutils import nodes
from sphinx.application import Sphinx

from autograder.base.files import write_whole
from autograder.book import maths
from autograder.book.slides.sources import is_deck

GLOSSARY = "book/notation"
PASSAGES = (nodes.paragraph, nodes.literal_block, nodes.caption, nodes.title, nodes.term, nodes.row)
# An excerpt from one of these would give away an answer.
ANSWER_CLASSES = {"solution", "option", "fold"}


@dataclass(frozen=True)
class Entry:
    """One possible result: a section without its subsections, or a term of the glossary."""

    page: str  # the page's address, from the root of the site
    anchor: str
    title: str
    parents: list[str]  # the titles of the page and of any sections that it is in
    keywords: list[str]  # the terms that it defines
    passages: list[tuple[str, str]]  # the id and text of each paragraph, caption, row or cell


class SearchIndex:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.synonyms: list[list[str]] = []
        self.glossary_links: dict[str, list[str]] = {}  # by address: the terms that link to it

    def add_page(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        """Index the page, and give each passage an id so that a result can open at it."""
        if is_deck(page):
            return
        address = app.builder.get_target_uri(page)
        for section in doctree.findall(nodes.section):
            if any(map(_is_answer, _ancestors(section))) or not _has_title(section):
                continue
            passages = list(_passages(section))[1:]
            if page == GLOSSARY:
                for item in _glossary_items(passages):
                    self._add_term(address, item)
                    passages = [part for part in passages if item not in _ancestors(part)]
            bold = [_text(term) for part in passages for term in part.findall(nodes.strong)]
            self.entries.append(_entry(address, section, section["ids"][0], bold, passages))

    def write(self, app: Sphinx, error: Exception | None) -> None:
        for entry in self.entries:
            entry.keywords.extend(self.glossary_links.get(f"{entry.page}#{entry.anchor}", []))
        index = {"entries": list(map(asdict, self.entries)), "synonyms": self.synonyms}
        # A script and not JSON, because a page opened from disk cannot fetch a file.
        write_whole(app.outdir / "searchindex.js", f"window.searchIndex = {json.dumps(index)};")

    def _add_term(self, address: str, item: nodes.Element) -> None:
        """`Offset (intercept, constant term)` gives three names for one thing."""
        term, *definition = _passages(item)
        names = [name.strip() for name in re.split("[(),]", _text(term)) if name.strip()]
        self.synonyms.append(names)
        for link in item.findall(nodes.reference):
            self.glossary_links.setdefault(urljoin(address, link.get("refuri")), []).extend(names)
        term["ids"].append(anchor := nodes.make_id(f"term {names[0]}"))
        self.entries.append(_entry(address, item, anchor, [], definition))


def _entry(
    page: str, part: nodes.Element, anchor: str, keywords: list[str], passages: list[nodes.Element]
) -> Entry:
    for number, passage in enumerate(passages, 1):
        passage["ids"].insert(0, f"{anchor}-p{number}")
        passage["classes"].append("passage")
    return Entry(
        page=page,
        anchor=anchor,
        title=_text(part[0]),
        parents=[_text(outer[0]) for outer in _ancestors(part) if _has_title(outer)][::-1],
        keywords=keywords,
        passages=[(passage["ids"][0], _text(passage)) for passage in passages],
    )


def _passages(parent: nodes.Element) -> Iterator[nodes.Element]:
    for child in parent.children:
        if isinstance(child, PASSAGES):
            if "box-label" not in child["classes"]:
                yield child
        elif isinstance(child, nodes.Element) and not (_has_title(child) or _is_answer(child)):
            yield from _passages(child)


def _glossary_items(passages: list[nodes.Element]) -> list[nodes.Element]:
    return [passage.parent for passage in passages if isinstance(passage, nodes.term)]


def _has_title(node: nodes.Element) -> bool:
    """Whether it is a section of the page. Theorems have untitled sections inside them."""
    return isinstance(node, nodes.section) and isinstance(node.next_node(), nodes.title)


def _is_answer(node: nodes.Element) -> bool:
    return not ANSWER_CLASSES.isdisjoint(node["classes"])


def _ancestors(node: nodes.Element) -> Iterator[nodes.Element]:
    while node := node.parent:
        yield node


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return str(node.astext()).replace("\n", " ")
    if isinstance(node, nodes.math):
        return maths.plain_text(node.astext())
    return (" · " if isinstance(node, nodes.row) else "").join(map(_text, node.children))
