"""Draws a generator's variants: those that the book publishes, and others for papers."""

import itertools
from random import Random

from autograder.base.errors import CourseError
from autograder.problems.definitions import Answer, AuthorError, Problem, ProblemGenerator
from autograder.problems.loading import located

PUBLISHED = 12  # draws of each generator that the book offers
DRAWS = 5_000  # before a generator is taken to have no usable variant
REPEATS = 300  # in a row, before it is taken to have no new one
CANDIDATES = 12  # new wordings, among which the freshest is taken


def draw(generator: ProblemGenerator, seed: str) -> Problem:
    """The first variant from this seed in which each mistake has an answer of its own."""
    rng = Random(seed)
    with located(generator.place):
        for _ in range(DRAWS):
            problem = generator.make(rng)
            if problem is None:
                continue
            if not isinstance(problem, Problem):
                raise AuthorError(f"The generator returned {problem!r}. Return a Problem, or None.")
            if not any(part.is_ambiguous for part in problem.parts):
                return problem
        raise AuthorError(
            f"In {DRAWS} draws the generator always returned None, or a mistake whose answer is "
            "the right one or another mistake's. Check its `return`, its ranges and its mistakes."
        )


def published(generator: ProblemGenerator) -> list[Problem]:
    """The same in every build, whatever the title and wording, so that a paper can avoid them."""
    if not generator.practice:
        return []
    drawn = [draw(generator, f"book {number}") for number in range(PUBLISHED)]
    _check_repeatable(generator, "book 0", drawn[0])
    return list({problem.wording: problem for problem in drawn}.values())


def unpublished(generator: ProblemGenerator, seed: int, count: int) -> list[Problem]:
    """Variants that differ from each other and from the book's. A larger count only adds more.

    Two wordings can differ in one late part alone, or lead to the same answers. So each variant is
    the freshest of a few: first by its opening text, then by how long ago its answers were used.
    """
    in_book = published(generator)
    wordings = {problem.wording for problem in in_book}
    texts = {problem.text for problem in in_book}
    last_used: dict[tuple[Answer, ...], int] = {}
    seeds = (f"exam {seed} {generator.name} {number}" for number in itertools.count())
    found: list[Problem] = []
    while len(found) < count:
        candidates = []
        for own_seed in itertools.islice(seeds, REPEATS):
            if (problem := draw(generator, own_seed)).wording in wordings:
                continue
            staleness = (problem.text in texts, last_used.get(problem.answers, 0))
            candidates.append((staleness, own_seed, problem))
            if not any(staleness) or len(candidates) == CANDIDATES:
                break
        if not candidates:
            raise CourseError(
                f"{generator.place}: This exam needs {count} variants that are not in the book, "
                f"and the generator gave {len(found)}. Widen its ranges, or lower --pool."
            )
        _, own_seed, problem = min(candidates)
        _check_repeatable(generator, own_seed, problem)
        found.append(problem)
        wordings.add(problem.wording)
        texts.add(problem.text)
        last_used[problem.answers] = len(found)
    if len({tuple(part.points for part in problem.parts) for problem in found}) > 1:
        raise CourseError(
            f"{generator.place}: The variants differ in their subquestions' number or points, so "
            "versions of a paper would not be equal. Make a generator for each kind."
        )
    return found


def _check_repeatable(generator: ProblemGenerator, seed: str, problem: Problem) -> None:
    if draw(generator, seed).wording != problem.wording:
        raise CourseError(
            f"{generator.place}: The same seed gave two different problems. Take every random "
            "number from the generator's argument, and none from `random` or `np.random`."
        )
