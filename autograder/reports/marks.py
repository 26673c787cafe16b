"""Reads filled-in marking sheets, and decides which of their marks may enter the gradebook."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.plain_text import number
from autograder.base.records import Assignment, ManualMark, Mark, Question, Result
from autograder.base.rubric import Award
from autograder.reports.row_marks import Refused, agreed, same_awards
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

FAILED_FORMULA = re.compile(r"#[A-Z/0]+[?!]|Err:\d+")


@dataclass(frozen=True)
class _Answer:
    student: str
    question: Question
    mark: Mark
    key: str
    criteria_key: str

    def fits(self, row: Row) -> bool:
        return row.key == self.key or (
            row.key == self.criteria_key and bool(row.criteria or not row.mark)
        )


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
        rows = _unread(rows, answer.mark)
        rows = [row for row in rows if answer.fits(row)] or rows
        try:
            if rows and (mark := _mark_from(rows, answer, course, students)):
                marks.append(mark)
        except Refused as refusal:
            places = " and ".join(row.place for row in rows)
            problems.append(
                f"{places} ({answer.student}, {answer.question.name}): not applied. {refusal}"
            )
    return marks, problems


def _unread(rows: list[Row], held: Mark) -> list[Row]:
    """A marker saves from the page many times. Their latest row for an answer counts, once."""
    latest: dict[str, str] = defaultdict(str)
    for stamp in filter(None, (*held.stamps, *(row.stamp for row in rows))):
        latest[stamp.marker] = max(latest[stamp.marker], stamp.time)
    return [
        row
        for row in rows
        if (row.mark or row.comment)
        and (not row.time or (row.time == latest[row.marker] and row.stamp not in held.stamps))
    ]


def _mark_from(
    rows: list[Row], answer: _Answer, course: Course, students: set[str]
) -> ManualMark | None:
    """None if the rows say only what the gradebook holds."""
    _check_rows(rows, answer, students)
    score, awards, comment = agreed(rows, answer.question)
    held, from_page = answer.mark, next((row.stamp for row in rows if row.stamp), None)
    sheets = list(dict.fromkeys(sheet_name(course, row.path) for row in rows))
    # A file, or a marker in the page, may correct what it gave. From elsewhere, that is a conflict.
    own_file = any(signature(s, held.score, held.comment) in held.signatures for s in sheets)
    markers = {row.marker for row in rows if row.stamp}
    own_score, own_comment = (
        (stamp.marker in markers if stamp and markers else own_file)
        for stamp in (held.stamp, held.comment_stamp)
    )
    if not held.answer_changed:
        if not own_score:
            _check_score(score, awards, held)
        if not own_comment:
            _check_comment(comment, held)
    # The page shows the old comment, so an empty one there means that the marker deleted it.
    clears = bool(from_page and held.comment and not comment) and (
        own_comment or held.answer_changed
    )
    after = (held.score if score is None else score, "" if clears else comment or held.comment)
    news = after != (held.score, held.comment) or (awards and not held.awards)
    if not (news or (score is not None and (held.answer_changed or (from_page and own_score)))):
        return None
    return ManualMark(
        answer.student,
        answer.question.name,
        score,
        comment,
        " and ".join(sheets),
        tuple(signature(sheet, *after) for sheet in sheets),
        awards,
        " and ".join(dict.fromkeys(row.marker for row in rows if row.marker)),
        from_page,
        clears,
    )


def _answers(assignment: Assignment, results: Sequence[Result]) -> Iterator[_Answer]:
    written = {question.name: question for question in assignment.questions if question.written}
    for result in results:
        for mark in result.marks:
            if question := written.get(mark.question):
                key = row_key(assignment.name, question, result)
                criteria_key = row_key(assignment.name, question, result, by_criteria=True)
                yield _Answer(result.student.id, question, mark, key, criteria_key)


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
            yield from (row for row in rows if row.mark or row.comment or row.stamp)


def _check_rows(rows: list[Row], answer: _Answer, students: set[str]) -> None:
    for row in rows:
        if row.student in students and not _may_become(answer.student, row.student):
            raise Refused(
                f"The row names {row.student}, but has the key of {answer.student}. "
                "Was one column sorted without the others? Start again from whole rows."
            )
        if not answer.fits(row):
            raise Refused(
                "The student has changed this answer, or its points have changed, since the sheet "
                "was written. Mark it again, in the newest sheet or marking page."
            )
        if not row.legible:
            raise Refused(
                "The sheet is not in UTF-8, so the comment could reach the student garbled. "
                "Open it, and save it as CSV UTF-8."
            )
        if FAILED_FORMULA.fullmatch(row.comment):
            raise Refused(
                f"The spreadsheet took the comment for a formula, and saved {row.comment}. "
                "Type it again, starting with a letter."
            )


def _may_become(student: str, shown: str) -> bool:
    """Whether a spreadsheet, which keeps 15 digits and no leading zero, may have changed the id."""
    if student.isdecimal() and shown.isdecimal():
        return student.lstrip("0")[:14] == shown.lstrip("0")[:14]
    return student == shown


def _check_score(score: float | None, awards: tuple[Award, ...], held: Mark) -> None:
    """Refuse to replace what a person has entered for this same answer."""
    differs = score not in (None, held.score) or not same_awards(awards, held.awards)
    if held.manual and held.score is not None and differs:
        raise Refused(
            f"It conflicts with the mark {number(held.score)}, which reached the gradebook from "
            "elsewhere. To keep that mark, empty this row's mark and comment. To change it, use "
            "formgrader or `linreg resolve` with --question."
        )


def _check_comment(comment: str, held: Mark) -> None:
    if comment and held.comment and comment.split() != held.comment.split():
        raise Refused(
            "It conflicts with a comment that reached the gradebook from elsewhere. "
            "Empty this row's comment, or change that one in formgrader."
        )
