"""What release 1.0.0 left with its users still works: its links, and its course folders."""

import re
import runpy

import pytest
from playwright.sync_api import expect

from tests import released
from tests.browser import visit
from tests.commands import command
from tests.course.book.courses import RUNS, Book, cell


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return released.checkout(tmp_path_factory.mktemp("release"))


def test_every_address_in_its_feedback_still_lands(book, release):
    sections = runpy.run_path(str(release / "autograder/answers/sections.py"))
    addresses = {value.page for value in sections.values() if type(value) is sections["Section"]}
    diagnosis = (release / "autograder/checks/diagnosis.py").read_text("utf-8")
    addresses |= set(re.findall(r'"(book/.+?)"', diagnosis))
    assert len(addresses) == 29

    for folder in (book.html, book.html_without_data):
        for name, _, anchor in (address.partition("#") for address in addresses):
            assert f' id="{anchor}"' in (folder / name).read_text("utf-8"), (name, anchor)


def test_its_course_folder_builds_and_searches_with_its_own_styles(browser, release, tmp_path):
    book = Book(tmp_path / "course")
    released.old_linreg(release, tmp_path, "init", book.root)
    figure = "\n```{interactive} chord\nMove it.\n```\n"
    chapter = RUNS + "# Bowls\n\n## Chords\n" + figure + cell("from figures import style")
    book.write("book/index.md", "# Front")
    book.write("book/bowls.md", chapter + "\n## Last\n\nThen $R^2$ is high.\n")
    book.write("_toc.yml", "format: jb-book\nroot: book/index\nchapters:\n- file: book/bowls\n")
    book.write("book/styles/mine.css", "h1 { color: rgb(1, 2, 3); }")
    released.old_linreg(release, book.root, "build")

    # `jupyter-book build` does not ask for `linreg upgrade` first.
    command(book, "jupyter-book", "build", ".")

    with visit(browser, (book.html / "search.html").as_uri() + "?q=r-squared") as tab:
        expect(tab.page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        tab.page.get_by_role("link", name="Last").click()
        expect(tab.page.locator(".passage:target")).to_contain_text("is high")
        expect(tab.page.locator(".interactive.mounted figcaption")).to_be_visible()
        assert tab.problems() == []
