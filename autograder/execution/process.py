"""The examiner's connection to one student's process: requests, replies and limits."""

import contextlib
import os
import select
import shutil
import signal
import socket
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import psutil

from autograder.base.errors import Stopped
from autograder.base.settings import Settings
from autograder.execution import scratch, serialization
from autograder.execution.limits import MAX_THREADS
from autograder.execution.requests import STUDENT
from autograder.execution.sandbox import Confinement
from autograder.tasks.lending import Functions

TICK = 0.05  # seconds between looks at what the process has used
CRASHED = "crashed Python, or shut it down"
TOO_MANY_THREADS = f"started more than {MAX_THREADS} threads"
# A confined process can send no signal, so any but these came from outside it.
OWN_SIGNALS = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGABRT)


@dataclass(frozen=True)
class StudentEnvironment:
    """The folders and the confinement in which an examiner's students run, one after another."""

    forkserver: socket.socket
    scratch: Path
    handouts: Path
    confinement: Confinement | None  # None is unconfined
    settings: Settings


class StudentProcess:
    def __init__(
        self, environment: StudentEnvironment, options: dict[str, Any], machine_faults: list[str]
    ) -> None:
        """What goes wrong with the machine while it runs is added to `machine_faults`."""
        self.environment, self.machine_faults = environment, machine_faults
        self.seconds = 0.0  # charged so far
        self.deadline = float("inf")
        self._cpu = 0.0
        self._unread = bytearray()
        self._looked = time.monotonic()
        self._process: psutil.Process | None = None
        self._progress = tempfile.TemporaryFile(buffering=0, dir=environment.scratch.parent)  # noqa: SIM115
        self._progress.write(bytes(serialization.PROGRESS_BYTES))  # now, in case the disk fills
        self._channel, theirs = socket.socketpair()
        self._exit_status, reporter = socket.socketpair()
        confinement = environment.confinement
        where = {"scratch": str(environment.scratch), "user": confinement and confinement.user}
        with theirs, reporter:
            rules = [confinement.descriptor] if confinement else []
            descriptors = [reporter.fileno(), theirs.fileno(), self._progress.fileno(), *rules]
            socket.send_fds(environment.forkserver, [STUDENT], descriptors)
        self._channel.setblocking(False)
        try:
            self._process = psutil.Process(self._receive()["pid"])
            too_low = self.ask(options | where)["too_low"]
        except Stopped, psutil.Error:  # no student code has run yet
            raise OSError("the student's process could not be started or confined") from None
        if too_low:
            machine_faults.append(
                f"the grader inherited a limit on {too_low} that is below the course's: raise it, "
                "or lower the limit in course.toml"
            )

    def allow(self, seconds: float) -> None:
        self.deadline = self.seconds + seconds

    def ask(self, message: Any, lent: Functions | None = None) -> dict[str, Any]:
        """Sends a request and returns the reply, answering calls of lent functions meanwhile."""
        self._send(message)
        while "lent" in (reply := self._receive()):
            self._send(self._call_lent(reply, lent or {}))
        if "out_of_memory" in reply:
            raise Stopped(f"needed more than {self.environment.settings.memory_mb:g} MB of memory")
        if "too_many_threads" in reply:
            raise Stopped(TOO_MANY_THREADS)
        if "disk_full" in reply:
            self._note_full_disk()
        return reply

    def _call_lent(self, request: dict[str, Any], lent: Functions) -> dict[str, Any]:
        try:
            if request["lent"] not in lent:
                raise RuntimeError("that function was lent for one test only")
            arguments, keywords = serialization.decode(request["call"])
            value = lent[request["lent"]](*arguments, **keywords)
            return {"value": serialization.encode(value)}
        except Exception as error:
            return {"error": serialization.exception_name(error), "text": str(error)}

    def _send(self, message: Any) -> None:
        unsent = memoryview(serialization.frame(message))
        while unsent:
            try:
                unsent = unsent[self._channel.send(unsent) :]
            except BlockingIOError:
                select.select([], [self._channel], [], TICK)
                self._watch()
            except ConnectionError:
                self._ended()

    def progress(self) -> int:
        """The index of the statement or call that it had reached in the last request, or -1."""
        return (
            int.from_bytes(os.pread(self._progress.fileno(), serialization.PROGRESS_BYTES, 0)) - 1
        )

    def _receive(self) -> dict[str, Any]:
        sizes = serialization.HEADER.unpack(self._read(serialization.HEADER.size))
        if sum(sizes) > serialization.MAX_BYTES:
            raise Stopped(f"gave a result of more than {serialization.MAX_BYTES // 2**20} MB")
        with contextlib.suppress(ValueError, TypeError, OverflowError, RecursionError):
            if isinstance(reply := serialization.unframe(*map(self._read, sizes)), dict):
                return reply
        raise Stopped(CRASHED)

    def _read(self, size: int) -> bytes:
        """Small messages arrive whole, so it takes all that has come, and keeps what is left."""
        while len(self._unread) < size:
            self._watch()
            if not select.select([self._channel], [], [], TICK)[0]:
                continue
            try:
                chunk = self._channel.recv(2**16)
            except ConnectionError:
                chunk = b""
            if not chunk:
                self._ended()
            self._unread += chunk
        with memoryview(self._unread) as unread:
            content = bytes(unread[:size])
        del self._unread[:size]
        return content

    def _ended(self) -> NoReturn:
        """Its channel has closed. The fork server reports how it ended, unless that is gone too."""
        while not select.select([self._exit_status], [], [], TICK)[0]:
            self._watch()
        status = self._exit_status.recv(16)
        if not status or (int(status) < 0 and -int(status) not in OWN_SIGNALS):
            self.machine_faults.append(
                "the student's process was killed from outside: check the machine's free memory"
            )
        raise Stopped(CRASHED)

    def _watch(self) -> None:
        """Charges time spent computing or sleeping. Waiting for a busy machine is free."""
        elapsed = time.monotonic() - self._looked
        if elapsed < TICK or self._process is None:
            return
        self._looked += elapsed
        try:
            cpu = sum(self._process.cpu_times()[:2])
            threads = self._process.num_threads()
        except psutil.Error:
            return  # it has ended, which the channel will show
        idle = _is_asleep(self._process, threads) and not self._has_replied()
        asleep = min(elapsed, 2 * TICK) if idle else 0
        self.seconds += max(cpu - self._cpu, asleep)
        self._cpu = cpu
        if self.seconds > self.deadline:
            raise Stopped("ran past the time limit. Look for a loop that never ends")
        # The process reports too many threads itself, unless it hides them.
        if threads > 4 * MAX_THREADS:
            raise Stopped(TOO_MANY_THREADS)
        self.check_disk()

    def _has_replied(self) -> bool:
        try:
            return bool(self._channel.recv(1, socket.MSG_PEEK))
        except BlockingIOError, ConnectionError:
            return False

    def check_disk(self) -> None:
        limit = self.environment.settings.disk_mb
        used = scratch.used_bytes(self.environment.scratch)
        if used > limit * 2**20:
            raise Stopped(f"wrote more than {limit:g} MB, or {scratch.MAX_FILES} files, to disk")
        if used + shutil.disk_usage(self.environment.scratch).free < limit * 2**20:
            self._note_full_disk()

    def _note_full_disk(self) -> None:
        self.machine_faults.append(
            "the temporary folder had less free space than disk_mb: free some, or set TMPDIR"
        )

    def end(self) -> None:
        """Kills it, and waits until it can do no more."""
        with contextlib.suppress(psutil.Error):
            assert self._process
            if not self.environment.confinement:  # only an unconfined process can have children
                for child in self._process.children(recursive=True):
                    child.kill()
            self._process.kill()
        self._exit_status.recv(16)
        for resource in (self._channel, self._exit_status, self._progress):
            resource.close()


def _is_asleep(process: psutil.Process, threads: int) -> bool:
    """A main thread that waits for a worker is not asleep. Linux has a status for each thread."""
    try:
        workers = process.threads() if threads > 1 and psutil.LINUX else []
        everyone = [process, *(psutil.Process(thread.id) for thread in workers)]
        return all(each.status() == psutil.STATUS_SLEEPING for each in everyone)
    except psutil.Error:  # one of them has just ended
        return False
