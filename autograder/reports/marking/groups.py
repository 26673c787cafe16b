"""Joins a question's identical answers, orders them, and numbers them for the markers' shares."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from autograder.base.records import Mark
from autograder.reports.marking.answers import ABSENT, UNSHOWN, ShownAnswer
from autograder.reports.marking.similarity import similar_together
from autograder.reports.sheet_rows import owner_of


@dataclass(frozen=True)
class KeyedAnswer:
    key: str
    shown: ShownAnswer
    mark: Mark
    comment: str  # the mark's, without names

    @property
    def waits(self) -> bool:
        return self.mark.score is None or self.mark.answer_changed


@dataclass(frozen=True)
class AnswerGroup:
    """Identical answers that have the same mark, or none."""

    members: Sequence[KeyedAnswer]
    serial: int  # with n markers, it is in share `serial % n`
    marked_twin: KeyedAnswer | None  # an identical answer that was marked before these arrived


def grouped(
    answers: Sequence[KeyedAnswer], known: Mapping[str, int]
) -> tuple[list[AnswerGroup], dict[str, int]]:
    """The groups in marking order, and each answer's serial number, to pass as `known` next time.

    Answers are dealt in that order, so shares are equal in size and alike in quality. A number
    never changes, so a late hand-in moves no answer to another marker.
    """
    # Sorted by key, which is a digest, so that the order says nothing about names.
    identical = _by(sorted(answers, key=lambda a: a.key), _likeness)
    serials, groups = dict(known), []
    unused = max(serials.values(), default=-1) + 1
    for index in similar_together([alike[0].shown.text for alike in identical]):
        alike = identical[index]
        owners = [owner_of(answer.key) for answer in alike]
        serial = next((serials[owner] for owner in owners if owner in serials), unused)
        unused += serial == unused
        serials.update({owner: serial for owner in owners if owner not in serials})
        twin = next((answer for answer in alike if not answer.waits), None)
        for members in _by(alike, lambda a: (serials[owner_of(a.key)], _standing(a))):
            groups.append(AnswerGroup(members, serials[owner_of(members[0].key)], twin))
    return groups, serials


def _by(
    answers: Sequence[KeyedAnswer], key: Callable[[KeyedAnswer], object]
) -> list[list[KeyedAnswer]]:
    found = defaultdict(list)
    for answer in answers:
        found[key(answer)].append(answer)
    return list(found.values())


def _likeness(answer: KeyedAnswer) -> object:
    """Equal for answers that differ only in spacing. Pictures that are not shown may differ."""
    shown = answer.shown
    if any(piece.content in (UNSHOWN, ABSENT) for piece in (*shown.own, *shown.cited)):
        return answer.key
    own = tuple(" ".join(p.content.split()) if p.kind == "prose" else p for p in shown.own)
    return own, shown.cited


def _standing(answer: KeyedAnswer) -> object:
    mark = answer.mark
    stamp = (mark.stamp.marker, mark.stamp.time) if mark.stamp else None
    return answer.waits, mark.score, mark.awards, answer.comment, stamp
