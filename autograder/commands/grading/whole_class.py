"""One run of `linreg grade`, step by step."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.records import Result, Status, Student, Submission, Work, solution_work
from autograder.commands.grading.hand_in import assess, digest, tests_digest
from autograder.commands.grading.publishing import publish
from autograder.commands.grading.results import HandIn, result_of
from autograder.commands.trial import grading_config
from autograder.execution.engine import Engine
from autograder.gradebook.entries import Grading
from autograder.gradebook.store import Gradebook, open_gradebook
from autograder.lms.rosters import read_roster
from autograder.lms.upload import withdraw_lms_files
from autograder.release.assignment import load_assignment
from autograder.reports.autograded import autograded_notebook
from autograder.reports.marks import read_marks
from autograder.reports.terminal import progress
from autograder.submissions import notebook_choice
from autograder.submissions.imports import import_download
from autograder.submissions.submitted import read_submissions

SOLUTION = ""  # the entry under this id is the instructor's own solution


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
        self.nbgrader = NbgraderSettings.of(course)
        self.roster = read_roster(roster, self.assignment, column) if roster else None
        self.config = grading_config(course, self.assignment, confined, render)
        self.tests = tests_digest(self.config)

    def run(
        self, engine: Engine, source: Path | None, marks: Sequence[Path], jobs: int
    ) -> list[Result]:
        course, name = self.course, self.assignment.name
        notices = list(import_download(course, name, source, self.roster)) if source else []
        with open_gradebook(self.nbgrader.directory, self.assignment) as gradebook:
            hand_ins, missing = self._hand_ins(gradebook)
            withdraw_lms_files(course, name)
            changed = [hand_in for hand_in in hand_ins if self._changed(gradebook, hand_in)]
            self._grade(engine, gradebook, changed, jobs)
            results = self._results(gradebook, hand_ins, missing)
            if marks:
                accepted, problems = read_marks(marks, self.assignment, results)
                gradebook.apply(accepted)
                notices += problems
                results = self._results(gradebook, hand_ins, missing)
            publish(course, self.assignment, gradebook, self.roster, results, notices, len(changed))
        return results

    def _hand_ins(self, gradebook: Gradebook) -> tuple[list[HandIn], list[Student]]:
        """Everything to grade, and the roster's students who have nothing."""
        course, name = self.course, self.assignment.name
        dues = {student: standing.due for student, standing in gradebook.standings().items()}
        submissions, absent = read_submissions(
            course, name, self.roster, lambda student: dues.get(student, gradebook.due)
        )
        if not submissions and not absent:
            raise CourseError(
                f"There is no hand-in in {course.submitted('STUDENT', name)}. "
                f"Name your download: `linreg grade {name} submissions.zip`."
            )
        names = gradebook.enrol([*(submission.student for submission in submissions), *absent])
        found: dict[str, Submission | None] = {s.student.id: s for s in submissions}
        found |= {
            s: None
            for s, made in gradebook.decisions.items()
            if s not in found and not made.hand_in
        }
        hand_ins = []
        for student, submission in found.items():
            limit = course.settings.notebook_mb
            files = notebook_choice.digest_of(submission.folder, limit) if submission else ""
            decision = gradebook.decision(student, files)
            hand_ins.append(HandIn(Student(student, names[student]), submission, files, decision))
        return hand_ins, [student for student in absent if student.id not in found]

    def _entry(self, hand_in: HandIn) -> Grading:
        return Grading(
            hand_in.digest, digest(self.tests, hand_in.digest, hand_in.decision.notebook)
        )

    def _changed(self, gradebook: Gradebook, hand_in: HandIn) -> bool:
        entry = gradebook.entries.get(hand_in.student.id, Grading())
        notebook = self.course.autograded_notebook(hand_in.student.id, self.assignment.name)
        lost = entry.ran and not notebook.is_file()
        return entry.fingerprint != self._entry(hand_in).fingerprint or bool(entry.fault) or lost

    def _grade(
        self, engine: Engine, gradebook: Gradebook, hand_ins: list[HandIn], jobs: int
    ) -> None:
        with progress(len(hand_ins)) as advance:

            def runnable() -> Iterator[tuple[HandIn | None, Work]]:
                if gradebook.entries.get(SOLUTION, Grading()).fingerprint != self.tests:
                    yield None, solution_work(self.assignment)
                for hand_in in hand_ins:
                    if work := self._work(gradebook, hand_in):
                        yield hand_in, work
                    else:
                        advance()

            for hand_in, work, run in engine.run(self.config, runnable(), jobs):
                if hand_in is None:
                    fingerprint = "" if run.fault else self.tests
                    gradebook.keep(
                        {SOLUTION: Grading(fingerprint=fingerprint, verdicts=run.verdicts)}
                    )
                    continue
                student = hand_in.student.id
                entry, scores = assess(self.assignment, work, run, self._entry(hand_in))
                # The notebook first: if the run ends in between, the entry still says "to do".
                if entry.ran:
                    notebook = autograded_notebook(self.assignment, work, run, self.config.render)
                    path = self.course.autograded_notebook(student, self.assignment.name)
                    write_whole(path, json.dumps(notebook))
                gradebook.record(student, entry, scores)
                advance()

    def _work(self, gradebook: Gradebook, hand_in: HandIn) -> Work | None:
        """What to run. Where there is nothing, the reason is recorded."""
        entry = self._entry(hand_in)
        try:
            if hand_in.decision.notebook is not None:
                return notebook_choice.work_in(self.assignment, hand_in.decision.notebook.encode())
            if hand_in.submission:
                folder, limit = hand_in.submission.folder, self.course.settings.notebook_mb
                return notebook_choice.choose_work(self.assignment, folder, limit)
        except notebook_choice.NothingToRun as cause:
            entry = replace(entry, causes=(str(cause),))
        except Exception as error:  # one hand-in must not stop the class
            entry = replace(entry, fault=f"{type(error).__name__}: {error}")
        gradebook.record(hand_in.student.id, entry, {})
        return None

    def _results(
        self, gradebook: Gradebook, hand_ins: list[HandIn], missing: list[Student]
    ) -> list[Result]:
        points = {question.name: question.points for question in self.assignment.questions}
        solution = gradebook.entries[SOLUTION].verdicts
        unsound = {v.question for v in solution if v.points < points[v.question]}
        late_penalty = self.nbgrader.late_penalty(self.course.settings, self.assignment.max_score)
        standings = gradebook.standings()
        results = [Result(student, Status.MISSING) for student in missing]
        lateness = {}
        for hand_in in hand_ins:
            student = hand_in.student.id
            standing = standings[student]
            result, deduction = result_of(
                self.assignment,
                hand_in,
                gradebook.entries[student],
                standing,
                unsound,
                late_penalty,
            )
            results.append(result)
            timestamp = hand_in.submission.timestamp if hand_in.submission else None
            if (timestamp, deduction) != (standing.timestamp, standing.penalty):
                lateness[student] = (timestamp, deduction)
        gradebook.set_lateness(lateness)
        return sorted(results, key=lambda result: result.student.id)
