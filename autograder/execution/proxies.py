"""What a test in the examiner gets in place of the student's functions: proxies that call them."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from autograder.base.errors import Stopped
from autograder.checks.library_calls import LibraryCall, LibraryWatch
from autograder.execution import serialization
from autograder.execution.plan import Step
from autograder.execution.process import CRASHED
from autograder.execution.scripts import Script
from autograder.execution.session import RETRY_SHARE, Session
from autograder.tasks.lending import Functions

Call = tuple[tuple[Any, ...], dict[str, Any]]  # its arguments, by position and by name


class Proxies:
    """Serves one test cell at a time. It is also the `Lender` of the tasks that the cell checks."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.changed_data = False  # whether any call has changed one of its arguments
        self._slow: set[tuple[str, bool]] = set()  # functions that were stopped, with a loan or not
        self._lent: Functions = {}
        self._functions: set[str] = set()  # the answers that were functions when last asked
        self._asked_after = -1  # how many cells had run by then

    def install(self, step: Step, script: Script, namespace: dict[str, Any]) -> None:
        """Puts the student's names, as they stand now, into the examiner's namespace."""
        self.stopped: Stopped | None = None
        self.differences: set[str] = set()  # between the machines, which this test ran into
        self.last_call: tuple[str, Any, dict[str, Any]] | None = None
        self.converted = ""  # the first type that could not cross as it was
        self.lending_note = ""
        if not step.names:
            return
        self._allow_full_time()
        # Sending a value can fail or use up an iterator, so only those in use are sent.
        used = [name for name in step.names if name in script.mentions | step.in_set_up]
        if self._asked_after != self.session.cells_run or not self._functions.issuperset(used):
            self._install_values(script, used, namespace)
        for name in step.names:
            if name in self._functions:
                namespace[name] = self._function(name)
            elif name not in used:
                namespace.pop(name, None)

    def _install_values(self, script: Script, used: list[str], namespace: dict[str, Any]) -> None:
        reply = self._ask(["answers", used])
        with self._checking_reply():
            self._functions, self._asked_after = set(reply["functions"]), self.session.cells_run
            for name in script.mentions.intersection(used):
                self.differences.add(self.session.text(reply["lacking"].get(name)))
                self._note_conversion(reply["converted"].get(name))
            for name in used:
                if name in reply["values"]:
                    namespace[name] = serialization.decode(reply["values"][name])
                else:
                    namespace.pop(name, None)

    @contextlib.contextmanager
    def lend(self, functions: Functions) -> Iterator[None]:
        self._restart_if_stopped()
        self._allow_full_time()
        self._lent = functions
        try:
            yield
        finally:
            self._lent = {}

    def note(self, text: str) -> None:
        self._restart_if_stopped()  # the test has passed, whatever became of its other attempts
        self.lending_note = text

    def _restart_if_stopped(self) -> None:
        if self.stopped:
            self.session.stop()
            self.stopped = None
            self._allow_full_time()

    def _allow_full_time(self) -> None:
        self.session.process()
        self.session.allow(self.session.environment.settings.cell_seconds)
        self._shortened = False

    def _note_conversion(self, type_name: object) -> None:
        # The student's process is asked for types only when it runs the instructor's solution.
        if self.session.options["report_types"]:
            self.converted = self.converted or self.session.text(type_name)

    def _function(self, name: str) -> Callable[..., Any]:
        def forward(*arguments: Any, **options: Any) -> Any:
            self.converted = self.converted or serialization.converted_type((arguments, options))
            return self._call(name, [(arguments, options)], LibraryWatch())[0]()

        def call_on_each(
            inputs: list[tuple[Any, ...]], watch: LibraryWatch
        ) -> list[Callable[[], Any]]:
            return self._call(name, [(arguments, {}) for arguments in inputs], watch)

        forward.__name__ = forward.__qualname__ = name
        vars(forward)["call_on_each"] = call_on_each  # for the checks: messages are slow
        return forward

    def _call(self, name: str, calls: list[Call], watch: LibraryWatch) -> list[Callable[[], Any]]:
        """Make the calls in turn. For each, a function that returns or raises what it did."""
        if self.stopped:  # a test's bare `except:` caught it
            raise self.stopped
        if (name, bool(self._lent)) in self._slow and not self._shortened:
            self._shortened = True
            self.session.allow(self.session.environment.settings.cell_seconds * RETRY_SHARE)
        sent = [serialization.encode(call) for call in calls]
        process = self.session.process()
        try:
            reply = self._ask(["call", name, sent, list(watch.names), list(self._lent)])
        except Stopped:
            self._slow.add((name, bool(self._lent)))
            self.last_call = (name, sent[min(max(process.progress(), 0), len(sent) - 1)], {})
            raise
        print(self.session.text(reply.get("printed")), end="")
        with self._checking_reply():
            endings = list(zip(calls, sent, reply["endings"], strict=True))
        return [partial(self._result, name, watch, *ending) for ending in endings]

    def _result(
        self, name: str, watch: LibraryWatch, call: Call, sent: Any, ending: dict[str, Any]
    ) -> Any:
        self.last_call = (name, sent, ending)
        with self._checking_reply():
            watch.found = None
            if found := ending.get("library_call"):
                # The name is taken from the test's own list, since feedback repeats it.
                called = watch.names[watch.names.index(found["name"])]
                watch.found = LibraryCall(called, self.session.text(found["caller"]))
            if "changed" in ending:
                self.changed_data = True
                _copy_back(call, serialization.decode(ending["changed"]))
            if not (error := ending.get("error")):
                self._note_conversion(ending.get("converted"))
                return serialization.decode(ending["value"])
            self.differences.add(self.session.text(error["difference"]))
            exception = self.session.exception(error)
        raise exception

    def describe_last_call(self) -> str:
        """For staff: it may be a hidden case."""
        if not self.last_call:
            return ""
        name, sent, reply = self.last_call
        arguments, options = serialization.decode(sent)
        inputs = [*map(repr, arguments), *(f"{key}={value!r}" for key, value in options.items())]
        outcome = ""
        with contextlib.suppress(Exception):
            outcome = f"\nIt returned: {serialization.decode(reply['value'])!r}"
        return self.session.text(f"Last call: {name}({', '.join(inputs)}){outcome}")

    def _ask(self, message: list[Any]) -> dict[str, Any]:
        try:
            return self.session.process().ask(message, self._lent)
        except Stopped as reason:
            self.stopped = reason
            raise

    @contextlib.contextmanager
    def _checking_reply(self) -> Iterator[None]:
        """A reply that does not have the agreed form counts as a crash."""
        try:
            yield
        except Exception:
            self.stopped = Stopped(CRASHED)
            raise self.stopped from None


def _copy_back(original: Any, changed: Any) -> None:
    """Change the test's own argument as the student's function changed its copy."""
    if type(original) is not type(changed):
        return
    if isinstance(original, np.ndarray) and original.flags.writeable:
        if original.size == changed.size:
            original[...] = changed.reshape(original.shape)
        if original.size == changed.size and original.flags.c_contiguous:
            original.resize(changed.shape, refcheck=False)  # after `beta.shape = (-1, 1)`
    elif isinstance(original, tuple):
        for before, after in zip(original, changed, strict=False):
            _copy_back(before, after)
    elif isinstance(original, list):
        original[:] = changed
    elif isinstance(original, dict | set):
        if isinstance(original, dict):
            for key in original.keys() & changed.keys():
                _copy_back(original[key], changed[key])
        original.clear()
        original.update(changed)
