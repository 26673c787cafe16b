"""Installs the third-party scripts, fonts and wheels in `pinned/`, once for each user."""

import hashlib
import re
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from autograder.base.errors import CourseError

PINNED = Path(__file__).with_name("pinned")
NODE = "Node.js 26 or later"
PYODIDE_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


@cache
def installed() -> Path:
    """The folder that holds `node_modules/` and `numpy.zip`. The first call downloads them."""
    _require_node()
    pins = b"".join(path.read_bytes() for path in sorted(PINNED.iterdir()))
    folder = user_cache_path("linreg", ensure_exists=True) / hashlib.sha256(pins).hexdigest()[:16]
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            partial = folder.with_suffix(".partial")
            shutil.copytree(PINNED, partial, dirs_exist_ok=True)
            _download_into(partial)
            _slim_numpy(partial)
            partial.rename(folder)
    return folder


def figure_fonts() -> list[Path]:
    """The pages' sans-serif typeface, in a format that Matplotlib can read."""
    folder = installed() / "node_modules/source-sans/TTF"
    return [folder / f"SourceSans3-{style}.ttf" for style in ("Regular", "It", "Bold", "BoldIt")]


def _require_node() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise CourseError(f"Building the book needs {NODE}, with npm. Install it, and build again.")


def _download_into(folder: Path) -> None:
    print("Installing the book's scripts and fonts (once)", flush=True)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *PYODIDE_PLATFORM]
    try:
        subprocess.run(
            ["npm", "ci", "--ignore-scripts", "--no-audit", "--engine-strict", "--loglevel=error"],
            cwd=folder,
            check=True,
            capture_output=True,
            text=True,
        )
        subprocess.run(
            [*pip, "--requirement", "pyodide-wheels.txt", "--dest", "wheels"],
            cwd=folder,
            check=True,
            capture_output=True,
            text=True,
        )
    except subprocess.CalledProcessError as error:
        cause = error.stderr.strip().partition("\n")[0]
        raise CourseError(
            f"The book's scripts could not be installed into {folder.parent} ({cause}). "
            f"The first build needs {NODE}, and to reach npm and PyPI. Check both, and build again."
        ) from None


def _slim_numpy(folder: Path) -> None:
    """Leave out the tests and headers, which are two fifths of what a reader would download."""
    (path,) = (folder / "wheels").glob("numpy-*.whl")
    with zipfile.ZipFile(path) as wheel, zipfile.ZipFile(folder / "numpy.zip", "w") as slim:
        for entry in wheel.infolist():
            if not re.search(r"/tests/|\.(pyi|h|a)$", entry.filename):
                slim.writestr(entry, wheel.read(entry))


if __name__ == "__main__":
    installed()
