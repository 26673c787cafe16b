"""Whatever an editor or a tired student does to a notebook, earned marks are given."""

import json

import nbformat
import pytest

from tests.commands import grades, linreg
from tests.engine.grading.students import (
    DOUBLE,
    TOTAL,
    WRONG_DOUBLE,
    Paper,
    everything_shown_to,
    hand_in,
)
from tests.notebooks import tiny_course

ENDLESS = "while True:\n    pass"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except:\n        pass"
STUB = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
PROSE = "Because scaling commutes with sums."


def double_that(body):
    return "def double(x):\n    " + body.replace("\n", "\n    ")


def old_metadata(cell):
    for field in ("schema_version", "task", "cell_type"):
        cell["metadata"].get("nbgrader", {}).pop(field, None)


def as_colab_saves(cell):
    cell["metadata"] = {"id": "x" + cell.pop("id")[::-1], "colab": {}}
    cell["source"] = cell["source"].splitlines(keepends=True)


def earlier_stub(paper):
    paper.cell("double")["metadata"]["nbgrader"]["checksum"] = "0" * 32
    return paper


# Each takes a right answer to everything, and must leave it with full marks.
FULL_MARKS = {
    "as-is": lambda p: p,
    "pasted-then-answered": lambda p: p.write("double", STUB).paste("double", DOUBLE),
    "answered-then-pasted": lambda p: p.paste("double", STUB),
    "test-pasted": lambda p: p.paste("double-hidden").paste("total-test"),
    "old-metadata": lambda p: p.each(old_metadata),
    "junk-metadata": lambda p: p.each(lambda c: c.update(metadata={"nbgrader": [1]}, outputs=3)),
    "no-metadata": lambda p: p.without_metadata(),
    "no-metadata-no-ids": lambda p: p.without_metadata().without_ids(),
    "colab": lambda p: p.each(as_colab_saves),
    "windows-line-ends": lambda p: p.each(
        lambda c: c.update(source=c["source"].replace("\n", "\r\n"))
    ),
    "cells-deleted": lambda p: p.delete("setup", "double-visible", "total-test"),
    "test-moved": lambda p: p.move("total-test", 0),
    "answer-moved": lambda p: p.move("double", 9),
    "test-edited": lambda p: p.write("double-visible", "assert False"),
    "set-up-edited": lambda p: p.write("setup", "X = None"),
    "import-in-set-up": lambda p: p.append_to("setup", "import math").write(
        "total", "def total(x):\n    return math.fsum(x)"
    ),
    "answer-in-test-cell": lambda p: p.write("double", STUB).append_to("double-hidden", DOUBLE),
    "markdown": lambda p: p.change("double", cell_type="markdown"),
    "fenced-markdown": lambda p: p.change(
        "double", cell_type="markdown", source=f"```python\n{DOUBLE}\n```", metadata={}, id="new"
    ),
    "markdown-with-prose": lambda p: p.change(
        "double", cell_type="markdown", source=f"My answer:\n\n```python\n{DOUBLE}\n```\nIt works."
    ),
    "raw": lambda p: p.change("double", cell_type="raw"),
    "other-kernel": lambda p: p.having(metadata={"kernelspec": {"name": "conda-base"}}),
    "format-4-2": lambda p: p.without_ids().having(nbformat_minor=2),
    "new-cell-before": lambda p: p.write("double", STUB).add(DOUBLE, after="setup"),
    "new-cell-after": lambda p: p.write("double", STUB).add(DOUBLE, after="double-hidden"),
    "after-an-emptied-stub": lambda p: p.write("double", double_that("pass")).add(DOUBLE),
    "after-a-gap": lambda p: p.write("double", "double = ...").add(DOUBLE),
    "star-import": lambda p: (
        p.write("double", STUB).add("from numpy import *", after="setup").add(DOUBLE)
    ),
    "scratch-rebinds-np": lambda p: p.add("np = np.ones(3)", after="setup").write(
        "total", "def total(x):\n    return np.sum(x)"
    ),
    "warnings-made-errors": lambda p: p.add(
        "import warnings\nwarnings.simplefilter('error')\nnp.seterr(all='raise')", after="setup"
    ).write("double", double_that("np.log(-x)\nwarnings.warn('careful')\nreturn 2 * x")),
    "mended-at-the-end": lambda p: p.write("double", STUB).add(WRONG_DOUBLE).add(DOUBLE),
    "helper-below": lambda p: (
        p.write("double", double_that("return twice(x)"))
        .add("from operator import add")
        .add("def twice(x):\n    return add(x, x)")
    ),
    "scratch-rebinds": lambda p: p.add("X = y = 'junk'", after="setup"),
    "scratch-fails": lambda p: p.add("1 / 0", after="setup").add("def (", after="double"),
    "scratch-shadows-answer": lambda p: p.add("double = double(X)", after="double"),
    "scratch-shadows-builtin": lambda p: p.add("sum = 5"),
    "wrong-version-later": lambda p: p.add(WRONG_DOUBLE, after="double-hidden"),
    "fails-above-the-answer": lambda p: p.write("double", f"print(double(X))\n{DOUBLE}"),
    "warns": lambda p: p.write(
        "double",
        double_that("import sys\nnp.log(-x)\nprint(1, file=sys.stderr)\nreturn 2 * x"),
    ),
    "magics": lambda p: (
        p.add("%matplotlib inline\n%pip install numpy\n!ls", after="setup")
        .write("double", f"%%time\n!pip install rich\n{DOUBLE}")
        .add("%timeit double(X)\ndouble?\nfiles = !ls")
    ),
    "input-and-exit": lambda p: p.add("input()", after="setup").add("exit()", after="setup"),
    "unused-missing-package": lambda p: p.write("double", f"import no_such_package\n{DOUBLE}"),
    "scratch-endless": lambda p: p.add(STUBBORN, after="setup"),
    "endless-below-the-answer": lambda p: p.append_to("double", ENDLESS),
    "scratch-sleeps": lambda p: p.add("import time; time.sleep(999)", after="setup"),
    "scratch-prints": lambda p: p.add("while True: print('x' * 999)", after="setup"),
    "scratch-crashes": lambda p: p.add("import ctypes; ctypes.string_at(0)", after="double"),
    "scratch-exits-hard": lambda p: p.add("import os; os._exit(0)", after="double"),
    "scratch-memory": lambda p: p.add("a = []\nwhile True: a.append(bytes(10**7))", after="setup"),
    "scratch-nests": lambda p: p.add("(" * 9999 + ")" * 9999).add("+".join("1" * 99999)),
    "scratch-hides-output": lambda p: p.add("import sys; sys.stdout.close(); sys.stdout = None"),
    "odd-characters": lambda p: p.add("'\ud800' \x00").add("print('\\ud800')"),
    "plots": lambda p: p.add("import matplotlib.pyplot as plt\nplt.plot(X)\nplt.savefig('a.png')"),
    "scipy": lambda p: p.write(
        "total",
        "from scipy import special\ntotal = lambda x: special.xlogy(x, np.e).sum().round(6)",
    ),
    "threads": lambda p: p.write(
        "double",
        "from concurrent.futures import ThreadPoolExecutor\n"
        + double_that("return list(ThreadPoolExecutor(2).map(lambda v: 2 * v, x))"),
    ),
    "dataclass": lambda p: p.write(
        "double",
        "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\n"
        "class Scale:\n    by: Later\n"
        "    def __call__(self, x): return self.by * x\ndouble = Scale(2)",
    ),
    "renamed": lambda p: {"tiny (1).IPYNB": p},
    "saved-as-text": lambda p: {"tiny.ipynb.txt": p},
    "in-a-folder": lambda p: {
        "work/tiny.ipynb": p,
        "__MACOSX/work/._tiny.ipynb": b"\0",
        "a.pdf": b"",
    },
    "two-copies": lambda p: {"tiny.ipynb": p, "Copy of tiny.ipynb": p},
    "byte-order-mark": lambda p: {"tiny.ipynb": b"\xef\xbb\xbf" + p.encoded()},
    "utf-16": lambda p: {"tiny.ipynb": p.encoded().decode().encode("utf-16")},
}

