"""Digests of all that an answer depends on, to tell whether later cells have changed it."""

import hashlib
import marshal
import os
import pickle
from collections.abc import Iterable
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from autograder.checks.function_check import names_in

MOST_OBJECTS = 50_000  # shared parts are followed each time, so a figure would never end


def states(namespace: dict[str, Any], names: Iterable[str]) -> dict[str, str | None]:
    """A digest for each name. None is one that cannot be worked out, and so may have changed."""
    written = (entry for entry in os.scandir() if entry.is_file(follow_symlinks=False))
    files = sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in written)
    return {name: _digest((namespace.get(name), files)) for name in names}


def _digest(value: Any) -> str | None:
    digest = hashlib.sha256()
    try:
        _Pickler(SimpleNamespace(write=digest.update)).dump(value)
    except Exception:
        return None
    return digest.hexdigest()


class _Pickler(pickle.Pickler):
    """Pickle names a function or a class. For the notebook's own, this follows what they use."""

    def __init__(self, file: Any) -> None:
        super().__init__(file)
        self.fast = True  # so that the bytes depend on the values alone, and not on their identity
        self.seen: set[int] = set()
        self.objects = 0

    def persistent_id(self, value: Any) -> Any:
        self.objects += 1
        if self.objects > MOST_OBJECTS:
            raise OverflowError
        if isinstance(value, ModuleType):
            return value.__name__
        own_class = isinstance(value, type) and value.__module__ == "__main__"
        if not (own_class or isinstance(value, FunctionType)):
            return None
        if id(value) in self.seen or not (own_class or _is_students(value)):
            return f"{value.__module__}.{value.__qualname__}"
        self.seen.add(id(value))
        if own_class:
            members = {k: v for k, v in vars(value).items() if k not in ("__dict__", "__weakref__")}
            return [members, value.__bases__]
        closure = [cell.cell_contents for cell in value.__closure__ or ()]
        used = _used(value.__globals__, sorted(names_in(value.__code__)), set())
        defaults = value.__defaults__, value.__kwdefaults__
        return [marshal.dumps(value.__code__, 2), defaults, closure, vars(value), used]


def _is_students(function: FunctionType) -> bool:
    """Whether it comes from a cell, or from a file in the student's folder."""
    file = function.__code__.co_filename
    return function.__globals__.get("__name__") == "__main__" or file.startswith(os.getcwd())


def _used(namespace: dict[str, Any], names: list[str], seen: set[str]) -> dict[str, Any]:
    """The values of these names in the namespace, and in each module that is among them."""
    values = {name: namespace[name] for name in names if name in namespace}
    for name, module in values.items():
        if isinstance(module, ModuleType) and module.__name__ not in seen:
            values[name] = _used(vars(module), names, seen | {module.__name__})
    return values
