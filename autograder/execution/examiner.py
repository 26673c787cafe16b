"""An examiner's process: takes hand-ins from the grader one at a time, and returns verdicts."""

import contextlib
import gc
import socket
import traceback
from multiprocessing.connection import Connection

from autograder.base.errors import CourseError
from autograder.base.records import Run, Work
from autograder.execution.limits import limit_memory
from autograder.execution.outcome import best_run
from autograder.execution.preparation import Prepared, prepare
from autograder.execution.process import StudentEnvironment
from autograder.execution.requests import GradingConfig, Inspect, Inspection
from autograder.execution.runner import Endings, Runner, run_in_sandbox
from autograder.execution.scripts import Ending, Script
from autograder.execution.session import Session


def serve(grader: int, forkserver: int) -> None:
    with Connection(grader) as connection, contextlib.suppress(EOFError, ConnectionError):
        config: GradingConfig = connection.recv()
        limit_memory(2 * config.settings.memory_mb)  # a wrong shape can broadcast to any size
        try:
            prepared = prepare(config, socket.socket(fileno=forkserver))
        except (CourseError, OSError) as error:
            is_inspection = isinstance(connection.recv(), Inspect)
            connection.send(Inspection((str(error),)) if is_inspection else Run(fault=str(error)))
            return
        while True:
            request = connection.recv()
            if isinstance(request, Inspect):
                connection.send(prepared.inspection(request.mistakes))
            else:
                connection.send(_examine(prepared, request))
                gc.collect(1)  # a failed test's traceback holds its arrays, in a cycle


def _examine(prepared: Prepared, work: Work) -> Run:
    try:
        run = _run(prepared, work)
        return _run(prepared, work) if run.fault else run  # the machine may have recovered
    except CourseError as error:
        return Run(fault=str(error))
    except Exception as error:
        traceback.print_exc()
        return Run(fault=f"{type(error).__name__}: {error}")


def _run(prepared: Prepared, work: Work) -> Run:
    plan = prepared.plan
    render = prepared.config.render or work.render
    sessions = [Session(prepared.environment, plan, work, render=render)]
    results = Runner(sessions[0]).run()

    def in_sandbox(where: StudentEnvironment, scripts: dict[int, Script], at_end: bool) -> Endings:
        sources = {place: script.source for place, script in scripts.items() if script.source}
        if not sources:
            return {place: Ending(script) for place, script in scripts.items()}
        sessions.append(Session(where, plan, work, tests=sources, tests_at_end=at_end))
        return run_in_sandbox(sessions[-1], scripts, sessions[0])

    # These come last, so that the other verdicts are fixed before the student's code sees a test.
    released = {step.place: step.visible for step in plan.sandbox_steps}
    with_hidden = {step.place: step.whole for step in plan.sandbox_steps}
    for rounds, at_end in zip(results, (False, True), strict=False):
        whole = visible = in_sandbox(prepared.environment, released, at_end)
        if released != with_hidden:
            whole = in_sandbox(prepared.with_test_files, with_hidden, at_end)
        for place in (step.place for step in plan.sandbox_steps if step.question):
            rounds.visible[place], rounds.whole[place] = visible[place], whole[place]

    run = best_run(sessions[0], results)
    faults = [fault for session in sessions for fault in session.machine_faults]
    points = {step.question.name: step.question.points for step in plan.all_steps if step.question}
    lost_points = any(verdict.points < points[verdict.question] for verdict in run.verdicts)
    return Run(fault=faults[0]) if faults and lost_points else run
