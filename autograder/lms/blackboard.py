"""Blackboard."""

import re
from collections.abc import Sequence
from dataclasses import replace

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, from_local, named_like
from autograder.lms.records import Column, Label, Origin, RosterRow, Rows, Sheet, System

FILE = re.compile(
    r"(?P<who>.+?)_attempt_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:(?P<receipt>\.txt)|_(?P<file>.+))"
)
HEADING = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<points>[^\[\]]*)\])?\s*\|(?P<key>\d+)", re.DOTALL)
NOT_POINTS = re.compile(r"up to|percentage|letter|text|complete", re.IGNORECASE)
WRONG_ROSTER_HINT = "The download's .txt receipts give the usernames, so keep them."


def label_files(entries: Sequence[FileEntry]) -> list[tuple[Label, FileEntry]]:
    found = list(named_like(FILE, entries))
    receipts = {m["who"]: _read_receipt(m["who"], e) for m, e in found if m["receipt"]}
    titles = {who.removesuffix(r.account) for who, r in receipts.items() if r and r.account}
    labelled = []
    for match, entry in found:
        label = receipts.get(match["who"]) or _without_receipt(match["who"], titles)
        if not label.account and re.search(r"anonym\D*$", label.name, re.IGNORECASE):
            label = replace(label, name=f"{label.name} {match['time']}")  # nothing else differs
        time = from_local(*map(int, match["time"].split("-")))
        if match["receipt"]:
            entry = replace(entry, parts=(".receipt.txt",))
        labelled.append((replace(label, attempt=match["time"], time=time), entry))
    return labelled


def _read_receipt(who: str, receipt: FileEntry) -> Label | None:
    """Only the first line is Blackboard's for sure: further down, the student may comment."""
    line = receipt.read(1000).decode("utf-8-sig", "replace").strip().partition("\n")[0]
    match = re.fullmatch(r".*?[:：]\s*(.*?)\s*\(([^()]+)\)\s*", line)
    if match and who.endswith(f"_{match[2]}"):
        return Label(System.BLACKBOARD, match[2], match[1])
    return Label(System.BLACKBOARD, "", who) if line else None  # a group, or anonymous


def _without_receipt(who: str, titles: set[str]) -> Label:
    """The assignment's title and the username may both hold underscores, so never guess."""
    title = next(iter(titles)) if len(titles) == 1 else None
    if title and who.startswith(title):
        return Label(System.BLACKBOARD, who.removeprefix(title))
    if who.count("_") == 1 and not re.search(r"\s|anonym", who.partition("_")[2], re.IGNORECASE):
        return Label(System.BLACKBOARD, who.partition("_")[2])
    return Label(System.BLACKBOARD, "", who)


def read_sheet(headings: list[str], body: Body, assignment: str) -> Sheet | None:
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
    return Sheet(System.BLACKBOARD, tuple(rows), tuple(columns))


def _column(index: int, heading: re.Match[str]) -> Column:
    points = heading["points"] or ""
    number = None if NOT_POINTS.search(points) else re.search(r"\d(?:[\d.,\s]*\d)?", points)
    return Column(index, heading[0], heading["title"], heading["key"], number[0] if number else "")


def feedback_names(origin: Origin, rows: Rows | None, file: str) -> list[str]:
    return []
