"""Sorts a download's files by student and attempt, whichever system made it."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from autograder.base.archives import FileEntry
from autograder.lms import brightspace, gradescope
from autograder.lms.reading import Labelled
from autograder.lms.records import System
from autograder.lms.systems import SYSTEMS
from autograder.submissions import plain_folder
from autograder.submissions.history import Attempt, History
from autograder.submissions.timestamps import in_utc

MAX_WRAPPERS = 4
# If two LMSs explain as many files, the one with the more distinctive names wins.
NAMES_BY_STRICTNESS = (System.MOODLE, System.BLACKBOARD, System.BRIGHTSPACE, System.CANVAS)
INDEXES = {System.BRIGHTSPACE: brightspace.CONTENTS, System.GRADESCOPE: gradescope.METADATA}


@dataclass(frozen=True)
class StudentFiles:
    """All that one download holds of one student."""

    history: History
    files: dict[tuple[str, str, int], list[FileEntry]]  # by Attempt.key


def sort_download(
    entries: Sequence[FileEntry], known: plain_folder.KnownNames, zone: str
) -> tuple[list[StudentFiles], list[FileEntry]]:
    """The hand-ins, and the files that belong to none."""
    labelled = _label([entry for entry in entries if entry.open], known)
    labelled.sort(key=lambda pair: (pair[0].person, pair[0].attempt))
    by_person = groupby(labelled, lambda pair: pair[0].person)
    hand_ins = [_hand_in(list(own), zone) for _, own in by_person]
    placed = {entry.path for _, entry in labelled}
    indexes = {INDEXES.get(hand_in.history.label.system) for hand_in in hand_ins}
    placed |= {entry.path for entry in entries if entry.parts[-1] in indexes}
    rest = [entry for entry in entries if entry.path not in placed]
    return hand_ins, [entry for entry in rest if ".ipynb_checkpoints" not in entry.parts]


def _label(entries: list[FileEntry], known: plain_folder.KnownNames) -> Labelled:
    """Looks inside the folders that unzipping, or zipping again, wraps around a download."""
    levels = [entries]
    while True:
        if labelled := _as_one_download(levels[-1]) or _as_sections(levels[-1]):
            return labelled
        inside = [e for e in levels[-1] if e.parts[1:] and not e.parts[0].startswith(".")]
        if len({entry.parts[0] for entry in inside}) != 1 or len(levels) > MAX_WRAPPERS:
            return plain_folder.label_files(levels, known)
        levels.append([replace(entry, parts=entry.parts[1:]) for entry in inside])


def _as_one_download(entries: Sequence[FileEntry]) -> Labelled:
    """Takes the LMS that explains most files, as a student's may look like another LMS's."""
    readers = [SYSTEMS[system].label_files for system in NAMES_BY_STRICTNESS]
    return max((read(entries) for read in (gradescope.label_files, *readers)), key=len)


def _as_sections(entries: Sequence[FileEntry]) -> Labelled:
    """Reads a folder that holds one unzipped download for each section of the class."""
    folders = defaultdict(list)
    for entry in entries:
        if entry.parts[1:] and not entry.parts[0].startswith("."):
            folders[entry.parts[0]].append(replace(entry, parts=entry.parts[1:]))
    sections = [_as_one_download(files) for files in folders.values()]
    people = [{label.person for label, _ in section} for section in sections]
    sizes = list(map(len, people))
    # With one person in each, or the same person in two, these are students' own folders.
    if len(sizes) < 2 or min(sizes) < 1 or max(sizes) < 2 or len(set().union(*people)) < sum(sizes):
        return []
    return [pair for section in sections for pair in section]


def _hand_in(labelled: Labelled, zone: str) -> StudentFiles:
    attempts, files, labels = [], {}, {}
    for _, group in groupby(labelled, lambda pair: pair[0].attempt):
        pairs = list(group)
        label = max((label for label, _ in pairs), key=lambda label: label.attachment)
        entries = [entry for _, entry in pairs]
        attempt = replace(
            describe(entries),
            spelled=label.attempt,
            time=in_utc(label.local_time, zone) if label.local_time and zone else label.time,
            local_time=label.local_time,
            zone=zone if label.local_time else "",
            late=label.late,
            attachment=label.attachment,
        )
        attempts.append(attempt)
        files[attempt.key], labels[attempt.key] = entries, label
    attempts.sort(key=lambda a: (a.any_time or datetime.min, a.late, a.saved))
    label = replace(
        labels[attempts[-1].key], attempt="", time=None, local_time=None, late=False, attachment=0
    )
    return StudentFiles(History(label, tuple(attempts)), files)


def describe(entries: Sequence[FileEntry]) -> Attempt:
    """An attempt with these files. Hidden ones are left out, as Blackboard's receipt changes."""
    entries = [entry for entry in entries if not entry.hidden]
    listing = sorted(
        (unicodedata.normalize("NFC", "/".join(entry.parts)), entry.size, entry.checksum())
        for entry in entries
    )
    content = hashlib.sha256(ascii(listing).encode()).hexdigest()[:32]
    return Attempt(content, max((entry.saved for entry in entries), default=0))
