"""Several attempts, and several downloads."""

from datetime import datetime

import pytest

from autograder.submissions.imports import import_download
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MONDAY,
    NAME,
    NOTEBOOK,
    SYSTEMS,
    TUESDAY,
    brightspace_file,
    canvas_file,
    files_of,
    score_of,
    tree,
    work,
    write_folder,
    zip_bytes,
)

pytestmark = pytest.mark.usefixtures("lms_in_utc")

FIRST_TRY, SECOND_TRY = work(3), work(9)
EARLY, LATER = (2026, 3, 2, 14, 0, 0), (2026, 3, 3, 14, 0, 0)
SECOND = {
    "canvas": {"attachment": 9999},
    "moodle": {},
    "blackboard": {"time": TUESDAY},
    "brightspace": {"time": TUESDAY},
}


def first(system, content=FIRST_TRY):
    return files_of(system, {JANE: content})


def second(system, content=SECOND_TRY):
    return files_of(system, {JANE: content}, **SECOND[system])


@pytest.mark.parametrize("system", ["blackboard", "brightspace"])
def test_the_latest_attempt_counts_and_the_other_is_kept(staff, system):
    staff.take(second(system) | first(system))
    (submission,) = staff.submissions()
    assert (score_of(submission), submission.timestamp, submission.concern) == (9, TUESDAY, "")
    assert work(3) in tree(submission.folder / ".linreg").values()


@pytest.mark.parametrize(
    ("clock", "hour"),
    [("115 PM", 13), ("1215 AM", 0), ("1215 PM", 12), ("1115\u202fAM", 11), ("2315", 23)],
)
def test_brightspace_clock(staff, clock, hour):
    staff.take({f"1-2 - Jo Doe - Smith - Mar 2, 2026 {clock}/{NOTEBOOK}": work(1)})
    (submission,) = staff.submissions()
    assert submission.timestamp == datetime(2026, 3, 2, hour, 15)
    assert submission.student.name == "Jo Doe - Smith"


def test_attempts_whose_dates_cannot_be_read_are_reviewed(staff):
    staff.take({f"1-2 - Jo - {day} février 2026 1315/{NOTEBOOK}": work(day) for day in (2, 10)})
    (submission,) = staff.submissions()
    assert "is the later" in submission.concern


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_same_download_again_changes_nothing(staff, system):
    files = files_of(system, {JANE: work(1), JOSE: zip_bytes({NOTEBOOK: work(2)})})
    staff.take(files)
    state = lambda: {p: p.stat().st_mtime_ns for p in staff.course.root.glob("submitted/*/**/*")}  # noqa: E731
    before = state()
    assert staff.take(files, date=(2026, 5, 1, 0, 0, 0)) == ()
    assert import_download(staff.course, NAME, write_folder(staff.folder / "unzipped", files)) == ()
    assert state() == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_newer_download_replaces_and_the_old_one_does_not_come_back(staff, system):
    staff.take(first(system) | files_of(system, {JOSE: work(5)}), date=EARLY)
    said = staff.take(second(system), date=LATER)
    assert bool(said) == (system == "moodle")  # which alone gives no order
    assert sorted(staff.scores().values()) == [5, 9]
    assert "older work" in staff.take(first(system), date=EARLY)[0]
    assert sorted(staff.scores().values()) == [5, 9]
    assert not any(submission.concern for submission in staff.submissions())


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_older_download_never_displaces_newer_work(staff, system):
    staff.take(second(system), date=LATER)
    assert "older work" in staff.take(first(system), date=EARLY)[0]
    (submission,) = staff.submissions()
    assert score_of(submission) == 9
    assert work(3) in tree(submission.folder).values()
    assert bool(submission.concern) == (system == "moodle")
    for again, date in [(first(system), EARLY), (second(system), LATER)]:
        staff.take(again, date=date)
        assert staff.submissions()[0].concern == submission.concern


def test_going_back_to_earlier_work_is_reviewed(staff):
    staff.take(first("moodle"), date=EARLY)
    staff.take(second("moodle"), date=LATER)
    staff.take(first("moodle"), date=(2026, 3, 9, 0, 0, 0))
    assert "is the later" in staff.submissions()[0].concern


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("content", [b"", work(9)[:-5], b"[]"])
def test_an_unreadable_attempt_that_displaces_a_good_one(staff, system, content):
    staff.take(first(system))
    staff.take(second(system, content))
    (submission,) = staff.submissions()
    assert "no readable notebook" in submission.concern
    kept = submission.concern.rpartition(" ")[2].rstrip(".")
    assert (staff.course.root / kept / NOTEBOOK).read_bytes() == work(3)


