"""Rows that an assignment holds out reach nobody, and an author's slip is named."""

import pytest

from autograder import datasets
from autograder.base.errors import CourseError
from autograder.checks import CheckFailed, load
from autograder.datasets.packaged import PACKAGED
from autograder.tasks import check_model
from tests.notebooks import task_course


@pytest.fixture
def hold_out(tmp_path, monkeypatch):
    task_course(tmp_path)
    monkeypatch.chdir(tmp_path)

    def hold_out(text, assignment="tiny"):
        path = tmp_path / "solutions" / assignment / "held_out.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8-sig")

    return hold_out


def test_whatever_loads_the_data_set_in_that_course_gets_the_other_rows(hold_out, tmp_path):
    assert datasets.files_with_held_out_rows(tmp_path) == []
    hold_out("longley = [[1, 3], [3, 14], [16, 16]]")
    assert list(load("longley")["year"]) == list(datasets.table("longley")["year"]) == [1961]
    assert len(datasets.split("longley", tmp_path)[1]) == 1 + 15
    assert datasets.files_with_held_out_rows(tmp_path) == PACKAGED["longley"].paths()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("longley = [[1, 17]]", r"longley has \[1, 17\].*from 1 to 16"),
        ("longley = [[0, 2]]", r"longley has \[0, 2\]"),
        ("longley = [[5, 2]]", r"longley has \[5, 2\]"),
        ("longley = [1, 2]", "longley has 1. Give the first and last row"),
        ("longley = '1-2'", "longley has '1-2'"),
        ("longley = []", r"longley has \[\]"),
        ("longley = [[1, 2]", "not valid TOML"),
        ("Longley = [[1, 2]]", "no data set 'Longley'. Name one of: bodyfat"),
    ],
)
def test_a_slip_stops_the_data_from_being_given_out(hold_out, text, words):
    hold_out(text)
    with pytest.raises(CourseError, match=f"tiny/held_out.toml.*{words}"):
        datasets.csv_text("longley")


def test_two_assignments_must_agree(hold_out):
    hold_out("longley = [[1, 2]]")
    hold_out("longley = [[1, 2]]", "copy")
    assert len(load("longley")["year"]) == 14
    hold_out("longley = [[3, 4]]", "copy")
    with pytest.raises(CourseError, match="hold out different rows of longley"):
        datasets.csv_text("longley")


def check(function, response="wage"):
    check_model(
        "tiny", "centre", {"centre": function}, data="wages", response=response, baseline=[]
    )


def test_a_model_is_given_the_numerical_columns_and_no_held_out_response(hold_out):
    hold_out("wages = [[1, 500]]")
    calls = []
    with pytest.raises(CheckFailed, match="must return a vector"):
        check(lambda *arguments: calls.append([argument.shape for argument in arguments]))
    assert calls[0] == [(1500, 3), (1500,), (500, 3)]


def test_a_test_that_cannot_be_run_is_the_authors_fault(hold_out):
    with pytest.raises(CourseError, match="held_out.toml must hold out some rows of wages"):
        check(print)
    hold_out("wages = [[1, 500]]")
    with pytest.raises(CourseError, match="the column 'pay'.*Name one of: wage, education"):
        check(print, "pay")
