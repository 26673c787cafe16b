"""Sorts a download's files by student and attempt, whichever system made it."""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from autograder.base.archives import FileEntry
from autograder.lms import blackboard, brightspace, canvas, moodle
from autograder.lms.records import Label, System
from autograder.submissions import plain_folder
from autograder.submissions.history import Attempt, History

READERS = (moodle.label_files, blackboard.label_files, brightspace.label_files, canvas.label_files)
MAX_WRAPPERS = 4
Labelled = list[tuple[Label, FileEntry]]


@dataclass(frozen=True)
class StudentFiles:
    """All that one download holds of one student."""

    history: History
    files: dict[tuple[str, str, int], list[FileEntry]]  # by Attempt.key


def sort_download(
    entries: Sequence[FileEntry], layout: plain_folder.KnownNames
) -> tuple[list[StudentFiles], list[FileEntry]]:
    """The hand-ins, and the files that belong to none."""
    labelled = _label([entry for entry in entries if entry.open], layout)
    labelled.sort(key=lambda pair: (pair[0].person, pair[0].attempt))
    hand_ins = [_hand_in(list(own)) for _, own in groupby(labelled, lambda pair: pair[0].person)]
    placed = {entry.path for _, entry in labelled}
    if any(hand_in.history.label.system is System.BRIGHTSPACE for hand_in in hand_ins):
        placed |= {entry.path for entry in entries if entry.parts[-1] == brightspace.CONTENTS}
    rest = [entry for entry in entries if entry.path not in placed]
    return hand_ins, [entry for entry in rest if ".ipynb_checkpoints" not in entry.parts]


def _label(entries: list[FileEntry], layout: plain_folder.KnownNames) -> Labelled:
    """Looks inside the folders that unzipping, or zipping again, wraps around a download."""
    levels = [entries]
    while True:
        # The system that explains most files: one student's file may be named like another's.
        if labelled := max((label_files(levels[-1]) for label_files in READERS), key=len):
            return labelled
        inside = [e for e in levels[-1] if e.parts[1:] and not e.parts[0].startswith(".")]
        if len({entry.parts[0] for entry in inside}) != 1 or len(levels) > MAX_WRAPPERS:
            return plain_folder.label_files(levels, layout)
        levels.append([replace(entry, parts=entry.parts[1:]) for entry in inside])


def _hand_in(labelled: Labelled) -> StudentFiles:
    attempts, files, labels = [], {}, {}
    for _, group in groupby(labelled, lambda pair: pair[0].attempt):
        pairs = list(group)
        label = max((label for label, _ in pairs), key=lambda label: label.attachment)
        entries = [entry for _, entry in pairs]
        attempt = replace(
            describe(entries),
            spelled=label.attempt,
            time=label.time,
            late=label.late,
            attachment=label.attachment,
        )
        attempts.append(attempt)
        files[attempt.key], labels[attempt.key] = entries, label
    attempts.sort(key=lambda attempt: (attempt.time or datetime.min, attempt.late, attempt.saved))
    label = replace(labels[attempts[-1].key], attempt="", time=None, late=False, attachment=0)
    return StudentFiles(History(label, tuple(attempts)), files)


def describe(entries: Sequence[FileEntry]) -> Attempt:
    """Hidden files do not count: Blackboard's receipt changes once the attempt has a grade."""
    entries = [entry for entry in entries if not entry.hidden]
    listing = sorted(
        (unicodedata.normalize("NFC", "/".join(entry.parts)), entry.size, entry.checksum())
        for entry in entries
    )
    content = hashlib.sha256(ascii(listing).encode()).hexdigest()[:32]
    return Attempt(content, max((entry.saved for entry in entries), default=0))
