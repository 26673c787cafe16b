"""What a test cell gets in place of the student's functions and values."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from autograder.execution import serialization
from autograder.execution.plan import Script, Step
from autograder.execution.process import CRASHED, Stopped
from autograder.execution.session import SECOND_CHANCE, Session

Call = tuple[tuple[Any, ...], dict[str, Any]]  # its arguments, by position and by name


class Proxies:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.changed_data = False  # whether any call has changed one of its arguments
        self._slow: set[str] = set()
        self._begin()

    def _begin(self) -> None:
        self.stopped: Stopped | None = None
        self.packages: set[str] = set()  # whose absence made a call fail
        self.lacking: dict[str, str] = {}  # unbound names, and the package that each needed
        self.last_call: tuple[str, Any, dict[str, Any]] | None = None
        self._hurried = False

    def install(self, step: Step, namespace: dict[str, Any]) -> None:
        """Put the student's names, as they stood at this step, into the examiner's namespace."""
        self._begin()
        if not step.names:
            return
        self.session.process()
        self.session.allow(self.session.environment.settings.cell_seconds)
        reply = self._ask(["recall", step.place, step.names])
        with self._distrusting():
            self.lacking = {str(name): str(value) for name, value in reply["lacking"].items()}
            for name in step.names:
                if name in reply["functions"]:
                    namespace[name] = self._function(name)
                elif name in reply["values"]:
                    namespace[name] = serialization.decode(reply["values"][name])
                else:
                    namespace.pop(name, None)

    def _function(self, name: str) -> Callable[..., Any]:
        def forward(*arguments: Any, **options: Any) -> Any:
            return self._call(name, [(arguments, options)])[0]()

        def call_on_each(inputs: list[tuple[Any, ...]]) -> list[Callable[[], Any]]:
            return self._call(name, [(arguments, {}) for arguments in inputs])

        forward.__name__ = forward.__qualname__ = name
        vars(forward)["call_on_each"] = call_on_each  # for the checks: messages are slow
        return forward

    def _call(self, name: str, calls: list[Call]) -> list[Callable[[], Any]]:
        """Make the calls in turn. For each, a function that returns or raises what it did."""
        if self.stopped:  # a test's bare `except:` caught it
            raise self.stopped
        if name in self._slow and not self._hurried:
            self._hurried = True
            self.session.allow(self.session.environment.settings.cell_seconds * SECOND_CHANCE)
        sent = [serialization.encode(call) for call in calls]
        process = self.session.process()
        try:
            reply = self._ask(["call", name, sent])
        except Stopped:
            self._slow.add(name)
            self.last_call = (name, sent[min(max(process.progress(), 0), len(sent) - 1)], {})
            raise
        print(self.session.text(reply.get("printed")), end="")
        with self._distrusting():
            endings = list(zip(calls, sent, reply["endings"], strict=True))
        return [partial(self._result, name, *ending) for ending in endings]

    def _result(self, name: str, call: Call, sent: Any, ending: dict[str, Any]) -> Any:
        self.last_call = (name, sent, ending)
        with self._distrusting():
            if "changed" in ending:
                self.changed_data = True
                _copy_back(call, serialization.decode(ending["changed"]))
            if not (error := ending.get("error")):
                return serialization.decode(ending["value"])
            self.packages |= {self.session.text(error["package"])} - {""}
            exception = self.session.error_type(error)(self.session.text(error["text"]))
        raise exception

    def lacked_by(self, script: Script) -> set[str]:
        """The packages without which a name that `script` uses could not be defined."""
        return {package for name, package in self.lacking.items() if name in script.mentions}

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
            return self.session.process().ask(message)
        except Stopped as reason:
            self.stopped = reason
            raise

    @contextlib.contextmanager
    def _distrusting(self) -> Iterator[None]:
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
