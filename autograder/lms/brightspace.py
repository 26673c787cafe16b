"""Brightspace."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, aliases, from_local, named_like
from autograder.lms.records import Column, Label, Origin, RosterRow, Rows, Sheet, System

CONTENTS = "index.html"  # Brightspace's own list of the download
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
FILE = re.compile(
    r"(?P<first>[0-9]{1,18})-(?P<second>[0-9]{1,18}) - (?P<name>.+?) - "
    r"(?P<when>(?P<date>(?:(?! - ).){4,30}?),?\s(?P<hour>[0-9]{1,2})[:_.]?(?P<minute>[0-9]{2})"
    r"\s?(?:(?P<half>[AaPp])\.?\s?[Mm]\.?)?(?: ?\(\d+\))?)(?: - (?P<file>.+))?"
)
HEADING = re.compile(r"(?P<title>.*?)(?P<points> Points Grade)?\s*<(?P<kind>[^<>]*)>", re.I | re.S)
WRONG_ROSTER_HINT = "Export it with usernames, ids, last names and first names."


def label_files(entries: Sequence[FileEntry]) -> list[tuple[Label, FileEntry]]:
    found = list(named_like(FILE, entries))
    # What the two numbers mean is unconfirmed, so both must agree for attempts to be one
    # student's, unless the download shows that each name has a first number of its own.
    by_first = defaultdict(list)
    for match, _ in found:
        by_first[match["first"]].append(match)
    personal = len(by_first) > 1 and all(
        len({match["name"] for match in matches}) == 1 for matches in by_first.values()
    )
    lowest = {first: min(int(m["second"]) for m in ms) for first, ms in by_first.items()}
    labelled = []
    for match, entry in found:
        account = f"{match['first']}-{lowest[match['first']] if personal else int(match['second'])}"
        label = Label(
            System.BRIGHTSPACE, account, match["name"], attempt=match["when"], time=_time(match)
        )
        labelled.append((label, entry))
    return labelled


def _time(match: re.Match[str]) -> datetime | None:
    """None for a date in another language, or in numbers alone."""
    date = match["date"].lower()
    months = [number for number, month in enumerate(MONTHS, 1) if re.search(rf"\b{month}", date)]
    numbers = sorted(map(int, re.findall("[0-9]+", date)))
    if len(months) != 1 or len(numbers) != 2:
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "Pp" else 0)
    return from_local(numbers[1], months[0], numbers[0], hour, int(match["minute"]), 0)


def read_sheet(headings: list[str], body: Body, assignment: str) -> Sheet | None:
    items = {i: match for i, text in enumerate(headings) if (match := HEADING.fullmatch(text))}
    if not items:
        return None
    body = [(index, row) for index, row in body if "#" in row[min(items) :]] or body
    before = {i: [row[i] for _, row in body] for i in range(min(items))}
    ids = [i for i, cells in before.items() if i < 2 and _holds_ids(headings[i], cells)]
    mail = [i for i, cells in before.items() if i not in ids and "@" in "".join(cells)]
    names = [
        i
        for i in before
        if i not in ids + mail and not re.search("section|group", headings[i], re.I)
    ]
    rows = []
    for index, row in body:
        if known_as := [cell for i in ids if (cell := row[i].removeprefix("#"))]:
            name = " ".join(row[i] for i in reversed(names[:2])).strip()
            student = Student(usual_id(Label(System.PLAIN, known_as[-1]), assignment), name)
            others = aliases(known_as + [row[i] for i in mail])
            rows.append(RosterRow(index, known_as[0], student, others))
    # An export may hold each item three times: in points, weighted, and as a letter.
    items = {i: match for i, match in items.items() if match["points"]} or items
    return Sheet(System.BRIGHTSPACE, tuple(rows), tuple(_column(*item) for item in items.items()))


def _holds_ids(heading: str, cells: list[str]) -> bool:
    if heading.lower().replace(" ", "") in ("orgdefinedid", "username"):
        return True
    cells = list(filter(None, cells))
    return bool(cells) and all(re.search(r"^#|\d", cell) or cell.islower() for cell in cells)


def _column(index: int, heading: re.Match[str]) -> Column:
    number = re.search(r":\s*(\d(?:[\d.,]*\d)?)", heading["kind"])
    title = heading["title"]
    return Column(index, heading[0], title, title, number[1] if number else "")


def feedback_names(origin: Origin, rows: Rows | None, file: str) -> list[str]:
    return []
