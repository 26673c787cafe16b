"""`linreg release`: from solutions/ to exercises/ and the students' downloads."""

import shutil
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.records import Assignment
from autograder.commands.trial import try_notebooks
from autograder.datasets import MissingData
from autograder.execution.engine import Engine
from autograder.release import folder, gate, handout
from autograder.release.assignment import load_assignment
from autograder.release.faults import refuse
from autograder.release.leaks import file_faults, leak_faults
from autograder.release.markers import marker_faults
from autograder.release.structure import structure_faults


def release(course: Course, assignment: str | None) -> None:
    """Release one assignment, or all of them. If any is refused, nothing is written."""
    names = course.assignment_names() if assignment is None else [assignment]
    if not names:
        raise CourseError(
            f"{course.root / 'solutions'} holds no assignment. Add <name>/<name>.ipynb."
        )
    passed, refusals = [], []
    with Engine() as engine:
        for name in names:
            try:
                passed.append(_through_the_gate(engine, course, name))
            except MissingData as error:
                if assignment is not None:
                    raise MissingData(f"{name} cannot be released: {error}") from None
                print(f"Left out {name}: {error}")
            except CourseError as error:
                refusals.append(str(error))
    if refusals:
        raise CourseError("\n".join([*refusals, "Nothing was released or changed."]))
    for ready, files in passed:
        _write(course, ready, files)


def finish_generated(notebooks: list[str], **_: object) -> None:
    """Runs after `nbgrader generate_assignment`, which copies every file and checks no marker."""
    source = Path(notebooks[0]).parent
    course = Course.around(source)
    written = course.released_notebook(source.name)
    try:
        _finish(course, source, written)
    except CourseError as error:
        shutil.rmtree(written.parent)
        # nbgrader would log any ordinary exception of a hook, and report success.
        raise SystemExit(f"{error}\n{written.parent} was not kept.") from None


def _finish(course: Course, source: Path, written: Path) -> None:
    _inspected(course, source.name)
    files = {written.name: written.read_bytes()}
    try:
        files = handout.contents(source, files[written.name])
    except MissingData as error:
        print(f"{source.name} is written without its data and checks: {error}")
    folder.write_folder(written.parent, files)


def _inspected(course: Course, name: str) -> Assignment:
    """Everything that can be checked without running the notebook."""
    assignment = load_assignment(course, name)
    refuse(assignment, marker_faults(assignment))
    refuse(assignment, [*structure_faults(assignment), *leak_faults(assignment)])
    refuse(assignment, file_faults(handout.mentioned_files(assignment.folder, assignment.released)))
    return assignment


def _through_the_gate(
    engine: Engine, course: Course, name: str
) -> tuple[Assignment, dict[str, bytes]]:
    assignment = _inspected(course, name)
    files = handout.contents(assignment.folder, folder.notebook_bytes(assignment))
    folder.refuse_to_lose_work(course, assignment)
    solved = gate.solved(assignment)
    solution, blank = try_notebooks(engine, course, assignment, [solved, assignment.released])
    refuse(
        assignment,
        [*gate.solution_faults(assignment, solution), *gate.blank_faults(assignment, blank)],
    )
    (visible,) = try_notebooks(engine, course, gate.without_hidden_tests(assignment), [solved])
    refuse(assignment, gate.solution_faults(assignment, visible, "without the hidden tests: "))
    return assignment, files


def _write(course: Course, assignment: Assignment, files: dict[str, bytes]) -> None:
    download = course.download(assignment.name)
    folder.write_folder(course.released_notebook(assignment.name).parent, files)
    write_whole(download, handout.zipped(files))
    print(
        f"Released {assignment.name} ({assignment.max_score:g} points). "
        f"Hand out {download.relative_to(course.root)}"
    )
    own = handout.own_files(assignment.folder)
    if shared := [name for name in own if name in files]:
        print(f"  Students also get: {', '.join(shared)}")
    if kept := [name for name in own if name not in files]:
        print(f"  Kept for the grader alone: {', '.join(kept)}")
