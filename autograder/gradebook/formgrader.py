"""Keeps nbgrader's own tables, which formgrader shows and edits, in step with a student's record.

The record is the original. Whatever differs from it in those tables was edited in formgrader, and
is added to the record's log before the tables are written again.
"""

from dataclasses import replace

from autograder.gradebook.decisions import FORMGRADER, Decision, DecisionKind
from autograder.gradebook.rows import Columns, SubmissionRows
from autograder.gradebook.student_record import StudentRecord


def with_edits(record: StudentRecord, rows: SubmissionRows) -> StudentRecord:
    edits = []
    for name, grade in rows.grades.items():
        score, shown = grade["manual_score"], _grade(record, name)
        # Saving the same mark again clears the flag, and so confirms a mark that no longer fitted.
        confirmed = shown["needs_manual_grade"] and not grade["needs_manual_grade"]
        if score != shown["manual_score"] or (confirmed and score is not None):
            edits.append(Decision(DecisionKind.MARK, name, score))
        if grade["extra_credit"] != shown["extra_credit"]:
            edits.append(Decision(DecisionKind.EXTRA_CREDIT, name, grade["extra_credit"]))
    for name, comment in rows.comments.items():
        if (text := comment["manual_comment"] or None) != _comment(record, name)["manual_comment"]:
            edits.append(Decision(DecisionKind.COMMENT, name, text=text or ""))
    for edit in edits:
        record = record.with_decision(replace(edit, source=FORMGRADER))
    return record


def rows_for(
    record: StudentRecord, total: float | None, graded: list[str], commented: list[str]
) -> SubmissionRows:
    """nbgrader has no column for a score that staff set, so its late penalty makes up the total."""
    grades = {name: _grade(record, name) for name in graded if name in record.grading.questions}
    nbgraders_total = sum(
        (grade["auto_score"] or 0 if grade["manual_score"] is None else grade["manual_score"])
        + (grade["extra_credit"] or 0)
        for grade in grades.values()
        if (grade["manual_score"], grade["auto_score"]) != (None, None)
    )
    return SubmissionRows(
        timestamp=record.hand_in.timestamp,
        penalty=0 if total is None else round(nbgraders_total - total, 6),
        grades=grades,
        comments={name: _comment(record, name) for name in commented},
    )


def _grade(record: StudentRecord, name: str) -> Columns:
    question = record.grading.questions.get(name)
    automatic = question.score if question else None
    mark = record.decision(DecisionKind.MARK, name)
    credit = record.decision(DecisionKind.EXTRA_CREDIT, name)
    return {
        "auto_score": automatic,
        "manual_score": record.value_of(mark) if mark else None,
        "extra_credit": credit.value if credit else None,
        "needs_manual_grade": bool(record.misfit(mark)) if mark else automatic is None,
    }


def _comment(record: StudentRecord, name: str) -> Columns:
    comment = record.decision(DecisionKind.COMMENT, name)
    return {
        "auto_comment": None if name in record.grading.cells else "No response.",
        "manual_comment": comment.text if comment else None,
    }
