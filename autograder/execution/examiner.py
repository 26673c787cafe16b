"""An examiner's process: takes hand-ins from the grader one at a time, and returns verdicts."""

import contextlib
import gc
import socket
import traceback
from collections.abc import Iterator
from dataclasses import replace
from multiprocessing.connection import Connection

from autograder.base.errors import CourseError, Stopped
from autograder.base.records import Doubt, Run, WorkCell
from autograder.execution.preparation import Prepared, prepare
from autograder.execution.process import StudentEnvironment
from autograder.execution.requests import GradingConfig, Inspect, Inspection
from autograder.execution.runner import NOT_RUN, Endings, Runner, run_in_sandbox
from autograder.execution.scripts import Ending, Script
from autograder.execution.session import Session
from autograder.execution.student import limit_memory
from autograder.execution.verdicts import cell_outputs, judge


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


def _examine(prepared: Prepared, cells: tuple[WorkCell, ...]) -> Run:
    try:
        run, crashed = _run(prepared, cells)
        # The machine may have killed the process, so only a crash that repeats counts.
        return _run(prepared, cells)[0] if crashed else run
    except CourseError as error:
        return Run(fault=str(error))
    except Exception as error:
        traceback.print_exc()
        return Run(fault=f"{type(error).__name__}: {error}")


def _run(prepared: Prepared, cells: tuple[WorkCell, ...]) -> tuple[Run, bool]:
    """The result, and whether one of the student's processes crashed."""
    plan = prepared.plan
    sessions = [Session(prepared.environment, plan, cells, render=prepared.config.render)]
    visible, whole = Runner(sessions[0]).run()

    def in_sandbox(environment: StudentEnvironment, scripts: dict[int, Script]) -> Endings:
        sources = {place: script.source for place, script in scripts.items() if script.source}
        if not sources:
            return {place: Ending(script) for place, script in scripts.items()}
        sessions.append(Session(environment, plan, cells, tests=sources))
        return run_in_sandbox(sessions[-1], scripts, sessions[0])

    # These come last, so that the other verdicts are fixed before the student's code sees a test.
    released = {step.place: step.visible for step in plan.sandbox_steps}
    with_hidden = {step.place: step.whole for step in plan.sandbox_steps}
    first = in_sandbox(prepared.environment, released)
    second = first if released == with_hidden else in_sandbox(prepared.with_test_files, with_hidden)
    for step in plan.sandbox_steps:
        if step.question:
            visible[step.place], whole[step.place] = first[step.place], second[step.place]
    return _result(sessions[0], visible, whole), any(session.crashed for session in sessions)


def _result(session: Session, visible: Endings, whole: Endings) -> Run:
    plan, outputs = session.plan, session.outputs
    index = {cell.place: index for index, cell in enumerate(session.cells)}
    verdicts, doubts, failed_visibly = [], [], []
    for step in sorted((*plan.steps, *plan.sandbox_steps), key=lambda step: step.place):
        if not (question := step.question):
            continue
        first, second = visible[step.place], whole[step.place]
        verdict = judge(question, first, second)
        verdict = replace(verdict, message=session.text(verdict.message))
        verdicts.append(verdict)
        outputs[index[step.place]] = cell_outputs(verdict, question.points, first)
        failed_visibly += [question.name] if first.error and second.error else []
        doubts += [Doubt(cause, (question.name,)) for cause in _causes_for_review(second)]
    return Run(tuple(verdicts), outputs, tuple(failed_visibly), tuple(doubts))


def _causes_for_review(ending: Ending) -> Iterator[str]:
    for package in sorted(ending.packages):
        yield f"it needs the package {package}, which the grader lacks"
    if ending.converted:
        yield f"a test passed it a {ending.converted}, which it could not be given as it was"
    if isinstance(ending.error, Stopped) and str(ending.error) == NOT_RUN:
        yield "the notebook used up its time (notebook_seconds) before every test had run"
