"""Changes a course's files, and keeps a backup of each and a report of what was done."""

import shutil
from datetime import datetime
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.outdated import UNFINISHED

REPORT = "report.txt"


class Changes:
    """An upgrade that was interrupted goes on with the same backup and report."""

    def __init__(self, course: Course) -> None:
        self.root = course.root
        self._backup = course.root / UNFINISHED
        write_whole(self._backup.parent / ".gitignore", "*\n")
        self._backup.mkdir(exist_ok=True)
        report = self._backup / REPORT
        self.lines = report.read_text("utf-8").splitlines() if report.exists() else []

    def say(self, *lines: str) -> None:
        self.lines = list(dict.fromkeys([*self.lines, *lines]))
        write_whole(self._backup / REPORT, "".join(f"{line}\n" for line in self.lines))

    def back_up(self, path: Path) -> None:
        copy = self._backup / path.relative_to(self.root)
        if path.is_file() and not copy.exists():
            write_whole(copy, path.read_bytes())
            shutil.copymode(path, copy)

    def write(self, path: Path, content: bytes | None) -> None:
        """None deletes the file. A link stays a link, and permissions stay as they are."""
        if content == read(path):
            return
        self.back_up(path)
        if content is None:
            path.unlink()
            return
        mode = path.stat().st_mode if path.exists() else None
        write_whole(path.resolve(), content)
        if mode:
            path.chmod(mode)

    def finish(self) -> Path:
        """Gives the backup its lasting name, which lets the other commands run again."""
        name = f"before-upgrade-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
        return self._backup.rename(self._backup.with_name(name))


def read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
