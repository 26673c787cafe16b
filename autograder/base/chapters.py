"""The chapters that `_toc.yml` lists, with the numbers that the built book gives them."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from autograder.base.errors import CourseError
from autograder.base.records import Mistake

SUFFIX = re.compile(r"\.(md|ipynb)$")
# A page's title, or a block of front matter or code, in which a "#" starts a comment instead.
TITLE = re.compile(r"\A---\n.*?^---$|^(`{3,}).*?^\1$|^# +(?P<title>[^\n]+)", re.M | re.DOTALL)


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    page: str  # its path in the course folder, less the suffix: "book/04-convexity"

    @property
    def name(self) -> str:
        """Such as "04-convexity". It stays the same when the chapter's number changes."""
        return self.page.rpartition("/")[2]


def section_link(mistake: Mistake, book_url: str) -> str:
    if not (book_url and mistake.page):
        return ""
    return f"{book_url.removesuffix('index.html').rstrip('/')}/{mistake.page}"


def read_chapters(root: Path) -> list[Chapter]:
    """The pages of the numbered parts of `_toc.yml`, in order."""
    parts = [part for part in _contents(root).root.subtrees if part.numbered]
    pages = [SUFFIX.sub("", file) for part in parts for file in part.files()]
    return [Chapter(n, page_title(root, page), page) for n, page in enumerate(pages, 1)]


def pages_left_out(root: Path) -> list[str]:
    """The Markdown pages in book/ that `_toc.yml` does not list."""
    if not (root / "_toc.yml").exists():  # as on Gradescope, which has no Sphinx to read one
        return []
    contents = _contents(root)
    listed = [SUFFIX.sub("", name) for name in [*contents, *contents.globs()]]
    pages = sorted(f"book/{path.stem}" for path in root.glob("book/[!.]*.md"))
    return [page for page in pages if not any(fnmatchcase(page, name) for name in listed)]


def page_title(root: Path, page: str) -> str:
    """The first heading of a Markdown page, or else the page's name."""
    path = root / f"{page}.md"
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    titles = (match["title"].strip() for match in TITLE.finditer(text) if match["title"])
    return next(titles, path.stem)


def _contents(root: Path) -> Any:
    from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml  # slow to import
    from yaml import YAMLError

    path = root / "_toc.yml"
    try:
        return parse_toc_yaml(path)
    except (OSError, ValueError, TypeError, MalformedError, YAMLError) as error:
        raise CourseError(f"{path} cannot be read: {error}\nMend that and try again.") from None
