"""Tells Sphinx which files each page depends on, so that a change to one reruns the page."""

import logging
import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from autograder.base.files import write_whole
from autograder.book.source import dataset_text
from autograder.datasets.published import PUBLISHED

PACKAGE = Path(__file__).parents[1]
IMPORT = re.compile(r"^\s*(?:from|import) (?:[^(\n]*\([^)]*\)|.*)", re.MULTILINE)
# Matches "chicago" and `% if data chicago`, but not a dictionary's key, as in table["chicago"].
NAMED_DOWNLOAD = re.compile(rf"""(?:(?<!\w\[)["']|% if data )({"|".join(PUBLISHED)})["'\s]""")


def copy_downloads(app: Sphinx) -> None:
    """Keep a copy of each download for pages to depend on: an empty file while it is missing.

    Sphinx would run a page in every build if a file that it depends on did not exist.
    """
    for name in PUBLISHED:
        copy, content = _copy_of(name, app), dataset_text(name, app.srcdir).encode()
        if not copy.exists() or copy.read_bytes() != content:
            write_whole(copy, content)


def note(app: Sphinx, page: str, source: list[str]) -> None:
    figures = app.srcdir / "book/figures"
    modules = _imported_modules(source[0], figures)
    code = "\n".join([source[0], *map(_text, modules)])
    files = [
        *modules,
        *(_copy_of(name, app) for name in NAMED_DOWNLOAD.findall(code)),
        *(
            path
            for name in ("book", "checks", "datasets")
            for path in _files(PACKAGE / name, ".py")
        ),
        *(path for path in _files(figures) if path.suffix not in (".py", ".pyc")),
        *app.srcdir.glob("book/scripts/interactive/*.json"),
    ]
    for path in files:
        app.env.note_dependency(str(path))


def reread_after_warning(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Otherwise Sphinx would keep a page that gave a warning, and the next build would pass."""

    class Reread(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if "docname" in env.temp_data:
                env.note_reread()

    logging.getLogger("sphinx").addHandler(Reread(logging.WARNING))


def _imported_modules(page_text: str, figures: Path) -> list[Path]:
    """The modules in `figures` that the page imports, directly or through one another."""
    remaining = {path.stem: path for path in figures.glob("[!.]*")}
    found: list[Path] = []
    pending = [page_text]
    while pending:
        text = pending.pop()
        names = {"__init__", *re.findall(r"\w+", " ".join(IMPORT.findall(text)))}
        if "{interactive}" in text:
            names.add("stills")
        for name in names & remaining.keys():
            modules = _files(remaining.pop(name), ".py")
            found += modules
            pending += map(_text, modules)
    return found


def _copy_of(download: str, app: Sphinx) -> Path:
    return app.doctreedir / "data" / f"{download}.csv"


def _files(path: Path, suffix: str = "") -> list[Path]:
    found = path.rglob("[!.]*") if path.is_dir() else [path]
    return [file for file in found if file.is_file() and file.name.endswith(suffix)]


def _text(module: Path) -> str:
    return module.read_text("utf-8", errors="replace")
