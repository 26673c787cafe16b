"""Which files a page depends on. test_building.py checks that a real rebuild follows them."""

import shutil
from types import SimpleNamespace

import pytest

from autograder.book import dependencies
from tests.course.book.courses import DOWNLOADS, HAS_DATA, copy_course
from tests.reference import NEEDS_DATA

PAGES = {
    "index": "# Prose about figures, and Chicago",
    "drawing": "from figures import (\n    problem,\n)",
    "moving": "```{interactive} chord\n```",
    "condition": "% if data chicago\n% end if",
    "loading": "datasets.table('normtemp')",
}


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.delenv("LINREG_DATA", raising=False)
    return SimpleNamespace(srcdir=copy_course(tmp_path).root, doctreedir=tmp_path / "_build")


def noted(app, page):
    files = []
    app.env = SimpleNamespace(note_dependency=files.append)
    dependencies.note(app, page, [PAGES[page]])
    return files


def pages_that_depend_on(app, files):
    return [page for page in PAGES if set(map(str, files)) & set(noted(app, page))]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("book/figures/problem.py", ["drawing"]),
        ("book/figures/style.py", ["drawing", "moving"]),
        ("book/figures/stills/new.py", ["moving"]),
        ("book/figures/unused.py", []),
        ("book/figures/table.csv", list(PAGES)),
        ("book/scripts/interactive/data.json", list(PAGES)),
        ("book/styles/text.css", []),
    ],
)
def test_a_page_depends_on_the_files_that_it_uses(app, name, expected):
    (app.srcdir / name).touch()
    assert pages_that_depend_on(app, [app.srcdir / name]) == expected


def test_every_page_depends_on_the_checks(app):
    assert pages_that_depend_on(app, [dependencies.PACKAGE / "checks/__init__.py"]) == list(PAGES)


@pytest.mark.skipif(not HAS_DATA, reason=NEEDS_DATA)
def test_a_page_that_names_a_download_runs_when_it_arrives_or_goes_and_not_otherwise(app):
    def stale_pages():
        before = {path: path.stat() for path in app.doctreedir.rglob("*.csv")}
        dependencies.copy_downloads(app)
        changed = [path for path in before if path.stat().st_ino != before[path].st_ino]
        return pages_that_depend_on(app, changed)

    dependencies.copy_downloads(app)
    assert stale_pages() == []
    shutil.copytree(DOWNLOADS, app.srcdir / "data")
    assert stale_pages() == ["condition", "loading"]
    assert stale_pages() == []
    shutil.rmtree(app.srcdir / "data")
    assert stale_pages() == ["condition", "loading"]
