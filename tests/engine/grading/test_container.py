"""Runs the Containerfile's steps, and the documented command, in a fresh Debian in a folder."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from autograder.base.course import Course
from autograder.base.course_files import PARTS, course_files
from autograder.execution import jail
from tests.bootstrap import fresh_debian
from tests.commands import grades
from tests.engine.grading.students import Paper, hand_in
from tests.landlock import DOCKERS_CAPABILITIES, NO_LANDLOCK, keeping
from tests.notebooks import REPOSITORY

NAME = "02-least-squares"
INSTRUCTOR = 1234
PRIES = """
import os, sysconfig
for path in ['/course', '/src', sysconfig.get_path('purelib') + '/autograder/template']:
    try: open(f'{path}/solutions/02-least-squares/tasks.py')
    except OSError as error: print('refused', 'with', type(error).__name__)
"""


def instructions():
    lines = (REPOSITORY / "Containerfile").read_text().replace("\\\n", "").splitlines()
    return [line.split(" ", 1) for line in lines if line and not line.startswith("#")]


def context():
    return re.findall(r"^!(.+)", (REPOSITORY / ".dockerignore").read_text(), re.MULTILINE)


def test_the_image_gets_the_whole_course():
    assert {part.partition("/")[0] for part in PARTS} <= set(context())


def supply_python(debian):
    """This Python, with no package but pip, where the base image has its own."""
    if sys.base_prefix == "/usr":
        pytest.skip("needs a Python in a folder of its own, as from pyenv or uv")
    local, only_python = debian.root / "usr/local", shutil.ignore_patterns("site-packages", "test")
    options = {"symlinks": True, "ignore": only_python, "dirs_exist_ok": True}
    shutil.copytree(Path(sys.base_prefix, "lib"), local / "lib", **options)
    shutil.copy(Path(sys.executable).resolve(), local / "bin/python")
    debian.run("ldconfig; python -m ensurepip --default-pip")


def build(debian):
    """Returns the image's working folder and entry point."""
    settings = {}
    for keyword, rest in instructions():
        if keyword == "FROM":
            assert rest == "python:{}.{}-slim".format(*sys.version_info)
            supply_python(debian)
        elif keyword == "RUN":
            debian.run(rest, through=keeping(DOCKERS_CAPABILITIES))
        elif keyword == "COPY":
            (target := debian.root / rest.removeprefix(". /")).mkdir()
            for name in context():
                (REPOSITORY / name).copy_into(target)
        else:
            settings[keyword] = rest
    assert list(settings) == ["WORKDIR", "ENTRYPOINT"]
    return settings["WORKDIR"], json.loads(settings["ENTRYPOINT"])


def course_of_the_instructor(folder):
    for name, path in course_files(REPOSITORY).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)
    course = Course(folder)
    hand_in(course, "right", {f"{NAME}.ipynb": course.source_notebook(NAME).read_bytes()}, NAME)
    hand_in(course, "pries", Paper.blank(course, NAME).add(PRIES), NAME)
    for path in [folder, *folder.rglob("*")]:
        os.chown(path, INSTRUCTOR, INSTRUCTOR)
    return course


@pytest.mark.long
def test_the_image_grades_both_ways_and_leaves_files_that_the_instructor_owns(tmp_path_factory):
    debian = fresh_debian(tmp_path_factory)
    folder, entry_point = build(debian)
    assert f"-v .:{folder} linreg grade {NAME}" in (REPOSITORY / "docs/container.md").read_text()
    jails = debian.root / jail.CACHE.relative_to("/") / "jails"
    (made_ahead,) = jails.iterdir()
    podmans = re.sub("audit_write|mknod|net_raw", "", DOCKERS_CAPABILITIES)
    for through, error in [
        (keeping(DOCKERS_CAPABILITIES), "PermissionError"),
        ([*NO_LANDLOCK, *keeping(podmans)], "FileNotFoundError"),
    ]:
        shutil.rmtree(made_ahead / "dev", ignore_errors=True)  # Podman can make no devices
        course = course_of_the_instructor(debian.root / folder.lstrip("/"))
        command = f"cd {folder}; exec {shlex.join(entry_point)} grade"
        debian.run(f"{command} {NAME}", through=through)
        scores = {student: row["score"] for student, row in grades(course, NAME).items()}
        assert scores == {"right": "84", "pries": "0"}
        notebook = course.autograded_notebook("pries", NAME).read_text()
        assert notebook.count(f"refused with {error}") == 3
        assert {path.lstat().st_uid for path in course.root.rglob("*")} == {INSTRUCTOR}
        debian.run(f"{command} no-such-assignment", expect=1, through=through)
        shutil.rmtree(course.root)
    assert list(jails.iterdir()) == [made_ahead]
