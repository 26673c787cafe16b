"""What an examiner does once, before its first hand-in: folders, tasks, and where tests run."""

import contextlib
import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import autograder
from autograder.base.errors import CourseError, Stopped
from autograder.base.files import write_whole
from autograder.base.own_files import TASKS_FILE, mentioned_files
from autograder.base.records import solution_work
from autograder.checks.stored import examples_file
from autograder.datasets import files_with_held_out_rows
from autograder.execution import proof, sandbox
from autograder.execution.placement import place_tests
from autograder.execution.plan import Plan, make_plan
from autograder.execution.process import StudentEnvironment, StudentProcess
from autograder.execution.requests import GradingConfig, Inspection
from autograder.execution.runner import Endings, Runner, SetUpFailed
from autograder.execution.session import Session
from autograder.execution.time_limit import time_limit
from autograder.tasks import loading
from autograder.tasks.definitions import Place
from autograder.tasks.export import examples_json
from autograder.tasks.validation import make_cases, task_faults

LOADING_SECONDS = 30


@dataclass(frozen=True)
class Prepared:
    config: GradingConfig
    tasks: loading.TaskFile
    examples: str
    in_sandbox: dict[int, str]
    plan: Plan
    environment: StudentEnvironment
    with_test_files: StudentEnvironment  # also has the files that tests in the sandbox mention

    def inspection(self, mistakes: bool) -> Inspection:
        try:
            with _authors_code(self.tasks.path):
                faults = tuple(map(str, task_faults(self.tasks))) if mistakes else ()
        except CourseError as error:
            faults = (str(error),)
        unused = tuple(task.name for task in self.tasks.unused)
        return Inspection(faults, self.examples, self.in_sandbox, unused)


def prepare(config: GradingConfig, forkserver: socket.socket) -> Prepared:
    assignment = config.assignment
    home = Path(tempfile.mkdtemp(dir=Path.cwd()))
    _enter_own_folder(config, home / "examiner")
    path = assignment.folder / TASKS_FILE
    with _authors_code(path):
        if config.download_only:
            tasks = loading.no_tasks(path)
        else:
            tasks = loading.load_tasks(path, assignment.cells, Path.cwd())
        make_cases(tasks)
        examples = examples_json(tasks) if path.exists() and not config.download_only else ""
    loading.GRADING[assignment.name] = tasks
    if config.download_only:
        autograder.staff = None

    def environment(prefix: str, files: Mapping[str, bytes]) -> StudentEnvironment:
        handouts, scratch = _write(home / f"{prefix}handouts", files), home / f"{prefix}scratch"
        scratch.mkdir()
        if not config.confined:
            return StudentEnvironment(forkserver, scratch, handouts, None, config.settings)
        confinement = sandbox.confinement(scratch, handouts, config.course_root)
        confined = StudentEnvironment(forkserver, scratch, handouts, confinement, config.settings)
        _prove(confined, config)
        return confined

    checks = {examples_file(assignment.name): examples.encode()} if examples else {}
    handouts = checks | config.handouts
    usual = environment("", handouts)

    def trial(plan: Plan) -> Endings:
        session = Session(usual, plan, solution_work(assignment), report_types=True)
        endings = Runner(session).run()[0].whole
        if session.machine_faults and any(ending.error for ending in endings.values()):
            raise OSError(session.machine_faults[0])
        return endings

    try:
        in_sandbox = place_tests(assignment, tasks.tasks, trial)
    except SetUpFailed as error:
        raise CourseError(f"{assignment.path}: {error}. Mend that cell.") from None
    plan = make_plan(assignment, tasks.tasks, in_sandbox)
    text = "\n".join(step.whole.source for step in plan.sandbox_steps)
    test_files = mentioned_files(Path.cwd(), text) | handouts
    with_test_files = usual if test_files == handouts else environment("test-", test_files)
    return Prepared(config, tasks, examples, in_sandbox, plan, usual, with_test_files)


def _prove(environment: StudentEnvironment, config: GradingConfig) -> None:
    """Raises a CourseError unless a process in this environment fails at all that it tries."""
    course = config.course_root
    secret = [Path(__file__), *files_with_held_out_rows(course)]
    no_notebook = {"answers": [], "stubs": {}, "render": False, "report_types": False}
    try:
        attempts = proof.attempts(course, config.assignment.path, environment.scratch, secret)
        process = StudentProcess(environment, asdict(config.settings) | no_notebook, [])
        try:
            breaches = process.ask(["attempt", attempts])["breaches"]
        finally:
            process.end()
            proof.clear_up(course)
        fault = breaches and f"a confined process could still {', '.join(breaches)}"
    except (OSError, Stopped) as error:
        fault = str(error)
    if fault:
        raise CourseError(
            f"The sandbox failed its check, so no student's code was run: {fault}. "
            "docs/sandbox.md says what a machine needs."
        )


@contextlib.contextmanager
def _authors_code(tasks: Path) -> Iterator[None]:
    too_slow = f"this, or a solution that it needs, ran for more than {LOADING_SECONDS} seconds"
    with loading.faults_located(Place(str(tasks), 1)), time_limit(LOADING_SECONDS, too_slow):
        yield


def _enter_own_folder(config: GradingConfig, folder: Path) -> None:
    """Tests may read, import and change the files beside the notebook, so they get a copy."""
    if not config.download_only:
        shutil.copytree(config.assignment.folder, folder, copy_function=shutil.copyfile)
    os.chdir(_write(folder, config.handouts))
    sys.path.append(str(folder))


def _write(folder: Path, files: Mapping[str, bytes]) -> Path:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        write_whole(folder / name, content)
    return folder
