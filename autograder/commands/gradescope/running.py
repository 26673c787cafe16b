"""Grades one hand-in on Gradescope, in the folder that has source/, submission/ and results/."""

import pickle
import sys
import tempfile
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.base.archives import folder_entries
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.records import Work, solution_work
from autograder.commands.grading.hand_in import assess, not_run
from autograder.execution.engine import Engine
from autograder.execution.requests import GradingConfig
from autograder.execution.sandbox import obstacle
from autograder.lms.gradescope_results import Findings, results_json
from autograder.submissions.notebook_choice import NothingToRun, choose_work
from autograder.submissions.picture_files import with_pictures
from autograder.submissions.unpacking import NOTEBOOKS_IN_A_HAND_IN, unpack

CONFIGS, COURSE = "configs.pickle", "course"  # within source/
UNFINISHED = "it could not start, or ran out of time or memory: see the autograder's output"
MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
OWN_MB = 256  # of the container's memory, for all but the student's own data


def read_configs(source: Path) -> list[GradingConfig]:
    """That of the visible tests as students run them, and that of `linreg grade`."""
    root, configs = source / COURSE, []
    for config in pickle.loads((source / CONFIGS).read_bytes()):  # written by `linreg release`
        assignment = replace(config.assignment, path=root / config.assignment.path)
        configs.append(replace(config, assignment=assignment, course_root=root))
    return configs


def grade_submission(folder: Path) -> None:
    visible, real = read_configs(folder / "source")
    seen = Findings()

    def report(whole: Findings) -> None:
        text = results_json(real.assignment, seen, whole, real.settings.book_url)
        write_whole(folder / "results" / "results.json", text)

    try:
        if reason := obstacle():
            raise CourseError(f"student code cannot be confined here: {reason}")
        with Engine() as engine, tempfile.TemporaryDirectory() as copy:
            work = _work(real, folder / "submission", Path(copy))
            seen = _findings(engine, visible, work)
            report(Findings(fault=UNFINISHED))  # in case the rest is cut short
            report(Findings(fault=seen.fault) if seen.fault else _findings(engine, real, work))
    except NothingToRun as cause:
        seen = Findings(causes=(str(cause),))
        report(seen)
    except Exception as error:
        traceback.print_exc()
        report(Findings(fault=f"{type(error).__name__}: {error}"))


def _work(config: GradingConfig, submission: Path, copy: Path) -> Work:
    """Unpacks the hand-in and finds its notebook, as `linreg grade` does."""
    assignment, limit = config.assignment, config.settings.notebook_mb
    files = [entry for entry in folder_entries(submission) if entry.open]
    problem = unpack(files, copy, NOTEBOOKS_IN_A_HAND_IN * limit)
    try:
        work = with_pictures(assignment, choose_work(assignment, copy, limit))
    except NothingToRun as cause:
        raise NothingToRun(problem or cause) from None
    concerns = tuple(filter(None, [problem, *work.concerns]))
    return replace(work, concerns=concerns, render=False)  # markers see the notebook as it came


def _findings(engine: Engine, config: GradingConfig, work: Work) -> Findings:
    assignment, allowed = config.assignment, config.settings.memory_mb
    # Past the container's limit, the kernel would end the grading and not just one test.
    megabytes = min(allowed, max(_container_mb() - OWN_MB, OWN_MB / 2))
    config = replace(config, settings=replace(config.settings, memory_mb=megabytes))
    if not config.download_only:
        try_solution(engine, config)
    ((_, _, run),) = engine.run(config, [(None, work)])
    grading = assess(assignment, work, run, not_run(assignment, "", {}))
    causes = grading.causes
    if megabytes < allowed and any("MB of memory" in v.message for v in run.verdicts):
        causes += (
            f"it ran out of memory with {megabytes:g} MB, and the course allows {allowed:g}",
        )
    return Findings({verdict.question: verdict for verdict in run.verdicts}, causes, run.fault)


def _container_mb() -> float:
    for path in MEMORY_LIMITS:
        with suppress(OSError, ValueError):
            return int(Path(path).read_text()) // 2**20
    return float("inf")


def try_solution(engine: Engine, config: GradingConfig) -> None:
    """A test that the solution fails on this machine would take points that no student lost."""
    points = {question.name: question.points for question in config.assignment.questions}
    ((_, _, run),) = engine.run(config, [(None, solution_work(config.assignment))])
    if run.fault:
        raise CourseError(run.fault)
    for verdict in run.verdicts:
        if verdict.points < points[verdict.question]:
            cause = verdict.staff_detail or verdict.message
            raise CourseError(f"the solution itself fails {verdict.question}: {cause}")


def main() -> None:
    if "--try-solution" not in sys.argv:
        grade_submission(Path.cwd())
        return
    # An image may be built with fewer rights than it is run with, and this code is the author's.
    with Engine() as engine:
        try_solution(engine, replace(read_configs(Path.cwd() / "source")[1], confined=False))


if __name__ == "__main__":
    main()
