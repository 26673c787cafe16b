"""How late a hand-in is, as far as the LMS says. Nothing here assumes a time zone."""

import os
import re
from dataclasses import dataclass, replace
from datetime import datetime

from dateutil import tz

from autograder.base.settings import Settings
from autograder.lms.records import Rows, System
from autograder.submissions.history import EAST_OF_UTC, WEST_OF_UTC, Attempt, History
from autograder.submissions.timestamps import in_utc

NO_ZONE = (
    "lateness is not known, as the times in the download have no time zone. "
    'Set one in course.toml, such as time_zone = "Europe/Paris"'
)
NO_TIME = "lateness is not known, as the date in the download's names cannot be read"
NO_WORKSHEET = (
    "lateness is not known, as only Moodle's grading worksheet gives it. "
    "Download the worksheet and the submissions together, and give it as --roster"
)


@dataclass(frozen=True)
class Lateness:
    """The fields of a Submission that say when it came."""

    timestamp: datetime | None = None
    late: bool = False
    seconds: float = 0
    doubt: str = ""

    def may_be_late(self, due: datetime | None) -> bool:
        after_due = bool(self.timestamp and due and self.timestamp > due)
        return self.late or after_due or self.doubt == NO_ZONE

    def may_be_on_time(self, due: datetime | None) -> bool:
        return not replace(self, doubt="").may_be_late(due)


def stated_zone(settings: Settings) -> str:
    """The LMS's time zone, or "". `TZ` counts only if it names a place: servers default to UTC."""
    variable = os.environ.get("TZ", "")
    names_a_place = re.fullmatch(r"(?!Etc/)[A-Z]\w+/[\w/-]+", variable) and tz.gettz(variable)
    return settings.time_zone or (variable if names_a_place else "")


def lateness_of(
    attempt: Attempt, system: System, settings: Settings, due: datetime | None
) -> Lateness:
    if local := attempt.local_time:
        if zone := settings.time_zone or attempt.zone:
            return Lateness(in_utc(local, zone))
        if not due or local + WEST_OF_UTC <= due:
            return Lateness()
        return Lateness(late=local - EAST_OF_UTC > due, doubt=NO_ZONE)
    if attempt.reported:
        return Lateness(late=attempt.reported.late, seconds=attempt.reported.seconds)
    if attempt.time:
        return Lateness(attempt.time)
    if system is System.MOODLE:
        return Lateness(doubt=NO_WORKSHEET)
    dated = (System.BLACKBOARD, System.BRIGHTSPACE, System.GRADESCOPE)
    if system in dated and attempt.spelled and due:
        return Lateness(doubt=NO_TIME)
    return Lateness(late=attempt.late)


def with_worksheet(history: History, rows: Rows) -> History:
    """Adds what Moodle's worksheet says to the attempt that counts, if it is about that attempt."""
    *earlier, current = history.attempts
    reports = [row.lateness for row in rows if row.lateness]
    if history.label.system is not System.MOODLE or not reports:
        return history
    report, known = reports[0], current.reported
    if len(set(reports)) > 1:  # some members of the group have an extension
        report = replace(report, late=True, seconds=0)
    dates = {attempt.reported.handed_in for attempt in earlier if attempt.reported} - {"", "-"}
    if report.handed_in in dates:  # the worksheet is older than the download
        return history
    if known and known.handed_in != report.handed_in:
        # It may be about a later attempt that we lack, so it can only make this one less late.
        report = min(known, report, key=lambda each: (each.late, each.seconds))
        report = replace(report, handed_in=known.handed_in)
    return replace(history, attempts=(*earlier, replace(current, reported=report)))
