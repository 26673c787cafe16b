"""The PDFs, printed by Chromium: the built pages joined into one, and each deck of slides."""

import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import jinja2
from bs4 import BeautifulSoup, Tag
from pypdf import PdfReader
from sphinx_external_toc.parsing import parse_toc_yaml

from autograder.base.course_details import read_details
from autograder.base.errors import CourseError
from autograder.base.files import write_whole

BROWSERS = [
    *("chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
OPTIONS = [
    *("--headless", "--disable-gpu", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    *("--no-pdf-header-footer", "--generate-pdf-document-outline"),
]


@dataclass(frozen=True)
class Page:
    id: str
    title: str
    sections: list[tuple[str, str]]  # the id and heading of each
    article: Tag


def find_chromium() -> str:
    if found := next(filter(None, map(shutil.which, BROWSERS)), None):
        return found
    raise CourseError(
        "The PDF is printed by Chromium or Google Chrome, and neither is on PATH. Install one "
        "(`sudo apt install chromium`, or `brew install --cask google-chrome`) and build again."
    )


def print_book(root: Path, chromium: str) -> Path:
    names = parse_toc_yaml(root / "_toc.yml")
    built = [(root / "_build/html" / name).with_suffix(".html") for name in names]
    template = Path(__file__).with_name("theme").joinpath("print.html").read_text("utf-8")
    pages = [_page(path) for path in built]
    stylesheets = _parse(built[0]).select("link[rel=stylesheet]")
    joined, target = built[0].with_name("_printed.html"), root / "_build/book.pdf"
    course = read_details(root)
    page_numbers: dict[str, int] = {}
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        for _ in range(2):  # the first print finds the page numbers that the second shows
            for link in (link for page in pages for link in page.article.select("a[href^='#']")):
                link["data-page"] = str(page_numbers.get(str(link["href"])[1:], ""))
            text = jinja2.Template(template, autoescape=True).render(
                course=course, pages=pages, stylesheets=stylesheets, page_numbers=page_numbers
            )
            write_whole(joined, text)
            try:
                pdf = _print(chromium, joined, Path(scratch))
            finally:
                joined.unlink()
            page_numbers = _page_numbers(pdf)
        pdf.replace(target)
    return target


def print_deck(deck: Path, chromium: str) -> Path:
    """One slide to a page, with every step showing. The PDF is put beside the deck."""
    with tempfile.TemporaryDirectory(dir=deck.parents[2]) as scratch:  # not on the site
        return _print(chromium, deck, Path(scratch)).replace(deck.with_suffix(".pdf"))


def _page(path: Path) -> Page:
    """One page's article, with its `<details>` open and its ids made unique in the whole book."""
    (article,) = _parse(path).select("main > article")
    for anchor in article.select("a.headerlink"):
        anchor.decompose()
    for image in article.select("img[loading]"):
        del image["loading"]
    for details in article.select("details"):
        details["open"] = ""
    for download in article.select("a[download]"):
        download.replace_with(f"{download.text} from the web edition.")
    for tag in article.select("[id]"):
        tag["id"] = _id(path.stem, str(tag["id"]))
    for link in article.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if not address.scheme:
            page = Path(unquote(address.path)).stem or path.stem
            link["href"] = f"#{_id(page, address.fragment)}"
    sections = [
        (str(section["id"]), _heading(section)) for section in article.select("section:has(> h2)")
    ]
    return Page(_id(path.stem), _heading(article), sections, article)


def _parse(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def _id(page: str, anchor: str = "") -> str:
    return f"page-{page}-{anchor}" if anchor else f"page-{page}"


def _heading(part: Tag) -> str:
    """The text of its first heading. KaTeX writes each formula twice, so skip the MathML copy."""
    heading = part.select_one("h1, h2")
    texts = heading.find_all(string=True) if heading else []
    return "".join(text for text in texts if not text.find_parent("math"))


def _print(chromium: str, page: Path, scratch: Path) -> Path:
    pdf = scratch / "book.pdf"
    pdf.unlink(missing_ok=True)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    files = [f"--user-data-dir={scratch / 'profile'}", f"--print-to-pdf={pdf}", page.as_uri()]
    done = subprocess.run([chromium, *OPTIONS, *as_root, *files], capture_output=True, text=True)
    if done.returncode or not pdf.exists():
        cause = done.stderr.strip().rpartition("\n")[2]
        raise CourseError(f"{chromium} did not print a PDF ({cause}). Check that it starts.")
    return pdf


def _page_numbers(pdf: Path) -> dict[str, int]:
    reader = PdfReader(pdf)
    return {
        name.removeprefix("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }
