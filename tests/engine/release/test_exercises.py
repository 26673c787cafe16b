"""The committed exercises/ are current, and neither they nor a download give anything away."""

import io
import json
import re

import pytest

from autograder.base.course import Course
from autograder.base.records import CellKind
from autograder.commands.init import copy_course
from autograder.commands.release import release
from autograder.release import handout
from autograder.release.assignment import load_assignment
from autograder.release.folder import notebook_bytes
from autograder.release.markers import regions
from tests.engine.release.folders import carried_files, snapshot, unzipped
from tests.notebooks import REPOSITORY
from tests.reference import needs_its_data

COURSE = Course(REPOSITORY)
NAMES = COURSE.assignment_names()


def secrets(assignment):
    """Every line of a solution, hidden test or guide that is long enough to be telling."""
    for cell in assignment.cells:
        parts = [text for _, text in regions(cell.source)]
        for text in parts or ([cell.source] if cell.kind is CellKind.WRITTEN else []):
            yield from (line.strip() for line in text.splitlines() if len(line.strip()) >= 30)


def test_there_is_a_release_of_each_assignment_and_of_no_other():
    assert len(NAMES) >= 5
    assert sorted(path.stem for path in REPOSITORY.glob("exercises/*/*.ipynb")) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_it_is_not_stale(name):
    fresh = notebook_bytes(load_assignment(COURSE, name))
    assert COURSE.released_notebook(name).read_bytes() == fresh, f"Run `linreg release {name}`."


@pytest.mark.parametrize("name", NAMES)
def test_nothing_for_staff_is_in_exercises_or_the_download(name):
    needs_its_data(name)
    download = unzipped(io.BytesIO(handout.pack(COURSE, name)))
    assert "autograder/__init__.py" not in download
    examples = [path for path in download if "/examples/" in path]
    assert examples == [f"autograder/checks/examples/{name}.json"]
    hidden = set(secrets(load_assignment(COURSE, name)))
    assert len(hidden) > 10
    for path, content in [*download.items(), *snapshot(REPOSITORY / "exercises" / name).items()]:
        if ".ipynb_checkpoints" in path:
            continue
        assert re.fullmatch(rf"{name}\.ipynb|data/\w+\.csv|autograder/checks/.+\.(py|json)", path)
        text = content.decode()
        if path.endswith(".ipynb"):
            cells = json.loads(text)["cells"]
            assert not any(cell.get("outputs") for cell in cells)
            text = "\n".join("".join(cell["source"]) for cell in cells)
        assert not re.search("(BEGIN|END) (SOLUTION|HIDDEN|MARK)|check_hidden", text), path
        assert not [line for line in hidden if line in text], path


@pytest.mark.long
def test_the_course_passes_the_gate_without_the_downloaded_data(tmp_path, without_data, capsys):
    copy_course(tmp_path)
    before = snapshot(tmp_path / "exercises/04-chicago")
    release(Course(tmp_path), None)
    assert "Left out 04-chicago" in capsys.readouterr().out
    assert snapshot(tmp_path / "exercises/04-chicago") == before
    for name in set(NAMES) - {"04-chicago"}:
        course = Course(tmp_path)
        assert course.download(name).read_bytes() == handout.pack(course, name)
        files = unzipped(course.download(name))
        del files[f"{name}.ipynb"]
        assert carried_files(course.notebook_download(name).read_bytes()) == files


def test_chicago_passes_the_gate_with_it(tmp_path):
    needs_its_data("04-chicago")
    copy_course(tmp_path)
    release(Course(tmp_path), "04-chicago")
    assert "data/chicago.csv" in unzipped(Course(tmp_path).download("04-chicago"))
