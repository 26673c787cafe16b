"""One assignment's part of the gradebook. Each method is one transaction."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sql
from nbgrader.coursedir import CourseDirectory

from autograder.base.plain_text import number
from autograder.base.records import Assignment, ManualMark, Question, Student
from autograder.gradebook import database, entries, rows
from autograder.gradebook.database import DECISIONS, ENTRIES
from autograder.gradebook.entries import Decision, Grading
from autograder.gradebook.layout import synchronise


@contextlib.contextmanager
def open_gradebook(directory: CourseDirectory, assignment: Assignment) -> Iterator["Gradebook"]:
    with database.opened(directory) as engine:
        yield Gradebook(engine, assignment, directory.course_id or "default_course")


class Gradebook:
    def __init__(self, engine: sql.Engine, assignment: Assignment, course_id: str) -> None:
        self._engine, self._assignment = engine, assignment
        with engine.begin() as connection:
            self._layout = synchronise(connection, assignment, course_id)
            stored = entries.read(connection, ENTRIES, assignment.name)
            self.entries = {student: Grading.load(content) for student, content in stored.items()}
            stored = entries.read(connection, DECISIONS, assignment.name)
            self.decisions = {student: Decision(**content) for student, content in stored.items()}
            self.due = rows.due_date(connection, self._layout)
            for student, notes in self._layout.set_aside.items():
                entry = self.entries.get(student, Grading())
                self._keep(
                    connection, student, replace(entry, set_aside=(*entry.set_aside, *notes))
                )

    def standings(self, student: str | None = None) -> dict[str, rows.StoredSubmission]:
        with self._engine.begin() as connection:
            return rows.standings(connection, self._layout, student)

    def students(self) -> set[str]:
        with self._engine.begin() as connection:
            return set(connection.scalars(sql.select(rows.STUDENTS.c.id)))

    def enrol(self, students: Iterable[Student]) -> dict[str, str]:
        """Add the students who are new, and return everyone's name by id."""
        with self._engine.begin() as connection:
            names = {
                row.id: " ".join(filter(None, [row.first_name, row.last_name]))
                for row in connection.execute(sql.select(rows.STUDENTS))
            }
            for student in students:
                # Names do not split reliably, so the whole name goes in one column.
                values = {"id": student.id, "last_name": student.name or None}
                if student.id not in names:
                    connection.execute(rows.STUDENTS.insert(), values)
                elif student.name and not names[student.id]:
                    connection.execute(rows.STUDENTS.update().filter_by(id=student.id), values)
                names[student.id] = student.name or names.get(student.id, "")
        return names

    def record(self, student: str, entry: Grading, scores: Mapping[str, float | None]) -> None:
        """Save a grading. Markers' work stays, and waits for them again if its answer changed."""
        before = self.entries.get(student, Grading(hand_in=entry.hand_in, answers=entry.answers))
        entry = replace(
            entry,
            answers=entry.answers if entry.ran else before.answers,
            set_aside=before.set_aside,
            reported_score=before.reported_score,
            reported_unmarked=before.reported_unmarked,
        )
        with self._engine.begin() as connection:
            notebook = rows.submitted_notebook(connection, self._layout, student)
            old = rows.cell_rows(connection, rows.GRADES, self._layout.graded, notebook)
            grades = {}
            for question in self._assignment.questions:
                grade = old.get(question.name)
                manual = grade.manual_score if grade else None
                if manual is not None and not question.written and entry.hand_in != before.hand_in:
                    note = f"{question.name} was set to {number(manual)} for an earlier hand-in"
                    entry, manual = replace(entry, set_aside=(*entry.set_aside, note)), None
                auto = scores.get(question.name)
                waits = auto is None if manual is None else _stale(question, grade, before, entry)
                grades[question.name] = {
                    "auto_score": auto,
                    "manual_score": manual,
                    "needs_manual_grade": waits,
                }
            comments = {
                name: {"auto_comment": None if name in entry.answers else "No response."}
                for name in self._layout.commented
            }
            rows.write_cells(connection, rows.GRADES, self._layout.graded, notebook, grades)
            rows.write_cells(connection, rows.COMMENTS, self._layout.commented, notebook, comments)
            self._keep(connection, student, entry)

    def apply(self, marks: Iterable[ManualMark]) -> None:
        with self._engine.begin() as connection:
            for mark in marks:
                notebook = rows.submitted_notebook(connection, self._layout, mark.student)
                if mark.score is not None:
                    grade = {
                        mark.question: {"manual_score": mark.score, "needs_manual_grade": False}
                    }
                    rows.write_cells(connection, rows.GRADES, self._layout.graded, notebook, grade)
                if mark.comment and mark.question in self._layout.commented:
                    comment = {mark.question: {"manual_comment": mark.comment}}
                    cells = self._layout.commented
                    rows.write_cells(connection, rows.COMMENTS, cells, notebook, comment)

    def decision(self, student: str, hand_in: str) -> Decision:
        """What staff decided about this hand-in. One about an earlier hand-in has lapsed."""
        decision = self.decisions.get(student)
        return decision if decision and decision.hand_in == hand_in else Decision(hand_in)

    def decide(self, student: str, decision: Decision) -> None:
        with self._engine.begin() as connection:
            entries.write(connection, DECISIONS, self._assignment.name, student, decision)
        self.decisions[student] = decision

    def set_lateness(self, lateness: Mapping[str, tuple[datetime | None, float]]) -> None:
        """Save each student's time of handing in, and the points that come off their score."""
        with self._engine.begin() as connection:
            for student, (timestamp, penalty) in lateness.items():
                notebook = rows.submitted_notebook(connection, self._layout, student)
                key = {"assignment_id": self._layout.assignment, "student_id": student}
                connection.execute(
                    rows.SUBMISSIONS.update().filter_by(**key), {"timestamp": timestamp}
                )
                values = {"late_submission_penalty": penalty or None}
                connection.execute(rows.NOTEBOOKS.update().filter_by(id=notebook), values)

    def keep(self, changed: Mapping[str, Grading]) -> None:
        with self._engine.begin() as connection:
            for student, entry in changed.items():
                self._keep(connection, student, entry)

    def _keep(self, connection: sql.Connection, student: str, entry: Grading) -> None:
        entries.write(connection, ENTRIES, self._assignment.name, student, entry)
        self.entries[student] = entry


def _stale(question: Question, grade: Any, before: Grading, now: Grading) -> bool:
    """Whether a marker's score may no longer fit."""
    changed = any(before.answers.get(name) != now.answers.get(name) for name in question.answers)
    too_high = grade.manual_score > question.points
    return bool(too_high or (question.written and (changed or grade.needs_manual_grade)))
