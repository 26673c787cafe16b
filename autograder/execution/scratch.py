"""The folder in which a student's code runs: filling it, measuring it and emptying it."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

MAX_FILES = 1000


def reset(scratch: Path, handouts: Path, own: Mapping[str, Path], megabytes: float) -> None:
    """Leaves only links to the handouts, and copies of the student's own files.

    Those go in by size, the smallest first, up to half of the limit. The rest is for the code.
    """
    for path in scratch.iterdir():
        remove(path)
    if any(scratch.iterdir()):
        raise OSError(f"{scratch} could not be emptied")
    for folder, _, names in os.walk(handouts):
        inside = scratch / os.path.relpath(folder, handouts)
        inside.mkdir(exist_ok=True)
        for name in names:
            (inside / name).symlink_to(Path(folder, name))
    room = megabytes * 2**20 / 2
    sizes = sorted((path.stat().st_size, name) for name, path in own.items())
    for size, name in sizes[: MAX_FILES // 4]:
        target = scratch / name
        room -= size
        if room >= 0 and not os.path.lexists(target) and not any(map(Path.is_file, target.parents)):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(own[name], target)
    if (user := scratch.stat().st_uid) != os.geteuid():  # the student's, in a jail
        for path in scratch.rglob("*"):
            os.lchown(path, user, user)


def used_bytes(scratch: Path) -> float:
    """Infinite if it holds too many files, or folders nested too deep to be listed."""
    files, size, folders = 0, 0, [str(scratch)]
    try:
        while folders and files <= MAX_FILES:
            for entry in os.scandir(folders.pop()):
                files += 1
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif not entry.is_symlink():
                    size += entry.stat(follow_symlinks=False).st_size
    except FileNotFoundError:  # unconfined code may delete what it has made
        pass
    except OSError:
        return float("inf")
    return size if files <= MAX_FILES else float("inf")


def remove(path: Path) -> None:
    try:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except OSError, RecursionError:  # student code can nest folders deeper than rmtree can go
        subprocess.run(["rm", "-rf", "--", path], stderr=subprocess.DEVNULL)
