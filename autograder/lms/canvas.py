"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, and the gradebook's CSV export."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, Labelled, aliases, named_like, renamed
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
from autograder.lms.text import read_number

IMPORT = ImportRules(
    separators=",;",
    utf8_only=True,
    steps="In Canvas, choose Grades, then Import, for {grades}.",
    feedback_steps="On the assignment's page, choose Re-Upload Submissions for {feedback}.",
)
WRONG_ROSTER_HINT = "After anonymous grading, download the submissions again with their names."
# Like Canvas's own upload, this takes the first two numbers for the ids.
FILE = re.compile(
    r"(?P<prefix>(?:(?P<hidden>(?:LATE_)?anon_(?!LATE_)[0-9A-Za-z]+)"
    r"|(?P<name>[^.]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9][0-9]{0,18}))"
    r"_(?:(?P<attachment>[1-9][0-9]{0,18})_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
NUMBER_IN_A_TITLE = re.compile(r"[0-9]{1,2}|20[0-9]{2}")  # as in hw_1 or lab_2026
FEEDBACK_FORMATS = (".html", ".zip", ".ipynb")  # from the least preferred
TEST_STUDENT = "Student, Test"
HEADING = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)
ID = re.compile(r"[0-9]+([.,][0-9]+)?(E\+[0-9]+)?")  # also as a spreadsheet rewrites it


def label_files(entries: Sequence[FileEntry]) -> Labelled:
    labelled = _with_numbered_groups([(_label(m), entry) for m, entry in named_like(FILE, entries)])
    # Other names, such as alice_2026_11_work.ipynb, can look like Canvas's by chance.
    people = {label.person for label, _ in labelled}
    accounts = {label.account for label, _ in labelled}
    placed = {entry.path for _, entry in labelled}
    rest = {e.parts[0] for e in entries if e.path not in placed and e.path.endswith(".ipynb")}
    if len(people) < len(rest) or 2 * len(accounts) <= len(people) or _share_a_title(labelled):
        return []
    return _with_feedback_targets(labelled)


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


def _with_numbered_groups(labelled: Labelled) -> Labelled:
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


def _share_a_title(labelled: Labelled) -> bool:
    """Whether these are several students' files, such as HW_1_<student number>_work.ipynb.

    Read as Canvas's names, they would be one student's. But Canvas writes a name in lower case,
    and its ids are seldom a small number or a year.
    """
    work = [label for label, entry in labelled if entry.path.lower().endswith((".ipynb", ".zip"))]
    if len({label.name for label in work}) != 1 or len({w.account for w in work}) == len(work):
        return False
    attachments = Counter(str(label.attachment) for label in work)
    repeated = [number for number, times in attachments.items() if times > 1]
    return (
        work[0].name != work[0].name.lower()
        or any(map(NUMBER_IN_A_TITLE.fullmatch, repeated))
        or all(NUMBER_IN_A_TITLE.fullmatch(label.account) for label in work)
    )


def _with_feedback_targets(labelled: Labelled) -> Labelled:
    """Addresses each attempt's feedback to the one of its files whose format suits us best."""
    targets = {
        (label.person, label.attempt): (label.prefix, entry.parts[-1])
        for label, entry in sorted(labelled, key=_preference)
    }
    addressed = []
    for label, entry in labelled:
        prefix, file = targets[label.person, label.attempt]
        addressed.append((replace(label, prefix=prefix, file=file), entry))
    return addressed


def _preference(pair: tuple[Label, FileEntry]) -> tuple[bool, int, int]:
    label, entry = pair
    extension = _extension(entry.parts[-1])
    rank = FEEDBACK_FORMATS.index(extension) if extension in FEEDBACK_FORMATS else -1
    return bool(label.prefix), rank, label.attachment


def _extension(file: str) -> str:
    return PurePosixPath(file).suffix.lower()


def read_export(headings: list[str], body: Body, assignment: str) -> Export | None:
    titled = {i: match for i, text in enumerate(headings) if (match := HEADING.fullmatch(text))}
    first = min(titled, default=0)
    named = [i for i, heading in enumerate(headings) if heading.upper() == "ID"]
    numeric = [i for i in (1, 2) if i < first and any(ID.fullmatch(row[i]) for _, row in body)]
    id_column = [*named, *numeric, 0][0]
    if not 0 < id_column < first:
        return None
    # "Points Possible" has no id. Nor has the row of posting policies, but that holds no numbers.
    maxima = [(index, row) for index, row in body if not row[id_column]]
    columns = []
    for index, match in titled.items():
        numbers = [row[index] for _, row in maxima if read_number(row[index]) is not None]
        columns.append(GradeColumn(index, match[0], match[1], match[2], [*numbers, ""][0]))
    # The instructor's own columns, such as Notes, follow Section. An import would overwrite them.
    end = next((i + 1 for i in range(first) if headings[i].lower() == "section"), first)
    ids = [i for i in range(id_column, end) if i == id_column or "id" in headings[i].lower()]
    rows = []
    for index, row in body:
        name, account = ", ".join(filter(None, row[:id_column])), row[id_column]
        if ID.fullmatch(account):
            student = Student(usual_id(Label(System.CANVAS, account, name), assignment), name)
            others = aliases([row[i] for i in ids])
            rows.append(RosterRow(index, account, student, others, expected=name != TEST_STUDENT))
    return Export(
        System.CANVAS,
        tuple(rows),
        tuple(columns),
        required_columns=tuple(range(id_column, end)),
        name_columns=tuple(range(id_column)),
        # Under any other words, Canvas's import would take this row for a student's.
        maximum_row=next((index for index, row in maxima if "Points Possible" in row[0]), None),
    )


def feedback_names(origin: Origin, rows: Rows, stem: str) -> list[str]:
    """Canvas renames feedback after the student's own file, so it must have that file's format."""
    extension = _extension(origin["file"])
    if origin["prefix"] and extension in FEEDBACK_FORMATS:
        return [f"{origin['prefix']}{stem}{extension}"]
    return []
