"""Runs the commands of release 1.0.0, taken from git history, to make what its users stored."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.commands import environment
from tests.notebooks import REPOSITORY

COMMIT = "70756ce"
MAIN = "import sys; from autograder.cli import main; sys.exit(main())"


def checkout(folder):
    """Unpacks that release into `folder`, and returns it."""
    archive = subprocess.run(
        ["git", "archive", "--format=zip", COMMIT], cwd=REPOSITORY, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"needs a clone whose history holds {COMMIT}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def old_linreg(release, folder, *arguments):
    """Runs `linreg` of the unpacked `release` in `folder`, and returns what it printed."""
    done = subprocess.run(
        [sys.executable, "-P", "-c", MAIN, *map(str, arguments)],
        cwd=folder,
        env=environment(PYTHONPATH=str(release)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
