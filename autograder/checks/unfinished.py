"""Lets a given cell print a note, and not fail, while a function that it uses is unwritten."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def once_written() -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        print("This cell uses a function that is not attempted yet. Come back when it is written.")
