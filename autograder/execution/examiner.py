"""An examiner's process: takes hand-ins from the grader one at a time, and returns verdicts."""

import contextlib
import gc
import os
import shutil
import socket
import sys
import tempfile
import traceback
from multiprocessing.connection import Connection
from pathlib import Path

from autograder.base.files import write_whole
from autograder.base.records import Run, WorkCell
from autograder.execution import sandbox
from autograder.execution.plan import Plan, make_plan
from autograder.execution.process import StudentEnvironment
from autograder.execution.requests import GradingConfig
from autograder.execution.runner import Runner
from autograder.execution.session import Session
from autograder.execution.student import limit_memory


def serve(grader: int, forkserver: int) -> None:
    with Connection(grader) as connection, contextlib.suppress(EOFError, ConnectionError):
        config: GradingConfig = connection.recv()
        environment = _furnish(config, socket.socket(fileno=forkserver))
        plan = make_plan(config.assignment)
        limit_memory(2 * config.settings.memory_mb)  # a wrong shape can broadcast to any size
        while True:
            connection.send(_examine(environment, plan, connection.recv(), config.render))
            gc.collect(1)  # a failed test's traceback holds its arrays, in a cycle


def _furnish(config: GradingConfig, forkserver: socket.socket) -> StudentEnvironment:
    folder = Path(tempfile.mkdtemp(dir=Path.cwd()))
    scratch, handouts, desk = (folder / name for name in ("scratch", "handouts", "desk"))
    scratch.mkdir()
    handouts.mkdir()
    shutil.copytree(config.assignment.folder, desk, copy_function=shutil.copyfile)
    for name, content in config.handouts.items():
        write_whole(handouts / name, content)
        write_whole(desk / name, content)
    ruleset = sandbox.file_rules(scratch, handouts, config.course_root) if config.confined else None
    # Tests may read, and import, the grader's own files beside the source notebook.
    os.chdir(desk)
    sys.path.append(str(desk))
    return StudentEnvironment(forkserver, scratch, handouts, ruleset, config.settings)


def _examine(
    environment: StudentEnvironment, plan: Plan, cells: tuple[WorkCell, ...], render: bool
) -> Run:
    try:
        session = Session(environment, plan, cells, render)
        run = Runner(plan, session).run()
        if session.crashed:  # perhaps the machine killed it: only a crash that repeats counts
            run = Runner(plan, Session(environment, plan, cells, render)).run()
        return run
    except Exception as error:
        traceback.print_exc()
        return Run(fault=f"{type(error).__name__}: {error}")
