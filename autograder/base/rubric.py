"""A written question's criteria, and the score that awarding them gives."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Criterion:
    name: str  # what marks refer to, so that it may be moved or reworded
    points: float  # negative for a deduction
    wording: str  # a digest of `guide`
    guide: str = ""  # what to look for, as Markdown: for staff only
    feedback: str = ""  # what students read


@dataclass(frozen=True)
class Award:
    """How far one answer met one criterion."""

    name: str
    wording: str  # the criterion's, when it was awarded
    share: float  # of its points, from 0 to 1


def wording_of(guide: str) -> str:
    return hashlib.sha256(" ".join(guide.split()).encode()).hexdigest()[:6]


def score_by(criteria: Sequence[Criterion], awards: Sequence[Award]) -> float:
    """Deductions never take a mark below 0."""
    shares = {award.name: award.share for award in awards}
    return max(round(sum(c.points * shares[c.name] for c in criteria), 4), 0.0)


def rubric_change(criteria: Sequence[Criterion], awards: Sequence[Award]) -> str:
    """Why these awards cannot be scored by these criteria, or "" if they can."""
    now, then = {c.name: c.wording for c in criteria}, {a.name: a.wording for a in awards}
    if added := [name for name in now if name not in then]:
        return f"the criterion {added[0]} has been added"
    if removed := [name for name in then if name not in now]:
        return f"the criterion {removed[0]} has been removed"
    for name, wording in then.items():
        if now[name] != wording and wording in now.values():
            return f"the wording of {name} has moved to another criterion"
    return ""
