"""A variant as the HTML that an LMS shows, with its pictures as files."""

import base64
import hashlib
import re
from dataclasses import dataclass

from autograder.exams.exam import ExamQuestion, Variant
from autograder.exams.rendering import render
from autograder.problems.loading import located
from autograder.problems.markdown import delimited

EMBEDDED = re.compile(r'(?<=src=")data:image/(\w+)[^;]*;base64,([^"]*)')


@dataclass(frozen=True)
class QuizText:
    html: str
    pictures: dict[str, bytes]  # by file name


def quiz_text(
    template: str, question: ExamQuestion, variant: Variant, folder: str, **values: object
) -> QuizText:
    """`folder` is how the LMS writes the address of the files that come with a question."""
    pictures = {}

    def extract(found: re.Match[str]) -> str:
        content = base64.b64decode(found[2])
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.{found[1]}"
        pictures[name] = content
        return f"{folder}/{name}"

    with located(question.definition.place):
        html = render(template, delimited, variant=variant, **values)
    return QuizText(EMBEDDED.sub(extract, html), pictures)
