"""Moodle XML, as its question/format/xml/format.php reads it: a category for each question.

A problem is an "embedded answers" (cloze) question, with a box for each part.
"""

import base64
import re

from markupsafe import Markup, escape

from autograder.exams.exam import Exam, ExamQuestion, Variant
from autograder.exams.quiz_text import QuizText, quiz_text
from autograder.exams.rendering import render
from autograder.problems.definitions import TOLERANCE, Answer, Subquestion, WrittenQuestion
from autograder.problems.formatting import decimal
from autograder.problems.markdown import delimited, to_inline_html

FOLDER = "@@PLUGINFILE@@"


def question_bank(exam: Exam) -> str:
    pools = [
        [_texts(question, variant) for variant in question.pool] for question in exam.questions
    ]
    return render("moodle.xml", delimited, exam=exam, pools=pools, base64=base64.b64encode)


def _texts(question: ExamQuestion, variant: Variant) -> list[QuizText]:
    """The question, and its solution."""
    parts = () if isinstance(variant, WrittenQuestion) else variant.parts
    return [
        quiz_text(template, question, variant, FOLDER, parts=parts, boxes=list(map(_cloze, parts)))
        for template in ("quiz-question.html", "quiz-working.html")
    ]


def _cloze(part: Subquestion) -> Markup:
    """Such as `{2:NUMERICAL:=3:0.001~%0%-3:0.001#Likely mistake: losing the sign.}`."""
    mistakes = {value: mistake for mistake, value in part.mistakes.items()}

    def alternative(value: Answer) -> str:
        text = _protected(escape(value)) if part.options else f"{decimal(value)}:{TOLERANCE}"
        if value == part.answer:
            return f"={text}"
        if value not in mistakes:
            return f"%0%{text}"
        return (
            f"%0%{text}#Likely mistake: {_protected(to_inline_html(mistakes[value], delimited))}."
        )

    answers: list[Answer] = list(part.options) or [part.answer, *mistakes]
    alternatives = "~".join(map(alternative, answers))
    kind = "MULTICHOICE" if part.options else "NUMERICAL"
    return Markup(f"{{{part.points}:{kind}:{alternatives}}}")


def _protected(html: str) -> str:
    """Moodle splits a cloze at these signs, and then decodes its entities once."""
    return re.sub(r"[}~#&\\]", lambda sign: f"&#{ord(sign[0])};", html)
