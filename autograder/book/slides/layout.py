"""Arranges a deck's page as reveal.js expects: one `<section>` to a slide, with its notes."""

from docutils import nodes
from sphinx.util import logging

from autograder.book.elements import element
from autograder.book.slides import pieces

logger = logging.getLogger(__name__)


def arrange(
    deck: nodes.document, opening: list[nodes.Element], chapter: nodes.document, address: str
) -> None:
    """`opening` begins the title slide, and `address` is the chapter's, as seen from the deck."""
    sections = [node for node in deck.children if isinstance(node, nodes.section)]
    before = [node for node in deck.children if node not in sections]
    slides = [element("section", "slide title-slide", element("div", "body", *opening, *before))]
    for section in sections:
        title, *blocks = section.children
        for inner in section.findall(nodes.section, include_self=False):
            if inner.parent is section:
                logger.warning("A slide has one heading, which starts with one #.", location=inner)
        heading = element("h2", "", *title.children)
        slides.append(element("section", "slide", heading, element("div", "body", *blocks)))

    elapsed = 0.0
    for slide in slides:
        notes, minutes = _take_notes(slide)
        if minutes:
            timing = f"Minute {elapsed:g} to {elapsed + minutes:g}"
            notes.insert(0, element("p", "timing", nodes.strong(text=timing)))
            slide["html"]["data-timing"] = f"{60 * minutes:g}"  # for the speaker view's pacing
            elapsed += minutes
        _pause(slide)
        slide.append(notes)
        pieces.fill_in(slide, notes, chapter, address)
        # A theorem's text is a <section>, which reveal.js would take for a slide.
        for inner in reversed(list(slide.findall(nodes.section))):
            inner.parent.replace(inner, element("div", "content", *inner.children))
    deck[:] = slides


def _take_notes(slide: nodes.Element) -> tuple[nodes.Element, float]:
    found = [node for node in slide.findall(nodes.Element) if "minutes" in node]
    for notes in found:
        notes.parent.remove(notes)
    blocks = [block for notes in found for block in notes.children]
    return element("aside", "notes", *blocks), sum(notes["minutes"] for notes in found)


def _pause(slide: nodes.Element) -> None:
    """What lies between `% pause` and the next one appears at a click."""
    for comment in reversed(list(slide.findall(nodes.comment))):
        parent, place = comment.parent, comment.parent.index(comment)
        if comment.astext().strip() != "pause":
            del parent[place]  # the author's own, which is not published
            continue
        end = place + 1
        while end < len(parent) and "after-pause" not in parent[end]["classes"]:
            end += 1
        parent[place:end] = [element("div", "fragment after-pause", *parent[place + 1 : end])]
