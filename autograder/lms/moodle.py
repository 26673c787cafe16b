"""Moodle."""

import re
from collections import Counter
from collections.abc import Sequence

from autograder.base.archives import FileEntry
from autograder.base.records import Student
from autograder.lms.ids import usual_id
from autograder.lms.reading import Body, aliases, named_like
from autograder.lms.records import Column, Label, Origin, RosterRow, Rows, Sheet, System
from autograder.lms.text import read_number, words

FILE = re.compile(
    r"(?P<name>.*?)_(?P<number>[0-9]{1,18})_assignsubmission_[a-z0-9]+(?P<joint>_?)(?P<file>.*)"
)
IDENTIFIER = re.compile(r"(\D+?)\s*([0-9]+)")
STATUS = re.compile(r"sta[tv]|esta[dt]|état|статус|状态|ステータス", re.IGNORECASE)
WRONG_ROSTER_HINT = "A grading worksheet fits only the assignment that it was downloaded from."


def label_files(entries: Sequence[FileEntry]) -> list[tuple[Label, FileEntry]]:
    found = list(named_like(FILE, entries))
    # Under blind marking everyone is called "Participant", in the user's language.
    names, numbers = {m["name"] for m, _ in found}, {m["number"] for m, _ in found}
    blind = len(names) == 1 and (len(numbers) > 2 or " " not in min(names))
    return [(_label(match, blind), entry) for match, entry in found]


def _label(match: re.Match[str], blind: bool) -> Label:
    ending = "_" if match["file"] else f"{match['joint']}/"
    prefix = f"{match['name']}_{match['number']}_assignsubmission_file{ending}"
    return Label(System.MOODLE, match["number"], match["name"], blind, prefix)


def read_sheet(headings: list[str], body: Body, assignment: str) -> Sheet | None:
    found = [(i, row, match) for i, row in body if (match := IDENTIFIER.fullmatch(row[0]))]
    commonest = Counter(match[1] for _, _, match in found).most_common(1)
    if not commonest or 2 * commonest[0][1] < len(body) or len(list(filter(None, headings))) < 4:
        return None
    word = commonest[0][0]
    found = [(index, row, match) for index, row, match in found if match[1] == word]
    cells = list(zip(*(row for _, row, _ in found), strict=True))
    english = {heading.lower(): index for index, heading in enumerate(headings)}
    grade = english.get("grade") or _grade_column(cells)
    if not grade or not headings[grade] or IDENTIFIER.fullmatch(headings[0]):
        return None
    # A blind worksheet has no names: its second column is the status, which repeats.
    named = grade > 2 and not STATUS.match(headings[1]) and 2 * len(set(cells[1])) >= len(found)
    rows = []
    for index, row, match in found:
        name = row[1] if named else ""
        label = Label(System.MOODLE, match[2], name or word)
        student = Student(usual_id(label, assignment), name)
        # The status follows the identity fields; then may come a group, and a marker.
        groups = tuple(row[max(2, grade - 2) : grade])
        rows.append(RosterRow(index, match[2], student, aliases(row[2 : grade - 1]), groups))
    maxima = cells[english.get("maximum grade", min(grade + 1, len(cells) - 1))]
    is_points = maxima is not cells[grade] and len(set(map(read_number, maxima))) == 1
    column = Column(grade, headings[grade], headings[grade], "", maxima[0] if is_points else "")
    return Sheet(System.MOODLE, tuple(rows), (column,), word)


def _grade_column(cells: list[tuple[str, ...]]) -> int | None:
    """The grade directly precedes the maximum, which is one number on every row."""
    for index in range(len(cells) - 1, 2, -1):
        maxima = set(map(read_number, cells[index]))
        grades = [cell for cell in cells[index - 1] if cell not in ("", "-")]
        numbers = [cell for cell in grades if read_number(cell) is not None]
        if len(maxima) == 1 and all(maxima) and 2 * len(numbers) + 1 >= len(grades):
            return index - 1
    return None


def feedback_names(origin: Origin, rows: Rows | None, file: str) -> list[str]:
    """Moodle reads the number as a participant's, so a group's own could reach a stranger."""
    if rows is None or [row.account for row in rows] == [origin["account"]]:
        return [origin["prefix"] + file]
    ending = origin["prefix"].rpartition("_assignsubmission_")[2]
    name = " ".join(words(origin["name"]))
    return [f"{name}_{row.account}_assignsubmission_{ending}{file}" for row in rows]
