"""New virtual environments that need no package index."""

import subprocess
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement


def empty_environment(folder):
    """Returns its python and its site-packages."""
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    ask = "import sysconfig; print(sysconfig.get_path('purelib'), end='')"
    return python, Path(subprocess.check_output([python, "-c", ask], text=True))


def environment_with_only(folder, *names):
    """Links to these packages of the running environment, and to what they require."""
    python, packages = empty_environment(folder)
    waiting, linked = list(names), set()
    while waiting:
        package = distribution(waiting.pop())
        if package.name in linked:
            continue
        linked.add(package.name)
        link_packages(packages, [package.name])
        for need in map(Requirement, package.requires or []):
            if not need.marker or need.marker.evaluate({"extra": ""}):
                waiting.append(need.name)
    return python


def link_packages(packages, names):
    for package in map(distribution, names):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(package.locate_file(top))
