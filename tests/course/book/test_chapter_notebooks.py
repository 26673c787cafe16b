"""A reader can download any chapter's code and run it, with none of the course's own modules."""

import subprocess
import sys

import nbformat
import pytest

from tests.course.book.courses import CHAPTERS, RUNS, cell, short_book

# Runs the cells in order, in a Python that cannot import the course's packages.
READER = """
import json, sys, warnings
sys.modules.update(autograder=None, figures=None)
for kind in (UserWarning, RuntimeWarning, FutureWarning):
    warnings.simplefilter("error", kind)
variables = {}
for cell in json.load(open("chapter.ipynb", encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), variables)
"""


def download(html, page):
    (link,) = page.select("article a[download][href*='/chapters/']")
    return nbformat.read(html / "book" / link["href"], 4)


def run_as_a_reader(notebook, folder):
    nbformat.validate(notebook)
    nbformat.write(notebook, folder / "chapter.ipynb")
    command = [sys.executable, "-I", "-X", "utf8", "-c", READER]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_the_notebook_reproduces_the_page(html, page, folder):
    notebook = download(html, page)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    shown = [source.text.strip() for source in page.select(".cell_input pre")]
    assert shown and shown == [cell.source for cell in code if "cellView" not in cell.metadata]
    printed = " ".join(output.text for output in page.select(".cell_input + * .stream pre"))
    assert printed and run_as_a_reader(notebook, folder).split() == printed.split()


@pytest.mark.parametrize("chapter", CHAPTERS)
@pytest.mark.sample(2)
def test_a_chapters_notebook_prints_what_its_page_shows(book, chapter, tmp_path):
    assert_the_notebook_reproduces_the_page(book.html, book.page(chapter), tmp_path)


def test_the_case_studies_notebook_runs_when_built_without_the_downloads(book, tmp_path):
    html = book.html_without_data
    assert_the_notebook_reproduces_the_page(html, book.page("book/08-case-studies", html), tmp_path)


def test_the_notebook_keeps_a_data_file_that_the_reader_has_edited(book, tmp_path):
    notebook = download(book.html, book.page("book/06-r-squared"))
    del notebook.cells[3:]  # leaves the introduction and the two cells about the data
    (tmp_path / "bodyfat.csv").write_text("mine")
    run_as_a_reader(notebook, tmp_path)
    assert (tmp_path / "bodyfat.csv").read_text() == "mine"


def test_code_that_names_a_missing_download_fails_the_build_with_the_remedy(tmp_path):
    page = RUNS + "# Front\n\n```{chapter-notebook}\n```\n" + cell('file = "chicago.csv"')
    done = short_book(tmp_path, index=page).build(expect=1)
    assert "under `% if data`" in done.stdout + done.stderr
