"""The papers and their solutions, as pages that need no other file."""

import base64
import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

from autograder.book import vendor
from autograder.book.maths import typeset_problem
from autograder.exams.exam import Exam
from autograder.exams.rendering import render
from autograder.problems.loading import located

SERIF = "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-{}.woff2"


def pages(exam: Exam) -> dict[str, str]:
    """paper.html and solutions.html for version A, paper-b.html and so on for the others."""
    files = {}
    for index, version in enumerate(exam.versions):
        for kind in ("paper", "solutions"):
            questions = []
            for question in exam.questions:
                with located(question.definition.place):
                    values = {"question": question, "variant": question.on_paper[index]}
                    text = render("question.html", typeset_problem, kind=kind, exam=exam, **values)
                questions.append(Markup(text))
            name = f"{kind}-{version.lower()}.html" if index else f"{kind}.html"
            files[name] = render(
                "paper.html",
                typeset_problem,
                kind=kind,
                exam=exam,
                version=version if len(exam.versions) > 1 else "",
                questions=questions,
                fonts=_fonts(),
            )
    return files


@cache
def _fonts() -> Markup:
    """KaTeX's styles and the book's typeface, with the font files inside them."""
    packages = vendor.installed() / "node_modules"
    katex = packages / "katex/dist"
    css = re.sub(
        r"src:url\((fonts/[^)]+\.woff2)\)[^;}]*",
        lambda font: f"src:{_embedded(katex / font[1])}",
        (katex / "katex.min.css").read_text("utf-8"),
    )
    for style in ("normal", "italic"):
        source = _embedded(packages / SERIF.format(style))
        css += (
            f"@font-face{{font-family:Paper;font-style:{style};font-weight:200 900;src:{source}}}"
        )
    return Markup(css)


def _embedded(font: Path) -> str:
    return f"url(data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()})"
