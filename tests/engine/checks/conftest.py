import pytest


@pytest.fixture(autouse=True)
def no_deadline(monkeypatch):
    """So that what the search finds does not depend on how busy the machine is."""
    monkeypatch.setattr("autograder.checks.pointers.advice.SECONDS", 600)
