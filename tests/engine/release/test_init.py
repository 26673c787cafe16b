"""`linreg init`, from this installation."""

import pytest

from autograder.base.course import Course
from autograder.base.course_files import course_files
from autograder.base.errors import CourseError
from autograder.commands.init import init
from tests.engine.release.folders import run, snapshot
from tests.notebooks import REPOSITORY


def test_it_makes_a_whole_course_folder(tmp_path):
    folder = tmp_path / "régression" / "année 1"
    init(folder)
    course = Course.around(folder)
    assert course.assignment_names() == Course(REPOSITORY).assignment_names() != []
    assert all(course.released_notebook(name).is_file() for name in course.assignment_names())
    assert {"_config.yml", "_toc.yml", "course.toml", "book/index.md"} <= set(snapshot(folder))


def test_git_ignores_students_work_there(tmp_path):
    init(tmp_path)
    run(tmp_path, "git", "init")
    private = ["submitted/a/b.ipynb", "gradebook.db", "reports/a/b.csv", "feedback/a", "data/a"]
    assert run(tmp_path, "git", "check-ignore", *private).split() == private


def test_it_never_overwrites(tmp_path, capsys):
    init(tmp_path / "course")
    (tmp_path / "course/course.toml").write_text("# mine")
    (tmp_path / "course/.gitignore").write_text("mine")
    (tmp_path / "course/_toc.yml").unlink()
    (tmp_path / "course/_toc.yml").symlink_to(tmp_path / "nowhere")
    before = snapshot(tmp_path)
    (tmp_path / "course/book/index.md").unlink()
    init(tmp_path / "course")
    assert snapshot(tmp_path) == before
    said = capsys.readouterr().out
    assert "  course.toml\n" in said and "To keep students' work out of git" in said


@pytest.mark.parametrize("blocker", ["course", "course/solutions"])
def test_a_file_in_the_way_stops_it_before_anything_is_written(tmp_path, blocker):
    (tmp_path / blocker).parent.mkdir(exist_ok=True)
    (tmp_path / blocker).write_text("mine")
    with pytest.raises(CourseError, match="is a file"):
        init(tmp_path / "course")
    assert snapshot(tmp_path) == {blocker: b"mine"}


def test_nothing_generated_or_private_is_carried(tmp_path):
    carried = ["book/figures/a.py", "exercises/a/a.ipynb", "solutions/a/a.ipynb"]
    left = [
        "book/figures/__pycache__/a.pyc",
        "exercises/a/autograder/checks/a.py",
        "exercises/a/data/chicago.csv",
        "solutions/a/.ipynb_checkpoints/a.ipynb",
        "data/chicago.csv",
        "submitted/b/a/a.ipynb",
        "gradebook.db",
    ]
    for name in carried + left:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert list(course_files(tmp_path)) == carried
