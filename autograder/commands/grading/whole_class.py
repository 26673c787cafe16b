"""One run of `linreg grade`, step by step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import ManualMark, Result
from autograder.commands.grading.grader import CLASS, Grader
from autograder.commands.grading.publishing import publish
from autograder.commands.grading.student_names import same_name
from autograder.commands.trial import grading_config
from autograder.execution.engine import Engine
from autograder.gradebook.decisions import RESOLVE, Decision, DecisionKind
from autograder.gradebook.results import resolved
from autograder.gradebook.store import open_gradebook
from autograder.gradebook.student_record import StudentRecord
from autograder.lms.matching import match_roster
from autograder.lms.records import Roster
from autograder.lms.rosters import read_roster
from autograder.lms.upload import withdraw_lms_files
from autograder.release.assignment import load_assignment
from autograder.reports.marks import read_marks
from autograder.submissions.imports import import_download


class ClassGrading:
    def __init__(
        self,
        course: Course,
        name: str,
        roster: Path | None,
        column: str | None,
        confined: bool,
        render: bool,
    ) -> None:
        self.course = course
        self.assignment = load_assignment(course, name)
        self.roster = read_roster(roster, self.assignment, column) if roster else None
        self.config = grading_config(course, self.assignment, confined, render)

    def run(
        self, engine: Engine, source: Path | None, marks: Sequence[Path], jobs: int
    ) -> list[Result]:
        course, name = self.course, self.assignment.name
        with open_gradebook(course, self.assignment) as gradebook:
            notices = list(import_download(course, name, source)) if source else []
            grader = Grader(course, self.config, gradebook, self.roster)
            if not _students(grader):
                raise CourseError(
                    f"There is no hand-in in {course.submitted('STUDENT', name)}. "
                    f"Name your download: `linreg grade {name} submissions.zip`."
                )
            withdraw_lms_files(course, name)
            grader.record_hand_ins({*grader.submissions, *gradebook.records})
            if self.roster:
                notices += _follow_new_ids(grader, self.roster)
            students = _students(grader)
            notices += _decided_under_another_id(grader, students)
            gradebook.remember(
                CLASS, {student: grader.names.get(student, "") for student in students}
            )
            outdated = grader.outdated(students)
            grader.grade(engine, outdated, jobs)
            if marks:
                notices += _apply_marks(grader, students, marks)
            results = [grader.result(grader.record(student)) for student in students]
            publish(
                course, self.assignment, gradebook, self.roster, results, notices, len(outdated)
            )
        return results


def _students(grader: Grader) -> list[str]:
    """Everyone who handed in, is on the roster, or has a decision of staff's."""
    records = grader.gradebook.records.values()
    decided = (record.student for record in records if resolved(record) or not record.missing)
    return sorted({*grader.submissions, *(student.id for student in grader.absent), *decided})


def _follow_new_ids(grader: Grader, roster: Roster) -> list[str]:
    """Move decisions about a missing student to their hand-in, if it came under another id."""
    origins = {student: submission.origin for student, submission in grader.submissions.items()}
    notices = []
    for student, rows in match_roster(roster, origins).rows.items():
        for row in rows:
            old = grader.record(row.student.id)
            if old.student in origins or not old.latest_resolved:
                continue
            if len(rows) > 1:
                notices.append(
                    f"{old.student} handed in with the group {student}, so the decisions about "
                    "them alone do not count. Undo those, and decide about the group."
                )
            else:
                _move_decisions(grader, old, student)
    return notices


def _decided_under_another_id(grader: Grader, students: list[str]) -> Iterator[str]:
    """Where no roster shows that two ids are one student's, a name alone moves no decision."""
    known = {*grader.submissions, *(student.id for student in grader.absent)}
    for student in (student for student in students if student not in known):
        for other in grader.submissions:
            if same_name(grader.names.get(student, ""), grader.names[other]):
                yield (
                    f"{student} has a decision and no hand-in, and {other} has the same name. If "
                    "they are one student, undo that decision, and make it again with the new id."
                )


def _move_decisions(grader: Grader, old: StudentRecord, student: str) -> None:
    def change(record: StudentRecord) -> StudentRecord:
        if record.student == student:
            moved = (
                d
                for d in old.in_force.values()
                if d.source == RESOLVE and d.subject not in record.in_force
            )
            return replace(record, decisions=(*record.decisions, *moved))
        while record.latest_resolved:
            record = record.with_decision(Decision(DecisionKind.UNDO, reason=f"moved to {student}"))
        return record

    grader.gradebook.update([old.student, student], change)


def _apply_marks(grader: Grader, students: list[str], sheets: Sequence[Path]) -> list[str]:
    """Returns a line for each mark that was refused."""
    results = [grader.result(grader.record(student)) for student in students]
    accepted, problems = read_marks(sheets, grader.assignment, results)
    marks: dict[str, list[ManualMark]] = defaultdict(list)
    for mark in accepted:
        marks[mark.student].append(mark)
    grader.gradebook.update(
        marks, lambda record: reduce(StudentRecord.with_mark, marks[record.student], record)
    )
    return problems
