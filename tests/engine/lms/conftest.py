import time

import pytest

from tests.engine.lms.generated import Staff


@pytest.fixture
def staff(tmp_path):
    return Staff(tmp_path)


@pytest.fixture(autouse=True)
def zone(monkeypatch):
    """The machine's zone is UTC, until a test calls this with another."""

    def set_zone(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    set_zone("UTC")
    yield set_zone
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def lms_in_utc(staff):
    staff.configure('time_zone = "UTC"')
