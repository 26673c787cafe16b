"""A late penalty rests on what the LMS said, and never on a guess."""

from datetime import datetime, timedelta

import pytest

from autograder.base.errors import CourseError
from tests.engine.lms.generated import (
    JANE,
    JOSE,
    MONDAY,
    NOTEBOOK,
    TUESDAY,
    files_of,
    moodle_file,
    moodle_worksheet,
    work,
)

HOUR, DAY = 3600, 86400
TIMED = ["blackboard", "brightspace"]


def lateness(staff, rows=None, due=None):
    (submission,) = staff.submissions(rows, due=lambda student: due)
    return submission.late, submission.seconds_late, bool(submission.lateness_doubt)


def worksheet(status, handed_in="Monday, 2 March 2026, 1:15 PM", language="English"):
    return moodle_worksheet(language, {JANE: {"status": status, "handed_in": handed_in}})


@pytest.mark.parametrize("system", TIMED)
@pytest.mark.parametrize("machine", ["UTC", "Etc/UTC", ":/etc/localtime", "EST5"])
@pytest.mark.parametrize(
    ("hours_after_due", "late", "doubt"),
    [(-12, False, False), (-11, False, True), (14, False, True), (15, True, True)],
)
def test_the_machines_zone_is_never_used(
    staff, zone, system, machine, hours_after_due, late, doubt
):
    zone(machine)
    staff.take(files_of(system, {JANE: work(1)}))
    assert lateness(staff, due=MONDAY - timedelta(hours=hours_after_due)) == (late, 0, doubt)
    assert lateness(staff, due=None) == (False, 0, False)
    assert staff.submissions()[0].timestamp is None


@pytest.mark.parametrize("system", TIMED)
def test_the_setting_gives_the_zone_even_after_the_import(staff, zone, system):
    zone("America/New_York")
    staff.take(files_of(system, {JANE: work(1)}))
    zone("UTC")
    assert staff.submissions()[0].timestamp == MONDAY.replace(hour=18)
    staff.configure('time_zone = "Europe/Paris"')
    assert staff.submissions()[0].timestamp == MONDAY.replace(hour=12)
    assert lateness(staff, due=MONDAY) == (False, 0, False)


@pytest.mark.parametrize("value", ['"Paris"', '""', "1"])
def test_an_unknown_zone_is_refused(staff, value):
    staff.configure(f"time_zone = {value}")
    with pytest.raises(CourseError, match="course.toml: time_zone.*Europe/Paris"):
        staff.take(files_of("blackboard", {JANE: work(1)}))


def test_an_attempt_that_may_be_late_does_not_silently_displace_a_timely_one(staff):
    staff.take(files_of("blackboard", {JANE: work(1)}))
    staff.take(files_of("blackboard", {JANE: work(2)}, time=TUESDAY))
    due = {"due": lambda student: TUESDAY + timedelta(hours=1)}
    assert "may be late" in staff.submissions(**due)[0].concern
    staff.configure('time_zone = "Europe/Paris"')
    assert not staff.submissions(**due)[0].concern


@pytest.mark.parametrize("date", ["2 février 2026", "2 marraskuuta 2026", "03.02.26"])
def test_a_date_that_cannot_be_read_is_not_taken_to_be_on_time(staff, lms_in_utc, date):
    staff.take({f"1-2 - Jo - {date} 1315/{NOTEBOOK}": work(1)})
    assert lateness(staff, due=datetime(2026, 3, 1)) == (False, 0, True)


@pytest.mark.parametrize(
    ("language", "status", "late", "seconds"),
    [
        ("English", "Submitted for grading", False, 0),
        ("English", "Submitted for grading - 3 days 2 hours late", True, 3 * DAY + 2 * HOUR),
        ("English", "Submitted for grading - 1 min 5 secs late - Graded", True, 65),
        ("English", "Submitted for grading – 2\N{NO-BREAK SPACE}days late", True, 2 * DAY),
        ("English", "Draft (not submitted) - 1 day late -  - ", True, DAY),
        ("English", "Submitted - Extension granted until: Friday, 6 March 2026, 5:00 PM", False, 0),
        ("English", "Submitted - 2 hours late - Extension granted until: 1 May 2026", True, 7200),
        ("German", "Zur Bewertung abgegeben - Bewertet", False, 0),
        ("German", "Zur Bewertung abgegeben - 3 Tage 2 Stunden später", True, 0),
        ("German", "Zur Bewertung abgegeben - Verlängert bis: 6. März 2026, 17:00", False, 0),
    ],
)
def test_moodles_status_is_read_and_remembered(staff, language, status, late, seconds):
    files = files_of("moodle", {JANE: work(1)})
    staff.take(files)
    assert lateness(staff) == (False, 0, True)
    assert lateness(staff, worksheet(status, language=language)) == (late, seconds, False)
    staff.take(files)
    assert lateness(staff) == (late, seconds, False)


@pytest.mark.parametrize(
    ("language", "status"),
    [
        ("English", "No submission - Assignment is overdue by: 2 days 1 hour"),
        ("German", "Keine Abgabe - Abgabe überfällig seit: 2 Tage"),
    ],
)
def test_a_worksheet_from_before_the_hand_in_says_nothing_of_it(staff, language, status):
    staff.take(files_of("moodle", {JANE: work(1)}))
    assert lateness(staff, worksheet(status, "-", language)) == (False, 0, True)


ON_TIME = worksheet("Submitted for grading")
LATE = worksheet("Submitted for grading - 1 day late", "Wednesday, 4 March 2026, 9:00 AM")


def test_each_attempt_has_the_lateness_of_its_own_worksheet(staff):
    staff.take(files_of("moodle", {JANE: work(1)}), date=(2026, 3, 3, 0, 0, 0))
    assert lateness(staff, ON_TIME) == (False, 0, False)
    assert lateness(staff, LATE) == (False, 0, False)  # of an attempt that we have not got yet
    staff.take(files_of("moodle", {JANE: work(2)}), date=(2026, 3, 5, 0, 0, 0))
    assert lateness(staff, ON_TIME) == (False, 0, True)
    assert lateness(staff, LATE) == (True, DAY, False)
    assert "is late, and displaced" in staff.submissions()[0].concern


@pytest.mark.parametrize("handed_in", [LATE[1][8], "04/03/2026 09:00"])
def test_an_extension_granted_in_moodle_lifts_the_lateness(staff, handed_in):
    staff.take(files_of("moodle", {JANE: work(1)}))
    assert lateness(staff, LATE) == (True, DAY, False)
    assert lateness(staff, worksheet("Submitted for grading", handed_in)) == (False, 0, False)


def test_a_group_of_which_one_member_has_an_extension_is_late_by_an_unknown_time(staff):
    rows = moodle_worksheet("English", {JANE: {"status": "Submitted - 1 day late"}, JOSE: {}})
    rows = [[*r[:4], g, *r[4:]] for r, g in zip(rows, ["Group", "Red", "Red"], strict=True)]
    staff.take({moodle_file(JANE, name="Red"): work(1)})
    assert lateness(staff, rows) == (True, 0, False)
