"""A QTI 1.2 package for Canvas, laid out as Canvas's own export is (its lib/cc/qti/).

A numerical question in Canvas has one box, and its importer gives full marks to every number that
is listed. So only one part of a problem is asked for, and no mistake is listed.
"""

from dataclasses import dataclass

from autograder.exams.exam import Exam, ExamQuestion, Variant
from autograder.exams.quiz_text import QuizText, quiz_text
from autograder.exams.rendering import render
from autograder.problems.definitions import Problem, Subquestion, WrittenQuestion
from autograder.problems.markdown import delimited
from autograder.release.handout import zipped

FOLDER = "%24IMS-CC-FILEBASE%24/pictures"


@dataclass(frozen=True)
class CanvasItem:
    type: str
    parts: tuple[Subquestion, ...]  # those that are marked
    text: QuizText
    working: QuizText  # empty for a written question: students can be shown an item's feedback


def package(exam: Exam) -> bytes:
    pools = [[_item(question, variant) for variant in question.pool] for question in exam.questions]
    texts = [text for pool in pools for item in pool for text in (item.text, item.working)]
    pictures = {f"pictures/{name}": data for text in texts for name, data in text.pictures.items()}
    quiz = f"quiz_{exam.id}"
    templates = {
        "imsmanifest.xml": "canvas-manifest.xml",
        f"{quiz}/{quiz}.xml": "canvas-quiz.xml",
        f"{quiz}/assessment_meta.xml": "canvas-settings.xml",
    }
    values = {"exam": exam, "quiz": quiz, "pools": pools, "pictures": pictures}
    files = {name: render(path, delimited, **values).encode() for name, path in templates.items()}
    return zipped(files | pictures)


def _item(question: ExamQuestion, variant: Variant) -> CanvasItem:
    if isinstance(variant, WrittenQuestion):
        text = quiz_text("quiz-question.html", question, variant, FOLDER, parts=(), boxes=[])
        return CanvasItem("essay_question", (), text, QuizText("", {}))
    marked = _marked(variant)
    parts, steps = variant.parts[marked], variant.parts[: marked.stop]
    kind = "multiple_dropdowns_question" if parts[0].options else "numerical_question"
    boxes = [""] * marked.start
    boxes += [f"[part{number}]" if part.options else "" for number, part in enumerate(parts, 1)]
    text, working = (
        quiz_text(template, question, variant, FOLDER, parts=steps, boxes=boxes)
        for template in ("quiz-question.html", "quiz-working.html")
    )
    return CanvasItem(kind, parts, text, working)


def _marked(problem: Problem) -> slice:
    """The main part, or else the last number, or else all the choices."""
    parts = list(enumerate(problem.parts))
    chosen = [i for i, part in parts if part.main] or [i for i, part in parts if not part.options]
    return slice(chosen[-1], chosen[-1] + 1) if chosen else slice(0, len(parts))
