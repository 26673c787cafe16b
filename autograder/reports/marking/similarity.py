"""Puts similar texts next to each other, in time that grows linearly with their number."""

import re
from collections import defaultdict
from collections.abc import Sequence

WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
CANDIDATES = 24
RARE_WORDS = 8
MOST_WORDS = 300


def similar_together(texts: Sequence[str]) -> list[int]:
    """The texts' indices. Each is followed by the nearest that is left, by Jaccard's index.

    Only a few texts are compared at each step: those that share its rarest words.
    """
    words = [frozenset(WORD.findall(text.casefold())[:MOST_WORDS]) for text in texts]
    users: dict[str, dict[int, None]] = defaultdict(dict)  # of each word, among those left
    for index, used in enumerate(words):
        for word in used:
            users[word][index] = None
    left = dict.fromkeys(range(len(texts)))
    order: list[int] = []
    while left:
        last = words[order[-1]] if order else frozenset()
        candidates = _sharing_rare_words(last, users) or [left.popitem()[0]]
        nearest = max(candidates, key=lambda index: _jaccard(last, words[index]))
        order.append(nearest)
        left.pop(nearest, None)
        for word in words[nearest]:
            del users[word][nearest]
    return order


def _sharing_rare_words(words: frozenset[str], users: dict[str, dict[int, None]]) -> list[int]:
    found: dict[int, None] = {}
    for _, word in sorted((len(users[word]), word) for word in words if users[word])[:RARE_WORDS]:
        # Taking from the end and putting back also clears a dict of its deleted entries there.
        taken = [users[word].popitem() for _ in range(min(len(users[word]), CANDIDATES // 3))]
        users[word].update(taken)
        found.update(taken)
        if len(found) >= CANDIDATES:
            break
    return list(found)


def _jaccard(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared or 1)
