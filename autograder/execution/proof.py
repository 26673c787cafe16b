"""Proves a confinement: before any student's code runs, a process in it tries what must fail."""

import contextlib
import os
import socket
from collections.abc import Iterator
from pathlib import Path

CANARY = ".linreg-canary"  # the file that it tries to make
Attempts = list[tuple[str, str, int]]  # what it is called, a path, and the flags to open it with


def attempts(course_root: Path, notebook: Path, scratch: Path, secret: list[Path]) -> Attempts:
    """`notebook` is in the course folder. Each path exists, or its absence would prove nothing."""
    make = os.O_WRONLY | os.O_CREAT
    tried = [
        ("read", notebook.resolve(strict=True), os.O_RDONLY),
        ("change", notebook.resolve(), os.O_WRONLY),
        ("make", course_root.resolve(strict=True) / CANARY, make),
        ("make", scratch.parent / CANARY, make),
        ("list", Path("/"), os.O_RDONLY),
        *(("read", path.resolve(strict=True), os.O_RDONLY) for path in secret),
    ]
    return [(f"{verb} {path}", str(path), flags) for verb, path, flags in tried]


def breaches(tried: Attempts) -> Iterator[str]:
    """Runs in the confined process, and yields what it was able to do."""
    for label, path, flags in tried:
        with contextlib.suppress(OSError):
            os.close(os.open(path, flags, 0o600))
            yield label
    with contextlib.suppress(OSError):
        socket.socket().close()
        yield "open a socket"


def clear_up(course_root: Path) -> None:
    with contextlib.suppress(OSError):
        (course_root / CANARY).unlink()
