"""The examiner's connection to one student's process: requests, replies and limits."""

import contextlib
import os
import select
import shutil
import socket
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from autograder.base.errors import Stopped
from autograder.base.settings import Settings
from autograder.execution import serialization
from autograder.execution.requests import STUDENT

TICK = 0.05  # seconds between looks at what the process has used
MAX_THREADS = 64
MAX_FILES = 1000
CRASHED = "crashed Python, or shut it down"


@dataclass(frozen=True)
class StudentEnvironment:
    """The folders and the confinement in which an examiner's students run, one after another."""

    forkserver: socket.socket
    scratch: Path
    handouts: Path
    ruleset: int | None  # None is unconfined
    settings: Settings

    def reset(self) -> None:
        """Leaves only links to the handouts in the scratch folder."""
        for path in self.scratch.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        for path in self.handouts.iterdir():
            (self.scratch / path.name).symlink_to(path)


class StudentProcess:
    def __init__(self, environment: StudentEnvironment, options: dict[str, Any]) -> None:
        self.environment = environment
        self.seconds = 0.0  # charged so far
        self.deadline = float("inf")
        self.lent: Mapping[str, Callable[..., Any]] = {}  # what the student's code may call here
        self._cpu = 0.0
        self._looked = time.monotonic()
        self._process: psutil.Process | None = None
        environment.reset()
        self._channel, theirs = socket.socketpair()
        self._progress = tempfile.TemporaryFile(dir=environment.scratch.parent)  # noqa: SIM115
        with theirs:
            rules = [] if environment.ruleset is None else [environment.ruleset]
            socket.send_fds(
                environment.forkserver,
                [STUDENT],
                [theirs.fileno(), self._progress.fileno(), *rules],
            )
        self._channel.setblocking(False)
        try:
            self._process = psutil.Process(self._receive()["pid"])
            self.ask(options | {"scratch": str(environment.scratch)})
        except Stopped:  # no student code has run, so this is no student's doing
            raise RuntimeError("the student's process could not be started or confined") from None

    def allow(self, seconds: float) -> None:
        self.deadline = self.seconds + seconds

    def ask(self, message: Any) -> dict[str, Any]:
        """Sends a request and returns the reply, answering calls of lent functions meanwhile."""
        self._send(message)
        while "lent" in (reply := self._receive()):
            self._send(self._call_lent(reply))
        if "out_of_memory" in reply:
            raise Stopped(f"needed more than {self.environment.settings.memory_mb:g} MB of memory")
        return reply

    def _call_lent(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            if request["lent"] not in self.lent:
                raise RuntimeError("that function was lent for one test only")
            arguments, keywords = serialization.decode(request["call"])
            value = self.lent[request["lent"]](*arguments, **keywords)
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
                raise Stopped(CRASHED) from None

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
        chunks = []
        while size:
            self._watch()
            try:
                chunks.append(self._channel.recv(min(size, 2**18)))
            except BlockingIOError:
                select.select([self._channel], [], [], TICK)
                continue
            except ConnectionError:
                raise Stopped(CRASHED) from None
            if not chunks[-1]:
                raise Stopped(CRASHED)
            size -= len(chunks[-1])
        return b"".join(chunks)

    def _watch(self) -> None:
        """Charge time spent computing or sleeping. Waiting for a busy machine is free."""
        elapsed = time.monotonic() - self._looked
        if elapsed < TICK or self._process is None:
            return
        self._looked += elapsed
        try:
            with self._process.oneshot():
                cpu = sum(self._process.cpu_times()[:2])
                idle = self._process.status() not in (psutil.STATUS_RUNNING, "disk-sleep")
                threads = self._process.num_threads()
        except psutil.Error:
            return  # it has ended, which the channel will show
        replied = select.select([self._channel], [], [], 0)[0]
        asleep = min(elapsed, 2 * TICK) if idle and not replied else 0
        self.seconds += max(cpu - self._cpu, asleep)
        self._cpu = cpu
        if self.seconds > self.deadline:
            raise Stopped("ran past the time limit. Look for a loop that never ends")
        if threads > MAX_THREADS:
            raise Stopped(f"started more than {MAX_THREADS} threads")
        self.check_disk()

    def check_disk(self) -> None:
        limit = self.environment.settings.disk_mb
        sizes = [
            entry.stat(follow_symlinks=False).st_size
            for entry in os.scandir(self.environment.scratch)
        ]
        if len(sizes) > MAX_FILES or sum(sizes) > limit * 2**20:
            raise Stopped(f"wrote more than {limit:g} MB, or {MAX_FILES} files, to disk")

    def end(self) -> None:
        """Kill it, and wait until it can do no more."""
        with contextlib.suppress(psutil.Error):
            assert self._process
            if self.environment.ruleset is None:  # only an unconfined process can have children
                for child in self._process.children(recursive=True):
                    child.kill()
            self._process.kill()
            while self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.002)
        self._channel.close()
        self._progress.close()
