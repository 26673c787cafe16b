"""Sets the operating system's limits on this process."""

import resource
import sys
from typing import Any

import psutil

MAX_THREADS = 64


def limit_student(settings: dict[str, Any]) -> str:
    """Returns the name of a limit that the grader inherited and that is lower than the course's."""
    memory = _ceiling(settings["memory_mb"])
    limits = {
        "memory (ulimit -v)": (resource.RLIMIT_AS, memory),
        "memory (ulimit -d)": (resource.RLIMIT_DATA, memory),
        "file size (ulimit -f)": (resource.RLIMIT_FSIZE, int(settings["disk_mb"] * 2**20)),
        # This one is in case the examiner dies. It is the examiner that enforces the time limits.
        "time (ulimit -t)": (resource.RLIMIT_CPU, 2 * int(settings["notebook_seconds"]) + 60),
        "open files (ulimit -n)": (resource.RLIMIT_NOFILE, 128),
        "core files": (resource.RLIMIT_CORE, 0),
    }
    too_low = [name for name, (limit, value) in limits.items() if not _set(limit, value)]
    return next(iter(too_low), "")


def limit_memory(megabytes: float) -> None:
    """Lets this process grow by no more than `megabytes`."""
    _set(resource.RLIMIT_AS, _ceiling(megabytes))


def _ceiling(megabytes: float) -> int | None:
    if sys.platform != "linux":  # macOS does not enforce a limit on memory
        return None
    return int(psutil.Process().memory_info().vms + megabytes * 2**20)


def _set(limit: int, value: int | None) -> bool:
    """Whether the inherited limit allowed it."""
    if value is None:
        return True
    _, inherited = resource.getrlimit(limit)
    allowed = value if inherited == resource.RLIM_INFINITY else min(value, inherited)
    resource.setrlimit(limit, (allowed, allowed))
    return allowed == value
