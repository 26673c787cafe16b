import pytest

from autograder.base.course_files import course_files
from autograder.base.files import write_whole
from autograder.cli import main
from tests.notebooks import REPOSITORY


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A course folder with the real problems and settings, as the working directory."""
    for name, path in course_files(REPOSITORY).items():
        if name.startswith("problems/") or name.endswith(".yml") or name == "course.toml":
            write_whole(tmp_path / name, path.read_bytes())
    (tmp_path / "solutions").mkdir()
    (tmp_path / "nbgrader_config.py").write_bytes((REPOSITORY / "nbgrader_config.py").read_bytes())
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def exam(folder, capsys):
    """Runs `linreg exam`, and returns what it printed."""

    def run(*arguments, expect=0):
        code = main(["exam", *map(str, arguments)])
        printed = "".join(capsys.readouterr())
        assert code == expect, printed
        return printed

    return run
