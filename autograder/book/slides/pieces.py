"""Finds the piece of a chapter that `{from-book}` names, and adapts it to a slide."""

import posixpath
from collections.abc import Callable

from docutils import nodes
from sphinx.util import logging

from autograder.book.elements import element

logger = logging.getLogger(__name__)


def _has(node: nodes.Element, *classes: str) -> bool:
    return set(classes) <= set(node["classes"])


def _is_cell(node: nodes.Element, part: str) -> bool:
    return _has(node, "cell") and any(_has(child, part) for child in node.findall(nodes.Element))


KINDS: dict[str, Callable[[nodes.Element], bool]] = {
    "figure": lambda node: isinstance(node, nodes.figure),
    "interactive": lambda node: _has(node, "interactive"),
    "quiz": lambda node: _has(node, "quiz"),
    "theorem": lambda node: "realtype" in node,  # sphinx-proof's boxes
    "exercise": lambda node: _has(node, "exercise"),
    "solution": lambda node: bool(node.get("target_label")),
    "formula": lambda node: isinstance(node, nodes.math_block),
    "table": lambda node: _has(node, "table-box"),
    "code": lambda node: _is_cell(node, "cell_input"),
    "output": lambda node: _is_cell(node, "cell_output"),
}


def fill_in(
    slide: nodes.Element, notes: nodes.Element, chapter: nodes.document, address: str
) -> None:
    """Replace the placeholders in `slide`. `address` is the chapter's, as seen from the deck."""
    for place in [node for node in slide.findall(nodes.container) if _has(node, "from-book")]:
        kind, which = place["kind"], place["which"]
        found = _find(kind, which, chapter)
        if len(found) == 1:
            piece = found[0].deepcopy()
            _link_back(piece, address)
            place.parent.replace(place, _adapt(kind, piece, notes))
            continue
        logger.warning(
            f"The chapter has {'more than one' if found else 'no'} {kind} with the name or the "
            f'words "{which}". Give its name, or words that no other {kind} there has.',
            location=place,
        )


def _find(kind: str, which: str, chapter: nodes.document) -> list[nodes.Element]:
    candidates = list(filter(KINDS[kind], chapter.findall(nodes.Element)))
    named = [node for node in candidates if which in _names(node)]
    return named or [node for node in candidates if _words(which) in _words(node.astext())]


def _names(node: nodes.Element) -> list[str | None]:
    figure = node.get("html", {}).get("data-figure")
    return [*node["names"], node.get("label"), node.get("target_label"), figure]


def _words(text: str) -> str:
    """As typed: the build has curled the quotation marks and tied some words together."""
    return " ".join(text.translate(str.maketrans("‘’“”", "''\"\"")).split())


def _link_back(piece: nodes.Element, address: str) -> None:
    for link in piece.findall(nodes.reference):
        uri = f"#{link.attributes.pop('refid')}" if "refid" in link else link.get("refuri", "")
        if not uri or uri.startswith("#"):
            link["refuri"] = address + uri
        elif ":" not in uri:
            link["refuri"] = posixpath.join(posixpath.dirname(address), uri)
    for image in piece.findall(nodes.image):
        image.attributes.pop("loading", None)  # a lazy picture would be missing from the PDF


def _adapt(kind: str, piece: nodes.Element, notes: nodes.Element) -> nodes.Element:
    """A slide shows less than a page. What the speaker would say instead goes to the notes."""
    match kind:
        case "figure":
            captions = piece.findall(nodes.caption)
            notes.extend(nodes.paragraph("", "", *caption.children) for caption in captions)
            return element("div", "picture cell_output", element("div", "", *_images(piece)))
        case "interactive":
            notes.extend(piece.pop().children)
        case "quiz":
            return _clicker_question(piece, notes)
        case "solution":
            return element("div", "worked", *piece.children[1:])
        case "output":
            outputs = [node for node in piece.findall(nodes.Element) if _has(node, "cell_output")]
            return element("div", "cell", *outputs)
    return piece


def _images(piece: nodes.Element) -> list[nodes.image]:
    return list(piece.findall(nodes.image))


def _clicker_question(quiz: nodes.Element, notes: nodes.Element) -> nodes.Element:
    """The options, then at one click the right ones marked and explained."""
    options = [child for child in quiz.children if _has(child, "option")]
    question = [child for child in quiz.children[1:] if child not in options]
    choices, answer = element("div", "choices"), element("div", "answer fragment")
    for option in options:
        (letter, text), (_, opening, *rest) = (part.children for part in option.children)
        is_right = _has(option, "right")
        choices.append(element("div", "choice right" if is_right else "choice", letter, text))
        verdict = f"{letter.astext()}is {'right' if is_right else 'wrong'}. "
        reason = nodes.paragraph("", "", nodes.strong(text=verdict), *opening.children)
        notes.extend(part.deepcopy() for part in (reason, *rest))
        if is_right:
            answer.extend([reason, *rest])
    if (right := sum(_has(option, "right") for option in options)) > 1:
        question.append(element("p", "how-many", nodes.Text(f"Find the {right} right answers.")))
    return element("div", "clicker", *question, choices, answer)
