"""Which criteria the class missed, how each marker marked, and which marks predate a rewording."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from autograder.base.plain_text import count
from autograder.base.records import Assignment, Mark, Question, Result
from autograder.base.rubric import Criterion


@dataclass(frozen=True)
class CriterionTally:
    question: Question
    criterion: Criterion
    missed: int  # answers that got none of its points, or got the deduction
    in_part: int
    marked: int


@dataclass(frozen=True)
class MarkerTally:
    marker: str
    answers: int
    mean: float


def _marks(question: Question, results: Sequence[Result]) -> list[Mark]:
    """Those that a person gave, and that count."""
    marks = (m for r in results if not r.override_reason for m in r.marks)
    return [m for m in marks if m.question == question.name and m.manual and not m.answer_changed]


def criterion_tallies(assignment: Assignment, results: Sequence[Result]) -> list[CriterionTally]:
    """The most often missed first. Those that everyone met are left out."""
    tallies = []
    for question in (question for question in assignment.questions if question.criteria):
        marks = [mark for mark in _marks(question, results) if mark.awards]
        for criterion in question.criteria:
            shares = Counter(a.share for m in marks for a in m.awards if a.name == criterion.name)
            missed = shares[1 if criterion.points < 0 else 0]
            in_part = len(marks) - shares[0] - shares[1]
            if missed or in_part:
                tallies.append(CriterionTally(question, criterion, missed, in_part, len(marks)))
    return sorted(tallies, key=lambda t: (-(t.missed + t.in_part) / t.marked, -t.missed))


def marker_tallies(
    assignment: Assignment, results: Sequence[Result]
) -> Iterator[tuple[Question, list[MarkerTally]]]:
    """Question by question, since a mean over different questions would compare nothing."""
    for question in (question for question in assignment.questions if question.written):
        scores = defaultdict(list)
        for mark in _marks(question, results):
            marker = PurePath(mark.marker).name if mark.marker.endswith(".csv") else mark.marker
            scores[marker or "a marker"].append(mark.score or 0)
        tallies = [
            MarkerTally(m, len(given), statistics.fmean(given)) for m, given in scores.items()
        ]
        if tallies:
            yield question, sorted(tallies, key=lambda tally: (tally.mean, tally.marker))


def rewording_notices(assignment: Assignment, results: Sequence[Result]) -> Iterator[str]:
    for question in (question for question in assignment.questions if question.criteria):
        now = {criterion.name: criterion.wording for criterion in question.criteria}
        awards = (award for mark in _marks(question, results) for award in mark.awards)
        for name, marks in Counter(a.name for a in awards if a.wording != now[a.name]).items():
            yield (
                f"{question.name}: the criterion {name} has been reworded since it was used in "
                f"{count(marks, 'mark')}, and its awards still count. If it now asks for something "
                "else, give it a new name in the notebook, and those answers will wait again."
            )
