"""The chapters that `_toc.yml` lists, with the numbers that the built book gives them."""

import re
from dataclasses import dataclass
from pathlib import Path

from autograder.base.errors import CourseError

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


def read_chapters(root: Path) -> list[Chapter]:
    """The pages of the numbered parts of `_toc.yml`, in order."""
    from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml  # slow to import
    from yaml import YAMLError

    path = root / "_toc.yml"
    try:
        parts = parse_toc_yaml(path).root.subtrees
    except (OSError, ValueError, MalformedError, YAMLError) as error:
        raise CourseError(f"{path} cannot be read: {error}\nMend that and try again.") from None
    files = [file for part in parts if part.numbered for file in part.files()]
    pages = [re.sub(r"\.(md|ipynb)$", "", file) for file in files]
    return [Chapter(n, page_title(root, page), page) for n, page in enumerate(pages, 1)]


def page_title(root: Path, page: str) -> str:
    """The first heading of a Markdown page, or else the page's name."""
    path = root / f"{page}.md"
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    titles = (match["title"].strip() for match in TITLE.finditer(text) if match["title"])
    return next(titles, path.stem)
