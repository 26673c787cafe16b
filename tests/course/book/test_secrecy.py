"""No solution, hidden test or student's work reaches the built book."""

import base64
import io
import json
import re
import zipfile

import nbformat

from autograder.release.assignment import load_assignment
from tests.commands import command, grades, linreg
from tests.course.book.courses import short_book
from tests.engine.release.folders import carried_files
from tests.notebooks import tiny_cells, write_source

STUDENTS_WORK = "my_own_way_of_doubling"


def published(folder):
    """Every byte that a visitor can get, with the archives opened."""
    pending = [(path.name, path.read_bytes()) for path in folder.rglob("*") if path.is_file()]
    for name, content in pending:
        if name == "checks.zip.js":
            pending.append(("checks.zip", base64.b64decode(content.split(b'"')[1])))
        elif name.endswith(".ipynb"):
            pending += carried_files(content).items()
        elif name.endswith(".zip"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            pending += [(member, archive.read(member)) for member in archive.namelist()]
    return b"\n".join(name.encode() + b"\n" + content for name, content in pending)


def test_a_book_built_after_grading_holds_none_of_it(tmp_path):
    book = short_book(tmp_path, index="# Front\n\n```{assignment} tiny\n```")
    write_source(book, "tiny", tiny_cells())
    linreg(book, "release", "tiny")
    hand_in = nbformat.read(book.released_notebook("tiny"), 4)
    hand_in.cells[2].source = f"def double(x):\n    {STUDENTS_WORK} = x + x\n    return x + x"
    for folder in ("submitted/lovelace/tiny", "demo/book", "book", "marking", "."):
        book.write(f"{folder}/tiny.ipynb", json.dumps(hand_in))
        book.write(f"{folder}/notes.md", f"# {STUDENTS_WORK}")
    (book.root / "submitted/lovelace/tiny/notes.md").unlink()
    linreg(book, "grade", "tiny")
    assert grades(book)["lovelace"]["score"] == "4"

    command(book, "jupyter-book", "build", ".")

    everything = published(book.html)
    assert b"Why is $2x$ linear?" in everything  # so the search does see inside the download
    for secret in (STUDENTS_WORK, "lovelace", "return 2 * x", "X + 7318", "It keeps sums"):
        assert secret.encode() not in everything


def test_the_real_book_holds_nothing_that_a_release_removes(book):
    everything = published(book.html)
    assert b"def check_call" in everything
    assert not re.search(
        rb"BEGIN (SOLUTION|HIDDEN)|autograder/tasks|tasks\.py\n|check_hidden|\.mistake\(",
        everything,
    )
    pages = [*book.html.glob("book/*.html"), *book.html.glob("slides/*.html")]
    text = "".join(book.page(f"{path.parent.name}/{path.stem}").text for path in pages)
    searched = 0
    for name in book.assignment_names():
        cells = load_assignment(book, name).cells
        public = "\n".join(cell.released for cell in cells)
        for cell in cells:
            # A short line, such as `return X @ beta`, is a formula that the chapters teach.
            for line in map(str.strip, cell.source.splitlines()):
                if len(line) > 50 and line not in public:
                    searched += 1
                    assert line not in text
                    assert json.dumps(line)[1:-1].encode() not in everything
    assert searched > 50
