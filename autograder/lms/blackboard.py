"""Blackboard: `<assignment>_<username>_attempt_<time>_<file>`, and Work Offline's download."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, Labelled, named_like
from autograder.lms.records import (
    Export,
    GradeColumn,
    ImportRules,
    Label,
    Origin,
    RosterRow,
    Rows,
    System,
)

IMPORT = ImportRules(
    separators=",\t",
    quote_all=True,
    steps="In Blackboard, choose Work Offline, then Upload, for {grades}. "
    "It takes no zip of feedback, so attach each student's page by hand.",
)
WRONG_ROSTER_HINT = "The download's .txt receipts give the usernames, so keep them."
# `word` is "attempt" in the user's language. Each attempt also has a receipt, a short text file.
FILE = re.compile(
    r"(?P<who>.+?)_(?P<word>[^_\d]+)_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})"
    r"(?:(?P<receipt>\.txt)|_(?P<file>.+))"
)
HEADING = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<points>[^\[\]]*)\])?\s*\|(?P<key>\d+)", re.DOTALL)
NOT_POINTS = re.compile(r"up to|percentage|letter|text|complete", re.IGNORECASE)


def label_files(entries: Sequence[FileEntry]) -> Labelled:
    found = [
        (m, e) for m, e in named_like(FILE, entries) if m["word"] == "attempt" or "_" in m["who"]
    ]
    everyone = {match["who"] for match, _ in found}
    receipts = {m["who"]: _read_receipt(m["who"], e) for m, e in found if m["receipt"]}
    titles = {who.removesuffix(r.account) for who, r in receipts.items() if r and r.account}
    if not titles and all(who.count("_") == 1 for who in everyone):
        titles = {who[: who.index("_") + 1] for who in everyone}
    labelled = []
    for match, entry in found:
        who, receipt = match["who"], receipts.get(match["who"])
        label = receipt or _without_receipt(who, titles)
        # Anonymous students all have the same word for a username, so only their times differ.
        translated = match["word"] != "attempt" and len(everyone) == 1
        anonymous = translated or re.search(r"anonym\D*$", who, re.IGNORECASE)
        if anonymous and not (receipt and receipt.account):
            label = Label(System.BLACKBOARD, "", f"{who} {match['time']}")
        if match["receipt"]:
            entry = replace(entry, parts=(".receipt.txt",))
        label = replace(label, attempt=match["time"], local_time=read_time(match["time"]))
        labelled.append((label, entry))
    return labelled


def _read_receipt(who: str, receipt: FileEntry) -> Label | None:
    """Reads "Name: Jane Doe (jdoe)" from the first line only: a student can write further down."""
    line = receipt.read(1000).decode("utf-8-sig", "replace").strip().partition("\n")[0]
    match = re.fullmatch(r".*?[:：]\s*(.*?)\s*[(（]([^()（）]+)[)）]\s*", line)
    if match and who.endswith(f"_{match[2]}"):
        return Label(System.BLACKBOARD, match[2], match[1])
    return Label(System.BLACKBOARD, "", who) if line else None  # a group, or anonymous


def _without_receipt(who: str, titles: set[str]) -> Label:
    """A title and a username may both hold underscores, so splitting them needs the title."""
    title = next(iter(titles)) if len(titles) == 1 else None
    if title and who.startswith(title) and " " not in who.removeprefix(title):
        return Label(System.BLACKBOARD, who.removeprefix(title))
    return Label(System.BLACKBOARD, "", who)


def read_time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None


def read_export(headings: list[str], body: Body, assignment: str) -> Export | None:
    columns = [_column(i, m) for i, text in enumerate(headings) if (m := HEADING.fullmatch(text))]
    at = next((i for i, text in enumerate(headings) if text.lower() == "username"), 2)
    if not columns or at >= columns[0].index or headings[at].lower() == "student id":
        return None
    rows = []
    for index, row in body:
        if username := row[at]:
            name = " ".join(reversed(row[:at])).strip()
            student = Student(usual_id(Label(System.BLACKBOARD, username), assignment), name)
            rows.append(RosterRow(index, username, student, (username,)))
    return Export(
        System.BLACKBOARD,
        tuple(rows),
        tuple(columns),
        required_columns=tuple(range(at, min(at + 2, columns[0].index))),  # and the student's id
        name_columns=tuple(range(at)),
    )


def _column(index: int, heading: re.Match[str]) -> GradeColumn:
    points = heading["points"] or ""
    number = None if NOT_POINTS.search(points) else re.search(r"\d(?:[\d.,\s]*\d)?", points)
    maximum = number[0] if number else ""
    return GradeColumn(index, heading[0], heading["title"], heading["key"], maximum)


def feedback_names(origin: Origin, rows: Rows, stem: str) -> list[str]:
    """None: Blackboard has no bulk upload of feedback."""
    return []
