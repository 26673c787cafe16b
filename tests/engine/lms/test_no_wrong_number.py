"""What stays out of the LMS."""

from dataclasses import replace

import pytest

from autograder.base.records import Mark, Status
from autograder.lms.upload import withdraw_lms_files
from tests.engine.lms.generated import (
    CLASS,
    JANE,
    JOSE,
    MING,
    NAME,
    NAMESAKE,
    SYSTEMS,
    files_of,
    gradebook,
    work,
)

WORK = {JANE: work(8), NAMESAKE: work(3), JOSE: work(10), MING: work(0)}


def scoring(old, **changes):
    return lambda result: replace(result, **changes) if result.score == old else result


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"status": Status.REVIEW}, "in review"),
        ({"status": Status.ERROR, "score": None}, "could not be graded"),
        ({"marks": (Mark("why", None),)}, "waiting for a marker"),
        ({"marks": (Mark("why", 2, answer_changed=True),)}, "waiting for a marker"),
    ],
)
def test_a_score_that_is_not_final_waits(staff, changes, reason):
    staff.take(files_of("canvas", WORK))
    assert staff.send(gradebook("canvas"), scoring(8, **changes)) == ["", "3", "10", "0", ""]
    assert f"{reason}: Doe, Jane (doejane-canvas-101)" in staff.said
    assert sorted(staff.feedback().values()) == ["0", "10", "3"]
    assert staff.send(gradebook("canvas", ["", "3.00", "10.00", "0.00", ""]))[0] == "8"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("cell", ["EX", "Exempt", "9.00", "0", "B+", "Needs Grading(7.00)"])
def test_a_cell_that_we_did_not_write_is_kept_and_listed(staff, system, cell):
    staff.take(files_of(system, WORK))
    assert staff.send(gradebook(system, [cell, "", "", "", "2"])) == [cell, "3", "10", "0", "2"]
    assert ("excused" if cell.lower().startswith("ex") else "did not write") in staff.said


@pytest.mark.parametrize("system", SYSTEMS)
def test_our_own_score_is_updated_and_an_appeal_is_not(staff, system):
    def first(cell, score):
        return staff.send(gradebook(system, [cell, "", "", "", ""]), scoring(8, score=score))[0]

    staff.take(files_of(system, WORK))
    assert first("", 8) == "8"
    assert first("8.00", 7) == "7"  # a test was mended
    assert "earlier score of linreg's is replaced" in staff.said
    assert first("8.00", 6) == "6"  # and again, before that was uploaded
    assert first("6.00", 6) == "6.00"
    assert first("8.00", 6) == "8.00"  # an appeal in the LMS gave the 8 back
    assert first("3.00", 6) == "3.00"  # we wrote a 3, but for her namesake


def test_what_we_wrote_in_one_column_is_not_ours_in_another(staff):
    staff.take(files_of("canvas", WORK))
    staff.send(gradebook("canvas"))
    rows = gradebook("canvas", ["8", "", "", "", ""])
    rows[0][6] = "Least squares (5000)"
    assert staff.send(rows, scoring(8, score=1))[0] == "8"


@pytest.mark.parametrize("text", ["Needs Grading", "Requiere calificación"])
def test_blackboards_placeholder_is_no_grade(staff, text):
    staff.take(files_of("blackboard", WORK))
    rows = gradebook("blackboard", [text, text, text, "Exento", ""])
    assert staff.send(rows, scoring(8, status=Status.REVIEW)) == [text, "3", "10", "Exento", ""]
    assert staff.send(gradebook("blackboard", [text, "3", "10", "Exento", ""]))[0] == "8"


def test_moodle_would_skip_extra_credit_silently(staff):
    staff.take(files_of("moodle", WORK))
    assert staff.send(gradebook("moodle"), scoring(8, score=11))[0] == ""
    assert "above the maximum" in staff.said


@pytest.mark.parametrize(("score", "cell"), [(9.625, "9.63"), (1.005, "1.01"), (9.6249, "9.62")])
def test_a_half_is_rounded_up(staff, score, cell):
    staff.take(files_of("canvas", WORK))
    assert staff.send(gradebook("canvas"), scoring(8, score=score))[0] == cell


def test_canvass_test_student_is_never_missing_and_may_hand_in(staff):
    trial = replace(JANE, first="Test", last="Student", number=999)
    staff.take(files_of("canvas", {JANE: work(8)}))
    assert staff.send(gradebook("canvas", people=[JANE, trial])) == ["8", ""]
    assert "no hand-in" not in staff.said
    staff.take(files_of("canvas", {JANE: work(8), trial: work(3)}))
    assert staff.send(gradebook("canvas", people=[JANE, trial])) == ["8", "3"]


def renumbered(numbers):
    return [replace(person, number=n) for person, n in zip(CLASS, numbers, strict=True)]


OTHERS = [replace(p, first="Al", last=f"Other{p.number}", username=f"o{p.number}") for p in CLASS]
ELSEWHERE = [JANE, *(replace(p, number=p.number + 50) for p in OTHERS)]


@pytest.mark.parametrize(
    ("download", "rows"),
    [
        ("moodle", gradebook("moodle", people=renumbered(range(201, 206)))),
        ("moodle", gradebook("moodle", people=renumbered([101, 102, 104, 103, 105]))),
        ("moodle", gradebook("moodle", people=OTHERS)),
        ("canvas", gradebook("canvas", people=OTHERS)),
        ("canvas", gradebook("moodle")),
        ("moodle", gradebook("canvas")),
        *((system, gradebook(system, people=ELSEWHERE)) for system in SYSTEMS),
    ],
)
def test_a_wrong_roster_gets_no_numbers(staff, download, rows):
    staff.take(files_of(download, WORK))
    assert staff.send(rows) is None
    assert "another course or assignment" in staff.said
    assert all(result.submission for result in staff.results(staff.roster(rows)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_sections_roster_is_filled_and_the_rest_are_listed(staff, system):
    staff.take(files_of(system, WORK))
    assert staff.send(gradebook(system, people=[JOSE])) == ["10"]
    assert "no row of the roster" in staff.said


def test_no_stale_upload_is_left(staff):
    staff.take(files_of("canvas", WORK))
    staff.send(gradebook("canvas"))
    upload = staff.upload
    staff.send(None, scoring(8, status=Status.REVIEW))
    assert not upload.exists()
    assert "--roster" in staff.said
    assert "8" not in staff.feedback().values()
    withdraw_lms_files(staff.course, NAME)
    assert not list(staff.course.reports(NAME).glob("[!.]*"))


def test_a_long_list_is_whole_in_a_file(staff):
    people = [replace(JANE, first=f"\x1b[31mN{n}", number=n) for n in range(101, 131)]
    staff.take(files_of("canvas", {people[0]: work(1)}))
    staff.send(gradebook("canvas", people=people))
    listed = (staff.course.reports(NAME) / "upload-notes.txt").read_text()
    assert "no hand-in: 29 students, named in upload-notes.txt." in staff.said
    assert listed.count("canvas-") == 29
    assert "\x1b" not in staff.said + listed
