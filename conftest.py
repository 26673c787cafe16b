"""Applies to tests/, and to the notebooks in solutions/ that nbval runs."""

import os
from collections import defaultdict

import pytest

from autograder import datasets
from autograder.base.start_up import skip_slow_import
from autograder.execution.sandbox import obstacle
from tests.reference import NEEDS_DATA

skip_slow_import()


@pytest.hookimpl(tryfirst=True)  # before -m selects by marks
def pytest_collection_modifyitems(items):
    _leave_unsampled_cases_to_the_long_run(items)
    _skip_what_cannot_run(items)
    _start_the_book_first(items)


def _leave_unsampled_cases_to_the_long_run(items):
    """`@pytest.mark.sample(n)` keeps n evenly spaced cases of a test in the everyday run."""
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sample") and not item.get_closest_marker("long"):
            cases[item.path, item.originalname].append(item)
    for group in cases.values():
        (size,) = group[0].get_closest_marker("sample").args
        kept = {index * len(group) // size for index in range(size)}
        for index in set(range(len(group))) - kept:
            group[index].add_marker(pytest.mark.long)


def _start_the_book_first(items):
    """One worker builds the book for its first file, while the others test what needs no book."""
    in_book = [item for item in items if item.path.parent.name == "book"]
    first = next((item.path for item in in_book if "book" in item.fixturenames), None)
    order = {"book": 2, "assignments": 3, "lms": 3}  # short files last, so workers end together
    items.sort(key=lambda item: 0 if item.path == first else order.get(item.path.parent.name, 1))


def _skip_what_cannot_run(items):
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
