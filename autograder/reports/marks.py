"""Reads filled-in marking sheets, and decides which of their marks may enter the gradebook."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.plain_text import number, shortened
from autograder.base.records import Assignment, ManualMark, Mark, Question, Result
from autograder.reports.sheet_rows import (
    KEY,
    Row,
    owner_of,
    read_rows,
    row_key,
    sheet_name,
    sheets_in,
    signature,
)

DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?"
MARK = re.compile(rf"({DECIMAL})(?: */ *({DECIMAL}))?")
FAILED_FORMULA = re.compile(r"#[A-Z/0]+[?!]|Err:\d+")


class _Refused(Exception):
    """Why rows are listed and not applied, and what to do about it."""


@dataclass(frozen=True)
class _Answer:
    student: str
    question: Question
    mark: Mark
    key: str


def read_marks(
    paths: Sequence[Path], assignment: Assignment, results: Sequence[Result]
) -> tuple[list[ManualMark], list[str]]:
    """The marks that change the gradebook, and a line for each one that was refused."""
    answers = {owner_of(answer.key): answer for answer in _answers(assignment, results)}
    students = {result.student.id for result in results}
    rows_by_owner: dict[str, list[Row]] = defaultdict(list)
    problems: list[str] = []
    for row in _filled_rows(paths, problems):
        if KEY.fullmatch(row.key) and owner_of(row.key) in answers:
            rows_by_owner[owner_of(row.key)].append(row)
        else:
            problems.append(
                f"{row.place}: not applied. Its key belongs to no graded answer in "
                f"{assignment.name}. Copy the whole row from that assignment's sheet."
            )

    course = Course.around(assignment.folder)
    marks = []
    for owner, rows in rows_by_owner.items():
        answer = answers[owner]
        rows = [row for row in rows if row.key == answer.key] or rows
        sheets = list(dict.fromkeys(sheet_name(course, row.path) for row in rows))
        held = answer.mark
        try:
            _check_rows(rows, answer, students)
            score, comment = _agreed(rows, answer.question)
            # A file may correct the mark that it gave. From any other file, that is a conflict.
            if not any(signature(s, held.score, held.comment) in held.signatures for s in sheets):
                _check_gradebook(score, comment, held)
        except _Refused as refusal:
            places = " and ".join(row.place for row in rows)
            problems.append(
                f"{places} ({answer.student}, {answer.question.name}): not applied. {refusal}"
            )
            continue
        after = (held.score if score is None else score, comment or held.comment)
        if after != (held.score, held.comment) or (held.answer_changed and score is not None):
            source = " and ".join(sheets), tuple(signature(sheet, *after) for sheet in sheets)
            marks.append(ManualMark(answer.student, answer.question.name, score, comment, *source))
    return marks, problems


def _answers(assignment: Assignment, results: Sequence[Result]) -> Iterator[_Answer]:
    written = {question.name: question for question in assignment.questions if question.written}
    for result in results:
        for mark in result.marks:
            if question := written.get(mark.question):
                key = row_key(assignment.name, question, result)
                yield _Answer(result.student.id, question, mark, key)


def _filled_rows(paths: Sequence[Path], problems: list[str]) -> Iterator[Row]:
    """A file that is not a sheet stops the run if it was named. In a folder, it is listed."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sheets_in(path) if path.is_dir() else [path]
        if not found:
            raise CourseError(f"{path} holds no file. Name the sheets, or the folder they are in.")
        files.update({file.resolve(): file for file in found})
    for file in files.values():
        try:
            rows = list(read_rows(file))
        except CourseError as error:
            if file in paths:
                raise
            problems.append(str(error))
        else:
            yield from (row for row in rows if row.mark or row.comment)


def _check_rows(rows: list[Row], answer: _Answer, students: set[str]) -> None:
    for row in rows:
        if row.student in students and not _may_become(answer.student, row.student):
            raise _Refused(
                f"The row names {row.student}, but has the key of {answer.student}. "
                "Was one column sorted without the others? Start again from whole rows."
            )
        if row.key != answer.key:
            raise _Refused(
                "The student has changed this answer, or its points have changed, since the sheet "
                "was written. Mark it again, in the newest sheet."
            )
        if not row.legible:
            raise _Refused(
                "The sheet is not in UTF-8, so the comment could reach the student garbled. "
                "Open it, and save it as CSV UTF-8."
            )
        if FAILED_FORMULA.fullmatch(row.comment):
            raise _Refused(
                f"The spreadsheet took the comment for a formula, and saved {row.comment}. "
                "Type it again, starting with a letter."
            )


def _may_become(student: str, shown: str) -> bool:
    """Whether a spreadsheet, which keeps 15 digits and no leading zero, may have changed the id."""
    if student.isdecimal() and shown.isdecimal():
        return student.lstrip("0")[:14] == shown.lstrip("0")[:14]
    return student == shown


def _agreed(rows: list[Row], question: Question) -> tuple[float | None, str]:
    scores = sorted({_score(row.mark, question) for row in rows if row.mark})
    comments = {row.comment.replace("\r\n", "\n") for row in rows if row.comment}
    if len(scores) > 1:
        given = " and ".join(map(number, scores))
        raise _Refused(f"The rows conflict: they give {given}. Keep one mark.")
    if len(comments) > 1:
        raise _Refused("The rows conflict: their comments differ. Keep one comment.")
    return (scores[0] if scores else None), "".join(comments)


def _score(text: str, question: Question) -> float:
    wanted = f"Give a number from 0 to {number(question.points)}."
    if not (match := MARK.fullmatch(normalize("NFKC", text).removeprefix("'"))):
        raise _Refused(f"The mark {shortened(text, 40)!r} is not a number. {wanted}")
    score, out_of = (float(part.replace(",", ".")) for part in match.groups(str(question.points)))
    if not 0 <= score <= question.points or out_of != question.points:
        raise _Refused(f"The mark {shortened(text, 40)} is out of range. {wanted}")
    return score


def _check_gradebook(score: float | None, comment: str, held: Mark) -> None:
    """Refuse to replace what a person has entered for this same answer."""
    if held.answer_changed:
        return
    if held.manual and held.score is not None and score not in (None, held.score):
        raise _Refused(
            f"It conflicts with the mark {number(held.score)}, which reached the gradebook from "
            "elsewhere. To keep that mark, empty this row's mark and comment. To change it, use "
            "formgrader or `linreg resolve` with --question."
        )
    if comment and held.comment and comment != held.comment:
        raise _Refused(
            "It conflicts with a comment that reached the gradebook from elsewhere. "
            "Empty this row's comment, or change that one in formgrader."
        )
