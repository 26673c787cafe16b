"""`linreg build`: the book and its slides as web pages and, if asked, as PDFs."""

import subprocess
import sys

from autograder.base.chapters import pages_left_out
from autograder.base.course import Course
from autograder.base.course_details import read_details
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.book import build_errors, vendor
from autograder.book.slides.sources import FOLDER as SLIDES


def build(course: Course, pdf: bool) -> None:
    if pdf:
        from autograder.book import printing  # slow to import, and rarely needed

        chromium = printing.find_chromium()  # before the wait, in case it is missing
    published_pdf = course.root / "_build/html/book.pdf"
    had_pdf = published_pdf.exists()
    _build_pages(course, ["--link-pdf"] if pdf else [])
    print(f"The book: {course.root / '_build/html/index.html'}")
    slides = course.root / "_build/html" / SLIDES
    if decks := sorted(slides.glob("*.html")):
        print(f"The slides: {slides}", flush=True)
    if pdf:
        printed = printing.print_book(course.root, chromium)
        write_whole(published_pdf, printed.read_bytes())
        print(f"The PDF:  {printed}", flush=True)
        for deck in decks:
            print(f"  {printing.print_deck(deck, chromium)}", flush=True)
    elif had_pdf:
        print("The earlier PDF is no longer on the site. `linreg build --pdf` adds a new one.")


def _build_pages(course: Course, options: list[str]) -> None:
    course.settings  # noqa: B018 (a mistake in course.toml is reported before the wait too)
    read_details(course.root)
    if left_out := pages_left_out(course.root):
        print(f"Not in _toc.yml, and so left out: {', '.join(left_out)}")
    vendor.installed()
    print("Building the book", flush=True)
    # Sphinx and the chapters' figures change global state, so they get a process of their own.
    done = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", "autograder.book.run", course.root, *options],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    log = course.root / "_build/problems.log"
    log.unlink(missing_ok=True)
    if done.returncode:
        write_whole(log, done.stderr)
        raise CourseError(build_errors.describe(done.stderr, course.root, log))
