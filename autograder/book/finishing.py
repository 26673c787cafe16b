"""Changes to a page's layout, made after its references are resolved and before it is written."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from autograder.book.elements import element

SHORT_CODE = 32  # the characters of code that fit on one line of a phone
NUMBERED = re.compile(
    r"\b(chapter|theorem|lemma|corollary|exercise|figure|step|assumption|lecture)\s(?=\d)", re.I
)
TIE = "\N{NO-BREAK SPACE}"


def finish(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.table):
            _box_in(node)
        elif isinstance(node, nodes.title) and "exercise" in node.parent["classes"]:
            _drop_brackets(node)
        elif isinstance(node, nodes.literal) and len(node.astext()) <= SHORT_CODE:
            node["classes"].append("unbroken")
        elif isinstance(node, nodes.paragraph):
            _tie_numbers(node)
    for node in list(doctree.findall(nodes.Element)):
        if "dropdown" in node["classes"] and isinstance(node.next_node(), nodes.title):
            _fold(node)


def _box_in(table: nodes.table) -> None:
    """Wrap the table, so that a wide one scrolls sideways without the whole page scrolling."""
    box = element("div", "table-box")
    table.parent.replace(table, box)
    box.append(table)


def _drop_brackets(title: nodes.title) -> None:
    """Turn `Exercise 3.1 (Its name)` into `Exercise 3.1 Its name`. The styles colour the number."""
    if len(title) > 2 and title[0].astext() == " (":
        del title[-1], title[0]


def _tie_numbers(paragraph: nodes.paragraph) -> None:
    """Prevent a line break in `Theorem 3.1`, or at the = between a formula and its value."""
    for text in list(paragraph.findall(nodes.Text)):
        if isinstance(text.parent, nodes.literal | nodes.math):
            continue
        if text == " = ":
            text.parent.replace(text, [nodes.Text(TIE), nodes.math(text="="), nodes.Text(TIE)])
        elif NUMBERED.search(text):
            text.parent.replace(text, nodes.Text(NUMBERED.sub(rf"\1{TIE}", text)))


def _fold(box: nodes.Element) -> None:
    """`:class: dropdown` becomes `<details>`, which needs no script and works by keyboard."""
    title, *body = box.children
    if "solution" in box["classes"]:  # its title repeats the exercise's name, as a link
        title = nodes.title(text=title.astext().partition(" (")[0])
    fold = element("details", "fold", element("summary", "", *title.children), *body)
    fold["target_label"] = box.get("target_label")  # a slide finds a solution by its exercise
    box.replace_self(fold)
