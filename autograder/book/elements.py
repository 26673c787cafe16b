"""A document node for any HTML element, from which the directives are built."""

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator


class HtmlElement(nodes.General, nodes.Element):
    pass


class HtmlTextElement(nodes.General, nodes.TextElement):
    """An element whose children are inline text, not paragraphs."""


def element(tag: str, css: str, *children: nodes.Node, **attributes: str) -> nodes.Element:
    """`element("div", "quiz", data_id="x")` is `<div class="quiz" data-id="x">`."""
    is_text = any(isinstance(child, nodes.Text | nodes.Inline) for child in children)
    node = HtmlTextElement() if is_text else HtmlElement()
    node.extend(children)
    node["classes"] = css.split()
    node["tag"] = tag
    node["html"] = {name.replace("_", "-"): value for name, value in attributes.items()}
    return node


def label(text: str) -> nodes.Element:
    """The small heading that says what kind of box this is."""
    return element("p", "box-label", nodes.Text(text))


def visit(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(writer.starttag(node, node["tag"], "", **node["html"]))


def depart(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(f"</{node['tag']}>")
