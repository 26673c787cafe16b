"""The plain data that crosses between a student's process and the examiner.

It travels as JSON, followed by the bytes of its arrays, so nothing that arrives can run. A JSON
list is always [tag, ...].
"""

import builtins
import io
import json
import numbers
import struct
from collections import deque, namedtuple
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from typing import Any

import numpy as np

HEADER = struct.Struct("!II")  # the sizes of the JSON, and of the bytes that follow it
PROGRESS_BYTES = 4
MAX_BYTES = 32 * 2**20
CONTAINERS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
ARRAYS, SCALARS = (np.ndarray, np.generic), (bool, int, float, str, type(None))
ARRAY_KINDS = "biufcSUmM"  # every dtype that holds no pointers


@dataclass(frozen=True, eq=False)
class Opaque:
    """Takes the place of an object that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name}: only numbers, text, arrays and containers reach the tests>"


def frame(message: Any) -> bytes:
    blobs: list[bytes] = []

    def set_aside(blob: bytes) -> dict[str, int]:
        blobs.append(blob)
        return {"": len(blob)}

    text = json.dumps(message, default=set_aside).encode()
    return b"".join([HEADER.pack(len(text), sum(map(len, blobs))), text, *blobs])


def unframe(text: bytes, blobs: bytes) -> Any:
    rest = io.BytesIO(blobs)
    return json.loads(text, object_hook=lambda item: rest.read(item[""]) if "" in item else item)


def converted_type(value: Any) -> str:
    """The name of a type in `value` that would not arrive as it is, or "" if all would."""
    kind = type(value)
    if kind in (*SCALARS, complex, bytes, range, Opaque):
        return ""
    if kind in (np.ndarray, np.matrix) and not value.flags.writeable:
        return "read-only array"
    if kind in (np.ndarray, np.matrix) or isinstance(value, np.generic):
        return "" if value.dtype.kind in ARRAY_KINDS else "array of objects"
    if kind in (*CONTAINERS.values(), dict) or (
        isinstance(value, tuple) and hasattr(kind, "_fields")
    ):
        items = value.items() if kind is dict else value
        return next(filter(None, map(converted_type, items)), "")
    return kind.__name__


def encode(value: Any) -> Any:
    """Plain data is kept exactly. Anything else becomes the nearest plain data, or an Opaque."""
    if isinstance(value, ARRAYS):
        return _encode_array(value)
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["record", list(value._fields), [encode(item) for item in value]]
    for tag, container in CONTAINERS.items():
        if isinstance(value, container):
            return [tag, [*map(encode, value)]]
    if isinstance(value, dict | Mapping):
        return ["dict", [[encode(key), encode(item)] for key, item in value.items()]]
    if isinstance(value, range):
        return ["range", value.start, value.stop, value.step]
    if isinstance(value, deque | KeysView | ValuesView | ItemsView | Iterator):
        return ["iterator" if isinstance(value, Iterator) else "list", [*map(encode, value)]]
    if isinstance(value, bytes):
        return ["bytes", bytes(value)]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, numbers.Number):  # Fraction, Decimal
        return float(value)  # type: ignore[arg-type]
    if hasattr(type(value), "__array__"):  # a pandas Series, say
        return _encode_array(np.asarray(value))
    return ["opaque", type(value).__name__]


def _encode_array(value: np.ndarray | np.generic) -> Any:
    if value.dtype.kind not in ARRAY_KINDS:
        return ["objects", [*value.shape], [encode(item) for item in value.ravel().tolist()]]
    tag = "matrix" if isinstance(value, np.matrix) else "array"
    tag = "scalar" if isinstance(value, np.generic) else tag
    return [tag, value.dtype.str, [*value.shape], value.tobytes()]


def decode(data: Any) -> Any:
    match data:
        case None | bool() | int() | float() | str():
            return data
        case ["array" | "matrix" | "scalar" as tag, str(dtype), shape, bytes(content)]:
            if np.dtype(dtype).kind not in ARRAY_KINDS:
                raise ValueError(f"{dtype} is not plain data")
            array = np.frombuffer(content, dtype).reshape(shape).copy()
            if tag == "matrix":
                return array.view(np.matrix)
            return array[()] if tag == "scalar" else array
        case ["objects", shape, items]:
            return np.fromiter(map(decode, items), dtype=object).reshape(shape)
        case ["record", fields, items]:
            return namedtuple("Record", fields, rename=True)(*map(decode, items))
        case ["dict", pairs]:
            return {decode(key): decode(item) for key, item in pairs}
        case ["iterator", items]:
            return iter([decode(item) for item in items])
        case ["range", int(start), int(stop), int(step)]:
            return range(start, stop, step)
        case ["bytes", bytes(content)]:
            return content
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["opaque", "ellipsis"]:  # the dots of an answer that was not filled in
            return ...
        case ["opaque", str(type_name)]:
            return Opaque(type_name[:80])
        case [tag, items]:
            return CONTAINERS[tag](map(decode, items))
    raise ValueError("not plain data")


EXCEPTIONS: dict[str, type[Exception]] = {
    name: kind
    for name, kind in [*vars(builtins).items(), ("LinAlgError", np.linalg.LinAlgError)]
    if isinstance(kind, type)
    and issubclass(kind, Exception)
    and not issubclass(kind, (ExceptionGroup, UnicodeError))  # these need more than a text
}


def exception_name(error: BaseException) -> str:
    """The nearest built-in type. A student could put a hidden input into the name of their own."""
    known = (kind.__name__ for kind in type(error).__mro__ if kind in EXCEPTIONS.values())
    return next(known, "RuntimeError")
