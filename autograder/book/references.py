"""Keeps references true when `_toc.yml` reorders chapters or leaves some out.

A link that says "chapter 4" gets the number that its chapter has now. A reference into a page that
is left out becomes plain text. One to something that no page has is left for Sphinx to report.
"""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.addnodes import pending_xref
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join, logging

from autograder.base.cells import headings
from autograder.base.chapters import page_title, pages_left_out, read_chapters

CHAPTER_NUMBER = re.compile(r"\b[Cc]hapter\s\d+")
# A theorem, exercise or other directive, down to the option that labels it
LABELLED = re.compile(
    r"^ *[`:]{3,}\{(?:prf:)?(?P<kind>\w+)\} *(?P<title>.*)\n"
    r"(?: *:.*\n)*? *:(?:label|name): *(?P<label>\S+)",
    re.MULTILINE,
)
# `(label)=` before a heading, `$$ (label)` after a formula, and the name of a cell's figure
OTHER_LABEL = re.compile(r"^\((\S+)\)=|\$\$ *\((\S+)\) *$|^ {4}name: *(\S+)$", re.MULTILINE)
MISSING_FILE = re.compile(r".+\.md(#.*)?")  # MyST takes a link to a missing file for a label
NO_SUCH_PAGE = (
    "There is no file %s. Mend the link. To leave a chapter out, keep its file, and delete only "
    "its line in _toc.yml."
)
logger = logging.getLogger(__name__)


class ChapterReferences(SphinxPostTransform):
    default_priority = 4  # before sphinx-exercise, MyST and Sphinx resolve references

    def run(self, **options: Any) -> None:
        self.root = Path(self.env.srcdir)
        self.numbers = {chapter.page: chapter.number for chapter in read_chapters(self.root)}
        self.left_out = set(pages_left_out(self.root)) - self.env.found_docs
        for node in list(self.document.findall(pending_xref)):
            if node.get("refdomain") == "doc":
                self._to_page(node, node["reftarget"])
            elif node["reftype"] == "doc":
                self._to_page(node, docname_join(node["refdoc"], node["reftarget"]))
            elif MISSING_FILE.fullmatch(node["reftarget"]):
                logger.warning(NO_SUCH_PAGE, node["reftarget"].partition("#")[0], location=node)
                _make_plain(node, node["reftarget"])
            elif name := self._labels_left_out.get(node["reftarget"]):
                _make_plain(node, name)

    def _to_page(self, node: pending_xref, page: str) -> None:
        is_left_out = page in self.left_out
        if page in self.numbers:
            name = f"chapter {self.numbers[page]}"
        else:
            name = f"the {'omitted ' if is_left_out else ''}“{page_title(self.root, page)}” chapter"
        for text in list(node.findall(nodes.Text)):
            renamed = CHAPTER_NUMBER.sub(lambda old: _cased(name, old[0][0].isupper()), text)
            text.parent.replace(text, nodes.Text(renamed))
        if not is_left_out:
            return
        anchor = node.get("reftargetid")
        if anchor and anchor not in map(default_slugify, headings(self._source(page))):
            logger.warning("%s.md has no section #%s. Mend the link.", page, anchor, location=node)
        _make_plain(node, name)

    @cached_property
    def _labels_left_out(self) -> dict[str, str]:
        """What to call each thing that has a label in the left-out pages, and in no other."""
        names: dict[str, str] = {}
        for page in sorted(self.left_out):
            names |= _labels(self._source(page), page_title(self.root, page))
        for page in self.env.found_docs if names else ():
            for label in _labels(self._source(page), ""):
                names.pop(label, None)
        return names

    def _source(self, page: str) -> str:
        path = self.root / f"{page}.md"
        return path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""  # a notebook


def _labels(source: str, chapter: str) -> dict[str, str]:
    whole = f"the omitted “{chapter}” chapter"
    names = {"".join(groups): whole for groups in OTHER_LABEL.findall(source)}
    for kind, title, label in LABELLED.findall(source):
        has_plain_title = kind != "figure" and title and "$" not in title
        names[label] = f"the omitted {kind} “{title.strip()}”" if has_plain_title else whole
    return names


def _make_plain(node: pending_xref, name: str) -> None:
    """Keep the words that the author gave the link, or else use `name`."""
    if node.get("refexplicit") and node["reftype"] != "numref":  # whose words hold a number
        node.replace_self(node[0].children)
        return
    before = "".join(part.astext() for part in node.parent[: node.parent.index(node)]).strip()
    node.replace_self(nodes.Text(_cased(name, not before or before[-1] in ".?!")))


def _cased(text: str, capital: bool) -> str:
    return text[0].upper() + text[1:] if capital else text
