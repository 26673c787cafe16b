"""The installed packages, which decide what a student's code can import and how it behaves."""

import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from autograder.base.records import Work

USED_BY_ALL = ("numpy", "matplotlib", "ipython")
ALWAYS_THERE = {*USED_BY_ALL, *sys.stdlib_module_names, "autograder"}
IMPORT = re.compile(r"\bfrom +(\w+)[\w.]* +import\b|\bimport +([\w., ]+)|%load_ext +(\w+)")


def package_folders() -> set[Path]:
    """Not whatever else is on sys.path, such as a checkout."""
    paths = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    paths += [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    return {Path(path).resolve() for path in paths if Path(path).is_dir()}


@cache
def installed() -> list[str]:
    """The entries of those folders. The name of a package's metadata folder has its version."""
    names = {name.lower() for folder in package_folders() for name in os.listdir(folder)}
    return sorted(names - {"__pycache__"})


def used_by_all() -> list[str]:
    """The versions of Python, and of the packages that every notebook runs on."""
    return [sys.version, *(name for name in installed() if name.partition("-")[0] in USED_BY_ALL)]


def may_use_others(work: Work) -> bool:
    """Whether the student's code imports any other package, or may, through a file of theirs."""
    code = "\n".join(cell.source for cell in work.cells if cell.is_code and cell.touched)
    has_module = any(name.endswith(".py") for name in work.files)
    return has_module or not ALWAYS_THERE.issuperset(_imported(code))


def _imported(code: str) -> Iterator[str]:
    for match in IMPORT.finditer(code):
        for name in re.findall(r"(?:^|,) *(\w+)", "".join(filter(None, match.groups()))):
            yield name.lower()