@pytest.mark.parametrize(
    ("due", "concern"),
    [(None, False), (datetime(2026, 3, 3), True), (datetime(2026, 3, 1), False), (TUESDAY, False)],
)
def test_a_late_attempt_is_reviewed_only_if_it_displaces_a_timely_one(staff, due, concern):
    staff.take(first("blackboard") | second("blackboard"))
    assert ("is late" in staff.submissions(due=lambda student: due)[0].concern) == concern


@pytest.mark.parametrize(("attachment", "score", "concern"), [(9999, 9, True), (None, 3, False)])
def test_canvas_says_late(staff, attachment, score, concern):
    staff.take(first("canvas"))
    staff.take({canvas_file(JANE, late=True, attachment=attachment): work(score)})
    (submission,) = staff.submissions()
    assert (submission.late, score_of(submission)) == (True, score)
    assert ("is late" in submission.concern) == concern


def test_a_student_cannot_supply_the_time_or_the_record(staff):
    forged = {
        "timestamp.txt": b"2020-01-01 00:00:00 UTC",
        ".linreg/record.json": b"{",
        NOTEBOOK: work(1),
    }
    staff.take({brightspace_file(JANE, name): data for name, data in forged.items()})
    staff.take({canvas_file(JOSE, "work.zip"): zip_bytes(forged)})
    assert [s.timestamp for s in staff.submissions()] == [MONDAY, None]


@pytest.mark.parametrize(
    ("stamp", "time", "concern"),
    [
        (b"2026-03-02 14:15:00.000000 +0100\n", MONDAY, False),
        (b"", None, False),
        (b"soon", None, True),
    ],
)
def test_a_folder_made_by_hand_or_by_nbgrader(staff, stamp, time, concern):
    write_folder(
        staff.course.submitted("Doe, J", NAME), {NOTEBOOK: work(1), "timestamp.txt": stamp}
    )
    (submission,) = staff.submissions()
    assert (submission.student.id, submission.timestamp) == ("Doe, J", time)
    assert ("timestamp.txt" in submission.concern) == concern


@pytest.mark.parametrize(
    ("stamp", "score"), [(b"2026-03-01 00:00:00 UTC", 3), (b"2026-03-09 00:00:00 UTC", 1)]
)
def test_a_download_loses_nothing_that_was_collected(staff, stamp, score):
    folder = write_folder(
        staff.course.submitted("jdoe", NAME), {NOTEBOOK: work(1), "timestamp.txt": stamp}
    )
    staff.take(first("blackboard"))
    assert staff.scores() == {"jdoe": score}
    assert {work(1), work(3), stamp} <= set(tree(folder).values())


def test_a_collected_time_and_a_downloads_are_compared_in_one_zone(staff):
    staff.configure('time_zone = "Europe/Paris"')  # where the download's 13:15 is 12:15 UTC
    collected = {NOTEBOOK: work(1), "timestamp.txt": b"2026-03-02 12:30:00 UTC"}
    write_folder(staff.course.submitted("jdoe", NAME), collected)
    staff.take(first("blackboard"), date=(2099, 1, 1, 0, 0, 0))
    assert [(score_of(s), s.concern) for s in staff.submissions()] == [(1, "")]


def test_canvas_lateness_follows_the_newest_download(staff):
    for late, day, expected in [
        (False, 2, False),
        (True, 4, True),
        (False, 2, True),
        (False, 6, False),
    ]:
        staff.take({canvas_file(JANE, late=late): work(1)}, date=(2026, 3, day, 0, 0, 0))
        assert [(s.late, s.concern) for s in staff.submissions()] == [(expected, "")]


def test_an_earlier_canvas_upload_handed_in_again_is_reviewed(staff):
    staff.take(second("canvas"), date=EARLY)
    staff.take(first("canvas"), date=LATER)
    assert "is the later" in staff.submissions()[0].concern


def test_a_receipt_that_now_shows_a_grade_is_no_new_attempt(staff):
    files = first("blackboard")
    staff.take(files)
    before = tree(staff.course.root)
    staff.take(
        files | {name: files[name] + b"Current Grade: 3" for name in files if ".txt" in name}
    )
    assert tree(staff.course.root) == before
