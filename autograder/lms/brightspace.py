"""Brightspace: `<n>-<n> - <name> - <date and time>/<file>`, and the export of grades."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, Labelled, aliases, named_like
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
    separators=",;\t",
    steps="In Brightspace, choose Grades, then Import, for {grades}.",
    feedback_steps="On the assignment's submissions page, choose Add Feedback Files for "
    "{feedback}.",
)
WRONG_ROSTER_HINT = "Export it with usernames, ids, last names and first names."
CONTENTS = "index.html"  # Brightspace's own list of the download
# The starts of the months' names. Finnish for November is marraskuu.
MONTHS = ["jan", "feb", "mar(?!r)", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
WHEN = re.compile(
    r"(?P<date>(?:(?!- ).){4,30}?),?\s(?P<hour>[0-9]{1,2})[:_.]?(?P<minute>[0-9]{2})"
    r"\s?(?:(?P<half>[AaPp])\.?\s?[Mm]\.?)?(?: ?\(\d+\))?"
)
# Sites add ids to the name, and some leave out the space that follows it.
FILE = re.compile(
    r"(?P<folder>(?P<first>[0-9]{1,18})-(?P<second>[0-9]{1,18}) - (?P<name>.+?) ?- "
    rf"(?P<when>{WHEN.pattern}))(?: - (?P<file>.+))?"
)
HEADING = re.compile(r"(?P<title>.*?)(?P<points> Points Grade)?\s*<(?P<kind>[^<>]*)>", re.I | re.S)


def label_files(entries: Sequence[FileEntry]) -> Labelled:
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
        second = lowest[match["first"]] if personal else int(match["second"])
        label = Label(
            System.BRIGHTSPACE,
            f"{match['first']}-{second}",
            match["name"],
            prefix=match["folder"] + (" - " if match["file"] else "/"),
            attempt=match["when"],
            local_time=read_time(match["when"]),
        )
        labelled.append((label, entry))
    return labelled


def read_time(text: str) -> datetime | None:
    """Reads "Mar 2, 2026 115 PM" or "2 March 2026 1315". None if the month is not recognised."""
    if not (match := WHEN.fullmatch(text)):
        return None
    date = match["date"].lower()
    months = [number for number, month in enumerate(MONTHS, 1) if re.search(rf"\b{month}", date)]
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "Pp" else 0)
    try:
        (month,), (day, year) = months, sorted(map(int, re.findall("[0-9]+", date)))
        return datetime(year, month, day, hour, int(match["minute"])) if year >= 2000 else None
    except ValueError, OverflowError:
        return None


def read_export(headings: list[str], body: Body, assignment: str) -> Export | None:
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
    after = range(max(items) + 1, len(headings))
    end_of_line = [i for i in after if any(row[i] == "#" for _, row in body)][-1:]
    # An export may hold each item three times: in points, weighted, and as a letter.
    items = {i: match for i, match in items.items() if match["points"]} or items
    columns = tuple(_column(*item) for item in items.items())
    # The upload has no names: Brightspace's help says to leave them out.
    return Export(System.BRIGHTSPACE, tuple(rows), columns, required_columns=(*ids, *end_of_line))


def _holds_ids(heading: str, cells: list[str]) -> bool:
    if heading.lower().replace(" ", "") in ("orgdefinedid", "username"):
        return True
    cells = list(filter(None, cells))
    return bool(cells) and all(re.search(r"^#|\d", cell) or cell.islower() for cell in cells)


def _column(index: int, heading: re.Match[str]) -> GradeColumn:
    number = re.search(r":\s*(\d(?:[\d.,]*\d)?)", heading["kind"])
    title = heading["title"]
    return GradeColumn(index, heading[0], title, title, number[1] if number else "")


def feedback_names(origin: Origin, rows: Rows, stem: str) -> list[str]:
    """Add Feedback Files looks for the names that the download had."""
    return [f"{origin['prefix']}{stem}.html"] if origin["prefix"] else []
