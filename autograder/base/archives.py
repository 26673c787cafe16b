"""Lists the files of a zip or a folder in one form, and refuses an unsafe zip."""

import io
import os
import re
import stat
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

# What operating systems and tools leave beside people's work.
IGNORED = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
IGNORED |= {"__pycache__", ".git", ".venv", "site-packages"}
MAX_INDEX_MB = 32
UTF8_NAME, ENCRYPTED = 0x800, 0x1  # bits of a zip entry's flags
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class UnsafeArchive(Exception):
    """The message finishes a sentence that starts with the archive's name."""


@dataclass(frozen=True)
class FileEntry:
    path: str  # within the source, as messages show it
    parts: tuple[str, ...]  # what is left of that path once the LMS's part has been read
    size: int
    saved: float  # when it was last modified; 0 where it has no date
    open: Callable[[], IO[bytes]] | None  # None for a link or a device, which is never read
    crc: int | None = None

    @property
    def hidden(self) -> bool:
        return any(part.startswith(".") for part in self.parts)

    def read(self, limit: int) -> bytes:
        assert self.open
        with self.open() as stream:
            return stream.read(limit)

    def checksum(self) -> int:
        """The file's CRC-32. A zip's index has it, so comparing downloads unpacks nothing."""
        if self.crc is not None or not self.open:
            return self.crc or 0
        crc = 0
        with self.open() as stream:
            while block := stream.read(2**20):
                crc = zlib.crc32(block, crc)
        return crc


class _ZipOnDisk(io.BufferedReader):
    """Refuses a huge index, which zipfile would read whole before we could count its files."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_INDEX_MB * 2**20:
            raise UnsafeArchive(f"has a list of files that passes the limit of {MAX_INDEX_MB} MB")
        return super().read(size)


@contextmanager
def zip_entries(path: Path) -> Iterator[Iterator[FileEntry]]:
    with _ZipOnDisk(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
        yield _entries_of(archive, path.stat().st_size)


def _entries_of(archive: zipfile.ZipFile, length: int) -> Iterator[FileEntry]:
    for info in archive.infolist():
        path = info.filename
        if not info.flag_bits & UTF8_NAME:  # macOS and some servers write UTF-8 without saying so
            with suppress(UnicodeError):
                path = path.encode("cp437").decode()
        path = path.replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", path):
            raise UnsafeArchive(f"reaches outside its folder, with {path!r}")
        if path.endswith("/") or not parts or any(map(_is_ignored, parts)):
            continue
        if info.flag_bits & ENCRYPTED:
            raise UnsafeArchive("is locked with a password")
        # Python bounds what it unpacks at a time only for these two methods.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnsafeArchive("is compressed by an unusual method")
        if not 0 <= info.header_offset < length:
            raise zipfile.BadZipFile("part of it is missing")
        saved = time.mktime((*info.date_time, 0, 0, -1)) if info.date_time[0] > 1980 else 0
        opener = None if stat.S_ISLNK(info.external_attr >> 16) else partial(archive.open, info)
        yield FileEntry(path, parts, info.file_size, saved, opener, info.CRC)


def folder_entries(folder: Path, above: tuple[str, ...] = ()) -> Iterator[FileEntry]:
    for name in sorted(os.listdir(folder)):
        if _is_ignored(name):
            continue
        path = folder / name
        status = path.lstat()
        parts = (*above, os.fsencode(name).decode(errors="backslashreplace"))
        if stat.S_ISDIR(status.st_mode):
            yield from folder_entries(path, parts)
        else:
            yield file_entry(path, parts, status)


def file_entry(path: Path, parts: tuple[str, ...], status: os.stat_result) -> FileEntry:
    opener = (lambda: path.open("rb")) if stat.S_ISREG(status.st_mode) else None
    return FileEntry("/".join(parts), parts, status.st_size, status.st_mtime, opener)


def within_limits(entries: Iterator[FileEntry], files: int, megabytes: float) -> list[FileEntry]:
    listed: list[FileEntry] = []
    size = 0
    for entry in entries:
        listed.append(entry)
        size += entry.size
        if len(listed) > files:
            raise UnsafeArchive(f"holds more than the limit of {files:,} files")
        if size > megabytes * 2**20:
            raise UnsafeArchive(f"holds more than the limit of {megabytes:,.0f} MB, unpacked")
    return listed


def _is_ignored(name: str) -> bool:
    return name in IGNORED or name.startswith("._")
