"""Gives each student an id that is safe as a folder's name, and is nobody else's.

An id is worked out from the download alone, so a roster never changes it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher

from autograder.lms.ids import usual_id, with_hash
from autograder.lms.records import System
from autograder.lms.text import folded, letters
from autograder.submissions.history import History

Person = tuple[str, ...]


def assign_ids(
    arrivals: Mapping[Person, History],
    known: Mapping[str, History],
    folders: Collection[str],
    assignment: str,
) -> dict[Person, str]:
    """`known` is this assignment's earlier imports by id; `folders` is every id in the course."""
    ids = _returning(arrivals, known)
    taken = set(ids.values())
    wanted = {p: usual_id(h.label, assignment) for p, h in arrivals.items() if p not in ids}
    lookalikes = Counter(map(folded, [*folders, *wanted.values()]))
    for person, usual in wanted.items():
        label = arrivals[person].label
        distinct = with_hash(usual, *person)
        if distinct in folders:
            ids[person] = distinct
        elif label.has_username and label.account in folders and label.account not in taken:
            ids[person] = label.account
        elif usual in taken or usual in known:
            ids[person] = distinct
        else:
            ids[person] = usual if usual in folders or lookalikes[folded(usual)] == 1 else distinct
        taken.add(ids[person])
    return ids


def _returning(
    arrivals: Mapping[Person, History], known: Mapping[str, History]
) -> dict[Person, str]:
    """Those imported before, also under another name or none, so that their marks stay theirs."""
    by_person = {history.label.person: student for student, history in known.items()}
    ids = {person: by_person[person] for person in arrivals if person in by_person}
    unclaimed = known.keys() - ids.values()
    by_trace = defaultdict(set)
    for student in unclaimed:
        for trace in _traces(known[student]):
            by_trace[trace].add(student)
    for person in sorted(arrivals.keys() - ids.keys()):
        traced = unclaimed & {s for trace in _traces(arrivals[person]) for s in by_trace[trace]}
        same = [student for student in traced if _is_same(known[student], arrivals[person])]
        if len(same) == 1:
            ids[person] = same[0]
            unclaimed.remove(same[0])
    return ids


def _traces(history: History) -> set[tuple[str | int, str]]:
    """What stays the same when a name changes, or anonymous grading ends."""
    label = history.label
    if label.system not in (System.CANVAS, System.MOODLE):
        return set()
    uploads = {(a.attachment, a.content) for a in history.attempts if a.attachment}
    return {(label.system, label.account), *uploads}


def _is_same(old: History, new: History) -> bool:
    if old.label.anonymous != new.label.anonymous:
        return True
    names = letters(old.label.name), letters(new.label.name)
    if old.label.account != new.label.account or SequenceMatcher(None, *names).ratio() < 0.4:
        return False
    # Another Moodle assignment may give this number to someone with a similar name.
    same_work = {a.content for a in old.attempts} & {a.content for a in new.attempts}
    return new.label.system is System.CANVAS or bool(same_work)
