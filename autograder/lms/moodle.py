"""Moodle: `<name>_<participant>_assignsubmission_file/`, and the assignment's grading worksheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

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
    ReportedLateness,
    RosterRow,
    Rows,
    System,
)
from autograder.lms.text import read_number, words

IMPORT = ImportRules(
    separators=",",
    utf8_only=True,
    decimal_point_only=True,  # read in every language, where an English site reads 8,5 as 8
    skips_above_maximum=True,
    steps="In Moodle, first choose Upload grading worksheet for {grades}.",
    feedback_steps="Choose Upload multiple feedback files for {feedback} last: "
    "after it, Moodle skips the worksheet's grades as out of date.",
)
WRONG_ROSTER_HINT = "A grading worksheet fits only the assignment that it was downloaded from."
# The default group's folder has no number.
FILE = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>[0-9]{1,18}))?"
    r"_assignsubmission_[a-z0-9]+(?P<joint>_?)(?P<file>.*)"
)
IDENTIFIER = re.compile(r"(\D+?)\s*([0-9]+)")
STATUS = re.compile(r"sta[tv]|esta[dt]|état|статус|状态|ステータス", re.IGNORECASE)
DATE_OR_NONE = re.compile(r"-|.*\d[:.]\d\d.*")
NO = re.compile(
    "no|nein|non|nee|não|nej|nei|ei|nie|ne|nem|nu|ez|hayır|tidak|không|нет|ні|не|όχι|לא|لا|خیر"
    "|否|いいえ|아니[오요]|ไม่(ใช่)?",
    re.IGNORECASE,
)
SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
DURATION = re.compile(rf"([0-9]{{1,4}}) ({'|'.join(SECONDS)})s?\b")


def label_files(entries: Sequence[FileEntry]) -> Labelled:
    found = list(named_like(FILE, entries))
    # Under blind marking everyone is called "Participant", in the user's language.
    names, numbers = {m["name"] for m, _ in found}, {m["number"] for m, _ in found}
    blind = len(names) == 1 and all(numbers) and (len(numbers) > 2 or " " not in min(names))
    return [(_label(match, blind), entry) for match, entry in found]


def _label(match: re.Match[str], blind: bool) -> Label:
    number = match["number"] or ""
    ending = "_" if match["file"] else f"{match['joint']}/"
    prefix = f"{match['name']}_{number}_assignsubmission_file{ending}"
    return Label(System.MOODLE, number, match["name"], blind, prefix)


def is_default_group(label: Label) -> bool:
    """Whether this is the one hand-in that Moodle shares among all who are in no group."""
    return label.system is System.MOODLE and not label.account


@dataclass(frozen=True)
class _Columns:
    """Where a worksheet keeps what we read. Optional columns come and go between them."""

    status: Sequence[int]  # several, if no heading is known to mean "Status"
    grade: int
    maximum: int
    changeable: int | None  # "Grade can be changed"
    handed_in: int | None  # "Last modified (submission)"
    graded: int | None  # "Last modified (grade)"


def read_export(headings: list[str], body: Body, assignment: str) -> Export | None:
    found = [(i, row, match) for i, row in body if (match := IDENTIFIER.fullmatch(row[0]))]
    commonest = Counter(match[1] for _, _, match in found).most_common(1)
    if not commonest or 2 * commonest[0][1] < len(body) or len(list(filter(None, headings))) < 4:
        return None
    word = commonest[0][0]
    found = [(index, row, match) for index, row, match in found if match[1] == word]
    cells = list(zip(*(row for _, row, _ in found), strict=True))
    at = _find_columns(headings, cells)
    if not at or IDENTIFIER.fullmatch(headings[0]):
        return None
    # A blind worksheet has no names: its second column is the status, which repeats.
    named = at.grade > 2 and not STATUS.match(headings[1]) and 2 * len(set(cells[1])) >= len(found)
    rows = []
    for index, row, match in found:
        name = row[1] if named else ""
        label = Label(System.MOODLE, match[2], name or word)
        rows.append(
            RosterRow(
                index,
                match[2],
                Student(usual_id(label, assignment), name),
                aliases(row[2 : at.grade - 1]),
                # The status follows the identity fields; then may come a group, and a marker.
                groups=tuple(row[max(2, at.grade - 2) : at.grade]),
                locked=bool(at.changeable and NO.fullmatch(row[at.changeable])),
                lateness=_lateness(row, at),
            )
        )
    maxima, heading = cells[at.maximum], headings[at.grade]
    is_points = at.maximum != at.grade and len(set(map(read_number, maxima))) == 1
    return Export(
        System.MOODLE,
        tuple(rows),
        (GradeColumn(at.grade, heading, heading, "", maxima[0] if is_points else ""),),
        required_columns=(0, at.graded) if at.graded else (0,),
        name_columns=(1,) if named else (),
        anonymous_name=word,
    )


def _find_columns(headings: list[str], cells: list[tuple[str, ...]]) -> _Columns | None:
    """By their English headings, or else by their order and what they hold."""
    english = {heading.lower(): index for index, heading in enumerate(headings)}
    grade = english.get("grade") or _grade_column(cells)
    if not grade or not headings[grade]:
        return None
    status = [i for i in range(1, grade) if STATUS.match(headings[i])][-1:]
    maximum = english.get("maximum grade", min(grade + 1, len(cells) - 1))
    if "grade can be changed" in english or "last modified (grade)" in english:
        names = ("grade can be changed", "last modified (submission)", "last modified (grade)")
        return _Columns(status, grade, maximum, *map(english.get, names))
    after = range(maximum + 1, len(cells))
    dates = [i for i in after if all(map(DATE_OR_NONE.fullmatch, cells[i]))][:2]
    return _Columns(
        status or range(max(1, grade - 3), grade),
        grade,
        maximum,
        changeable=dates[0] - 1 if dates else None,
        handed_in=dates[0] if len(dates) == 2 else None,
        graded=dates[-1] if dates else None,
    )


def _grade_column(cells: list[tuple[str, ...]]) -> int | None:
    """The grade directly precedes the maximum, which is one number on every row."""
    for index in range(len(cells) - 1, 2, -1):
        maxima = set(map(read_number, cells[index]))
        grades = [cell for cell in cells[index - 1] if cell not in ("", "-")]
        numbers = [cell for cell in grades if read_number(cell) is not None]
        if len(maxima) == 1 and all(maxima) and 2 * len(numbers) + 1 >= len(grades):
            return index - 1
    return None


def _lateness(row: list[str], at: _Columns) -> ReportedLateness | None:
    """Reads a status such as "Submitted for grading - 3 days 2 hours late - Graded".

    In any language, once a student has handed in, only two remarks in it hold a number: how late
    they were, and the date of an extension, which has a year. Moodle has allowed for the extension.
    """
    statuses = [re.sub("[–—]", "-", " ".join(row[i].split())) for i in at.status]
    handed_in = row[at.handed_in] if at.handed_in else ""
    if not statuses or statuses[0].startswith("No submission"):
        return None
    if handed_in == "-" and not statuses[0].startswith("Submitted"):
        return None
    for remark in (remark for status in statuses for remark in status.split(" - ")[1:]):
        if re.search(r"\d", remark) and not re.search(r"\d{4}", remark):
            in_english = re.fullmatch(rf"(?:{DURATION.pattern} )+late", remark)
            parts = DURATION.findall(remark) if in_english else []
            return ReportedLateness(handed_in, True, sum(int(n) * SECONDS[u] for n, u in parts))
    return ReportedLateness(handed_in, False)


def feedback_names(origin: Origin, rows: Rows, stem: str) -> list[str]:
    """Addresses only participants whom the worksheet has matched to the hand-in.

    A group's folder looks like a student's, and Moodle would give feedback under the group's
    number to whichever participant has that number.
    """
    if [row.account for row in rows] == [origin["account"]]:
        return [f"{origin['prefix']}{stem}.html"]
    ending = origin["prefix"].rpartition("_assignsubmission_")[2]
    name = " ".join(words(origin["name"]))
    return [f"{name}_{row.account}_assignsubmission_{ending}{stem}.html" for row in rows]
