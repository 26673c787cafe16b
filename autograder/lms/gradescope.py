"""Gradescope's export: `submission_<n>/<file>`, and one file that says whose each folder is."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import yaml

from autograder.base.archives import FileEntry
from autograder.base.errors import CourseError
from autograder.lms.gradescope_results import FOR_STAFF
from autograder.lms.reading import Labelled
from autograder.lms.records import Label, System

METADATA = "submission_metadata.yml"
FOLDER = re.compile(r"submission_\d+")
FIELD = re.compile(r"  (:\w+):")  # of a submission; those of its earlier attempts lie deeper
LINE_CHARACTERS = 2**20


@dataclass(frozen=True)
class _Listed:
    folder: str
    members: tuple[Label, ...]
    left_for_staff: bool  # by our autograder


def label_files(entries: Sequence[FileEntry]) -> Labelled:
    """Each member of a group gets the group's files, since groups change and students do not."""
    folders = defaultdict(list)
    for entry in entries:
        if entry.parts[1:] and FOLDER.fullmatch(entry.parts[0]):
            folders[entry.parts[0]].append(replace(entry, parts=entry.parts[1:]))
    return [
        (member, file)
        for metadata in entries
        if folders and metadata.parts == (METADATA,)
        for listed in _read(metadata)
        for member in listed.members
        for file in folders[listed.folder]
    ]


def left_for_staff(metadata: FileEntry) -> list[str]:
    """The students whose score in Gradescope is in doubt, or is missing through our fault."""
    flagged = (listed for listed in _read(metadata) if listed.left_for_staff)
    return [member.name or member.account for listed in flagged for member in listed.members]


def _read(metadata: FileEntry) -> Iterator[_Listed]:
    for folder, fields in _fields(metadata).items():
        try:
            # Every value stays text, so that a student number keeps its zeros.
            text = "".join([*fields[":submitters"], *fields[":created_at"]])
            values = yaml.load(text, yaml.BaseLoader)
            when = str(values.get(":created_at", ""))
            members = tuple(_label(each, folder, when) for each in values[":submitters"])
        except yaml.YAMLError, TypeError, AttributeError, KeyError, RecursionError:
            raise CourseError(
                f"{metadata.path} does not say who handed in {folder}. Nothing was imported. "
                "Export the submissions again."
            ) from None
        yield _Listed(folder, members, bool(fields[":results"]))


def _fields(metadata: FileEntry) -> dict[str, defaultdict[str, list[str]]]:
    """The lines that we use, by folder and field.

    The rest is the output of every attempt. It is slow to parse, and is not always valid YAML.
    """
    assert metadata.open
    found: dict[str, defaultdict[str, list[str]]] = {}
    fields: defaultdict[str, list[str]] = defaultdict(list)
    field = ""
    with io.TextIOWrapper(metadata.open(), "utf-8-sig", errors="replace") as file:
        while line := file.readline(LINE_CHARACTERS):
            if folder := FOLDER.match(line):
                fields, field = found.setdefault(folder[0], defaultdict(list)), ""
            elif start := FIELD.match(line):
                field = start[1]
            wanted = field in (":submitters", ":created_at") and line.startswith(" ")
            if wanted or (field == ":results" and line.endswith(f" name: {FOR_STAFF}\n")):
                fields[field].append(line)
    return found


def _label(submitter: dict[str, str], folder: str, when: str) -> Label:
    name, number, email = (submitter.get(key, "").strip() for key in (":name", ":sid", ":email"))
    account = email.lower() or number or f"{name} {folder}"
    return Label(System.GRADESCOPE, account, name, attempt=when, time=_in_utc(when), number=number)


def _in_utc(text: str) -> datetime | None:
    """Reads "2026-03-02 13:15:00.000000000 Z", or one with an offset. YAML's default is UTC."""
    try:
        time = datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", text))
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except ValueError, OverflowError:
        return None
