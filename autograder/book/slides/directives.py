"""The directives that only a deck may use."""

import re

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from autograder.book.elements import element
from autograder.book.slides.pieces import KINDS
from autograder.book.slides.sources import SOURCES, is_deck

# The & at which rows are aligned, and not one inside a matrix.
ALIGNMENT = re.compile(r"\\begin\{(\w+)\}.*?\\end\{\1\}|\\&|(?P<here>&)")


class SlideDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        if not is_deck(self.env.docname):
            raise self.error(f"{{{self.name}}} is for the decks in {SOURCES}/.")
        if self.has_content:
            self.assert_has_content()
        node = self.make()
        self.set_source_info(node)
        return [node]

    def make(self) -> nodes.Element:
        raise NotImplementedError


class Notes(SlideDirective):
    """`{notes} MINUTES`: what the speaker view shows."""

    required_arguments = 1
    has_content = True

    def make(self) -> nodes.Element:
        if not re.fullmatch(r"\d+(\.\d+)?", self.arguments[0]):
            raise self.error("Give the slide's minutes as a number, as in {notes} 2.5")
        notes = element("aside", "notes", *self.parse_content_to_nodes())
        notes["minutes"] = float(self.arguments[0])
        return notes


class FromBook(SlideDirective):
    """`{from-book} KIND WHICH`: a placeholder for a piece of the chapter."""

    required_arguments = 2
    final_argument_whitespace = True

    def make(self) -> nodes.Element:
        kind, which = self.arguments
        if kind not in KINDS:
            raise self.error(f"{kind!r} is not a kind of piece. Use one of: {', '.join(KINDS)}.")
        return nodes.container(classes=["from-book"], kind=kind, which=which)


class Incremental(SlideDirective):
    """Each item of a list, and each other block, appears at a click."""

    has_content = True

    def make(self) -> nodes.Element:
        steps = element("div", "steps")
        for block in self.parse_content_to_nodes():
            if isinstance(block, nodes.bullet_list | nodes.enumerated_list):
                for item in block.children:
                    item["classes"].append("fragment")
                steps.append(block)
            else:
                steps.append(element("div", "fragment", block))
        return steps


class SideBySide(SlideDirective):
    has_content = True

    def make(self) -> nodes.Element:
        columns = [element("div", "column")]
        for block in self.parse_content_to_nodes():
            if isinstance(block, nodes.comment) and block.astext().strip() == "column":
                columns.append(element("div", "column"))
            else:
                columns[-1].append(block)
        if len(columns) == 1:
            raise self.error("Put `% column`, with blank lines around it, between the columns.")
        return element("div", "columns", *columns)


class Derivation(SlideDirective):
    """Rows of `left & right % reason`. Each after the first appears at a click."""

    has_content = True

    def make(self) -> nodes.Element:
        rows = [self._row(line) for line in self.content if line.strip()]
        for row in rows[1:]:
            row["classes"].append("fragment")
        return element("div", "derivation", *rows)

    def _row(self, line: str) -> nodes.Element:
        tex, _, reason = line.partition(" % ")
        marks = [mark.start() for mark in ALIGNMENT.finditer(tex) if mark["here"]]
        if len(marks) != 1:
            raise self.error(f"Each row needs one & to be aligned at: {line.strip()}")
        # The {} gives a leading = its space on the left, as in TeX's own `aligned`.
        sides = [tex[: marks[0]], "{}" + tex[marks[0] + 1 :]]
        formulas = [nodes.math(text=rf"\displaystyle {side}") for side in sides]
        for formula in formulas:
            self.set_source_info(formula)
        words, _ = self.parse_inline(reason.strip(), lineno=self.lineno)
        cells = [element("div", "side", formula) for formula in formulas]
        return element("div", "row", *cells, element("div", "why", *words))
