"""The record, kept inside each imported hand-in, of whose it is and which attempts came before."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.lms import blackboard, brightspace
from autograder.lms.records import Label, ReportedLateness, System

OURS = ".linreg"
RECORD = f"{OURS}/record.json"
EARLIER = f"{OURS}/attempts"
ZIP_CLOCK_SECONDS = 2  # a zip's file dates are no finer
EAST_OF_UTC, WEST_OF_UTC = timedelta(hours=14), timedelta(hours=12)  # the furthest time zones


@dataclass(frozen=True)
class Attempt:
    content: str  # a digest of its files
    saved: float  # the latest date of those files, or 0: weak evidence of order
    spelled: str = ""  # Label.attempt: the time as the file names spell it, or Canvas's "late"
    time: datetime | None = None  # in UTC, if that was known when it was imported
    late: bool = False
    attachment: int = 0
    number: int = 0  # its folder's name under EARLIER, when another attempt counts
    problem: str = ""  # why not all of it could be unpacked
    local_time: datetime | None = None  # Label.local_time
    zone: str = ""  # of local_time, if one was stated when it was imported
    reported: ReportedLateness | None = None  # from Moodle's worksheet

    @property
    def key(self) -> tuple[str, str, int]:
        """The same for this attempt in every download."""
        return self.content, "" if self.attachment else self.spelled, self.attachment

    @property
    def any_time(self) -> datetime | None:
        return self.time or self.local_time

    def surely_before(self, other: Attempt) -> bool | None:
        """Whether it came before `other`, by the LMS's times or numbers. None if they don't say."""
        if self.local_time and other.local_time and self.local_time != other.local_time:
            return self.local_time < other.local_time
        if self.time and other.time and self.time != other.time:
            return self.time < other.time
        mine, theirs = self.any_time, other.any_time
        if mine and theirs and abs(mine - theirs) > EAST_OF_UTC:  # in any time zone
            return mine < theirs
        if self.attachment and other.attachment and self.attachment != other.attachment:
            return self.attachment < other.attachment and self.late <= other.late
        return None

    def seems_before(self, other: Attempt) -> bool:
        """Like `surely_before`, but falls back on the files' dates."""
        sure = self.surely_before(other)
        return 0 < self.saved < other.saved - ZIP_CLOCK_SECONDS if sure is None else sure

    def restated(self, again: Attempt) -> Attempt:
        """Updates it from another download of it: the zone, or Canvas's due date, may be new."""
        if again.late != self.late and not again.seems_before(self):
            return replace(self, late=again.late, saved=again.saved)
        return replace(self, time=again.time, zone=again.zone) if again.zone else self


@dataclass(frozen=True)
class History:
    label: Label
    attempts: tuple[Attempt, ...]  # the last one counts
    rival: int = 0  # the number of an attempt that may be later than the one that counts

    def joined(self, arrivals: History) -> History:
        """Adds the attempts of a new download, and decides which one counts."""
        attempts = {attempt.key: attempt for attempt in self.attempts}
        current = self.attempts[-1] if self.attempts else None
        for arrival in arrivals.attempts:
            if seen := attempts.get(arrival.key):
                attempts[arrival.key] = seen.restated(arrival)
                continue
            attempts[arrival.key] = replace(arrival, number=len(attempts) + 1)
            if current is None or not arrival.seems_before(attempts[current.key]):
                current = arrival
        assert current is not None
        rivals = [
            attempts[a.key].number
            for a in arrivals.attempts
            if self._may_be_later(a, arrivals, current)
        ]
        if self.attempts and current.key == self.attempts[-1].key:
            rivals.append(self.rival)  # only a newer attempt ends an earlier doubt
        counted = attempts.pop(current.key)
        says_less = arrivals.label.system is System.PLAIN or arrivals.label.anonymous
        # Keep the old label if the new one lacks the LMS's ids, or belongs to an older attempt.
        keep = self.label.system is not System.PLAIN and (
            says_less or current.key != arrivals.attempts[-1].key
        )
        label = self.label if keep else arrivals.label
        return History(label, (*attempts.values(), counted), max(rivals, default=0))

    def _may_be_later(self, arrival: Attempt, arrivals: History, current: Attempt) -> bool:
        """Whether `arrival` may be later than `current`, although `current` counts."""
        ordered = arrival.surely_before(current) is not None
        if arrival.content == current.content or (ordered and arrival.any_time):
            return False
        if current.key == arrivals.attempts[-1].key:  # one download holds both
            return not ordered and arrival.late == current.late
        # Earlier work in files newer than any so far may have been handed in again.
        if arrival.saved > max(attempt.saved for attempt in self.attempts) + ZIP_CLOCK_SECONDS:
            return True
        return not ordered and all(arrival.key != attempt.key for attempt in self.attempts)

    def as_json(self, student: str) -> str:
        return json.dumps({"student": student, **asdict(self)}, default=str, indent=1)


def handed_in(course: Course, assignment: str) -> dict[str, Path]:
    """Each student's folder for this assignment, by id."""
    students = sorted(path.name for path in (course.root / "submitted").glob("[!.]*"))
    folders = {student: course.submitted(student, assignment) for student in students}
    return {student: folder for student, folder in folders.items() if folder.is_dir()}


def read_history(folder: Path) -> History | None:
    """The folder's record. None if it was made by hand, or copied from another student's."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["student"] != folder.parent.name:
            return None
        label = Label(**record["label"] | {"system": System(record["label"]["system"])})
        return History(label, tuple(map(_read_attempt, record["attempts"])), record["rival"])
    except FileNotFoundError:
        return None
    except ValueError, KeyError, TypeError:
        raise CourseError(
            f"{folder / RECORD} is damaged. Delete it, and grade from the download again."
        ) from None


def _read_attempt(stored: dict[str, Any]) -> Attempt:
    times = {n: datetime.fromisoformat(stored[n]) for n in ("time", "local_time") if stored.get(n)}
    reported = stored.get("reported") and ReportedLateness(**stored["reported"])
    fields: dict[str, Any] = stored | times | {"reported": reported}
    attempt = Attempt(**fields)
    return attempt if "local_time" in stored else _from_version_1(attempt)


def _from_version_1(attempt: Attempt) -> Attempt:
    """Version 1 put times into UTC by the machine's zone, so read them again from the name."""
    spelled = attempt.spelled.rpartition("- ")[2]  # it may have kept a Brightspace name in front
    if local_time := blackboard.read_time(spelled) or brightspace.read_time(spelled):
        return replace(attempt, spelled=spelled, time=None, local_time=local_time)
    return attempt
