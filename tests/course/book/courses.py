"""Course folders for the book's tests: a copy of the real one, or one with a very short book."""

from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup
from sphinx_external_toc.parsing import parse_toc_yaml

from autograder.base.course import Course
from autograder.base.course_files import course_files
from autograder.base.files import write_whole
from autograder.datasets import download_folder
from tests.commands import linreg
from tests.notebooks import REPOSITORY

PAGES = list(parse_toc_yaml(REPOSITORY / "_toc.yml"))
CHAPTERS = [page for page in PAGES if Path(page).name[0].isdigit()]
DOWNLOADS = download_folder(REPOSITORY).resolve()
HAS_DATA = all((DOWNLOADS / name).is_file() for name in ("chicago.csv", "normtemp.dat.txt"))
RUNS = "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python}\n---\n"


@dataclass(frozen=True)
class Book(Course):
    @property
    def html(self):
        return self.root / "_build/html"

    @property
    def html_without_data(self):
        return self.root / "_build/html-without-data"

    def build(self, *options, expect=0, **environment):
        """Runs `linreg build`, without the downloads unless LINREG_DATA is given."""
        environment = {"LINREG_DATA": "", **environment}
        return linreg(self, "build", *options, expect=expect, env=environment)

    def write(self, name, text):
        write_whole(self.root / name, text)

    def page(self, name, folder=None):
        return BeautifulSoup(((folder or self.html) / f"{name}.html").read_bytes(), "html.parser")


def copy_course(root):
    for name, path in course_files(REPOSITORY).items():
        write_whole(root / name, path.read_bytes())
    return Book(root)


def short_book(root, **pages):
    """The real course, but with only these pages in its contents. One is called `index`."""
    book = copy_course(root)
    for name, text in pages.items():
        book.write(f"book/{name}.md", text)
    listed = "".join(f"- file: book/{name}\n" for name in pages if name != "index")
    chapters = f"chapters:\n{listed}" if listed else ""
    book.write("_toc.yml", f"format: jb-book\nroot: book/index\n{chapters}")
    return book


def cell(code, tag=""):
    return f"\n```{{code-cell}} ipython3\n:tags: [{tag}]\n{code}\n```\n"


def pages_run(done):
    """Those that a build read and ran, rather than kept from the last one."""
    return [line.strip() for line in done.stdout.splitlines() if line.startswith("  book/")]
