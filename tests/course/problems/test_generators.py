"""Every generator's variants: right, exact, small, distinct, and with true working."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from operator import eq

import pytest

from autograder.base.chapters import read_chapters
from autograder.problems.definitions import TOLERANCE, ProblemGenerator, WrittenQuestion
from autograder.problems.loading import chapters_with_problems, load
from autograder.problems.variants import draw, published, unpublished
from tests.course.problems import solvers
from tests.course.problems.reading import Wording, evaluate
from tests.notebooks import REPOSITORY

BANK = {name: load(REPOSITORY, name) for name in chapters_with_problems(REPOSITORY)}
EVERYTHING = [found for chapter in BANK.values() for found in chapter]
GENERATORS = [found for found in EVERYTHING if isinstance(found, ProblemGenerator)]
each_generator = pytest.mark.parametrize("generator", GENERATORS, ids=lambda found: found.name)
ARITHMETIC = re.compile(r"(\\tfrac|\\times|\\sqrt|[-+/^(){}\d.\s])+")


def test_every_chapter_has_both_kinds_of_question():
    assert list(BANK) == [chapter.name for chapter in read_chapters(REPOSITORY)]
    for chapter in BANK.values():
        kinds = Counter(map(type, chapter))
        assert kinds[ProblemGenerator] >= 3 and kinds[WrittenQuestion] >= 2


@each_generator
@pytest.mark.parametrize("seeds", [8, pytest.param(1000, marks=pytest.mark.long)])
def test_the_answers_are_those_of_an_independent_calculation(generator, seeds):
    solve = getattr(solvers, generator.name.replace("-", "_"))
    for seed in range(seeds):
        problem = draw(generator, str(seed))
        for part, expected in zip(problem.parts, solve(Wording(problem)), strict=True):
            wrong = list(part.mistakes.values())
            if part.options:
                assert part.answer == expected and expected not in wrong, problem
                continue
            assert float(part.answer) == pytest.approx(expected, abs=1e-6), problem
            assert all(abs(a - b) > 2 * TOLERANCE for a, b in combinations([expected, *wrong], 2))
            assert isinstance(part.answer, int | Fraction), problem  # exact, and fit for paper
            below = part.answer.denominator
            assert abs(part.answer) < 2000 and (below <= 30 or 10_000 % below == 0), problem
            assert_true_arithmetic(part.working)


def assert_true_arithmetic(working):
    """Wherever a formula sets two pieces of plain arithmetic equal, they are."""
    for formula in working.split("$")[1::2]:
        sides = [evaluate(side) for side in formula.split("=") if ARITHMETIC.fullmatch(side)]
        assert sides == pytest.approx(sides[:1] * len(sides), abs=1e-9), formula


def test_false_arithmetic_is_noticed():
    with pytest.raises(AssertionError):
        assert_true_arithmetic(r"So $S = (-2)^2 + \tfrac{1}{2} \times 4 = 7$.")


@each_generator
def test_there_are_variants_enough_and_no_answer_can_be_guessed(generator):
    variants = unpublished(generator, seed=1, count=100)  # for 26 versions and the largest pool
    in_book = published(generator)
    assert len(in_book) >= 10
    assert len({problem.wording for problem in variants + in_book}) == 100 + len(in_book)
    for parts in zip(*(problem.parts for problem in variants), strict=True):
        ((_, commonest),) = Counter(part.answer for part in parts).most_common(1)
        assert commonest <= (75 if parts[0].options else 55), parts[0].text
    for a, b in combinations(zip(*(problem.answers for problem in variants), strict=True), 2):
        if not isinstance(a[0], str):  # nor copied from another part
            assert sum(map(eq, a, b, strict=True)) <= 35
    assert all(any(part.mistakes for part in problem.parts) for problem in variants)


def test_no_question_names_a_chapter_or_theorem_by_number():
    """An instructor may reorder the chapters, and a student in an exam has no book."""
    for path in (REPOSITORY / "problems").glob("*.py"):
        numbered = r"(?i)\b(chapter|theorem|exercise|assumption)s?\s+\d"
        assert not re.search(numbered, path.read_text("utf-8"))
