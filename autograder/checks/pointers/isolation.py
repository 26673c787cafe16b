"""A copy of the part of a notebook that a function uses, in which running it changes nothing.

Data is copied, the notebook's functions are defined again, and mathematical libraries are shared.
All else, such as `open`, `print` and `plt`, is replaced by an object that does nothing.
"""

from __future__ import annotations

import builtins
import itertools
import pickle
import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Number
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from autograder.checks.judging import captured_output
from autograder.checks.pointers.source import INERT_NAME, UNSAFE, Source, source_of

LIBRARIES = {"numpy", "scipy", "math", "statistics", "fractions", "decimal", "random"}
LIBRARIES |= {"itertools", "functools", "operator", "_operator", "copy", "collections", "typing"}
UNSAFE_BUILT_INS = ["print", "open", "input", "exec", "eval", "breakpoint", "help", "exit", "quit"]
UNSAFE_BUILT_INS += ["display", "get_ipython", "setattr", "delattr"]
LARGEST_COPY = 200_000  # entries of one variable


class Inert:
    """Accepts what drawing and writing do to an object. Arithmetic on it fails."""

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> Inert:
        return self

    __getitem__ = __enter__ = __call__

    def __exit__(self, *error: Any) -> None:
        pass

    def __iter__(self) -> Iterator[Inert]:  # for `figure, axes = plt.subplots()`
        return iter((self, self))

    def __bool__(self) -> bool:
        raise TypeError("its value is not known")


class NotebookCopy:
    def __init__(self, namespace: Mapping[str, Any], names: Iterable[str]) -> None:
        """Copies these names, and all that their functions reach."""
        self.sources: dict[str, Source] = {}
        self.data: dict[str, Any] = {}  # the notebook's own objects: never run code on them
        self.names: dict[str, Any] = {"__builtins__": _safe_built_ins(), INERT_NAME: Inert()}
        waiting = list(names)
        for name in waiting:
            if name in namespace and name not in {*self.names, *self.sources, *self.data}:
                waiting += self._add(name, namespace)
        self._pickled = pickle.dumps(self.data)
        self._fixed = dict(self.names)
        self._definitions = [compiled(source) for source in self.sources.values()]

    def _add(self, name: str, namespace: Mapping[str, Any]) -> list[str]:
        value = namespace[name]
        is_own = isinstance(value, FunctionType) and value.__globals__ is namespace
        if is_own and (source := source_of(name, value)):
            self.sources[name] = source
            return [node.id for node in source.names_read if node.id not in source.variables]
        if _is_data(value):
            self.data[name] = value
        else:
            self.names[name] = _shared(value)
        return []

    def function(self, name: str, edited: Source | None = None) -> Any:
        """The function, among fresh copies of all else. `edited` replaces it or a helper."""
        self.names.clear()
        self.names.update(self._fixed, **pickle.loads(self._pickled))
        for definition in reversed(self._definitions):  # a default argument may be a helper
            exec(definition, self.names)
        if edited:
            exec(compiled(edited), self.names)
        return self.names[name]


def compiled(source: Source) -> Any:
    """Its file name is the function's name, which is how a frame is matched to its source."""
    return compile("\n".join(source.lines), f"<{source.name}>", "exec", dont_inherit=True)


@contextmanager
def leaving_no_trace() -> Iterator[None]:
    """Drops output and warnings, and puts back the state of the shared libraries."""
    states = random.getstate(), np.random.get_state()
    try:
        with captured_output(shown=False):
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def _is_data(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, tuple, set, dict):
        items = value.items() if isinstance(value, dict) else value
        is_small = depth < 5 and len(value) <= LARGEST_COPY
        return is_small and all(_is_data(item, depth + 1) for item in items)
    if type(value) in (np.ndarray, np.matrix):
        return bool(value.size <= LARGEST_COPY and not value.dtype.hasobject)
    kinds = (Number, str, range, slice, np.bool_, np.random.Generator, np.random.RandomState)
    return value is None or (isinstance(value, kinds) and type(value).__module__ != "__main__")


def _shared(value: Any) -> Any:
    if value is itertools:
        return SimpleNamespace(**{name: _shared(item) for name, item in vars(value).items()})
    is_endless = any(value is kind for kind in (itertools.count, itertools.cycle, itertools.repeat))
    return value if _is_from_library(value) and not is_endless else Inert()


def _is_from_library(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return _is_library(value.__name__)
    name = getattr(value, "__name__", None)
    if not (callable(value) and isinstance(name, str)) or name in UNSAFE:
        return False
    # A bound method would reach the notebook's own object.
    owner = getattr(value, "__self__", None)
    if not (owner is None or isinstance(owner, ModuleType)) or hasattr(value, "cache_info"):
        return False
    return isinstance(value, np.ufunc) or _is_library(str(getattr(value, "__module__", "")))


def _is_library(module: str) -> bool:
    return module.split(".")[0] in LIBRARIES and UNSAFE.isdisjoint(module.split("."))


def _safe_built_ins() -> dict[str, Any]:
    def safe_import(name: str, *context: Any) -> Any:
        wanted = context[2] if len(context) > 2 and context[2] else ()
        is_safe = _is_library(name) and UNSAFE.isdisjoint(wanted)
        return _shared(builtins.__import__(name, *context)) if is_safe else Inert()

    inert = {name: Inert() for name in UNSAFE_BUILT_INS}
    nothing = {"print": lambda *values, **options: None}
    return (
        vars(builtins) | inert | nothing | {"__import__": safe_import, "BaseException": Exception}
    )
