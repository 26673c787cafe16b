"""Hiding names, putting similar answers together, and dealing them to markers."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from autograder.base.records import Mark, Student, Submission
from autograder.reports.marking import similarity
from autograder.reports.marking.answers import Piece, ShownAnswer
from autograder.reports.marking.blind import Blinder
from autograder.reports.marking.groups import KeyedAnswer, grouped
from tests.engine.reports.classes import right

ORIGIN = {"name": "parkmin", "account": "9876543"}
NAMELESS = replace(right("c1"), submission=Submission(Student("c1"), Path(), origin=ORIGIN))
MIN, WANG = right("275", name="Park, Min"), right("w", name="王小明")
CLASS = [MIN, NAMELESS, WANG, right("zb1234", name="Zoë A. B. Brontë"), right("44501200")]


@pytest.mark.parametrize(
    ("writer", "text", "shown"),
    [
        (MIN, "I, Min, take min(x) to the park.", "I, [name], take min(x) to the park."),
        (MIN, "min park, MinPark, C:\\Users\\min", "[name], C:\\Users\\[name]"),
        (MIN, "Zoe Bronte (ZB1234, 44501200) helped", "[name] ([name]) helped"),
        (MIN, "see Min_plot.JPG or m.p@uni.ac.uk", "see [picture] or [address]"),
        (NAMELESS, "Min Park, number 9876543", "[name], number [name]"),
        (WANG, "我是王小明。", "我是[name]。"),
        (MIN, "275 steps, 0.44501200, $A B$, X.T@X, X@beta.T and Q@np.eye(2)", None),
    ],
)
def test_names_go_and_results_stay(writer, text, shown):
    others = [result for result in CLASS if writer is not NAMELESS or result is not MIN]
    assert Blinder(others).for_writer(writer)(text) == (shown or text)


def essays(size):
    """Each is on one of ten topics, and has more common words than words of its topic."""
    chance = random.Random(size)
    topics = [chance.randrange(10) for _ in range(size)]
    words = [
        [*chance.sample(range(40), 25), *chance.sample(range(100 * t + 100, 100 * t + 120), 15)]
        for t in topics
    ]
    return topics, [" ".join(map(str, used)) for used in words]


def test_similar_answers_come_together_at_a_fixed_cost_each(monkeypatch):
    compared, jaccard = [], similarity._jaccard
    monkeypatch.setattr(similarity, "_jaccard", lambda *two: compared.append(1) or jaccard(*two))
    topics, texts = essays(1000)
    order = similarity.similar_together([*texts, "", ""])
    assert sorted(order) == list(range(1002)) and len(compared) < 40 * 1000
    in_order = [topics[index] for index in order if index < 1000]
    assert sum(a != b for a, b in pairwise(in_order)) < 30  # by chance, 900


def answers(texts):
    return [
        KeyedAnswer(f"k{n}-0", ShownAnswer((Piece("prose", text),), ()), Mark("why", None), "")
        for n, text in enumerate(texts)
    ]


def test_shares_are_equal_and_late_answers_move_nobody():
    texts = essays(40)[1]
    groups, serials = grouped(answers(texts[:30]), {})
    assert Counter(group.serial % 3 for group in groups) == {0: 10, 1: 10, 2: 10}
    assert grouped(answers(texts[:30])[::-1], {}) == (groups, serials)  # not the order of the ids
    later, _ = grouped(answers([*texts, texts[0]]), serials)
    dealt = {member.key: group.serial for group in later for member in group.members}
    assert all(dealt[group.members[0].key] == group.serial for group in groups)
    assert sorted(group.serial for group in later) == list(range(40))
    assert dealt["k40-0"] == dealt["k0-0"]


def test_the_same_words_about_different_figures_are_not_identical():
    one, other = answers(["It rises.", "It rises."])
    other = replace(other, shown=replace(other.shown, cited=(Piece("picture", "data:"),)))
    assert len(grouped([one, other], {})[0]) == 2
