"""The time of a hand-in, as nbgrader keeps it."""

from datetime import UTC, datetime, tzinfo

from dateutil import parser, tz

TIMESTAMP = "timestamp.txt"


def read_timestamp(content: bytes) -> datetime | None:
    """The time in UTC, or None. nbgrader's own parser would read +0100 as 100 seconds."""
    try:
        time: datetime = parser.parse(content.decode("utf-8-sig"), tzinfos=_zone)
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except ValueError, OverflowError:
        return None


def _zone(name: str | None, offset: int | None) -> tzinfo | int | None:
    return tz.gettz(name) if name and offset is None else offset


def in_utc(local: datetime, zone: str) -> datetime:
    return local.replace(tzinfo=tz.gettz(zone)).astimezone(UTC).replace(tzinfo=None)
