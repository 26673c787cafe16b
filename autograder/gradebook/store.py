"""One assignment's part of the gradebook. Each method is one transaction."""

import contextlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sql

from autograder.base.course import Course
from autograder.base.nbgrader_settings import LatePenalty, NbgraderSettings
from autograder.base.records import Assignment, Student
from autograder.gradebook import database, formgrader, layout, rows, tables
from autograder.gradebook.review import review_of
from autograder.gradebook.rows import SubmissionRows
from autograder.gradebook.score import score_of
from autograder.gradebook.student_record import StudentRecord

SOLUTION = "solution"  # in the memory: which tests the instructor's own answers fail
Change = Callable[[StudentRecord], StudentRecord]


@contextlib.contextmanager
def open_gradebook(course: Course, assignment: Assignment) -> Iterator[Gradebook]:
    """The caller must hold the course's lock, so that only formgrader can write meanwhile."""
    nbgrader = NbgraderSettings.of(course)
    late_penalty = nbgrader.late_penalty(course.settings, assignment.max_score)
    course_id = nbgrader.directory.course_id or "default_course"
    with database.opened(course, nbgrader.directory) as engine:
        yield Gradebook(engine, assignment, course_id, late_penalty)


def refresh(course: Course, assignment: Assignment) -> None:
    """Log formgrader's edits, and bring nbgrader's tables up to date. Opening it does both."""
    with open_gradebook(course, assignment):
        pass


class Gradebook:
    def __init__(
        self, engine: sql.Engine, assignment: Assignment, course_id: str, late_penalty: LatePenalty
    ) -> None:
        self._engine, self._name, self.late_penalty = engine, assignment.name, late_penalty
        with engine.begin() as connection:
            self.records = tables.read_records(connection, self._name)
            self.memory = tables.read_memory(connection, self._name)
            # Formgrader's edits are read before the cells that they are on can be removed.
            self._ids = layout.stored_cells(connection, assignment, course_id)
            self._due = rows.due_date(connection, self._ids)
            self._update(connection, list(self.records), lambda record: record)
            self._ids = layout.synchronise(connection, assignment, course_id)

    @property
    def broken_tests(self) -> Collection[str]:
        return tuple(self.memory.get(SOLUTION, {}).get("fails", ()))

    def in_review(self, student: str) -> bool:
        record = self.records[student]
        score = score_of(record, self.late_penalty)
        return bool(review_of(self._name, record, score, self.broken_tests))

    def due(self, student: str) -> datetime | None:
        return self.records[student].due if student in self.records else self._due

    def enrol(self, students: Iterable[Student] = ()) -> dict[str, str]:
        """Add the students who are new, and return the name of everyone in the course, by id."""
        with self._engine.begin() as connection:
            return rows.enrol(connection, students)

    def update(
        self, students: Collection[str], change: Change, memory: Mapping[str, Any] | None = None
    ) -> None:
        """Change these students' records, and set these items of the assignment's memory."""
        with self._engine.begin() as connection:
            self._update(connection, students, change)
            for name, content in (memory or {}).items():
                if self.memory.get(name) != content:
                    tables.write_memory(connection, self._name, name, content)
                    self.memory[name] = content

    def remember(self, name: str, content: object) -> None:
        self.update((), lambda record: record, {name: content})

    def _update(
        self, connection: sql.Connection, students: Collection[str], change: Change
    ) -> None:
        if not students:
            return
        stored = rows.read(connection, self._ids, min(students) if len(students) == 1 else None)
        graded, commented = list(self._ids.graded), list(self._ids.commented)
        for student in students:
            old, old_rows = self.records.get(student), stored.get(student, SubmissionRows())
            due = self._due + old_rows.extension if self._due and old_rows.extension else self._due
            record = replace(
                old or StudentRecord(student), due=due, extended=bool(old_rows.extension)
            )
            if record.grading.questions:
                record = change(formgrader.with_edits(record, old_rows))
            elif (record := change(record)).grading.questions:
                # Marks from before our first grading, under stock nbgrader, are for these answers.
                record = formgrader.with_edits(record, old_rows)
            tables.write_record(connection, self._name, old, record)
            self.records[student] = record
            if not record.grading.questions:
                continue
            if record.missing:
                rows.delete(connection, self._ids, student, old_rows)
            else:
                total = score_of(record, self.late_penalty).total
                new_rows = formgrader.rows_for(record, total, graded, commented)
                rows.write(connection, self._ids, student, old_rows, new_rows)
