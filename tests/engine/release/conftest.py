import pytest

from autograder.datasets import download_folder
from tests.notebooks import REPOSITORY, tiny_course


@pytest.fixture
def course(tmp_path):
    return tiny_course(tmp_path / "course")


@pytest.fixture
def without_data(monkeypatch):
    monkeypatch.delenv("LINREG_DATA", raising=False)


@pytest.fixture(scope="module", autouse=True)
def same_data_in_every_folder():
    """What `linreg data` put into the checkout also serves the courses that tests make."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINREG_DATA", str(download_folder(REPOSITORY).resolve()))
        yield
