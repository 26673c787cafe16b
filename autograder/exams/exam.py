"""An exam: its questions, each with the variants for the papers and for the quizzes."""

import hashlib
from dataclasses import dataclass
from string import ascii_uppercase

from autograder.base.course_details import CourseDetails
from autograder.problems.definitions import Definition, Problem, ProblemGenerator, WrittenQuestion
from autograder.problems.variants import unpublished

Variant = Problem | WrittenQuestion


@dataclass(frozen=True)
class ExamQuestion:
    number: int
    definition: Definition
    on_paper: list[Variant]  # one for each version
    pool: list[Variant]  # from which a quiz draws. None with numbers is on a paper

    @property
    def points(self) -> int:
        return self.on_paper[0].points


@dataclass(frozen=True)
class Exam:
    course: CourseDetails
    title: str
    is_sheet: bool  # a problem sheet has no room for names or answers
    questions: list[ExamQuestion]

    @property
    def versions(self) -> str:
        return ascii_uppercase[: len(self.questions[0].on_paper)]

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)

    @property
    def has_choices(self) -> bool:
        variants = (variant for question in self.questions for variant in question.on_paper)
        return any(part.options for v in variants if isinstance(v, Problem) for part in v.parts)

    @property
    def id(self) -> str:
        """Keeps an LMS from merging two exams. Unlike the seed, it cannot make the papers."""
        texts = [variant.text for question in self.questions for variant in question.pool]
        return hashlib.sha256(repr([self.title, texts]).encode()).hexdigest()[:12]


def draw_question(
    number: int, definition: Definition, seed: int, versions: int, pool: int
) -> ExamQuestion:
    if isinstance(definition, WrittenQuestion):
        return ExamQuestion(number, definition, [definition] * versions, [definition])
    assert isinstance(definition, ProblemGenerator)
    # Papers and quizzes take turns, so that a version added later is not in a quiz already set.
    drawn = unpublished(definition, seed, max(2 * versions - 1, 2 * pool))
    return ExamQuestion(number, definition, [*drawn[::2][:versions]], [*drawn[1::2][:pool]])
