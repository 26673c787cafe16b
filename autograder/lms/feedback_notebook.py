"""Turns a feedback page into a notebook, for Canvas, which names it after the student's file."""

import json

NOTE = "*This is your feedback, under the name of the file that you handed in.*"
# Jupyter drops the page's style sheet, so boxes that need to stand out get a style of their own.
BOXES = {".mistake": "#c0392b", ".comment": "#2e8b57", ".writing": "#999"}
# Nothing here runs, but Jupyter would ask the student to choose a kernel.
METADATA = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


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
    for formula in soup.select("math[alttext]"):  # Jupyter drops MathML, but typesets TeX
        dollars = "$$" if formula.get("display") == "block" else "$"
        formula.replace_with(f"{dollars}{formula['alttext']}{dollars}")
    sections = [_one_line(str(section)) for section in soup.select("main > *")]
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": source} for source in (NOTE, *sections)
    ]
    notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook).encode()


def _one_line(html: str) -> str:
    """Hides from the Markdown parser the blank lines and dollar signs that would end the HTML."""
    return html.replace("\r", "").replace("\n", "&#10;").replace("$", "&#36;")
