"""What a release writes."""

import io
import json
import os
import shutil

import pytest

from autograder.base.errors import CourseError
from autograder.commands.release import release
from autograder.datasets import MissingData
from autograder.release import handout
from tests.engine.release.folders import run, snapshot, unzipped
from tests.notebooks import given, graded, hidden, text, tiny_cells, tiny_course, write_source

SHARED = {"points.csv", "tables/a.csv", "helper.py"}
KEPT = {"oints.csv", "secret.csv", "staff/a.csv", "a.csv", "points.csv.bak", "help.py"}


def name_data(course, assignment, *names):
    path = course.source_notebook(assignment)
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["linreg"] = {"data": list(names)}
    path.write_text(json.dumps(notebook))


def course_with_files(root):
    cells = [
        *tiny_cells(),
        text("files", "Voilà: read `./points.csv`, then tables/a.csv. Hand in tiny.ipynb."),
        given("helper", "import os, helper"),
        graded("secret", 1, hidden("assert total([np.loadtxt('secret.csv')]) == 7")),
    ]
    course = tiny_course(root, cells)
    name_data(course, "tiny", "longley")
    for name in SHARED | KEPT:
        path = course.root / "solutions/tiny" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("7")
    return course


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    course = course_with_files(tmp_path_factory.mktemp("released"))
    release(course, "tiny")
    return course


def test_a_download_holds_the_notebook_its_data_and_the_checks(released):
    files = unzipped(released.download("tiny"))
    checks = {name for name in files if name.startswith("autograder/checks/")}
    assert "autograder/checks/__init__.py" in checks
    assert set(files) - checks == {"tiny.ipynb", "data/longley.csv", *SHARED}
    assert files == snapshot(released.root / "exercises/tiny")
    for secret in ("2 * x", "7318", "911", "keeps sums", "secret.csv"):
        assert secret.encode() not in files["tiny.ipynb"]


def test_the_same_sources_give_the_same_bytes(released, tmp_path):
    other = course_with_files(tmp_path / "another course")
    for path in other.root.rglob("*"):
        os.utime(path, (1e9, 1e9))
    release(other, None)
    assert other.download("tiny").read_bytes() == released.download("tiny").read_bytes()


def test_the_book_packs_the_same_download_from_what_git_keeps_of_exercises(released, course):
    ignored = shutil.ignore_patterns("autograder", "data")
    shutil.copytree(released.root / "exercises", course.root / "exercises", ignore=ignored)
    shutil.rmtree(course.root / "solutions/tiny")
    assert handout.pack(course, "tiny") == released.download("tiny").read_bytes()
    with pytest.raises(CourseError, match="linreg release other"):
        handout.pack(course, "other")


@pytest.mark.long
def test_nbgraders_own_command_writes_the_same_folder(released, tmp_path):
    course = course_with_files(tmp_path)
    run(course.root, "nbgrader", "generate_assignment", "tiny", "--force")
    assert snapshot(course.root / "exercises") == snapshot(released.root / "exercises")


def test_nbgraders_own_command_ships_no_mistyped_hidden_test(course):
    test = graded("slip", 1, hidden("assert total([5]) == 5").lower())
    write_source(course, "tiny", [*tiny_cells(), test])
    said = run(course.root, "nbgrader", "generate_assignment", "tiny", expect=1)
    assert "(slip)" in said and "Traceback" not in said
    assert not snapshot(course.root / "exercises")


def test_a_file_that_is_no_longer_mentioned_is_withdrawn(tmp_path):
    course = course_with_files(tmp_path)
    release(course, None)
    write_source(course, "tiny", tiny_cells())
    (course.root / "solutions/tiny/helper.py").unlink()
    release(course, None)
    files = snapshot(course.root / "exercises/tiny")
    assert [name for name in files if not name.startswith("autograder/")] == ["tiny.ipynb"]
    assert unzipped(io.BytesIO(handout.pack(course, "tiny"))) == files


def test_missing_data_leaves_an_assignment_out_unless_it_is_named(course, without_data, capsys):
    write_source(course, "city", tiny_cells())
    name_data(course, "city", "chicago")
    release(course, None)
    said = capsys.readouterr().out
    assert "Left out city" in said and "`linreg data`" in said
    assert sorted(os.listdir(course.root / "downloads")) == ["tiny.ipynb", "tiny.zip"]
    with pytest.raises(MissingData, match="city cannot be released.*`linreg data`"):
        release(course, "city")


def test_an_unknown_assignment_lists_the_known_ones(course):
    with pytest.raises(CourseError, match="Name one of: tiny"):
        release(course, "tiyn")
