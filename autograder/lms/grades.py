"""Decides which cells of an exported gradebook get a score. Other people's grades are kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from autograder.base.records import Result, Status, Student
from autograder.lms.matching import Matches
from autograder.lms.records import FilledCell, Roster, RosterRow, System, UploadMemory
from autograder.lms.systems import SYSTEMS
from autograder.lms.text import read_number

UNGRADED = {"", "-", "needs grading", "needs marking", "ready to grade", "in progress"}
EXCUSED = {"ex", "excused", "exempt", "exempted", "n/a"}
NOT_FINAL = {
    Status.REVIEW: "in review",
    Status.ERROR: "could not be graded",
    Status.GRADED: "waiting for a marker",
}


@dataclass
class FilledColumn:
    """The scores for the assignment's column, and the students who get none."""

    # {"<system> <column key>": {student id: [each score of ours that the cell may hold]},
    #  "placeholders": [texts that mean "not graded yet"]}
    memory: UploadMemory
    cells: dict[int, FilledCell] = field(default_factory=dict)  # by index in Table.rows
    up_to_date: int = 0  # how many cells hold their final score already
    repeated: int = 0  # how many of `cells` had the same score in an earlier upload
    replaced: list[Student] = field(default_factory=list)  # whose cell holds an older score of ours
    left_out: dict[str, list[Student]] = field(default_factory=lambda: defaultdict(list))


def fill_column(
    roster: Roster,
    matches: Matches,
    max_score: float,
    results: Sequence[Result],
    memory: UploadMemory,
) -> FilledColumn:
    system, heading = roster.export.system, roster.column.heading
    filled = FilledColumn(deepcopy(memory))
    written = filled.memory.setdefault(f"{system} {roster.column.key}", {})
    placeholders = {*memory.get("placeholders", []), *_placeholder(roster, matches)}
    filled.memory["placeholders"] = sorted(placeholders)
    for row in matches.absent:
        why = "excused" if _cell(roster, row) in EXCUSED else "no hand-in"
        filled.left_out[why].append(row.student)

    for result in results:
        student = result.student
        if student.id in matches.ambiguous:
            why = "as hand-ins and rows do not pair off (enter these by hand)"
            filled.left_out[why].append(student)
        elif student.id not in matches.rows and result.status is not Status.MISSING:
            filled.left_out["as no row of the roster is theirs"].append(student)
        rows = matches.rows.get(student.id, [])
        score = _rounded((result.score or 0) * roster.maximum / (max_score or 1))
        for row in rows:
            who = row.student if len(rows) > 1 else student
            held = read_number(_cell(roster, row), roster.decimal_mark)
            ours: list[float] = written.setdefault(who.id, [])
            if held in ours:  # it was imported; an earlier score that comes back is someone's edit
                del ours[: ours.index(held)]
            if result.final and held == score:
                filled.up_to_date += 1
            elif why := _why_left_out(roster, row, result, score, ours, placeholders):
                filled.left_out[why].append(who)
            else:
                filled.replaced += [who] if held is not None else []
                filled.repeated += ours[-1:] == [score]
                ours[:] = [*(earlier for earlier in ours if earlier != score), score]
                cell = FilledCell(student.id, who, system, heading, score, roster.maximum)
                filled.cells[row.index] = cell
    return filled


def _why_left_out(
    roster: Roster,
    row: RosterRow,
    result: Result,
    score: float,
    ours: Collection[float],
    placeholders: set[str],
) -> str:
    """Empty if the row can take the score. `ours` are the scores that we wrote there before."""
    text, system = _cell(roster, row), roster.export.system
    if text in EXCUSED:
        return "excused"
    if not result.final or result.score is None:
        return NOT_FINAL.get(result.status, "no hand-in")
    if read_number(text, roster.decimal_mark) not in ours and text not in UNGRADED | placeholders:
        return "as the cell holds a grade that linreg did not write"
    if row.locked:
        return f"as {system} says that the grade cannot be changed"
    if score > roster.maximum and SYSTEMS[system].IMPORT.skips_above_maximum:
        return f"as {system} skips a grade above the maximum"
    return ""


def _cell(roster: Roster, row: RosterRow) -> str:
    return roster.table.rows[row.index][roster.column.index].strip().lower()


def _rounded(score: float) -> float:
    """To two decimals, a half upwards. Python's round would take 9.625 down to 9.62."""
    return float(Decimal(f"{score:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def _placeholder(roster: Roster, matches: Matches) -> list[str]:
    """Finds Blackboard's "Needs Grading" in another language: the words in most hand-ins' cells."""
    if roster.export.system is not System.BLACKBOARD:
        return []
    cells = Counter(_cell(roster, row) for rows in matches.rows.values() for row in rows)
    return [
        text
        for text, times in cells.most_common(1)
        if times > max(1, cells.total() / 2) and re.fullmatch(r"\D{5,}", text)
    ]
