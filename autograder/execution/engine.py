"""The grader's side of execution: starts the forkserver, and shares hand-ins among examiners."""

import os
import signal
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection, Pipe, wait
from pathlib import Path
from typing import Self, cast

from autograder.base.errors import CourseError
from autograder.base.records import Run, Work, WorkCell
from autograder.execution import jail, scratch
from autograder.execution.requests import EXAMINER, GradingConfig, Inspect, Inspection

# A result of the wrong shape can be large. With these, glibc reuses its memory, in large pages.
MALLOC_OPTIONS = ":".join(
    f"glibc.malloc.{option}"
    for option in ("hugetlb=1", f"mmap_threshold={2**24}", f"trim_threshold={2**25}")
)


class Engine:
    """The fork server starts loading its libraries at once, so make the engine early."""

    def __init__(self) -> None:
        if not hasattr(os, "fork"):
            raise CourseError("Running notebooks needs Linux or macOS. On Windows, use WSL.")
        self._config: GradingConfig | None = None
        self._idle: list[Connection] = []  # examiners of that config, kept for further work
        self._folder = tempfile.mkdtemp(prefix="linreg-")
        self._requests, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        with theirs:
            self._forkserver = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "autograder.execution.forkserver",
                    str(theirs.fileno()),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=self._folder,
                env=_bare_environment(self._folder),
                start_new_session=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.killpg(self._forkserver.pid, signal.SIGKILL)
        self._forkserver.communicate()
        self._requests.close()
        jail.release(Path(self._folder))
        scratch.remove(Path(self._folder))

    def inspect(self, config: GradingConfig, mistakes: bool = False) -> Inspection:
        """Has an examiner load the assignment. A fault in the author's files is a CourseError."""
        self._config, self._idle = None, []  # an examiner ends when its connection is dropped
        try:
            examiner = self._new_examiner(config)
            examiner.send(Inspect(mistakes))
            inspection: Inspection = examiner.recv()
        except EOFError, ConnectionError:
            raise CourseError(
                f"The process that loads the tests of {config.assignment.path} ended without a "
                "result. Check the free memory and disk space, then run this again."
            ) from None
        if inspection.faults:
            raise CourseError("\n".join(inspection.faults))
        self._config, self._idle = config, [examiner]
        return inspection

    def run[Job](
        self, config: GradingConfig, jobs: Iterable[tuple[Job, Work]], examiners: int = 1
    ) -> Iterator[tuple[Job, Work, Run]]:
        """Runs each piece of work, and yields them as they finish. `jobs` is read lazily."""
        busy: dict[Connection, tuple[Job, Work]] = {}

        def collect() -> tuple[Job, Work, Run]:
            examiner = cast(Connection, wait(list(busy))[0])
            job, work = busy.pop(examiner)
            try:
                run = examiner.recv()
                self._idle.append(examiner)
            except EOFError, ConnectionError:
                run = Run(fault="the process that ran the tests ended without a result")
            return job, work, run

        for job, work in jobs:
            if config is not self._config:
                self.inspect(config)
            finished = [collect()] if len(busy) == examiners else []
            try:
                examiner = self._idle.pop() if self._idle else self._new_examiner(config)
                cells = tuple(map(_only_code, work.cells))
                examiner.send(Work(cells, files=work.files, render=work.render))
                busy[examiner] = (job, work)
            except ConnectionError:
                finished.append((job, work, Run(fault="no process could be started for the tests")))
            yield from finished  # only now, so that no examiner waits while results are saved
        while busy:
            yield collect()

    def _new_examiner(self, config: GradingConfig) -> Connection:
        ours, theirs = Pipe()
        with theirs:
            socket.send_fds(self._requests, [EXAMINER], [theirs.fileno(), self._requests.fileno()])
        ours.send(config)
        return ours


def _only_code(cell: WorkCell) -> WorkCell:
    source = cell.source if cell.is_code else ""
    return WorkCell(cell.kind, cell.place, cell.is_code, source, cell.touched)


def _bare_environment(home: str) -> dict[str, str]:
    """Nothing of the instructor's, beyond what Python and BLAS need in order to start."""
    kept = ("PYTHONPATH", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    threads = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(threads, "1"),
        "GLIBC_TUNABLES": MALLOC_OPTIONS,
        "HOME": home,
        "PATH": os.defpath,
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),  # fonts
        "NBGRADER_EXECUTION": "autograde",  # as nbgrader sets it. A failed check then ends at once
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONBREAKPOINT": "0",
    }
