"""A QTI 1.2 package for Canvas, laid out as Canvas's own export is (its lib/cc/qti/).

A numerical question in Canvas has one box, and its importer gives full marks to every number that
is listed. So only a problem's last number is asked for, and no mistake is listed.
"""

from dataclasses import dataclass

from autograder.exams.exam import Exam, ExamQuestion, Variant
from autograder.exams.quiz_text import QuizText, quiz_text
from autograder.exams.rendering import render
from autograder.problems.definitions import Subquestion, WrittenQuestion
from autograder.problems.markdown import delimited
from autograder.release.handout import zipped

FOLDER = "%24IMS-CC-FILEBASE%24/pictures"


@dataclass(frozen=True)
class CanvasItem:
    type: str
    parts: tuple[Subquestion, ...]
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
    if numerical := [index for index, part in enumerate(variant.parts) if not part.options]:
        kind, parts = "numerical_question", variant.parts[: numerical[-1] + 1]
        boxes = []
    else:
        kind, parts = "multiple_dropdowns_question", variant.parts
        boxes = [f"[part{number}]" for number in range(1, len(parts) + 1)]
    text, working = (
        quiz_text(template, question, variant, FOLDER, parts=parts, boxes=boxes)
        for template in ("quiz-question.html", "quiz-working.html")
    )
    return CanvasItem(kind, parts, text, working)
