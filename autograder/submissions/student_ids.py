"""Gives each student an id that is safe as a folder's name, and is nobody else's.

An id is worked out from the download alone, so a roster never changes it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from autograder.lms.ids import usual_id, with_hash
from autograder.lms.records import System
from autograder.lms.text import folded, letters
from autograder.submissions.downloads import StudentFiles
from autograder.submissions.history import History

Person = tuple[str, ...]


def assign_ids(
    hand_ins: Sequence[StudentFiles],
    known: Mapping[str, History],
    folders: Collection[str],
    assignment: str,
) -> dict[Person, str]:
    """`known` is this assignment's earlier imports by id; `folders` is every id in the course."""
    arrivals = {hand_in.history.label.person: hand_in.history for hand_in in hand_ins}
    ids = _imported_as_plain(hand_ins, known) | _returning(arrivals, known)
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


def _imported_as_plain(
    hand_ins: Sequence[StudentFiles], known: Mapping[str, History]
) -> dict[Person, str]:
    """The ids of hand-ins that an older version named after their files, not knowing the LMS."""
    plain = {h.label.account: s for s, h in known.items() if h.label.system is System.PLAIN}
    ids = {}
    for hand_in in hand_ins:
        label = hand_in.history.label
        if label.system in (System.PLAIN, System.CANVAS):
            continue
        for attempt in hand_in.history.attempts:
            paths = [PurePosixPath(entry.path) for entry in hand_in.files[attempt.key]]
            for name in (name for path in paths for name in (*path.parent.parts, path.stem)):
                if name in plain and (attempt.spelled or label.name) in name:
                    ids[label.person] = plain.pop(name)
    return ids


def _returning(
    arrivals: Mapping[Person, History], known: Mapping[str, History]
) -> dict[Person, str]:
    """The ids of students who were imported before, even anonymously or under another name."""
    by_person = {history.label.person: student for student, history in known.items()}
    ids = {person: by_person[person] for person in arrivals if person in by_person}
    unclaimed = known.keys() - ids.values()
    by_key = defaultdict(set)
    for student in unclaimed:
        for key in _lasting_keys(known[student]):
            by_key[key].add(student)
    for person in sorted(arrivals.keys() - ids.keys()):
        candidates = unclaimed & {s for key in _lasting_keys(arrivals[person]) for s in by_key[key]}
        same = [
            student for student in candidates if _is_same_student(known[student], arrivals[person])
        ]
        if len(same) == 1:
            ids[person] = same[0]
            unclaimed.remove(same[0])
    return ids


def _lasting_keys(history: History) -> set[tuple[str | int, str]]:
    """The LMS's numbers, which stay the same when a name changes or anonymous grading ends."""
    label = history.label
    if label.system in (System.PLAIN, System.BLACKBOARD):
        return set()
    uploads = {(a.attachment, a.content) for a in history.attempts if a.attachment}
    return {(label.system, label.account), *uploads}


def _is_same_student(old: History, new: History) -> bool:
    """Given that the two share a key from `_lasting_keys`."""
    if old.label.anonymous != new.label.anonymous:
        return True
    if new.label.system is System.BRIGHTSPACE:  # version 1 cut "<id> - <name>" short
        return new.label.name.startswith(f"{old.label.name} - ")
    names = letters(old.label.name), letters(new.label.name)
    if old.label.account != new.label.account or SequenceMatcher(None, *names).ratio() < 0.4:
        return False
    # Another Moodle assignment may give this number to someone with a similar name.
    same_work = {a.content for a in old.attempts} & {a.content for a in new.attempts}
    return new.label.system is System.CANVAS or bool(same_work)
