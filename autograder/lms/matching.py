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
    disputed: set[str]  # students whom several rows fit, or who share their row with another
    strangers: set[str]  # students whose Canvas id is on a row with another name, as a group's is
    absent: Rows  # rows that no hand-in could belong to


def match_roster(roster: Roster, origins: Mapping[str, Origin]) -> Matches:
    system, finder = roster.sheet.system, RowFinder(roster)
    found = {student: finder.candidates(student, origin) for student, origin in origins.items()}
    names = {s: origin["name"] for s, origin in origins.items() if origin.get("system") == system}
    numbered = names if system in (System.CANVAS, System.MOODLE) else {}
    strangers = {s for s in numbered if found[s] and finder.differ(names[s], found[s][0])}
    swapped = {s for s in strangers if finder.by_letters[letters(names[s])]}
    groups = finder.groups(names, found) if system is System.MOODLE else {}
    believed = system is System.CANVAS and _may_be_groups(roster, found, strangers)
    refused = swapped if believed else strangers
    found |= {student: [] for student in refused} | groups
    strangers -= refused

    # One section's roster, or one section's hand-ins, cover most of whichever is the smaller.
    known = sum(map(bool, found.values()))
    reshuffled = system is System.MOODLE and swapped and not groups
    if reshuffled or 2 * known < min(len(found), len(roster.sheet.rows)):
        return Matches(False, {}, set(), set(), [])

    claims = Counter(row.index for rows in found.values() for row in rows)
    disputed = {s for s, rows in found.items() if len(rows) > 1 and s not in groups}
    disputed |= {s for s, rows in found.items() if any(claims[row.index] > 1 for row in rows)}
    # Two downloads may give one Canvas group under two members' ids, one of them with old work.
    teams = Counter(names[student] for student in strangers)
    disputed |= {student for student in strangers if teams[names[student]] > 1}
    unclaimed = [row for row in roster.sheet.rows if row.index not in claims]
    return Matches(
        fits=True,
        rows={s: rows for s, rows in found.items() if rows and s not in disputed},
        disputed=disputed,
        strangers=strangers - disputed,
        absent=[row for row in unclaimed if row.expected and row.student.id not in found],
    )


def _may_be_groups(roster: Roster, found: Mapping[str, Rows], strangers: set[str]) -> bool:
    """A few names may have changed. If most differ, there must be rows for the other members."""
    known = sum(map(bool, found.values()))
    return 2 * len(strangers) <= known or len(strangers) <= len(roster.sheet.rows) - known
