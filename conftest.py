"""Applies to tests/, and to the notebooks in solutions/ that nbval runs."""

import os

import pytest

from autograder import datasets
from autograder.base.start_up import skip_slow_import
from autograder.execution.sandbox import obstacle
from tests.reference import NEEDS_DATA

skip_slow_import()


def pytest_collection_modifyitems(items):
    reasons = {}  # to skip, by the folder of the test
    if reason := obstacle():
        reasons["grading"] = f"{reason}; run on Linux or in WSL 2"
    if not datasets.available("chicago"):
        reasons["04-chicago"] = NEEDS_DATA
    for item in items:
        if reason := reasons.get(item.path.parent.name):
            item.add_marker(pytest.mark.skip(reason=reason))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, as in CI, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("LINREG_NO_SKIPS"):
        report.outcome = "failed"
    return report
