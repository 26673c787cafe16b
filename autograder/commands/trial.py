"""Runs the instructor's own notebooks through the grader, and writes nothing."""

from collections.abc import Sequence

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Assignment, Notebook, Verdict
from autograder.execution.engine import Engine
from autograder.execution.requests import GradingConfig
from autograder.release import handout
from autograder.submissions.notebook_file import handed_cells
from autograder.submissions.rebuild import rebuild


def grading_config(
    course: Course, assignment: Assignment, confined: bool, render: bool = False
) -> GradingConfig:
    handouts = handout.data_files(assignment.path, assignment.released, assignment.ignored)
    return GradingConfig(assignment, handouts, course.root, course.settings, confined, render)


def try_notebooks(
    engine: Engine, config: GradingConfig, notebooks: Sequence[Notebook]
) -> list[tuple[Verdict, ...]]:
    """Each notebook's verdicts."""
    assignment = config.assignment
    works = (rebuild(assignment, handed_cells(notebook)) for notebook in notebooks)
    runs = [run for _, _, run in engine.run(config, enumerate(works))]
    for run in runs:
        if run.fault:
            raise CourseError(f"{assignment.name} could not be run: {run.fault}.")
    return [run.verdicts for run in runs]
