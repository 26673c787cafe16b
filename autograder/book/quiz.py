"""The `{quiz}` directive: a multiple-choice question, with an explanation for each option."""

import re
from string import ascii_uppercase

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from autograder.book.elements import element, label

TICK_BOX = re.compile(r"\[([ xX])\]\s*")


class Quiz(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        content = self.parse_content_to_nodes()
        if len(content) < 2 or not isinstance(content[-1], nodes.bullet_list):
            raise self.error("A quiz is a question, then a bullet list of options.")
        options = list(map(self._option, ascii_uppercase, content[-1].children, strict=False))
        right = sum("right" in option["classes"] for option in options)
        if not 0 < right < len(options):
            raise self.error("A quiz needs a right option, marked [x], and a wrong one, [ ].")
        title = label("Quiz" if right == 1 else f"Quiz: find the {right} right answers")
        return [element("div", "quiz box", title, *content[:-1], *options)]

    def _option(self, letter: str, item: nodes.Node) -> nodes.Element:
        parts = item.children
        if [type(part) for part in parts] != [nodes.paragraph, nodes.block_quote]:
            raise self.error("Each option is one paragraph, then its reason as a block quote.")
        first, *rest = parts[0].children
        box = TICK_BOX.match(first.astext())
        if not box:
            raise self.error("Each option starts with [ ] or [x].")
        is_right = box[1] != " "
        answer = element("span", "", nodes.Text(first.astext()[box.end() :]), *rest)
        verdict = element("p", "verdict", nodes.Text("Right." if is_right else "Not this one."))
        return element(
            "details",
            "option right" if is_right else "option wrong",
            element("summary", "", element("span", "letter", nodes.Text(f"{letter} ")), answer),
            element("div", "reason", verdict, *parts[1].children),
        )
