"""The `{chapter-notebook}` directive: a download of the code that a page shows, with its data."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from autograder import datasets
from autograder.base.files import write_whole
from autograder.book import downloads
from autograder.book.elements import element

FOLDER = f"{downloads.FOLDER}/chapters"
CSV_NAME = re.compile(r"""["'](\w+)\.csv["']""")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # in JupyterLab, and in Colab
INTRODUCTION = """\
This is the code that the chapter shows, in order. Run it from the top, with the chapter open \
beside it, and then change it. The book's front page says what to install."""
ABOUT_THE_DATA = """\
The next cell saves {files} beside this notebook. The book's credits page gives the source of \
each table, how we modified it, and its terms of use."""
SAVE_THE_DATA = """\
# @title Save the data
from pathlib import Path

for name, text in {tables!r}.items():
    if not Path(name).exists():  # keep a file that you have edited
        Path(name).write_text(text, encoding="utf-8")"""
logger = logging.getLogger(__name__)


class PendingNotebook(nodes.General, nodes.Element):
    """Filled in as the page is written, when all of its cells are known."""


class ChapterNotebook(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        node = PendingNotebook()
        self.set_source_info(node)
        return [node]


def offer_notebook(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(PendingNotebook)):
        try:
            notebook = _notebook(doctree, app.srcdir)
        except datasets.MissingData as error:
            logger.warning(
                "%s Or put the cells that read it under `%% if data`.", error, location=node
            )
            node.replace_self([])
            continue
        file = f"{FOLDER}/{page.removeprefix('book/')}.ipynb"
        write_whole(app.outdir / file, nbformat.writes(notebook))
        address = relative_uri(app.builder.get_target_uri(page), file)
        text = nodes.Text("Download this chapter's code as a notebook")
        node.replace_self(element("p", "", element("a", "button", text, href=address, download="")))


def _notebook(doctree: nodes.document, root: Path) -> NotebookNode:
    cells = list(_code_under_headings(doctree))
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    introduction = new_markdown_cell(f"# {_heading(doctree)}\n\n{INTRODUCTION}")
    cells = [introduction, *_data_cells(code, root), *cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # a random id would make each build's file differ
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return notebook


def _code_under_headings(doctree: nodes.document) -> Iterator[NotebookNode]:
    """Each cell whose source the page shows, after the heading of its section or solution."""
    previous = _heading(doctree)
    for container in doctree.findall(nodes.container):
        if container.get("nb_element") == "cell_code_source":
            heading = _heading_above(container)
            if heading != previous:
                yield new_markdown_cell(f"## {heading}")
            previous = heading
            yield new_code_cell(container.astext())


def _heading_above(node: nodes.Element) -> str:
    while not isinstance(node.next_node(), nodes.title):
        node = node.parent
    return _heading(node)


def _heading(node: nodes.Element) -> str:
    return str(next(node.findall(nodes.title)).astext())


def _data_cells(code: str, root: Path) -> list[NotebookNode]:
    """A note and a cell that saves each data set which `code` names as "NAME.csv"."""
    named = [name for name in CSV_NAME.findall(code) if name in datasets.NAMES]
    tables = {f"{name}.csv": datasets.csv_text(name, root) for name in named}
    if not tables:
        return []
    return [
        new_markdown_cell(ABOUT_THE_DATA.format(files=", ".join(f"`{file}`" for file in tables))),
        new_code_cell(SAVE_THE_DATA.format(tables=tables), metadata=FOLDED),
    ]