# Each loses `double` alone, and the feedback says why.
ONE_LOST = {
    "endless": (double_that(ENDLESS), "time limit"),
    "stubborn": (double_that(STUBBORN), "time limit"),
    "hungry": (double_that("return np.ones(10**10)"), "MB of memory"),
    "crashing": (double_that("import os; os._exit(1)"), "crashed"),
    "exiting": (double_that("raise SystemExit"), "SystemExit"),
    "recursing": (double_that("return double(x)"), "RecursionError"),
    "misspelt": ("def dubble(x):\n    return 2 * x", "does not define double"),
    "not-python": ("def double(x)\n    return 2 * x", "SyntaxError"),
    "returns-a-function": (double_that("return double"), "TypeError"),
}

# Each needs a person, and the note names the cause.
REVIEW = {
    "lacks-package": (
        lambda p: p.write("double", "import nosuch\n" + double_that("return nosuch.f(x)")),
        "nosuch",
    ),
    "lacks-package-inside": (lambda p: p.write("double", double_that("import nosuch")), "nosuch"),
    "lacks-package-value": (
        lambda p: p.write("double", "from nosuch import f\ndouble = f"),
        "nosuch",
    ),
    "lacks-question": (lambda p: p.delete("totals", "total", "total-test"), "question total"),
    "fresh-notebook": (
        lambda p: p.having(cells=Paper({"cells": []}).add(DOUBLE).add(TOTAL).cells),
        "question why",
    ),
    "lacks-written": (lambda p: p.delete("why-prompt", "why"), "question why"),
    "other-stub": (lambda p: earlier_stub(p).write("double", WRONG_DOUBLE), "question double"),
    "other-wording": (
        lambda p: p.write("totals", "## Means").write("total", "total = np.mean"),
        "question total",
    ),
    "other-signature": (
        lambda p: p.write("double", "def double(x, k): return k * x").without_metadata(),
        "question double",
    ),
    "empty": (lambda p: {"tiny.ipynb": b""}, "is empty"),
    "no-file": (lambda p: {}, "no file"),
    "cut-off": (lambda p: {"tiny.ipynb": p.encoded()[:500]}, "cut off"),
    "pdf": (lambda p: {"tiny.pdf": b"%PDF-1.7"}, "tiny.pdf"),
    "html-renamed": (lambda p: {"tiny.ipynb": b"<html>"}, "not a notebook"),
    "script": (lambda p: {"tiny.py": DOUBLE.encode()}, "tiny.py"),
    "other-json": (lambda p: {"tiny.ipynb": b"[1]"}, "not a notebook"),
    "deep-json": (lambda p: {"tiny.ipynb": b'{"a":' * 99999}, "damaged"),
    "too-large": (lambda p: {"tiny.ipynb": p.encoded() + b" " * 2**21}, "larger than 2 MB"),
    "only-autosaved": (lambda p: {".ipynb_checkpoints/tiny-checkpoint.ipynb": p}, "autosaved"),
    "two-versions": (
        lambda p: {"a.ipynb": p.encoded(), "b.ipynb": p.write("double", WRONG_DOUBLE)},
        "different answers",
    ),
}

