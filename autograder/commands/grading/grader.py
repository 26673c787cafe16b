"""Brings students' records up to date with their hand-ins, the assignment and the grader."""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Result, Run, Student, Submission, Work, solution_work
from autograder.commands.grading.hand_in import (
    assess,
    class_inputs,
    digest,
    not_run,
    other_packages,
)
from autograder.execution.engine import Engine
from autograder.execution.requests import GradingConfig
from autograder.gradebook.decisions import DecisionKind
from autograder.gradebook.results import result_of
from autograder.gradebook.store import SOLUTION, Gradebook
from autograder.gradebook.student_record import Grading, HandIn, StudentRecord
from autograder.lms.records import Roster
from autograder.lms.upload import withdraw_lms_files
from autograder.reports.autograded import autograded_notebook
from autograder.reports.terminal import progress
from autograder.submissions import notebook_choice
from autograder.submissions.answers import answers_digest
from autograder.submissions.picture_files import with_pictures
from autograder.submissions.submitted import read_submissions

CLASS = "class"  # in the gradebook's memory: the name of each student in the last report, by id


class Grader:
    def __init__(
        self, course: Course, config: GradingConfig, gradebook: Gradebook, roster: Roster | None
    ) -> None:
        self.course, self.config, self.gradebook = course, config, gradebook
        self.assignment, self.name = config.assignment, config.assignment.name
        self._inputs = class_inputs(config)
        submissions, self.absent = read_submissions(course, self.name, roster, gradebook.due)
        self.submissions = {submission.student.id: submission for submission in submissions}
        self.names = gradebook.enrol([*(s.student for s in submissions), *self.absent])
        for student, name in gradebook.memory.get(CLASS, {}).items():
            # An earlier run's roster may have spelled the name better than the download does.
            if student not in self.names or (name and roster is None):
                self.names[student] = name

    def record(self, student: str) -> StudentRecord:
        return self.gradebook.records.get(student, StudentRecord(student))

    def result(self, record: StudentRecord) -> Result:
        broken_tests = self.gradebook.broken_tests
        return replace(
            result_of(self.assignment, record, self.gradebook.late_penalty, broken_tests),
            student=Student(record.student, self.names.get(record.student, "")),
            submission=self.submissions.get(record.student),
        )

    def hand_in(self, student: str) -> HandIn:
        """What the student's folder holds now."""
        if not (submission := self.submissions.get(student)):
            return HandIn()
        folder, limit = submission.folder, self.course.settings.notebook_mb
        files, known = notebook_choice.digest_of(folder, limit), self.record(student).hand_in
        answers = known.answers if files == known.files else answers_digest(folder, limit)
        return HandIn(
            files,
            answers,
            submission.timestamp,
            submission.late,
            submission.seconds_late,
            submission.lateness_doubt,
            submission.concern,
        )

    def record_hand_ins(self, students: Iterable[str]) -> None:
        now = {student: self.hand_in(student) for student in students}
        changed = [student for student in now if now[student] != self.record(student).hand_in]

        def with_hand_in(record: StudentRecord) -> StudentRecord:
            old, new = record.hand_in, now[record.student]
            if (old.answers, old.timestamp, old.late) != (new.answers, new.timestamp, new.late):
                said = _described(old, new, self.submissions.get(record.student))
                record = record.with_event("hand-in", said)
            return replace(record, hand_in=new)

        if changed:
            withdraw_lms_files(self.course, self.name)
            self.gradebook.update(changed, with_hand_in)

    def outdated(self, students: Iterable[str], any_options: bool = False) -> list[str]:
        """Those to grade again. `any_options` ignores a change of --render or --no-sandbox."""
        records = (record for record in map(self.record, students) if not record.missing)
        return [record.student for record in records if self._outdated(record, any_options)]

    def _outdated(self, record: StudentRecord, any_options: bool) -> bool:
        grading, wanted = record.grading, self._not_run(record)
        ignored = {"options": ""} if any_options else {}
        packages = other_packages() if "packages" in grading.inputs else {}
        if grading.fault or {**grading.inputs, **ignored} != {
            **wanted.inputs,
            **packages,
            **ignored,
        }:
            return True
        path = self.course.autograded_notebook(record.student, self.name)
        return grading.ran and not (
            path.is_file() and checksum(path.read_bytes()) == grading.notebook
        )

    def _not_run(self, record: StudentRecord) -> Grading:
        supplied = record.fitting(DecisionKind.NOTEBOOK)
        own: Mapping[str, str] = {
            "files": record.hand_in.files,
            "hand-in": record.hand_in.answers,
            "notebook": digest(supplied.text) if supplied else "",
        }
        return not_run(self.assignment, record.answers, {**self._inputs, **own})

    def grade(self, engine: Engine, students: Collection[str], jobs: int = 1) -> None:
        """Each student is saved as they finish, so an interrupted run loses nothing."""
        withdraw_lms_files(self.course, self.name)
        with progress(len(students)) as advance:

            def runnable() -> Iterator[tuple[str | None, Work]]:
                if self.gradebook.memory.get(SOLUTION, {}).get("inputs") != self._inputs:
                    yield None, solution_work(self.assignment)
                for student in students:
                    if work := self.work(student):
                        yield student, work
                    else:
                        advance()

            for student, work, run in engine.run(self.config, runnable(), jobs):
                if student is None:
                    self._save_solution(run)
                else:
                    self._save_run(student, work, run)
                    advance()

    def work(self, student: str) -> Work | None:
        """What to run. Where there is nothing, the reason is saved as the student's grading."""
        record = self.record(student)
        grading = self._not_run(record)
        try:
            if supplied := record.fitting(DecisionKind.NOTEBOOK):
                work = notebook_choice.work_in(self.assignment, supplied.text.encode())
                folder = self.course.submitted(student, self.name)
                work = replace(work, files=notebook_choice.files_in(folder))
                return with_pictures(self.assignment, work)
            if submission := self.submissions.get(student):
                limit = self.course.settings.notebook_mb
                work = notebook_choice.choose_work(self.assignment, submission.folder, limit)
                return with_pictures(self.assignment, work)
        except notebook_choice.NothingToRun as cause:
            grading = replace(grading, causes=(str(cause),))
        except Exception as error:  # one hand-in must not stop the class
            grading = replace(grading, fault=f"{type(error).__name__}: {error}")
        self._save(student, grading)
        return None

    def _save_solution(self, run: Run) -> None:
        points = {question.name: question.points for question in self.assignment.questions}
        fails = [v.question for v in run.verdicts if v.points < points[v.question]]
        inputs = None if run.fault else self._inputs
        self.gradebook.remember(SOLUTION, {"inputs": inputs, "fails": fails})

    def _save_run(self, student: str, work: Work, run: Run) -> None:
        grading = assess(self.assignment, work, run, self._not_run(self.record(student)))
        if grading.ran:
            notebook = autograded_notebook(self.assignment, work, run, self.config.render)
            content = json.dumps(notebook).encode()
            write_whole(self.course.autograded_notebook(student, self.name), content)
            grading = replace(grading, notebook=checksum(content))
        self._save(student, grading)

    def _save(self, student: str, grading: Grading) -> None:
        if not grading.ran:  # formgrader would go on showing an earlier hand-in
            self.course.autograded_notebook(student, self.name).unlink(missing_ok=True)
        self.gradebook.update([student], lambda record: record.with_grading(grading))


def checksum(content: bytes) -> str:
    """To notice that a file of ours was damaged or overwritten."""
    return f"{zlib.crc32(content):08x}"


def _described(old: HandIn, new: HandIn, submission: Submission | None) -> str:
    if submission is None:
        return "the student's folder was removed from submitted/"
    names = [path.name for path in notebook_choice.handed_files(submission.folder)]
    parts = [", ".join(names[:3]) + (" and others" if names[3:] else "") or "no file"]
    if old.files:
        parts.append("with the same answers" if old.answers == new.answers else "with new answers")
    if new.timestamp:
        parts.append(f"dated {new.timestamp:%Y-%m-%d %H:%M} UTC")
    return ", ".join([*parts, "marked late by the LMS"] if new.late else parts)
