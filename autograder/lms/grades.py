"""Fills final scores into an exported gradebook, and never over a grade that is not ours."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from autograder.base.plain_text import number
from autograder.base.records import Result, Status, Student
from autograder.lms.matching import Matches
from autograder.lms.records import FilledCell, Roster, System, UploadMemory
from autograder.lms.text import read_number

UNGRADED = {"", "-", "needs grading", "needs marking", "ready to grade", "in progress"}
EXCUSED = {"ex", "excused", "exempt", "exempted", "n/a"}
NOT_FINAL = {
    Status.REVIEW: "in review",
    Status.ERROR: "could not be graded",
    Status.GRADED: "waiting for a marker",
}


@dataclass(frozen=True)
class Filled:
    content: bytes
    memory: UploadMemory
    cells: list[FilledCell]
    scores: int  # how many cells hold a final score
    kept: dict[str, list[Student]]  # whose cell was left as it was, by the reason
    replaced: list[Student]  # whose cell held another score of ours


def fill_gradebook(
    roster: Roster,
    matches: Matches,
    max_score: float,
    results: Sequence[Result],
    memory: UploadMemory,
) -> Filled:
    memory = deepcopy(memory)
    written = memory.setdefault(f"{roster.sheet.system} {roster.column.key}", {})
    texts = [row[roster.column.index].strip() for row in roster.table.rows]
    placeholders = {*memory.get("placeholders", []), *_placeholder(roster, matches, texts)}
    memory["placeholders"] = sorted(placeholders)
    cells: dict[tuple[int, int], str] = {}
    scores, replaced, filled = 0, [], []
    kept: dict[str, list[Student]] = defaultdict(list)
    for row in matches.absent:
        kept["excused" if texts[row.index].lower() in EXCUSED else "no hand-in"].append(row.student)

    for result in results:
        student = result.student
        if student.id in matches.disputed:
            kept["as hand-ins and rows do not pair off (enter these by hand)"].append(student)
        elif student.id not in matches.rows and result.status is not Status.MISSING:
            kept["as no row of the roster is theirs"].append(student)
        rows = matches.rows.get(student.id, [])
        for row in rows:
            who = row.student if len(rows) > 1 else student
            text = texts[row.index]
            held = read_number(text, roster.decimal_mark)
            ours: list[float] = written.setdefault(who.id, [])
            if held in ours:  # the LMS has it, so the scores before it are no longer ours there
                del ours[: ours.index(held)]
            score = _rounded((result.score or 0) * roster.maximum / (max_score or 1))
            if text.lower() in EXCUSED:
                kept["excused"].append(who)
            elif not result.final or result.score is None:
                kept[NOT_FINAL[result.status]].append(who)
            elif held == score:
                scores += 1
            elif held not in ours and text.lower() not in UNGRADED | placeholders:
                kept["as it holds a grade that linreg did not write"].append(who)
            elif score > roster.maximum and roster.sheet.system is System.MOODLE:
                kept["as Moodle skips a grade above the maximum"].append(who)
            else:
                replaced += [who] if held is not None else []
                ours[:] = [*(earlier for earlier in ours if earlier != score), score]
                cells[row.index, roster.column.index] = number(score).replace(
                    ".", roster.decimal_mark
                )
                scores += 1
                column = roster.column.heading
                filled.append(
                    FilledCell(student.id, who, roster.sheet.system, column, score, roster.maximum)
                )
    return Filled(roster.table.with_cells(cells), memory, filled, scores, kept, replaced)


def _rounded(score: float) -> float:
    """As a student with a calculator would: Python's round takes 9.625 down to 9.62."""
    return float(Decimal(f"{score:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def _placeholder(roster: Roster, matches: Matches, texts: list[str]) -> list[str]:
    """Blackboard's "Needs Grading" in another language: the words that most hand-ins have."""
    if roster.sheet.system is not System.BLACKBOARD:
        return []
    cells = Counter(texts[row.index].lower() for rows in matches.rows.values() for row in rows)
    return [
        text
        for text, times in cells.most_common(1)
        if times > max(1, cells.total() / 2) and re.fullmatch(r"\D{5,}", text)
    ]
