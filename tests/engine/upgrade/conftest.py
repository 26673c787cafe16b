import pytest

from tests.engine.upgrade.old_course import copy_of, made_by
from tests.released import checkout


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return checkout(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def as_made(release, tmp_path_factory):
    return made_by(release, tmp_path_factory.mktemp("made") / "course")


@pytest.fixture
def old(as_made, tmp_path):
    """A folder as version 1.0.0's `linreg init` left it."""
    return copy_of(as_made, tmp_path / "course")
