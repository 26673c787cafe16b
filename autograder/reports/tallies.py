"""The class's results, counted up for the report's charts."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.base.records import Assignment, Mistake, Question, Result, Status
from autograder.reports.standing import QuestionOutcome, outcome

MOST_BINS = 10


@dataclass(frozen=True)
class Distribution:
    tests_only: bool
    out_of: float
    step: float
    counts: tuple[int, ...]  # by bin. Each holds its lower edge, and the last holds both
    median: float
    mean: float
    full_marks: int


@dataclass(frozen=True)
class QuestionTally:
    question: Question
    outcomes: Counter[QuestionOutcome]

    @property
    def waiting(self) -> int:
        return self.outcomes[QuestionOutcome.WAITING]

    @property
    def pass_rate(self) -> float | None:
        """The share with full marks, of those that do not wait. Unknown until most are marked."""
        known = self.outcomes.total() - self.waiting
        blank = self.outcomes[QuestionOutcome.UNTRIED]
        if not known or (self.waiting and self.waiting >= known - blank):
            return None
        return self.outcomes[QuestionOutcome.FULL] / known


@dataclass(frozen=True)
class MistakeTally:
    mistake: Mistake
    students: int
    questions: tuple[str, ...]


def distribution(assignment: Assignment, results: Sequence[Result]) -> Distribution | None:
    """While marks are awaited, totals would mix marked with unmarked, so only tests count."""
    graded = [r for r in results if r.status is Status.GRADED and r.score is not None]
    tests_only = any(result.awaited for result in graded)
    if tests_only:
        tests = {q.name: q.points for q in assignment.questions if not q.written}
        out_of = sum(tests.values())
        ran = [result.marks for result in graded if result.marks]
        scores = [sum(m.score or 0 for m in marks if m.question in tests) for marks in ran]
    else:
        out_of, scores = assignment.max_score, [result.score or 0 for result in graded]
    if not scores or not out_of:
        return None
    unit = 10 ** math.floor(math.log10(out_of / MOST_BINS))
    step = next(unit * n for n in (1, 2, 5, 10) if out_of / (unit * n) <= MOST_BINS)
    last = math.ceil(round(out_of / step, 9)) - 1
    bins = Counter(min(max(int(round(score / step, 9)), 0), last) for score in scores)
    return Distribution(
        tests_only=tests_only,
        out_of=out_of,
        step=step,
        counts=tuple(bins[index] for index in range(last + 1)),
        median=round(statistics.median(scores), 2),
        mean=round(statistics.fmean(scores), 1),
        full_marks=sum(round(score - out_of, 9) >= 0 for score in scores),
    )


def question_tallies(assignment: Assignment, results: Sequence[Result]) -> list[QuestionTally]:
    """Of graded hand-ins only: one under review may have failed for no fault of the student's."""
    tallies = {q.name: QuestionTally(q, Counter()) for q in assignment.questions}
    for result in (result for result in results if result.status is Status.GRADED):
        for mark in result.marks:
            tally = tallies[mark.question]
            went = outcome(tally.question, mark, result)
            if went is not QuestionOutcome.WAITING or mark.question in result.awaited:
                tally.outcomes[went] += 1
    return list(tallies.values())


def mistake_tallies(results: Sequence[Result]) -> list[MistakeTally]:
    """The commonest first. A student counts once, however many tests show their mistake."""
    students: dict[Mistake, set[str]] = defaultdict(set)
    questions: dict[Mistake, set[str]] = defaultdict(set)
    for result in results:
        for verdict in result.verdicts:
            for mistake in verdict.mistakes:
                students[mistake].add(result.student.id)
                questions[mistake].add(verdict.question)
    tallies = [MistakeTally(m, len(ids), tuple(questions[m])) for m, ids in students.items()]
    return sorted(tallies, key=lambda tally: (-tally.students, tally.mistake.name))


def left_to_mark(results: Sequence[Result]) -> Counter[str]:
    return Counter(name for result in results for name in result.awaited)
