"""Canvas."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, aliases, named_like, renamed
from autograder.lms.records import Column, Label, Origin, RosterRow, Rows, Sheet, System
from autograder.lms.text import read_number

# Like Canvas's own upload, this takes the first two numbers for the ids.
FILE = re.compile(
    r"(?P<prefix>(?:(?P<hidden>(?:LATE_)?anon_(?!LATE_)[0-9A-Za-z]+)"
    r"|(?P<name>[^.]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9][0-9]{0,18}))"
    r"_(?:(?P<attachment>[1-9][0-9]{0,18})_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
TEST_STUDENT = "Student, Test"
HEADING = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
ID = re.compile(r"[0-9]+([.,][0-9]+)?(E\+[0-9]+)?")  # also as a spreadsheet spoils it
WRONG_ROSTER_HINT = "After anonymous grading, download the submissions again with their names."


def label_files(entries: Sequence[FileEntry]) -> list[tuple[Label, FileEntry]]:
    labelled = _with_numbered_groups([(_label(m), entry) for m, entry in named_like(FILE, entries)])
    # Other names, such as alice_2026_11_work.ipynb, can look like Canvas's by chance.
    people = {label.person for label, _ in labelled}
    accounts = {label.account for label, _ in labelled}
    placed = {entry.path for _, entry in labelled}
    rest = {e.parts[0] for e in entries if e.path not in placed and e.path.endswith(".ipynb")}
    return labelled if len(people) >= len(rest) and 2 * len(accounts) > len(people) else []


def _label(match: re.Match[str]) -> Label:
    late = bool(match["late"]) or match["prefix"].startswith("LATE_")
    return Label(
        System.CANVAS,
        account=match["user"] or match["hidden"].removeprefix("LATE_"),
        name=match["name"] or "",
        anonymous=bool(match["hidden"]),
        prefix=match["prefix"] if match["attachment"] else "",
        attempt="late" if late else "",
        late=late,
        attachment=int(match["attachment"] or 0),
    )


def _with_numbered_groups(labelled: list[tuple[Label, FileEntry]]) -> list[tuple[Label, FileEntry]]:
    """In team_2_4711_98765_work.ipynb, beside a team_3, the 2 is part of the name."""
    thirds = [re.fullmatch(r"([1-9][0-9]{2,18})_(.+)", entry.parts[0]) for _, entry in labelled]
    namesakes = Counter(name for name, _ in {(label.name, label.account) for label, _ in labelled})
    mended = []
    for (label, entry), third in zip(labelled, thirds, strict=True):
        if third and len(label.account) < 3 and namesakes[label.name] > 1:
            name, user = label.name + label.account, label.attachment
            prefix = f"{name}_{user}_{third[1]}_"
            label = replace(
                label, name=name, account=str(user), attachment=int(third[1]), prefix=prefix
            )
            entry = renamed(entry, third[2])
        mended.append((label, entry))
    return mended


def read_sheet(headings: list[str], body: Body, assignment: str) -> Sheet | None:
    titled = {i: match for i, text in enumerate(headings) if (match := HEADING.fullmatch(text))}
    first = min(titled, default=0)
    named = [i for i, heading in enumerate(headings) if heading.upper() == "ID"]
    numeric = [i for i in (1, 2) if i < first and any(ID.fullmatch(row[i]) for _, row in body)]
    at = [*named, *numeric, 0][0]
    if not 0 < at < first:
        return None
    # "Points Possible" has no id. Nor has the row of posting policies, but that holds no numbers.
    maxima = [row for _, row in body if not row[at]]
    columns = []
    for index, match in titled.items():
        numbers = [row[index] for row in maxima if read_number(row[index]) is not None]
        columns.append(Column(index, match[0], match[1], match[2], [*numbers, ""][0]))
    ids = [i for i in range(at, first) if i == at or re.search("id", headings[i], re.IGNORECASE)]
    rows = []
    for index, row in body:
        name = ", ".join(filter(None, row[:at]))
        if ID.fullmatch(row[at]):
            student = Student(usual_id(Label(System.CANVAS, row[at], name), assignment), name)
            others = aliases([row[i] for i in ids])
            rows.append(RosterRow(index, row[at], student, others, expected=name != TEST_STUDENT))
    return Sheet(System.CANVAS, tuple(rows), tuple(columns))


def feedback_names(origin: Origin, rows: Rows | None, file: str) -> list[str]:
    return [origin["prefix"] + file] if origin["prefix"] else []
