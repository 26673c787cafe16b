"""How one question went, holding only what the student may see."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from autograder.base.plain_text import shortened
from autograder.base.records import Mark, Mistake, Question, Result
from autograder.reports.markdown import heading_html, untrusted_html
from autograder.reports.standing import QuestionOutcome, outcome, verdict_on

MESSAGE_CHARACTERS = 5_000


@dataclass(frozen=True)
class CriterionMet:
    html: Markup  # its wording for students
    outcome: QuestionOutcome
    score: float
    points: float


@dataclass(frozen=True)
class Check:
    name: str
    label: str
    outcome: QuestionOutcome
    score: float | None
    points: float
    message: list[tuple[bool, str]]  # runs of lines, and whether they are indented details
    mistakes: tuple[Mistake, ...]
    comment: Markup
    overridden: bool
    answered_elsewhere: bool
    criteria: tuple[CriterionMet, ...]


def check_of(question: Question, mark: Mark, result: Result) -> Check:
    went = outcome(question, mark, result)
    waiting = went is QuestionOutcome.WAITING
    in_place = any(name in result.answers for name in question.answers)
    ran = verdict_on(question, result)
    # Someone who wrote an answer, and is told that it was not attempted, needs to know why.
    failed = (in_place and went is QuestionOutcome.UNTRIED) or went in (
        QuestionOutcome.PART,
        QuestionOutcome.NONE,
    )
    verdict = ran if failed else None
    lines = shortened(verdict.message, MESSAGE_CHARACTERS).splitlines() if verdict else []
    if ran and ran.lending and not mark.manual:
        lines.append(ran.lending)
    runs = groupby(lines, key=lambda line: line.startswith(" "))
    test = "Hidden test" if question.hidden else "Visible test"
    return Check(
        name=question.name,
        label="Marked by a person" if question.written else test,
        outcome=went,
        score=None if waiting else mark.score,
        points=question.points,
        message=[(indented, "\n".join(run)) for indented, run in runs],
        mistakes=verdict.mistakes if verdict else (),
        comment=untrusted_html(mark.comment) if mark.comment and not waiting else Markup(),
        overridden=mark.manual and not question.written and not waiting,
        answered_elsewhere=bool(ran and ran.attempted and question.answers and not in_place),
        criteria=tuple(_criteria_met(question, mark)) if mark.awards and not waiting else (),
    )


def _criteria_met(question: Question, mark: Mark) -> Iterator[CriterionMet]:
    """A deduction is shown only to those who got it."""
    shares = {award.name: award.share for award in mark.awards}
    for criterion in question.criteria:
        share, points = shares[criterion.name], criterion.points
        if points < 0 and not share:
            continue
        went = QuestionOutcome.FULL if share == 1 else QuestionOutcome.PART
        went = went if share and points >= 0 else QuestionOutcome.NONE
        yield CriterionMet(heading_html(criterion.feedback), went, share * points, points)
