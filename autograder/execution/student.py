"""The student's process: confines itself, then does what the examiner asks.

Once a cell has run, nothing here can be trusted. The examiner checks every reply.
"""

import contextlib
import errno
import inspect
import os
import random
import socket
import sys
import tempfile
import threading
import warnings
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

import autograder
from autograder.checks.cases import own_line
from autograder.checks.library_calls import LibraryWatch
from autograder.execution import figures, proof, sandbox, serialization
from autograder.execution.cell_output import CappedText
from autograder.execution.limits import MAX_THREADS, limit_student
from autograder.execution.scripts import TEST_FILE, compile_script, failing_line
from autograder.execution.state import states
from autograder.execution.workspace import CELL, Workspace
from autograder.tasks.lending import replaced

# Made early, since there may be no memory left when it is needed.
OUT_OF_MEMORY = serialization.frame({"out_of_memory": True})


class StudentSide:
    def __init__(self, channel: socket.socket, progress: int) -> None:
        self.channel, self.progress = channel, progress
        self.incoming = channel.makefile("rb")
        self.one_at_a_time = threading.Lock()  # for calls of lent functions
        self.machine: dict[str, bool] = {}  # added to every reply

    def receive(self) -> Any:
        sizes = serialization.HEADER.unpack(self.incoming.read(serialization.HEADER.size))
        return serialization.unframe(*map(self.incoming.read, sizes))

    def send(self, message: dict[str, Any]) -> None:
        self.channel.sendall(serialization.frame(message))

    def announce(self, index: int) -> None:
        """Note which statement or call is starting. The examiner looks only if it never ends."""
        self._check_threads()
        os.pwrite(self.progress, (index + 1).to_bytes(serialization.PROGRESS_BYTES), 0)

    def _check_threads(self) -> None:
        """The examiner looks only now and then, so it would blame whatever was running by then."""
        if threading.active_count() > MAX_THREADS:
            self.send({"too_many_threads": True})
            os._exit(0)

    def serve(self, confinement: int | None, system_calls: Any) -> None:
        self.send({"pid": os.getpid()})
        options = self.receive()
        _set_up(options)
        too_low = limit_student(options)
        if confinement is not None:
            rules = sandbox.Confinement(confinement, options["user"])
            sandbox.confine(rules, options["scratch"], system_calls)
        self.workspace = Workspace(options["answers"], options["stubs"])
        self.reports_types = options["report_types"]
        self.send({"too_low": too_low})
        while True:
            action, *arguments = self.receive()
            self.announce(-1)
            sys.stdout = sys.stderr = output = CappedText(options["output_characters"])
            try:
                reply = getattr(self, action)(*arguments)
                self._check_threads()
                self.send(reply | self.machine | {"printed": output.getvalue()})
            except MemoryError:
                self.channel.sendall(OUT_OF_MEMORY)
                return

    def attempt(self, attempts: proof.Attempts) -> dict[str, Any]:
        return {"breaches": list(proof.breaches(attempts))}

    def run(self, source: str, skip: list[int], missing_only: bool) -> dict[str, Any]:
        errors = self.workspace.run(source, skip, missing_only, self.announce)
        described = [self._describe(error) for error in errors]
        with contextlib.suppress(Exception):  # a figure that cannot be drawn costs no marks
            figures.show()
        pictures, figures.pictures = figures.pictures, []
        return {"pictures": pictures, "error": next(iter(described), None)}

    def state(self, names: list[str]) -> dict[str, Any]:
        return {"states": states(self.workspace.names, names)}

    def answers(self, used: list[str]) -> dict[str, Any]:
        """Says which answers are functions, and sends the values that are `used`."""
        names = self.workspace.names
        found = {name: names[name] for name in self.workspace.answers if name in names}
        values = {name: found[name] for name in used if name in found and not callable(found[name])}
        return {
            "functions": [name for name, value in found.items() if callable(value)],
            "converted": {
                name: self._converted_type(found[name])
                for name in used
                if name in found and not inspect.isroutine(found[name])
            },
            "values": {name: _encoded_if_possible(value) for name, value in values.items()},
            "lacking": {
                name: cause
                for name, cause in self.workspace.lacking.items()
                if name in used and not self.workspace.is_written(name)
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

    def _call_lent(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        with self.one_at_a_time:
            self.send({"lent": name, "call": serialization.encode((arguments, keywords))})
            reply = self.receive()
        if "error" in reply:
            raise serialization.EXCEPTIONS[reply["error"]](reply["text"])
        return serialization.decode(reply["value"])

    def call(
        self, name: str, calls: list[Any], without: list[str], lent: list[str]
    ) -> dict[str, Any]:
        """Makes the calls. Meanwhile each call of a `lent` function goes to the examiner."""
        watch = LibraryWatch(without)
        with (
            replaced(self.workspace.names, {each: partial(self._call_lent, each) for each in lent}),
            # A warning is no failure, even in a notebook that has turned warnings into errors.
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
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
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            self.machine["disk_full"] = True
        return {
            "type": serialization.exception_name(error),
            "text": str(error) or ("" if isinstance(error, Exception) else type(error).__name__),
            "line": failing_line(error, file),
            "own_line": own_line(error),
            "difference": self.workspace.difference(error),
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
    sys.dont_write_bytecode = True
    autograder.staff = None
    figures.render = options["render"]
    random.seed(0)
    np.random.seed(0)
    # This is where `np.random.default_rng()` gets a seed if it is given none.
    np.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]
