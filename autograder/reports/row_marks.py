"""The mark, the awards and the comment that a sheet's rows give one answer."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from autograder.base.plain_text import number, shortened
from autograder.base.records import Question
from autograder.base.rubric import Award, rubric_change, score_by
from autograder.reports.sheet_rows import Row

DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?"
MARK = re.compile(rf"({DECIMAL})(?: */ *({DECIMAL}))?")
# As the marking page writes it: name#wording=share*points, with the points of that day.
AWARD = re.compile(r"([\w-]+)#([0-9a-f]{6})=(1|0(?:\.\d+)?)\*(-?\d+(?:\.\d+)?)")
BY_HAND = "To give a mark by hand, empty the row's criteria."


class Refused(Exception):
    """Why rows are listed and not applied, and what to do about it."""


def agreed(rows: list[Row], question: Question) -> tuple[float | None, tuple[Award, ...], str]:
    marks = [_mark(row, question) for row in rows if row.mark]
    scores = sorted({score for score, _ in marks})
    awards = next((awards for _, awards in marks if awards), ())
    comments = {row.comment.replace("\r\n", "\n") for row in rows if row.comment}
    if len(scores) > 1:
        given = " and ".join(map(number, scores))
        raise Refused(f"The rows conflict: they give {given}. Keep one mark.")
    if not all(same_awards(awards, others) for _, others in marks):
        raise Refused("The rows conflict: they award different criteria. Keep one mark.")
    if len(comments) > 1:
        raise Refused("The rows conflict: their comments differ. Keep one comment.")
    return (scores[0] if scores else None), awards, "".join(comments)


def same_awards(one: Sequence[Award], other: Sequence[Award]) -> bool:
    """A typed mark has no awards, and so contradicts none."""
    shares = [{award.name: award.share for award in awards} for awards in (one, other)]
    return not (one and other) or shares[0] == shares[1]


def _mark(row: Row, question: Question) -> tuple[float, tuple[Award, ...]]:
    if not row.criteria:
        return _score(row.mark, question), ()
    matches = [AWARD.fullmatch(part) for part in row.criteria.split()]
    parts = {match[1]: match for match in matches if match}
    if len(parts) != len(matches):
        raise Refused(f"Its criteria are not as the marking page wrote them. {BY_HAND}")
    then = max(sum(float(part[3]) * float(part[4]) for part in parts.values()), 0)
    typed = MARK.fullmatch(row.mark)
    if not typed or abs(float(typed[1].replace(",", ".")) - then) > 0.005:
        mark = shortened(row.mark, 40)
        raise Refused(f"Its mark is {mark}, and its criteria give {number(then)}. {BY_HAND}")
    awards = tuple(Award(part[1], part[2], float(part[3])) for part in parts.values())
    if change := rubric_change(question.criteria, awards):
        raise Refused(
            f"It was marked with an older rubric: {change}. "
            "Confirm the mark in the newest marking page, and save the sheet again."
        )
    return score_by(question.criteria, awards), awards


def _score(text: str, question: Question) -> float:
    wanted = f"Give a number from 0 to {number(question.points)}."
    if not (match := MARK.fullmatch(normalize("NFKC", text).removeprefix("'"))):
        raise Refused(f"The mark {shortened(text, 40)!r} is not a number. {wanted}")
    score, out_of = (float(part.replace(",", ".")) for part in match.groups(str(question.points)))
    if not 0 <= score <= question.points or out_of != question.points:
        raise Refused(f"The mark {shortened(text, 40)} is out of range. {wanted}")
    return score
