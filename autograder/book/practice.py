"""Ends each chapter's exercises with problems from its generators in problems/.

The page holds only the buttons. The variants, and KaTeX to typeset them, load at the first click.
"""

import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.book import maths, vendor
from autograder.book.elements import element, label
from autograder.problems.definitions import TOLERANCE, Problem, ProblemGenerator
from autograder.problems.formatting import shown
from autograder.problems.loading import load, located
from autograder.problems.markdown import WriteFormula, delimited, to_html, to_inline_html
from autograder.problems.variants import published

FOLDER = "_static/book/practice"
INVITATION = "Choose a problem, and work it on paper. Each click gives you other numbers."
logger = logging.getLogger(__name__)


def offer(app: Sphinx, doctree: nodes.document, page: str) -> None:
    chapter = page.rpartition("/")[2]
    if page not in app.env.toc_secnumbers:  # not a chapter
        return
    try:
        found = load(Path(app.srcdir), chapter)
        generators = [one for one in found if isinstance(one, ProblemGenerator) and one.practice]
        problems = list(map(_variants, generators))
    except CourseError as error:
        logger.warning("%s", error)
        return
    sections = list(doctree.findall(nodes.section))
    if not (generators and sections):
        return
    data = json.dumps({"tolerance": TOLERANCE, "problems": problems}, separators=(",", ":"))
    # A script and not JSON, because a page opened from disk cannot fetch a file.
    write_whole(app.outdir / FOLDER / f"{chapter}.js", f"document.currentScript.content = {data};")
    katex = vendor.installed() / "node_modules/katex/dist/katex.min.js"
    write_whole(app.outdir / FOLDER / katex.name, katex.read_bytes())

    buttons = [element("button", "button", nodes.Text(g.title), type="button") for g in generators]
    box = element(
        "div",
        "practice box",
        label("Practice"),
        element("p", "", nodes.Text(INVITATION)),
        element("div", "choices", *buttons),
        data_chapter=chapter,
    )
    box["ids"].append("practice-problems")
    next((part for part in sections if "exercises" in part["ids"]), sections[0]).append(box)


def _variants(generator: ProblemGenerator) -> list[object]:
    variants = published(generator)
    with located(generator.place):
        # Typesetting one now makes bad TeX stop the build, before a reader meets it.
        _as_json(variants[0], maths.typeset_problem)
        return [_as_json(variant, _to_typeset_later) for variant in variants]


def _to_typeset_later(tex: str, display: bool) -> str:
    return f'<span class="{"formula" if display else "math"}">{delimited(tex, display)}</span>'


def _as_json(problem: Problem, formula: WriteFormula) -> object:
    parts = []
    for part in problem.parts:
        value = str if part.options else float
        mistakes = part.mistakes.items()
        parts.append(
            {
                "text": to_html(part.text, formula),
                "options": list(part.options),
                "answer": value(part.answer),
                "shown": to_inline_html(shown(part.answer), formula),
                "working": to_html(part.working, formula),
                "mistakes": [[value(to), to_inline_html(text, formula)] for text, to in mistakes],
            }
        )
    return {"text": to_html(problem.text, formula), "parts": parts}
