"""One build of the whole book, shared by every test file and every xdist worker."""

import os
import shutil

import pytest
from filelock import FileLock

from tests.browser import browser, serve  # noqa: F401 (a fixture for this folder)
from tests.course.book.courses import DOWNLOADS, HAS_DATA, Book, copy_course


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """Built as a new instructor would: without the two downloads, then again once they arrive."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    built = Book(shared / "cours de régression")
    with FileLock(shared / "book.lock"):
        if not built.root.exists():
            copy_course(built.root).build()
            shutil.copytree(built.html, built.html_without_data)
            if HAS_DATA:
                built.build(LINREG_DATA=str(DOWNLOADS))
            (shared / "book.done").touch()
    assert (shared / "book.done").exists(), "the book did not build: see the first such error"
    return built


@pytest.fixture(scope="session")
def site(book):
    """The address of the served book. A page is at `site + "book/01-the-problem.html"`."""
    with serve(book.html) as address:
        yield address
