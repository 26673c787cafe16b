"""Decides which rows of a roster belong to which hand-in. In doubt, none does."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from autograder.lms.records import Origin, Roster, Rows, System
from autograder.lms.rows import RowFinder
from autograder.lms.text import letters


@dataclass(frozen=True)
class Matches:
    fits: bool  # false where the roster seems to be of another course or assignment
    rows: dict[str, Rows]  # by student id; several for a group
    ambiguous: set[str]  # students whom several rows fit, or who share their row with another
    other_name: set[str]  # students whose Canvas id is on a row with another name, as a group's is
    absent: Rows  # rows that no hand-in could belong to


def match_roster(roster: Roster, origins: Mapping[str, Origin]) -> Matches:
    system, finder = roster.export.system, RowFinder(roster)
    found = {student: finder.candidates(student, origin) for student, origin in origins.items()}
    names = {s: origin["name"] for s, origin in origins.items() if origin.get("system") == system}

    # Canvas and Moodle are matched by number, so check the names too.
    numbered = names if system in (System.CANVAS, System.MOODLE) else {}
    other_name = {s for s in numbered if found[s] and finder.names_differ(names[s], found[s][0])}
    on_another_row = {s for s in other_name if finder.by_letters[letters(names[s])]}
    groups = finder.groups(names, found) if system is System.MOODLE else {}
    trust_ids = system is System.CANVAS and _may_be_groups(roster, found, other_name)
    refused = on_another_row if trust_ids else other_name
    found |= {student: [] for student in refused} | groups
    other_name -= refused

    # Either side may be one section of the class, so half of the smaller side must be matched.
    matched = sum(map(bool, found.values()))
    renumbered = system is System.MOODLE and on_another_row and not groups
    if renumbered or 2 * matched < min(len(found), len(roster.export.rows)):
        return Matches(False, {}, set(), set(), [])

    claims = Counter(row.index for rows in found.values() for row in rows)
    ambiguous = {s for s, rows in found.items() if len(rows) > 1 and s not in groups}
    ambiguous |= {s for s, rows in found.items() if any(claims[row.index] > 1 for row in rows)}
    # Two downloads may give one Canvas group under two members' ids, one of them with old work.
    teams = Counter(names[student] for student in other_name)
    ambiguous |= {student for student in other_name if teams[names[student]] > 1}
    unclaimed = [row for row in roster.export.rows if row.index not in claims]
    return Matches(
        fits=True,
        rows={s: rows for s, rows in found.items() if rows and s not in ambiguous},
        ambiguous=ambiguous,
        other_name=other_name - ambiguous,
        absent=[row for row in unclaimed if row.expected and row.student.id not in found],
    )


def _may_be_groups(roster: Roster, found: Mapping[str, Rows], other_name: set[str]) -> bool:
    """Whether groups or changes of name can explain the hand-ins whose rows have other names.

    They can if those are a minority, or if the roster has rows left over for groups' other members.
    """
    matched = sum(map(bool, found.values()))
    return 2 * len(other_name) <= matched or len(other_name) <= len(roster.export.rows) - matched
