"""`linreg release`: from solutions/ to exercises/ and the students' downloads."""

from dataclasses import dataclass, replace

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.own_files import TASKS_FILE, own_files
from autograder.base.records import Assignment
from autograder.commands.gradescope.packing import autograder_zip
from autograder.commands.trial import grading_config, try_notebooks
from autograder.datasets import MissingData
from autograder.execution.engine import Engine
from autograder.execution.requests import GradingConfig, Inspection
from autograder.release import folder, gate, handout
from autograder.release.assignment import load_assignment, refuse_further_notebooks
from autograder.release.faults import refuse
from autograder.release.leaks import file_faults, leak_faults
from autograder.release.markers import marker_faults
from autograder.release.one_file import MAX_MB, one_file
from autograder.release.structure import structure_faults


@dataclass(frozen=True)
class Release:
    """An assignment that has passed every check, and the files of its download."""

    assignment: Assignment
    files: dict[str, bytes]
    inspection: Inspection
    autograder: bytes = b""  # the zip for Gradescope, if it was asked for


def release(course: Course, assignment: str | None, gradescope: bool = False) -> None:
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
                passed.append(checked_release(engine, course, name, gradescope))
            except MissingData as error:
                if assignment is not None:
                    raise MissingData(f"{name} cannot be released: {error}") from None
                print(f"Left out {name}: {error}")
            except CourseError as error:
                refusals.append(str(error))
    if refusals:
        raise CourseError("\n".join([*refusals, "Nothing was released or changed."]))
    for ready in passed:
        _write(course, ready)
        _write_autograder(course, ready)


def _inspected(course: Course, name: str) -> Assignment:
    """Makes every check that needs no code to be run."""
    directory = NbgraderSettings.of(course).directory
    if (directory.source_directory, directory.release_directory) != ("solutions", "exercises"):
        raise CourseError(
            f"{course.root / 'nbgrader_config.py'} names other folders than linreg uses. Set "
            'source_directory to "solutions", and release_directory to "exercises".'
        )
    assignment = load_assignment(course, name)
    refuse_further_notebooks(course, name)
    refuse(assignment, marker_faults(assignment))
    refuse(assignment, [*structure_faults(assignment), *leak_faults(assignment)])
    shared = handout.shared_files(assignment.folder, assignment.released, assignment.ignored)
    refuse(assignment, file_faults(shared, assignment.markers))
    return assignment


def _download(config: GradingConfig, inspection: Inspection) -> dict[str, bytes]:
    notebook = folder.notebook_bytes(config.assignment)
    examples = inspection.examples.encode()
    return handout.contents(config.assignment.path, notebook, config.handouts, examples)


def checked_release(engine: Engine, course: Course, name: str, gradescope: bool = False) -> Release:
    assignment = _inspected(course, name)
    config = grading_config(course, assignment, confined=False)
    folder.refuse_to_lose_work(course, assignment)
    inspection = engine.inspect(config, mistakes=True)
    solved = gate.solved(assignment)
    solution, blank = try_notebooks(engine, config, [solved, assignment.released])
    refuse(
        assignment,
        [*gate.solution_faults(assignment, solution), *gate.blank_faults(assignment, blank)],
    )
    files = _download(config, inspection)
    visible = gate.without_hidden_tests(assignment)
    as_student = replace(config, assignment=visible, handouts=files, download_only=True)
    (verdicts,) = try_notebooks(engine, as_student, [solved])
    refuse(assignment, gate.solution_faults(assignment, verdicts, "in the students' download: "))
    autograder = autograder_zip(as_student, config) if gradescope else b""
    return Release(assignment, files, inspection, autograder)


def _write(course: Course, ready: Release) -> None:
    assignment, files = ready.assignment, ready.files
    download = course.download(assignment.name)
    folder.write_folder(course.released_notebook(assignment.name).parent, files)
    write_whole(download, handout.zipped(files))
    released = f"Released {assignment.name} ({assignment.max_score:g} points). Hand out"
    alone, as_zip = course.notebook_download(assignment.name), download.relative_to(course.root)
    if notebook := one_file(files, assignment.path.name):
        write_whole(alone, notebook)
        print(f"{released} {alone.relative_to(course.root)}, or {as_zip}")
    else:
        alone.unlink(missing_ok=True)
        print(f"{released} {as_zip}\n  Its files are over {MAX_MB} MB: too large for one notebook.")
    own = own_files(assignment.folder)
    if shared := [name for name in own if name in files]:
        print(f"  Students also get: {', '.join(shared)}")
    if kept := [name for name in own if name not in files]:
        print(f"  Kept for the grader alone: {', '.join(kept)}")
    if unused := ready.inspection.unused_tasks:
        print(f"  In {TASKS_FILE}, but checked by no test cell: {', '.join(unused)}")
    if in_sandbox := ready.inspection.in_sandbox:
        print("  These tests run beside the student's code, which could read or rig them:")
        for place, reason in in_sandbox.items():
            print(f"    {assignment.cells[place].name}: {reason}")


def _write_autograder(course: Course, ready: Release) -> None:
    assignment = ready.assignment
    shown = f"gradescope/{assignment.name}.zip"
    path = course.root / shown
    if not ready.autograder:
        if path.exists():
            print(f"  {shown} is from an earlier release. Add --gradescope to renew it.")
        return
    write_whole(path.with_name(".gitignore"), "*\n")
    write_whole(path, ready.autograder)
    written = {q.name: q.points for q in assignment.questions if q.written}
    print(f"  Upload {shown} to Gradescope. It holds the answers, so keep it from students.")
    print(f"  Autograder points: {assignment.max_score - sum(written.values()):g}")
    if written:
        print(f"  Manual grading: {', '.join(f'{n} ({p:g})' for n, p in written.items())}")
