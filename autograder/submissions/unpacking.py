"""Copies one attempt into a folder, and unpacks the student's own zips beside it."""

import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from autograder.base.archives import (
    DAMAGED,
    FileEntry,
    UnsafeArchive,
    within_limits,
    zip_entries,
)
from autograder.lms.text import folded
from autograder.submissions.history import OURS
from autograder.submissions.timestamps import TIMESTAMP

MAX_FILES = 2_000
NOTEBOOKS_IN_A_HAND_IN = 3  # its size limit, as a multiple of the setting for one notebook
MAX_DEPTH = 6
MAX_NAME_BYTES = 120
UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"\\|?*\ud800-\udfff]')


def unpack(entries: Sequence[FileEntry], folder: Path, megabytes: float) -> str:
    """Returns why part of the attempt was left packed, or ""."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        within_limits(iter(entries), MAX_FILES, megabytes)
    except UnsafeArchive as error:
        return f"the hand-in {error}, so it was left in the download"
    copier = _Copier(folder)
    problems = []
    for path in copier.copy(entries):
        if path.suffix.lower() != ".zip":
            continue
        try:
            _unpack_zip(path, copier, megabytes)
        except UnsafeArchive as error:
            problems.append(f"the student's {path.name} {error}, so it was not unpacked")
        except DAMAGED:
            problems.append(f"the student's {path.name} is damaged, so it was not unpacked")
    return "; ".join(problems[:3])


def _unpack_zip(path: Path, copier: _Copier, megabytes: float) -> None:
    with zip_entries(path) as listed:
        entries = within_limits((entry for entry in listed if entry.open), MAX_FILES, megabytes)
        within_limits(iter(copier.copied + entries), MAX_FILES, megabytes)
        for entry in entries:  # find damage before anything of it is written
            replace(entry, crc=None).checksum()
        while len({e.parts[0] for e in entries}) == 1 and all(e.parts[1:] for e in entries):
            entries = [replace(entry, parts=entry.parts[1:]) for entry in entries]
        copier.copy(entries)


class _Copier:
    """Gives every file a name of its own that any file system accepts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.copied: list[FileEntry] = []
        self.folders: dict[tuple[str, ...], Path] = {(): folder}
        # A student's file must not pass for our record, or for the two that nbgrader trusts.
        reserved = (OURS, TIMESTAMP, "submission_secret.txt")
        self.uses = Counter((folder, name) for name in reserved)

    def copy(self, entries: Iterable[FileEntry]) -> list[Path]:
        paths = []
        for entry in entries:
            assert entry.open
            path = self._free_name(self._folder(entry.parts[:-1][:MAX_DEPTH]), entry.parts[-1])
            with entry.open() as source, path.open("xb") as target:
                shutil.copyfileobj(source, target)
            self.copied.append(entry)
            paths.append(path)
        return paths

    def _folder(self, parts: tuple[str, ...]) -> Path:
        if parts not in self.folders:
            self.folders[parts] = self._free_name(self._folder(parts[:-1]), parts[-1])
            self.folders[parts].mkdir()
        return self.folders[parts]

    def _free_name(self, parent: Path, name: str) -> Path:
        safe = PurePosixPath(UNSAFE.sub("_", name).rstrip(". ") or "_")
        suffix = safe.suffix if len(safe.suffix) < 10 else ""
        stem = safe.name.removesuffix(suffix).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        name = stem + suffix
        while uses := self.uses[parent, folded(name)]:
            self.uses[parent, folded(name)] += 1
            stem = f"{stem} ({uses + 1})"
            name = stem + suffix
        self.uses[parent, folded(name)] = 1
        return parent / name
