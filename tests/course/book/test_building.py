"""`linreg build` and `jupyter-book build`, on books of a few lines."""

import json
import os
import sys

import pytest

from autograder.base.errors import CourseError
from autograder.book import build_errors, vendor
from tests.commands import command
from tests.course.book.courses import RUNS, cell, pages_run, short_book
from tests.course.book.page_exercises import RUNNER, WITH_OWN_CHECK

FAULTS = {
    "link": ("See [this](gone.md).", "gone.md"),
    "tex": (r"Let $\frak{x$ be.", r"in the formula: \frak{x"),
    "quiz": ("```{quiz}\nWhy?\n\n- [ ] A\n  > No.\n```", "needs a right option"),
    "reason": ("```{quiz}\nWhy?\n\n- [x] A\n- [ ] B\n```", "its reason as a block quote"),
    "python": ("````{try-python} a\nDo it.\n````", "starter, solution, check"),
    "task": (
        "````{try-python} a\n:task: f\nDo.\n```\n1\n```\n```\n2\n```\n````",
        "tasks/f.py must",
    ),
    "figure": ("```{interactive} absent\nLook.\n```", "interactive/absent.js is missing"),
    "assignment": ("```{assignment} absent\n```", "There is no assignment 'absent'"),
    "condition": ("% if data nowhere\nText\n% end if", "% if data NAME"),
}


@pytest.mark.long
def test_a_warning_fails_the_build_and_the_next_one_too(tmp_path):
    pages = {name: f"# Page\n\n{text}\n" for name, (text, _) in FAULTS.items()}
    proof = "```{prf:proof}\n1. First.\n2. Second.\n```"
    book = short_book(tmp_path, index=f"# Sound\n\n{proof}\n\n{WITH_OWN_CHECK}", **pages)

    assert book.build(expect=1).stderr.count("book/") == 1
    log = (book.root / "_build/problems.log").read_text("utf-8").splitlines()
    # Nothing has changed, and this command has no option that makes a warning an error.
    again = command(book, "jupyter-book", "build", ".", expect=1).stderr.splitlines()

    for printed in (log, again):
        for name, (_, cause) in FAULTS.items():
            assert any(f"book/{name}.md" in line and cause in line for line in printed), name
    # What is sound is still written, even a proof that opens with a list.
    steps = book.page("book/index").select(".argument > p, .argument > ol > li")
    assert [step.text.strip() for step in steps] == ["Proof.", "First.", "Second."]
    box, printed = book.page("book/index").select_one(".try-python"), []
    for part, outcome in [(".starter", "failed"), (".fold", "passed")]:
        code = box.select_one(f"{part} pre").text
        assert RUNNER["run_and_check"](code, box.template.string, printed.append) == outcome
    assert "Multiply by two." in "".join(printed)


def test_a_failing_cell_is_the_one_thing_reported(tmp_path):
    failing = RUNS + "# Page\n" + cell("answer = 1 / 0") + "It is {eval}`answer`."
    # Hidden, and last on its page: nothing that is shown depends on it.
    warning = RUNS + "# Page\n" + cell("import numpy\nnumpy.log(0)", "remove-cell")
    book = short_book(tmp_path, index=failing, warns=warning)

    message = book.build(expect=1).stderr

    assert "book/index.md" in message and "answer = 1 / 0" in message
    assert "ZeroDivisionError" in message
    assert "NameError" not in message and "nbclient" not in message
    assert "RuntimeWarning: divide by zero" in (book.root / "_build/problems.log").read_text()


@pytest.mark.long
def test_a_rebuild_runs_what_changed_on_this_python(tmp_path):
    code = "import sys\nfrom figures.outer import VALUE"
    book = short_book(
        tmp_path / "course",
        index="# Front\n\n```{assignment} 01-linear-model\n```",
        uses=RUNS + "# Uses\n" + cell(code, "remove-cell") + "{eval}`VALUE` {eval}`sys.prefix`",
    )
    book.write("book/figures/outer.py", "from figures.inner import VALUE")
    book.write("book/figures/inner.py", "VALUE = 'before'")
    # Another Python comes first on PATH, and is Jupyter's idea of the python3 kernel.
    book.write("../other/python", "#!/bin/sh\nexit 1")
    (tmp_path / "other/python").chmod(0o755)
    kernel = {"argv": [str(tmp_path / "other/python")], "display_name": "P", "language": "python"}
    book.write("../other/kernels/python3/kernel.json", json.dumps(kernel))
    other = {"PATH": f"{tmp_path / 'other'}{os.pathsep}{os.defpath}"}

    assert len(pages_run(book.build(JUPYTER_PATH=str(tmp_path / "other"), **other))) == 2
    assert f"before {sys.prefix}" in book.page("book/uses").article.text
    assert (book.html / "downloads/01-linear-model.zip").exists()

    book.write("book/figures/unused.py", "")
    assert pages_run(book.build()) == []

    book.write("book/figures/inner.py", "VALUE = 'after'")
    book.write("course.toml", "open_assignments = []")

    assert pages_run(book.build()) == ["book/uses"]
    assert "after" in book.page("book/uses").article.text
    assert "01-linear-model is not open yet" in book.page("book/index").article.text
    assert not list(book.html.rglob("*.zip"))


def test_a_mistake_in_the_settings_is_named_before_anything_runs(tmp_path):
    book = short_book(tmp_path, index="# Front")
    book.write("course.toml", "open_assignments = 1")
    assert "open_assignments" in book.build(expect=1).stderr
    assert not book.html.exists()


def test_a_missing_browser_is_named_with_how_to_install_it(monkeypatch):
    from autograder.book import printing

    monkeypatch.setattr(printing, "BROWSERS", ["no-such-browser"])
    with pytest.raises(CourseError, match="Chromium.*apt install chromium"):
        printing.find_chromium()


def test_a_failed_installation_says_why_and_is_not_taken_for_done(tmp_path, monkeypatch):
    monkeypatch.setattr(vendor, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    monkeypatch.setenv("npm_config_offline", "true")
    with pytest.raises(CourseError, match="could not be installed.*to reach npm"):
        vendor.installed.__wrapped__()
    assert all(path.suffix for path in tmp_path.iterdir() if path.name != "empty")


def test_what_a_closing_kernel_logs_is_not_taken_for_the_error(tmp_path):
    printed = (
        "ERROR:tornado.general:Uncaught exception in ZMQStream callback\n"
        "Traceback (most recent call last):\n  raise ZMQError(errno)\n"
        "zmq.error.ZMQError: Socket operation on non-socket\n"
        "book/a.md:3: WARNING: no such figure\n"
    )
    message = build_errors.describe(printed, tmp_path, tmp_path / "log")
    assert "a.md:3: WARNING: no such figure" in message and "ZMQ" not in message
