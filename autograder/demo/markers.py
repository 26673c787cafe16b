"""Generated markers, who save a sheet as the marking page does."""

import random
from collections.abc import Iterator, Sequence

from autograder.base.plain_text import number
from autograder.base.records import Question

HEADINGS = ("mark", "comment", "criteria", "marker", "marked at", "key")
# How often each awards a criterion. One is harsh, to show that the report reveals it.
MARKERS = {"Generated marker A": 0.85, "Generated marker B": 0.6}
COMMENT = "A generated mark. A marker's comment would stand here."


def generated_marks(question: Question, keys: Sequence[str]) -> Iterator[list[str]]:
    """A row for each of these answers. The marks are random: nothing reads an answer."""
    chance = random.Random(question.name)
    for index, key in enumerate(keys):
        marker, kindness = list(MARKERS.items())[index % len(MARKERS)]
        shares = [(c, int(c.points > 0 and chance.random() < kindness)) for c in question.criteria]
        awards = " ".join(f"{c.name}#{c.wording}={s}*{number(c.points)}" for c, s in shares)
        score = sum(c.points * s for c, s in shares) if shares else question.points * kindness
        yield [number(score), COMMENT, awards, marker, "2000-01-01T00:00:00.000Z", key]
