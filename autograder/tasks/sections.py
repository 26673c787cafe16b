"""Finds the section of the book that a known mistake sends students to."""

import re
from pathlib import Path

from autograder.base.cells import headings


def find_section(book: Path, reread: str) -> tuple[str, str, str]:
    """The title and address of "chapter#section", then its chapter's title. Empty if none."""
    chapter, _, anchor = reread.partition("#")
    titles = section_titles(book, chapter)
    if anchor not in titles:
        return "", "", ""
    if not anchor:
        return titles[""], f"book/{chapter}.html", ""
    return titles[anchor], f"book/{chapter}.html#{anchor}", titles[""]


def section_titles(book: Path, chapter: str) -> dict[str, str]:
    """A chapter's headings by their anchors. Its own title has the empty anchor."""
    path = book / f"{chapter}.md"
    titles = headings(path.read_text("utf-8")) if chapter and path.is_file() else []
    return {_anchor(title) if number else "": title for number, title in enumerate(titles)}


def _anchor(title: str) -> str:
    """The id that Sphinx gives a heading."""
    from docutils.nodes import make_id  # only where a mistake names a section

    return str(make_id(re.sub(r"[`*$]", "", title)))
