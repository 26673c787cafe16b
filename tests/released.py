"""Runs the commands of release 1.0.0, taken from git history, to make what its users stored."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.commands import environment
from tests.notebooks import REPOSITORY

COMMIT = "70756ce"
MAIN = """import json, sys
from autograder.cli import main
sys.exit(any(main(arguments) for arguments in json.loads(sys.argv[1])))"""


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
    return old_commands(release, folder, arguments)


def old_commands(release, folder, *commands):
    """As `old_linreg`, for several commands in one process, since each start takes seconds."""
    done = subprocess.run(
        [sys.executable, "-P", "-c", MAIN, json.dumps([list(map(str, c)) for c in commands])],
        cwd=folder,
        env=environment(PYTHONPATH=str(release)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
