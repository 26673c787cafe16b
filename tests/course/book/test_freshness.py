"""Which pages run again after which change."""

import shutil
from types import SimpleNamespace

import pytest

from autograder.book import freshness
from tests.course.book.courses import DOWNLOADS, HAS_DATA, short_book
from tests.reference import NEEDS_DATA

PAGES = {
    "index": "# Prose about figures, and Chicago",
    "drawing": "from figures import (\n    problem,\n)",
    "moving": "```{interactive} chord\n```",
    "condition": "% if data chicago\n% end if",
    "loading": "datasets.table('normtemp')",
}


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.delenv("LINREG_DATA", raising=False)
    monkeypatch.setattr(freshness, "PACKAGE", tmp_path / "autograder")
    monkeypatch.setattr(freshness.logging.getLogger("sphinx"), "handlers", [])
    return short_book(tmp_path, **PAGES)


def stale_after(book, change):
    app = SimpleNamespace(srcdir=book.root)
    env = SimpleNamespace(found_docs=PAGES, doc2path=lambda page: book.root / f"book/{page}.md")
    assert freshness.stale_pages(app, env) == list(PAGES)
    change()
    return freshness.stale_pages(app, env)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("book/index.md", ["index"]),
        ("book/figures/problem.py", ["drawing"]),
        ("book/figures/style.py", ["drawing", "moving"]),
        ("book/figures/stills/new.py", ["moving"]),
        ("book/figures/unused.py", []),
        ("book/figures/table.csv", list(PAGES)),
        ("book/scripts/interactive/data.json", list(PAGES)),
        ("book/styles/text.css", []),
        ("autograder/checks/judging.py", list(PAGES)),
    ],
)
def test_an_edit_runs_the_pages_that_use_the_file(book, edited, expected):
    assert stale_after(book, lambda: book.write(edited, "# edited")) == expected


@pytest.mark.skipif(not HAS_DATA, reason=NEEDS_DATA)
def test_the_downloads_arriving_runs_the_pages_that_name_them(book):
    stale = stale_after(book, lambda: shutil.copytree(DOWNLOADS, book.root / "data"))
    assert stale == ["condition", "loading"]
