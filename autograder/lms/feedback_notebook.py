"""Turns a feedback page into a notebook, for Canvas, which names it after the student's file."""

import json

NOTE = "*This is your feedback, under the name of the file that you handed in.*"
# Jupyter drops the page's style sheet, so boxes that need to stand out get a style of their own.
BOXES = {".mistake": "#c0392b", ".comment": "#2e8b57", ".writing": "#999"}


def as_notebook(page: str) -> bytes:
    """One Markdown cell for each section, holding that section's HTML."""
    from bs4 import BeautifulSoup  # slow to import, and only Canvas needs it

    soup = BeautifulSoup(page, "html.parser")
    for hidden in soup.select("span.unseen"):
        hidden.decompose()
    for selector, colour in BOXES.items():
        for box in soup.select(selector):
            box["style"] = f"border-left: 4px solid {colour}; padding-left: 1em"
    for link in soup.select('a[href^="#"]'):
        link.unwrap()
    sections = [_one_line(str(section)) for section in soup.select("main > *")]
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": source} for source in (NOTE, *sections)
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def _one_line(html: str) -> str:
    """A blank line would end the HTML and start Markdown, and a dollar sign would start TeX."""
    return html.replace("\r", "").replace("\n", "&#10;").replace("$", "&#36;")
