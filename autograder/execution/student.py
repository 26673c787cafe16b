"""The student's process: shuts itself in, then does what the examiner asks.

Once a cell has run, nothing here can be trusted. The examiner checks every reply.
"""

import contextlib
import os
import random
import resource
import socket
import sys
import tempfile
import warnings
from typing import Any

import numpy as np
import psutil

from autograder.execution import figures, sandbox, serialization
from autograder.execution.cell_output import CappedText
from autograder.execution.workspace import Workspace, failing_line

OUT_OF_MEMORY = serialization.frame(
    {"out_of_memory": True}
)  # made early: later there may be no memory


class StudentSide:
    def __init__(self, channel: socket.socket, progress: int) -> None:
        self.channel, self.progress = channel, progress
        self.incoming = channel.makefile("rb")

    def receive(self) -> Any:
        sizes = serialization.HEADER.unpack(self.incoming.read(serialization.HEADER.size))
        return serialization.unframe(*map(self.incoming.read, sizes))

    def send(self, message: dict[str, Any]) -> None:
        self.channel.sendall(serialization.frame(message))

    def announce(self, index: int) -> None:
        """Note which statement or call is starting. The examiner looks only if it never ends."""
        os.pwrite(self.progress, (index + 1).to_bytes(serialization.PROGRESS_BYTES), 0)

    def serve(self, ruleset: int | None, system_calls: Any) -> None:
        self.send({"pid": os.getpid()})
        terms = self.receive()
        _move_in(terms)
        if ruleset is not None:
            sandbox.confine(ruleset, system_calls)
        self.workspace = Workspace(terms["answers"], terms["stubs"])
        self.send({})
        while True:
            action, *arguments = self.receive()
            self.announce(-1)
            sys.stdout = sys.stderr = output = CappedText(terms["output_characters"])
            try:
                reply = getattr(self, action)(*arguments)
                self.send(reply | {"printed": output.getvalue()})
            except MemoryError:
                self.channel.sendall(OUT_OF_MEMORY)
                return

    def run(self, source: str, skip: list[int], gaps_only: bool) -> dict[str, Any]:
        error = self.workspace.run(source, skip, gaps_only, self.announce)
        with contextlib.suppress(Exception):  # a figure that cannot be drawn costs no marks
            figures.show()
        pictures, figures.pictures = figures.pictures, []
        return {"pictures": pictures, "error": error and self._describe(error)}

    def remember(self, tests: list[int]) -> dict[str, Any]:
        self.workspace.remember(tests)
        return {}

    def recall(self, test: int, names: list[str]) -> dict[str, Any]:
        self.workspace.recall(test)
        found = {name: self.workspace.names[name] for name in names if name in self.workspace.names}
        return {
            "functions": [name for name, value in found.items() if callable(value)],
            "values": {
                name: serialization.encode(v) for name, v in found.items() if not callable(v)
            },
            "lacking": {
                name: package
                for name, package in self.workspace.lacking.items()
                if name in names and not self.workspace.is_written(name)
            },
        }

    def call(self, name: str, calls: list[Any]) -> dict[str, Any]:
        # A warning is no failure, even in a notebook that has turned warnings into errors.
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return {"endings": [self._call(name, sent, index) for index, sent in enumerate(calls)]}

    def _call(self, name: str, sent: Any, index: int) -> dict[str, Any]:
        self.announce(index)
        arguments, options = serialization.decode(sent)
        reply: dict[str, Any] = {}
        try:
            reply["value"] = serialization.encode(self.workspace.names[name](*arguments, **options))
        except MemoryError:
            raise
        except BaseException as error:
            reply["error"] = self._describe(error)
        if (after := serialization.encode((arguments, options))) != sent:
            reply["changed"] = after
        return reply

    def _describe(self, error: BaseException) -> dict[str, Any]:
        return {
            "type": serialization.exception_name(error),
            "text": str(error) or ("" if isinstance(error, Exception) else type(error).__name__),
            "line": failing_line(error),
            "package": self.workspace.lacked_package(error),
        }


def _move_in(terms: dict[str, Any]) -> None:
    os.chdir(terms["scratch"])
    os.environ["HOME"] = tempfile.tempdir = terms["scratch"]
    figures.render = terms["render"]
    random.seed(0)
    np.random.seed(0)
    limit_memory(terms["memory_mb"])
    for limit, value in (
        (resource.RLIMIT_FSIZE, int(terms["disk_mb"] * 2**20)),
        (resource.RLIMIT_CPU, int(terms["notebook_seconds"]) + 10),  # should the examiner die
        (resource.RLIMIT_NOFILE, 128),
        (resource.RLIMIT_CORE, 0),
    ):
        _lower(limit, value)


def limit_memory(megabytes: float) -> None:
    """Let this process grow by no more than `megabytes`."""
    if sys.platform == "linux":  # macOS does not enforce it
        ceiling = psutil.Process().memory_info().vms + int(megabytes * 2**20)
        _lower(resource.RLIMIT_AS, ceiling)


def _lower(limit: int, value: int) -> None:
    _, inherited = resource.getrlimit(limit)
    value = value if inherited == resource.RLIM_INFINITY else min(value, inherited)
    resource.setrlimit(limit, (value, value))