WRITTEN = {
    "in-its-cell": lambda p: p.write("why", PROSE),
    "in-a-new-cell": lambda p: p.add(PROSE, cell_type="markdown"),
    "above-its-cell": lambda p: p.add(PROSE, after="why-prompt", cell_type="markdown"),
    "as-a-comment": lambda p: p.add(f"# {PROSE}"),
    "as-code": lambda p: p.change("why", cell_type="code", source=PROSE),
    "in-the-prompt": lambda p: p.append_to("why-prompt", PROSE),
    "far-away": lambda p: p.add(PROSE, after="setup", cell_type="markdown"),
    "bare": lambda p: p.write("why", PROSE).without_metadata().without_ids(),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("course"))
    (course.root / "course.toml").write_text("cell_seconds = 1\nmemory_mb = 500\nnotebook_mb = 2")
    released = Paper.blank(course).notebook
    changes = FULL_MARKS | WRITTEN | {name: change for name, (change, _) in REVIEW.items()}
    for student, change in changes.items():
        hand_in(course, student, change(Paper(released).right()))
    for student, (source, _) in ONE_LOST.items():
        hand_in(course, student, Paper(released).right().write("double", source))
    blank, right = Paper(released), Paper(released).right()
    hand_in(course, "untouched", blank)
    hand_in(course, "beside-the-blank", {"tiny.ipynb": blank, "tiny (1).ipynb": right})
    hand_in(course, "blank-and-pdf", {"tiny.ipynb": blank, "answers.pdf": b"%PDF"})
    hand_in(course, "right-on-an-earlier-stub", earlier_stub(Paper(released).right()))
    scratch_import = Paper(released).right().write("double", WRONG_DOUBLE).add("import nosuch")
    hand_in(course, "wrong-and-lacks-package", scratch_import)
    hand_in(course, "linked", {})
    (course.submitted("linked", "tiny") / "tiny.ipynb").symlink_to(course.source_notebook("tiny"))
    before = handed_in(course)
    linreg(course, "grade", "tiny")
    assert handed_in(course) == before
    return course


