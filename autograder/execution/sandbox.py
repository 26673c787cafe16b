"""Confines a student's process: Landlock for files, seccomp for everything else."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import autograder
from autograder.datasets import files_with_held_out_rows
from autograder.execution.packages import package_folders

PACKAGE = Path(autograder.__file__).resolve().parent
SYSTEM_FILES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/dev/urandom"),
)


def obstacle() -> str | None:
    """Why this machine cannot confine student code, or None if it can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except py_landlock.LandlockError:
        return "this Linux kernel does not offer Landlock (5.13 or later, switched on)"
    try:
        import pyseccomp  # noqa: F401
    except RuntimeError, OSError:
        return "the system library libseccomp is not installed"
    return None


def file_rules(scratch: Path, handouts: Path, course_root: Path) -> int:
    """A Landlock ruleset, as a file descriptor. It is slow to build and quick to apply."""
    import py_landlock as landlock
    from py_landlock.abi import get_supported_fs

    access = landlock.AccessFs
    supported = get_supported_fs(landlock.get_abi_version())
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(handled_access_fs=supported))

    def allow(path: Path, rights: int) -> None:
        descriptor = os.open(path, os.O_PATH)
        landlock.add_rule(ruleset, landlock.PathBeneathAttr(rights & supported, descriptor))
        os.close(descriptor)

    libraries = _libraries()
    secret = {course_root.resolve(), PACKAGE, *(path / PACKAGE.name for path in libraries)}
    secret |= {path.resolve() for path in files_with_held_out_rows(course_root)}
    for library in [*libraries, PACKAGE / "checks", handouts]:
        for path in _leaving_out(secret, library):
            allow(path, access.READ_FILE | (access.READ_DIR if path.is_dir() else 0))
        if library.is_dir():
            allow(library, access.READ_DIR)  # `import` lists a folder before it reads from it
    write = access.READ_FILE | access.WRITE_FILE | access.TRUNCATE
    allow(Path(os.devnull), write)
    # No deleting: a file that is deleted while open takes disk space that no listing shows.
    allow(scratch, write | access.READ_DIR | access.MAKE_REG | access.MAKE_DIR)
    return int(ruleset)


def _libraries() -> set[Path]:
    """The system's libraries, Python and its packages."""
    paths = [
        *SYSTEM_FILES,
        f"{sys.base_prefix}/lib",
        sysconfig.get_path("stdlib"),
        *map(str, package_folders()),
    ]
    return {Path(path).resolve() for path in paths if Path(path).exists()}


def _leaving_out(secret: set[Path], path: Path) -> Iterator[Path]:
    """Paths that together cover `path`, except for the secret folders and files inside it."""
    if path in secret or path.is_symlink() or not path.exists():
        return
    if any(folder.is_relative_to(path) and folder.exists() for folder in secret):
        for child in path.iterdir():
            yield from _leaving_out(secret, child)
    else:
        yield path


def confine(ruleset: int, system_calls: Any) -> None:
    """Bind this process for good, with `file_rules` and `system_calls.allowed`."""
    import py_landlock as landlock
    from py_landlock.prctl import set_no_new_privs

    set_no_new_privs()
    landlock.restrict_self(landlock.RulesetFd(ruleset), None)
    os.close(ruleset)
    system_calls.load()
