"""Confines a student's process: Landlock or a jail for files, seccomp for everything else.

`python -m autograder.execution.sandbox COURSE_FOLDER` builds the jail ahead, for an image.
"""

import os
import sys
import sysconfig
import zoneinfo
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import autograder
from autograder.datasets import files_with_held_out_rows
from autograder.execution import jail
from autograder.execution.packages import package_folders

PACKAGE = Path(autograder.__file__).resolve().parent
SYSTEM_FILES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo"),
)


@dataclass(frozen=True)
class Confinement:
    descriptor: int  # of a Landlock ruleset, or of the jail's root folder
    user: int | None = None  # only in a jail


def obstacle() -> str | None:
    """Why this machine cannot confine student code, or None if it can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if not has_landlock() and (reason := jail.obstacle()):
        return f"this Linux kernel does not offer Landlock, and {reason}"
    try:
        import pyseccomp  # noqa: F401
    except RuntimeError, OSError:
        return "the system library libseccomp is not installed"
    return None


def has_landlock() -> bool:
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except py_landlock.LandlockError:
        return False
    return True


def confinement(scratch: Path, handouts: Path, course_root: Path) -> Confinement:
    """One that lets a process read Python and the handouts, and write in the empty `scratch`."""
    if has_landlock():
        return Confinement(_ruleset(scratch, handouts, course_root))
    root = _jail(course_root)
    return Confinement(os.open(root, os.O_RDONLY), jail.admit(root, scratch, handouts))


def _jail(course_root: Path) -> Path:
    return jail.root_folder(_readable(), _secret(course_root))


def _ruleset(scratch: Path, handouts: Path, course_root: Path) -> int:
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

    secret = _secret(course_root)
    for library in {*map(Path.resolve, _readable()), handouts, Path("/dev/urandom")}:
        for path in _leaving_out(secret, library):
            allow(path, access.READ_FILE | (access.READ_DIR if path.is_dir() else 0))
        if library.is_dir():
            allow(library, access.READ_DIR)  # `import` lists a folder before it reads from it
    write = access.READ_FILE | access.WRITE_FILE | access.TRUNCATE
    allow(Path(os.devnull), write)
    # No deleting: a file that is deleted while open takes disk space that no listing shows.
    allow(scratch, write | access.READ_DIR | access.MAKE_REG | access.MAKE_DIR)
    return int(ruleset)


def _readable() -> frozenset[Path]:
    """The system's libraries, Python and its packages, by the names under which they are sought."""
    paths: list[str | Path] = [
        *SYSTEM_FILES,
        *zoneinfo.TZPATH,
        f"{sys.base_prefix}/lib",
        sysconfig.get_path("stdlib"),
        *package_folders(),
        *(path for path in sys.path if path and Path(path).resolve() in package_folders()),
        Path(autograder.__file__).parent / "checks",
    ]
    return frozenset(Path(path) for path in paths if os.path.exists(path))


def _secret(course_root: Path) -> frozenset[Path]:
    """What is left out, even from inside a readable folder."""
    copies = (path / PACKAGE.name for path in _readable())
    paths = [course_root, PACKAGE, *copies, *files_with_held_out_rows(course_root)]
    return frozenset(path.resolve() for path in paths if path.exists())


def _leaving_out(secret: frozenset[Path], path: Path) -> Iterator[Path]:
    """Paths that together cover `path`, except for the secret folders and files inside it."""
    if path in secret or path.is_symlink() or not path.exists():
        return
    if any(folder.is_relative_to(path) for folder in secret):
        for child in path.iterdir():
            yield from _leaving_out(secret, child)
    else:
        yield path


def confine(confinement: Confinement, scratch: str, system_calls: Any) -> None:
    """Bind this process for good, with the `confinement` and `system_calls.allowed`."""
    import py_landlock as landlock
    from py_landlock.prctl import set_no_new_privs

    set_no_new_privs()
    if confinement.user is None:
        landlock.restrict_self(landlock.RulesetFd(confinement.descriptor), None)
    else:
        jail.enter(confinement.descriptor, confinement.user, scratch)
    os.close(confinement.descriptor)
    system_calls.load()


if __name__ == "__main__":
    _jail(Path(sys.argv[1]))
