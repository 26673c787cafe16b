"""A limit on the processor time of the author's own code, in the examiner."""

import contextlib
import signal
from collections.abc import Iterator

from autograder.base.errors import Stopped


@contextlib.contextmanager
def time_limit(seconds: float, message: str) -> Iterator[None]:
    """Raises Stopped after that long, and again every tenth of a second in case it is caught."""

    def interrupt(*_: object) -> None:
        raise Stopped(message)

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
