"""nbgrader's autograde, generate_feedback and generate_assignment, and formgrader's buttons.

nbgrader deletes a command's earlier output before it calls any hook or preprocessor. The one thing
that it makes before that is its exporter. So `nbgrader_config.py` names these classes as exporters:
each does the whole job with our own code, and leaves nbgrader nothing to convert.
"""

import contextlib
import io
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.outdated import require_upgraded
from autograder.base.plain_text import one_line
from autograder.base.records import Result, Status
from autograder.commands.grade import alone_in, cores, require_sandbox
from autograder.commands.grading.grader import Grader
from autograder.commands.grading.publishing import write_feedback
from autograder.commands.release import release
from autograder.commands.trial import grading_config
from autograder.execution.engine import Engine
from autograder.gradebook.store import open_gradebook, refresh
from autograder.lms.upload import withdraw_lms_files
from autograder.release.assignment import load_assignment
from autograder.reports.standing import concerns, score_line


class _Command(NotebookExporter):
    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        self.converter = parent
        course = Course(Path(parent.coursedir.root).resolve())
        names = sorted({Path(folder).name for folder in parent.assignments})
        parent.assignments = {}
        printed = io.StringIO()  # formgrader shows only what is logged
        try:
            with contextlib.redirect_stdout(printed), alone_in(course):
                require_upgraded(course)
                for name in names:
                    self.run(course, name)
        except CourseError as error:
            parent.log.error("%s", error)
            raise NbGraderException(str(error)) from None
        finally:
            for line in printed.getvalue().splitlines():
                parent.log.info("%s", line)

    @classmethod
    def section_names(cls) -> list[str]:
        """Settings such as `c.Autograde` are for nbgrader's class of that name, not for ours."""
        return list(NotebookExporter.section_names())

    def run(self, course: Course, name: str) -> None:
        raise NotImplementedError

    @contextlib.contextmanager
    def graded(self, course: Course, name: str) -> Iterator[tuple[Grader, list[Result]]]:
        """The chosen students' results, after grading what `linreg grade` would grade."""
        assignment, chosen = load_assignment(course, name), self.converter.coursedir
        config = grading_config(course, assignment, confined=True)
        with open_gradebook(course, assignment) as gradebook:
            grader = Grader(course, config, gradebook, roster=None)
            students = [
                student
                for student in sorted({*grader.submissions, *gradebook.records})
                if fnmatchcase(student, chosen.student_id)
                and student not in chosen.student_id_exclude.split(",")
            ]
            grader.record_hand_ins(students)
            if outdated := grader.outdated(students, any_options=True):
                require_sandbox()
                with Engine() as engine:
                    grader.grade(engine, outdated, cores())
            results = [grader.result(grader.record(student)) for student in students]
            if any(result.moved_because for result in results):
                withdraw_lms_files(course, name)
            yield grader, results


class Autograde(_Command):
    def run(self, course: Course, name: str) -> None:
        with self.graded(course, name) as (grader, results):
            for result in results:
                print(f"{result.student.id}: {score_line(grader.assignment, result)}")
                for concern in concerns(result):
                    self.converter.log.warning("%s: %s", result.student.id, one_line(concern))
        if failed := [result.student.id for result in results if result.status is Status.ERROR]:
            raise CourseError(f"The grader failed on {', '.join(failed)}. Grade again.")


class GenerateFeedback(_Command):
    def run(self, course: Course, name: str) -> None:
        with self.graded(course, name) as (grader, results):
            write_feedback(course, grader.assignment, grader.gradebook, results)
        print(f"The feedback for {name} is up to date.")


class GenerateAssignment(_Command):
    def run(self, course: Course, name: str) -> None:
        if course.released_notebook(name).exists() and not self.converter.force:
            print(f"{name} has been generated already. Add --force to generate it again.")
            return
        release(course, name)
        if not self.converter.no_database:
            refresh(course, load_assignment(course, name))
