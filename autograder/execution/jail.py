"""Confines a student's files where there is no Landlock: a chroot, and a user of their own.

The jail holds only what may be read, at the same paths as outside, as hard links or copies. So it
depends on the permissions of nothing outside it, and changes none. It takes seconds to build, and
is kept for later runs. All of this needs root.
"""

import contextlib
import hashlib
import os
import re
import shutil
import stat
import time
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.execution.scratch import remove

CACHE = Path("/var/cache/linreg")
KEPT_SECONDS = 7 * 24 * 3600  # after its last use
USERS = range(65000, 65534)  # Debian reserves these, and rootless containers have them
CAPABILITIES = {
    "CHOWN": 0,
    "DAC_OVERRIDE": 1,
    "KILL": 5,
    "SETGID": 6,
    "SETUID": 7,
    "SYS_CHROOT": 18,
}
DEVICES = {"/dev/null": 0o666, "/dev/urandom": 0o444}
# Too large to examine on every run. /etc/ld.so.cache changes when a library here does.
NOT_EXAMINED = ("/lib", "/lib64", "/usr/lib", "/usr/lib64")
UNLISTED, LISTED = 0o711, 0o755  # the modes of the jail's folders


def obstacle() -> str | None:
    """Why this process cannot make a jail, or None if it can."""
    if os.geteuid() != 0:
        return "you are not root"
    held = int(re.findall(r"CapEff:\s*(\w+)", Path("/proc/self/status").read_text())[0], 16)
    lacking = [f"CAP_{name}" for name, bit in CAPABILITIES.items() if not held >> bit & 1]
    return f"root lacks {', '.join(lacking)}" if lacking else None


@cache
def root_folder(readable: frozenset[Path], secret: frozenset[Path]) -> Path:
    """The jail that holds the `readable` paths, less the `secret` ones. It is built if need be."""
    real = sorted({path.resolve() for path in readable})
    inside = sorted(path for path in secret if any(map(path.is_relative_to, real)))
    left_out = set(map(str, inside))
    contents = [entry for path in real for entry in _contents(str(path), left_out)]
    name = hashlib.sha256(ascii([sorted(readable), inside, contents]).encode()).hexdigest()[:16]
    root = CACHE / "jails" / name
    try:
        CACHE.mkdir(0o700, exist_ok=True)
        with open(CACHE / "lock", "w") as lock:
            os.lockf(lock.fileno(), os.F_LOCK, 0)
            if os.statvfs(CACHE).f_flag & os.ST_NOEXEC:
                raise OSError("it is mounted noexec")
            if not root.exists():
                _build(root, readable, left_out)
            os.utime(root)
            _add_devices(root)
    except OSError as error:
        raise CourseError(
            f"Student code cannot be confined here: its jail could not be made in {CACHE} "
            f"({error}). Make that a folder, or a link to one, on a disk with room for a copy of "
            "Python and the system's libraries."
        ) from None
    return root


def _contents(path: str, left_out: Collection[str]) -> Iterator[tuple[object, ...]]:
    """What tells one installation from another. A container's image keeps only whole seconds."""
    if path in left_out or path.endswith("/__pycache__"):
        return
    status = os.lstat(path)
    if not stat.S_ISDIR(status.st_mode):
        yield path, status.st_mode, status.st_size, int(status.st_mtime)
    elif path not in NOT_EXAMINED:
        for name in sorted(os.listdir(path)):
            yield from _contents(f"{path}/{name}", left_out)


def _build(root: Path, readable: Collection[Path], left_out: Collection[str]) -> None:
    for old in root.parent.glob("*"):
        if old.stat().st_mtime < time.time() - KEPT_SECONDS:
            remove(old)
    unfinished = CACHE / "unfinished"
    remove(unfinished)
    try:
        unfinished.mkdir()
        unfinished.chmod(UNLISTED)
        for path in sorted({path.resolve() for path in readable}):
            _mirror(str(path), str(_make_room(unfinished, path)), left_out)
        for path in readable:
            for step in (path, *path.parents):
                if step.is_symlink():  # such as /lib, which leads to /usr/lib
                    link = step.parent.resolve() / step.name
                    _mirror(str(link), str(_make_room(unfinished, link)), left_out)
        root.parent.mkdir(exist_ok=True)
        unfinished.rename(root)
    finally:
        remove(unfinished)


