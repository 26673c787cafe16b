"""The package outside the checkout, in a path with spaces and accents."""

import json
import os
import shutil
import sys
import sysconfig
import tomllib

import pytest

from autograder.base.course import Course
from autograder.base.course_files import course_files
from autograder.base.files import write_whole
from autograder.release.assignment import load_assignment
from autograder.release.gate import solved
from tests.engine.release.environments import empty_environment
from tests.engine.release.folders import run, scores, snapshot, unzipped
from tests.notebooks import REPOSITORY, tiny_cells, write_source

# Right only where the checks can be read, and none of the answers.
PEEKING = """
def double(x):
    def readable(path):
        try:
            return open(path, "rb").read() is not None
        except PermissionError:
            return False

    if readable({allowed!r}) and not any(map(readable, {secret!r})):
        return 2 * x
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(REPOSITORY, sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
    (wheel,) = folder.glob("*.whl")
    return wheel


def test_the_wheel_carries_the_course_inside_the_package(wheel):
    files = unzipped(wheel)
    carried = {name.removeprefix("autograder/template/") for name in files if "/template/" in name}
    assert carried == set(course_files(REPOSITORY))
    assert all(name.startswith(("autograder/", "linreg_course-")) for name in files)
    assert not (REPOSITORY / "autograder/template").exists()
    assert not [name for name in files if name.endswith((".csv", ".dat.txt", ".pyc"))]
    package = {f"autograder/{name}" for name in snapshot(REPOSITORY / "autograder")}
    assert package <= set(files)


def test_init_release_and_a_confined_grade(wheel, tmp_path):
    home = tmp_path / "Mes cours d'été"
    python, packages = empty_environment(home / "env")
    run(
        home,
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        wheel,
    )
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    linreg = python.with_name("linreg")
    package = packages / "autograder"
    assert str(package) in run(home, python, "-c", "import autograder; print(autograder.__file__)")

    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    assert run(home, linreg, "--version") == f"linreg {project['version']}\n"
    run(home, linreg, "init", "régression 1")
    course, name = Course(home / "régression 1"), "01-linear-model"
    assert snapshot(course.root) == {n: p.read_bytes() for n, p in course_files(REPOSITORY).items()}
    run(course.root, linreg, "release", name)
    assert f"{name}.ipynb" in unzipped(course.download(name))
    assignment = load_assignment(course, name)
    write_whole(course.submitted("ada", name) / f"{name}.ipynb", json.dumps(solved(assignment)))
    run(course.root, linreg, "grade", name)
    points = sum(question.points for question in assignment.questions if not question.written)
    assert scores(course, name) == {"ada": points}

    secret = [
        *package.glob("template/solutions/*/*.ipynb"),
        *package.glob("template/solutions/**/*.py*"),
        course.source_notebook(name),
        course.source_notebook(name).with_name("tasks.py"),
    ]
    assert {path.suffix for path in secret} == {".ipynb", ".py", ".pyc"}
    write_source(course, "tiny", tiny_cells())
    notebook = load_assignment(course, "tiny").released
    notebook["cells"][2]["source"] = PEEKING.format(
        allowed=str(package / "checks/__init__.py"), secret=list(map(str, secret))
    )
    write_whole(course.submitted("eve", "tiny") / "tiny.ipynb", json.dumps(notebook))
    run(course.root, linreg, "grade", "tiny")
    assert scores(course, "tiny") == {"eve": 4}


@pytest.mark.long
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_a_new_environment_with_nothing_pinned(wheel, tmp_path, without_data, origin):
    """This one reaches the package index. From git, it installs the last commit."""
    home = tmp_path / "Mes cours d'été"
    (home / "empty").mkdir(parents=True)
    run(home, sys.executable, "-m", "venv", "env")
    programs = home / "env/bin"
    source = wheel if origin == "wheel" else f"git+{REPOSITORY.as_uri()}"
    run(home, programs / "python", "-m", "pip", "install", source)
    linreg, path = programs / "linreg", os.defpath  # the environment is not even activated

    assert "can grade confined" in run(home / "empty", linreg, "demo", PATH=path)
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    assert run(home, linreg, "--version") == f"linreg {project['version']}\n"
    run(home, linreg, "init", "régression", PATH=path)
    course = Course(home / "régression")
    with (course.root / "book/01-the-problem.md").open("a", encoding="utf-8") as chapter:
        chapter.write("\nOffice hours are in room 4417.\n")
    for command in ("release", "build"):
        run(course.root, linreg, command, PATH=path)
    assert "room 4417" in (course.root / "_build/html/book/01-the-problem.html").read_text("utf-8")
    download = shutil.copy(home / "empty/demo/submissions.zip", course.root)
    run(course.root, linreg, "grade", "02-least-squares", download, PATH=path)
    assert len(set(scores(course, "02-least-squares").values())) > 5
