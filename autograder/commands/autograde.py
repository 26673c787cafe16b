"""`nbgrader autograde` and formgrader's button, on our grader. `nbgrader_config.py` names these."""

import contextlib
import functools
import shutil
import weakref
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.records import Notebook, Student, Submission
from autograder.commands.grade import alone_in, require_sandbox
from autograder.commands.grading.hand_in import assess
from autograder.commands.grading.results import HandIn, result_of
from autograder.commands.trial import grading_config
from autograder.execution.engine import Engine
from autograder.gradebook.entries import Grading
from autograder.gradebook.store import open_gradebook
from autograder.lms.upload import withdraw_lms_files
from autograder.release.assignment import load_assignment
from autograder.reports.autograded import autograded_notebook
from autograder.submissions.notebook_choice import BOOKKEEPING, digest_of
from autograder.submissions.notebook_file import handed_cells
from autograder.submissions.rebuild import rebuild


def register(notebooks: list[str], **_: object) -> None:
    """nbgrader grades only an assignment that is in the gradebook."""
    course = Course.around(Path.cwd())
    _register(course, Path(notebooks[0]).parent.name, (course.root / "gradebook.db").exists())


@functools.cache
def _register(course: Course, name: str, gradebook_exists: bool) -> None:
    with open_gradebook(NbgraderSettings.of(course).directory, load_assignment(course, name)):
        pass


class ConfinedGrading(NbGraderPreprocessor):
    """Takes the place of all nbgrader's steps: rebuilds, runs and records one notebook."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        require_sandbox()
        # nbgrader makes a new preprocessor for each notebook, and one exporter for the run.
        graders = _GRADERS.setdefault(self.parent, {})
        name, student = resources["nbgrader"]["assignment"], resources["nbgrader"]["student"]
        if name not in graders:
            graders[name] = _Grader(Course.around(Path.cwd()), name)
            weakref.finalize(self.parent, graders[name].resources.close)
        notebook, note = graders[name].grade(student, nb)
        if note:
            self.log.warning("%s: %s", student, note)
        return nbformat.from_dict(notebook), resources


class _Grader:
    def __init__(self, course: Course, name: str) -> None:
        self.course = course
        self.resources = contextlib.ExitStack()
        self.engine = self.resources.enter_context(Engine())
        self.assignment = load_assignment(course, name)
        self.config = grading_config(course, self.assignment, confined=True)
        self.nbgrader = NbgraderSettings.of(course)
        self.gradebook = self.resources.enter_context(
            open_gradebook(self.nbgrader.directory, self.assignment)
        )

    def grade(self, student: str, handed: Notebook) -> tuple[Notebook, str]:
        """The autograded notebook, and a note for staff."""
        course, assignment, gradebook = self.course, self.assignment, self.gradebook
        work = rebuild(assignment, handed_cells(handed))
        [(_, _, run)] = self.engine.run(self.config, [(student, work)])
        folder = course.submitted(student, assignment.name)
        files = digest_of(folder, course.settings.notebook_mb)
        entry, scores = assess(assignment, work, run, Grading(hand_in=files))
        with alone_in(course):
            withdraw_lms_files(course, assignment.name)
            gradebook.record(student, entry, scores)
            standing = gradebook.standings(student)[student]
            submission = Submission(Student(student), folder, standing.timestamp)
            hand_in = HandIn(
                submission.student, submission, files, gradebook.decision(student, files)
            )
            penalty = self.nbgrader.late_penalty(course.settings, assignment.max_score)
            result, deduction = result_of(assignment, hand_in, entry, standing, set(), penalty)
            gradebook.set_lateness({student: (standing.timestamp, deduction)})
        if run.fault:
            raise CourseError(result.note)
        _clear_copies(course.autograded_notebook(student, assignment.name).parent)
        return autograded_notebook(assignment, work, run, rendered=False), result.note


def _clear_copies(folder: Path) -> None:
    """nbgrader copied the grader's own files here, and would pass them on with the feedback."""
    for path in folder.glob("*"):
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name not in BOOKKEEPING:
            path.unlink()


_GRADERS: weakref.WeakKeyDictionary[Any, dict[str, _Grader]] = weakref.WeakKeyDictionary()
