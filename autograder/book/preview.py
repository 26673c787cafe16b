"""Builds one page alone: `python -m autograder.book.preview book/03-least-squares.md FOLDER`."""

import argparse
import logging
import sys
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.book.run import run

# The other pages are absent, so references to them cannot be checked.
UNCHECKED = ["myst.domains", "myst.xref_missing", "ref", "toc"]


def preview(page: Path, folder: Path) -> bool:
    root = Course.around(page.parent).root
    name = page.relative_to(root).with_suffix("").as_posix()
    write_whole(folder / "_toc.yml", f"root: {name}\n")
    logging.getLogger("sphinx.sphinx_proof.domain").setLevel(logging.ERROR)
    built = run(root, folder / "_toc.yml", folder / "html", suppress_warnings=UNCHECKED)
    print(folder / "html" / f"{name}.html")
    return built


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build one page of the book alone.")
    parser.add_argument("page", type=Path)
    parser.add_argument("folder", type=Path, help="where to put it")
    arguments = parser.parse_args()
    sys.exit(not preview(arguments.page.resolve(), arguments.folder.resolve()))