def _make_room(root: Path, path: Path) -> Path:
    """Makes the folders above `path` in the jail, and returns its place. None may be a link."""
    for folder in reversed(path.parents[:-1]):
        with contextlib.suppress(FileExistsError):
            (inside := root / folder.relative_to("/")).mkdir()
            inside.chmod(UNLISTED)
    return root / path.relative_to("/")


def _mirror(source: str, target: str, left_out: Collection[str] = ()) -> None:
    """Makes `target` a likeness of `source` that any user can read, and only root can change."""
    if source in left_out:
        return
    status = os.lstat(source)
    if stat.S_ISDIR(status.st_mode):
        with contextlib.suppress(FileExistsError):
            os.mkdir(target)
        os.chmod(target, LISTED)
        for name in os.listdir(source):
            _mirror(f"{source}/{name}", f"{target}/{name}", left_out)
    elif os.path.lexists(target):
        return
    elif stat.S_ISLNK(status.st_mode):
        os.symlink(os.path.realpath(source), target)  # it may lead through /etc/alternatives
    elif stat.S_ISREG(status.st_mode) and not _link(source, target, status):
        shutil.copyfile(source, target)
        os.chmod(target, 0o644)
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))  # or bytecode is stale


def _link(source: str, target: str, status: os.stat_result) -> bool:
    """A hard link shares the file's permissions, so it is made only if those are right already."""
    is_plain = status.st_mode & (stat.S_ISUID | stat.S_ISGID | stat.S_IWOTH) == 0
    is_a_students = status.st_uid in USERS or status.st_gid in USERS
    if is_plain and status.st_mode & stat.S_IROTH and not is_a_students:
        with contextlib.suppress(OSError):  # such as on another disk
            os.link(source, target)
            return True
    return False


def _add_devices(root: Path) -> None:
    for device, mode in DEVICES.items():
        inside = _make_room(root, Path(device))
        with contextlib.suppress(FileExistsError, PermissionError):  # Podman lets root make none
            os.mknod(inside, stat.S_IFCHR, os.stat(device).st_rdev)
            inside.chmod(mode)


def admit(root: Path, scratch: Path, handouts: Path) -> int:
    """Gives these folders to a new user, and returns its id. `scratch` becomes a link inward."""
    user = _claim_user()
    given, own = _make_room(root, handouts), _make_room(root, scratch)
    given.mkdir(0o700)
    for path in handouts.iterdir():
        _mirror(str(path), str(given / path.name))
    os.chown(given, 0, user)
    given.chmod(0o750)
    own.mkdir(0o700)
    os.chown(own, user, user)
    try:
        os.close(os.open(root / "dev/null", os.O_WRONLY))
    except OSError:  # no device could be made, so a file stands in for it
        (null := _own_null(own)).touch(0o600)
        os.chown(null, user, user)
    scratch.rmdir()
    scratch.symlink_to(own)
    return user


def _claim_user() -> int:
    """An id that no other examiner has, in any run. It is held until this process ends."""
    import fcntl  # which Windows lacks

    (CACHE / "users").mkdir(exist_ok=True)
    for user in USERS:
        lock = os.open(CACHE / "users" / str(user), os.O_CREAT | os.O_WRONLY, 0o600)
        with contextlib.suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return user
        os.close(lock)
    raise OSError("too many hand-ins are being graded at once: lower --jobs")


def _own_null(scratch: Path) -> Path:
    return scratch.with_name(f"{scratch.name}.null")


def enter(root: int, user: int, scratch: str) -> None:
    """Moves this process for good into the jail, which is given as a file descriptor."""
    os.fchdir(root)
    os.chroot(".")
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)
    os.chdir(scratch)
    if (null := _own_null(Path(scratch))).exists():
        null.write_bytes(b"")  # the last student's
        os.devnull = str(null)


def release(folder: Path) -> None:
    """Removes what was admitted from inside this folder, to whichever jail."""
    for root in CACHE.glob("jails/*"):
        remove(root / folder.resolve().relative_to("/"))
