"""Looking at folders and zips, and running commands in them."""

import base64
import io
import re
import subprocess
import zipfile

from tests.commands import environment, grades


def snapshot(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()
    }


def unzipped(source):
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def carried_files(notebook):
    """The files within a one-file notebook, given as bytes. Any other notebook has none."""
    found = re.search(rb'_unpack_download\(\\"([\w+/=]+)', notebook)
    return unzipped(io.BytesIO(base64.b64decode(found[1]))) if found else {}


def run(folder, *command, expect=0, **variables):
    """Any program, in any folder. Returns all that it printed."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=folder,
        env=environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == expect, done.stdout
    return done.stdout


def scores(course, assignment):
    rows = grades(course, assignment).items()
    return {student: float(row["score"]) for student, row in rows if row["score"]}
