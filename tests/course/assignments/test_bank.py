"""The bank's right answers get every point. Its wrong ones lose some, with no false hint."""

import pytest

from tests.course.assignments.bank import RIGHT, SHORTCUTS, WRONG
from tests.course.assignments.marker import (
    FUNCTIONS,
    answer_cell,
    named_mistakes,
    own_failures,
)


def numbered(bank):
    return [
        pytest.param(name, entry, id=f"{name}-{number}")
        for name, entries in bank.items()
        for number, entry in enumerate(entries)
    ]


def test_the_bank_covers_every_function():
    assert set(RIGHT) == set(WRONG) >= set(FUNCTIONS)


@pytest.mark.parametrize(("name", "body"), numbered(RIGHT))
@pytest.mark.sample(35)
def test_a_right_answer_gets_every_point(name, body):
    failed = own_failures(name, answer_cell(name, body))
    assert not failed, "\n".join(
        getattr(error, "staff_detail", str(error)) for error in failed.values()
    )


@pytest.mark.parametrize(("name", "entry"), numbered(WRONG))
@pytest.mark.sample(50)
def test_a_wrong_answer_loses_marks_and_gets_no_false_hint(name, entry):
    body, mistake = entry
    failed = own_failures(name, answer_cell(name, body), any_library=True)  # its values must fail
    assert failed
    assert named_mistakes(failed) <= {mistake}


@pytest.mark.parametrize(("name", "entry"), numbered(SHORTCUTS))
def test_a_library_shortcut_has_the_right_values_and_earns_nothing(name, entry):
    body, called = entry
    assert not own_failures(name, answer_cell(name, body), any_library=True)
    failed = own_failures(name, answer_cell(name, body))
    assert len(failed) == 3 and not named_mistakes(failed)
    assert all(f"library function `{called}`" in str(failure) for failure in failed.values())
