"""The fork server: the process that every examiner and every student's process is forked from.

It imports the slow libraries once. It never reads a solution, a hand-in or the instructor's
environment, so its children inherit no secret. It ends them all when its standard input closes,
which happens however the grader ends.
"""

import contextlib
import gc
import importlib
import io
import os
import pkgutil
import select
import signal
import socket
import sys
import traceback
from pathlib import Path
from typing import Any

import matplotlib

from autograder import checks
from autograder.base import python_source
from autograder.execution import examiner, jail, sandbox, scratch
from autograder.execution.requests import EXAMINER
from autograder.execution.shell import make_shell
from autograder.execution.student import StudentSide

PRELOADED = (
    *("numpy.random", "numpy.testing", "numpy.polynomial"),
    *("docutils.nodes", "encodings.utf_8_sig"),
)
PRIVATE_VARIABLES = ("XDG_CACHE_HOME", "PYTHONPATH", "PYTHONUSERBASE")


def warm_up() -> None:
    matplotlib.use("module://autograder.execution.figures")
    from matplotlib import pyplot

    # The first figure loads fonts and fills caches, which each fork would otherwise do again.
    axes = pyplot.figure().add_subplot()
    axes.plot([0, 1], "o-", label="line")
    axes.legend()
    pyplot.savefig(io.BytesIO())
    pyplot.close()
    for module in pkgutil.iter_modules(checks.__path__, f"{checks.__name__}."):
        if not module.ispkg:  # grading has no use for `checks.pointers`
            importlib.import_module(module.name)
    for name in PRELOADED:
        importlib.import_module(name)
    python_source.parse("%matplotlib inline")
    make_shell()
    for name in PRIVATE_VARIABLES:
        os.environ.pop(name, None)


def system_call_filter() -> Any:
    if sandbox.obstacle():
        return None
    from autograder.execution import system_calls

    return system_calls.allowed()


def serve(requests: socket.socket) -> None:
    system_calls = system_call_filter()
    reporters: dict[int, int] = {}  # for each student's process, where to send its exit status
    signal.signal(signal.SIGCHLD, lambda *_: reap(reporters))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # as an exception it would fail a student's test
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    gc.freeze()  # a collection would touch, and so copy, every page that the forks share
    gc.set_threshold(50_000)
    while wait_for(requests):
        role, descriptors, _, _ = socket.recv_fds(requests, 1, 4)
        reporter = None if role == EXAMINER else descriptors.pop(0)
        if (pid := os.fork()) == 0:
            try:
                requests.close()
                for descriptor in filter(None, [reporter, *reporters.values()]):
                    os.close(descriptor)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
                become(role, descriptors, system_calls)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        if reporter:
            reporters[pid] = reporter
        for descriptor in descriptors:
            os.close(descriptor)


def wait_for(requests: socket.socket) -> bool:
    """False once the grader has ended. Children are reaped only during this wait."""
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
    ready = select.select([sys.stdin, requests], [], [])[0]
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    return sys.stdin not in ready


def reap(reporters: dict[int, int]) -> None:
    with contextlib.suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if reporter := reporters.pop(ended[0], None):
                with contextlib.suppress(ConnectionError):
                    os.write(reporter, b"%d" % os.waitstatus_to_exitcode(ended[1]))
                os.close(reporter)


def become(role: bytes, descriptors: list[int], system_calls: Any) -> None:
    if role == EXAMINER:
        examiner.serve(*descriptors)
        return
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    channel, progress, *confinement = descriptors
    student = StudentSide(socket.socket(fileno=channel), progress)
    student.serve(next(iter(confinement), None), system_calls)


if __name__ == "__main__":
    try:
        warm_up()
        serve(socket.socket(fileno=int(sys.argv[1])))
    except BaseException:
        traceback.print_exc()
    else:
        # The examiners end first, or they would report the loss of their folders.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(0, signal.SIGTERM)
        jail.release(Path.cwd())
        scratch.remove(Path.cwd())
    os.killpg(0, signal.SIGKILL)
