"""`linreg grade`: from hand-ins to the gradebook, feedback and reports."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.records import Status
from autograder.execution.engine import Engine
from autograder.execution.sandbox import obstacle

SOME_FAULT = 3  # the exit code when a hand-in has the status `error`


def grade(
    course: Course,
    assignment: str,
    source: Path | None = None,
    *,
    roster: Path | None = None,
    column: str | None = None,
    marks: Sequence[Path] = (),
    jobs: int | None = None,
    render: bool = False,
    sandbox: bool = True,
) -> int:
    if sandbox:
        require_sandbox()
    with Engine() as engine, alone_in(course):
        # Imported only now, so that nbgrader loads while the engine warms up.
        from autograder.commands.grading.whole_class import ClassGrading

        grading = ClassGrading(course, assignment, roster, column, confined=sandbox, render=render)
        results = grading.run(engine, source, marks, jobs or cores())
    return SOME_FAULT if any(result.status is Status.ERROR for result in results) else 0


def require_sandbox() -> None:
    if reason := obstacle():
        raise CourseError(
            f"Student code cannot be confined here: {reason}. Grade in a container, as "
            "docs/container.md shows. Or run `linreg grade --no-sandbox`, and hand-ins can do all "
            "that you can."
        )


@contextlib.contextmanager
def alone_in(course: Course) -> Iterator[None]:
    """Hold the course's lock. Calls may nest, and the system releases it if this process dies."""
    lock = FileLock(course.root / "gradebook.db.lock", is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another linreg command in this course to finish...", flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def cores() -> int:
    return os.process_cpu_count() or 1