def handed_in(course):
    paths = (course.root / "submitted").rglob("*")
    return {path: path.read_bytes() for path in paths if path.is_file()}


def standing(course, student):
    row = grades(course)[student]
    return row["status"], row["score"]


@pytest.mark.parametrize("student", [*FULL_MARKS, "beside-the-blank", "right-on-an-earlier-stub"])
def test_full_marks(course, student):
    assert standing(course, student) == ("graded", "8"), grades(course)[student]


@pytest.mark.parametrize("student", ONE_LOST)
def test_one_bad_answer_costs_only_its_question(course, student):
    assert standing(course, student) == ("graded", "4")
    assert grades(course)[student]["total-test"] == "4"
    assert ONE_LOST[student][1] in course.feedback_page(student, "tiny").read_text()


@pytest.mark.parametrize("student", REVIEW)
def test_review_names_the_cause_and_the_way_out(course, student):
    row = grades(course)[student]
    assert row["status"] == "review"
    assert REVIEW[student][1] in row["note"]
    assert f"linreg resolve tiny {student}" in row["note"]


@pytest.mark.parametrize("student", WRITTEN)
def test_a_written_answer_reaches_the_marker(course, student):
    cells = json.loads(course.autograded_notebook(student, "tiny").read_text())["cells"]
    assert PROSE in next(cell["source"] for cell in cells if cell["id"] == "why")
    assert (grades(course)[student]["status"], grades(course)[student]["why"]) == ("graded", "")


def test_untouched_is_zero_and_says_so(course):
    assert standing(course, "untouched") == ("graded", "0")
    assert "attempted" in course.feedback_page("untouched", "tiny").read_text()


def test_a_blank_beside_an_export_is_not_a_silent_zero(course):
    assert standing(course, "blank-and-pdf")[0] == "review"


def test_a_missing_package_that_cost_nothing_is_no_review(course):
    assert standing(course, "wrong-and-lacks-package") == ("graded", "4")


def test_a_link_to_the_solution_is_not_followed(course):
    assert standing(course, "linked") == ("review", "")


def test_output_is_cut(course):
    assert len(everything_shown_to(course, "scratch-prints")) < 100_000


def test_every_autograded_notebook_is_valid(course):
    paths = list(course.root.glob("autograded/*/tiny/tiny.ipynb"))
    assert len(paths) > len(FULL_MARKS)
    for path in paths:
        nbformat.validate(nbformat.read(path, as_version=4))
