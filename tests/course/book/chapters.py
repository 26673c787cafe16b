"""Runs a chapter's own code cells, so that a test can look at what they computed."""

import matplotlib.pyplot as plt
import pytest
from myst_nb.core.read import read_myst_markdown_notebook

from autograder.book.source import CONDITIONAL
from tests.notebooks import REPOSITORY

BOOK = REPOSITORY / "book"


def source(chapter):
    (page,) = BOOK.glob(f"{chapter:02}-*.md")
    return page.read_text(encoding="utf-8")


def run(chapter, downloads=False):
    """The chapter's variables as its last cell leaves them, with or without the two downloads."""
    edition = "present" if downloads else "absent"
    text = CONDITIONAL.sub(lambda block: block[edition] or "", source(chapter))
    variables = {}
    with pytest.MonkeyPatch.context() as patch, plt.rc_context():
        patch.syspath_prepend(BOOK)
        patch.chdir(BOOK)  # as in a build; also undoes a chapter's own change of folder
        plt.switch_backend("agg")
        for index, cell in enumerate(read_myst_markdown_notebook(text).cells):
            if cell.cell_type == "code":
                exec(compile(cell.source, f"chapter {chapter}, cell {index}", "exec"), variables)
                plt.close("all")
    return variables
