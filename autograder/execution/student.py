"""The student's process: confines itself, then does what the examiner asks.

Once a cell has run, nothing here can be trusted. The examiner checks every reply.
"""

import contextlib
import inspect
import os
import random
import resource
import socket
import sys
import tempfile
import threading
import warnings
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import psutil

import autograder
from autograder.checks.library_calls import LibraryWatch
from autograder.execution import figures, sandbox, serialization
from autograder.execution.cell_output import CappedText
from autograder.execution.scripts import TEST_FILE, compile_script, failing_line
from autograder.execution.workspace import CELL, Workspace
from autograder.tasks.lending import replaced

OUT_OF_MEMORY = serialization.frame(
    {"out_of_memory": True}
)  # made early: later there may be no memory


class StudentSide:
    def __init__(self, channel: socket.socket, progress: int) -> None:
        self.channel, self.progress = channel, progress
        self.incoming = channel.makefile("rb")
        self.loan = contextlib.ExitStack()
        self.one_at_a_time = threading.Lock()  # for calls of lent functions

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
        options = self.receive()
        _set_up(options)
        if ruleset is not None:
            sandbox.confine(ruleset, system_calls)
        self.workspace = Workspace(options["answers"], options["stubs"])
        self.reports_types = options["report_types"]
        self.send({})
        while True:
            action, *arguments = self.receive()
            self.announce(-1)
            sys.stdout = sys.stderr = output = CappedText(options["output_characters"])
            try:
                reply = getattr(self, action)(*arguments)
                self.send(reply | {"printed": output.getvalue()})
            except MemoryError:
                self.channel.sendall(OUT_OF_MEMORY)
                return

    def run(self, source: str, skip: list[int], missing_only: bool) -> dict[str, Any]:
        error = self.workspace.run(source, skip, missing_only, self.announce)
        with contextlib.suppress(Exception):  # a figure that cannot be drawn costs no marks
            figures.show()
        pictures, figures.pictures = figures.pictures, []
        return {"pictures": pictures, "error": error and self._describe(error)}

    def remember(self, tests: list[int]) -> dict[str, Any]:
        self.workspace.remember(tests)
        return {}

    def recall(self, test: int, names: list[str]) -> dict[str, Any]:
        """Goes back to a test's place in the notebook, and describes the answers as they were."""
        self.workspace.recall(test)
        found = {name: self.workspace.names[name] for name in names if name in self.workspace.names}
        values = {name: value for name, value in found.items() if not callable(value)}
        return {
            "functions": [name for name in found if name not in values],
            "values": {name: _encoded_if_possible(value) for name, value in values.items()},
            "converted": {
                name: self._converted_type(value)
                for name, value in found.items()
                if not inspect.isroutine(value)
            },
            "lacking": {
                name: package
                for name, package in self.workspace.lacking.items()
                if name in names and not self.workspace.is_written(name)
            },
        }

    def test(self, source: str, names: list[str]) -> dict[str, Any]:
        """Runs a test cell here, among the student's own objects."""
        try:
            value = compile_script(source).run(self.workspace.names)
            return {"value": _encoded_if_possible(value)}
        except MemoryError:
            raise
        except BaseException as error:
            missing = [name for name in names if name not in self.workspace.names]
            return {"error": self._describe(error, TEST_FILE), "missing": missing}
        finally:
            with contextlib.suppress(Exception):
                figures.show()
            figures.pictures.clear()

    def lend(self, names: list[str]) -> dict[str, Any]:
        """Ends any loan, then sends each call of these functions to the examiner."""
        self.loan.close()
        proxies = {name: partial(self._call_lent, name) for name in names}
        self.loan.enter_context(replaced(self.workspace.names, proxies))
        return {}

    def _call_lent(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        with self.one_at_a_time:
            self.send({"lent": name, "call": serialization.encode((arguments, keywords))})
            reply = self.receive()
        if "error" in reply:
            raise serialization.EXCEPTIONS[reply["error"]](reply["text"])
        return serialization.decode(reply["value"])

    def call(self, name: str, calls: list[Any], without: list[str]) -> dict[str, Any]:
        watch = LibraryWatch(without)
        # A warning is no failure, even in a notebook that has turned warnings into errors.
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return {"endings": [self._call(name, sent, i, watch) for i, sent in enumerate(calls)]}

    def _call(self, name: str, sent: Any, index: int, watch: LibraryWatch) -> dict[str, Any]:
        self.announce(index)
        arguments, keywords = serialization.decode(sent)
        reply: dict[str, Any] = {}
        try:
            value = watch.run(self.workspace.names[name], *arguments, **keywords)
            reply["converted"] = self._converted_type(value)
            reply["value"] = serialization.encode(value)
        except MemoryError:
            raise
        except BaseException as error:
            reply["error"] = self._describe(error)
        if watch.found:
            reply["library_call"] = asdict(watch.found)
        if (after := serialization.encode((arguments, keywords))) != sent:
            reply["changed"] = after
        return reply

    def _converted_type(self, value: Any) -> str:
        return serialization.converted_type(value) if self.reports_types else ""

    def _describe(self, error: BaseException, file: str = CELL) -> dict[str, Any]:
        return {
            "type": serialization.exception_name(error),
            "text": str(error) or ("" if isinstance(error, Exception) else type(error).__name__),
            "line": failing_line(error, file),
            "package": self.workspace.lacked_package(error),
        }


def _encoded_if_possible(value: Any) -> Any:
    """A value that cannot be sent, such as a list that holds itself, fails only its own tests."""
    try:
        return serialization.encode(value)
    except MemoryError:
        raise
    except Exception:
        return ["opaque", type(value).__name__]


def _set_up(options: dict[str, Any]) -> None:
    os.chdir(options["scratch"])
    os.environ["HOME"] = tempfile.tempdir = options["scratch"]
    sys.path.insert(0, options["scratch"])  # as Jupyter does, so that files there can be imported
    autograder.staff = None
    figures.render = options["render"]
    random.seed(0)
    np.random.seed(0)
    limit_memory(options["memory_mb"])
    for limit, value in (
        (resource.RLIMIT_FSIZE, int(options["disk_mb"] * 2**20)),
        (resource.RLIMIT_CPU, int(options["notebook_seconds"]) + 10),  # should the examiner die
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
