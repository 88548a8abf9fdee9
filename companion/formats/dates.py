"""The date and time at which a game was played, in its table's time zone."""

from datetime import date, datetime, time, tzinfo
from typing import NamedTuple

# Outside these years, moving a time to the local zone fails on some systems.
YEARS = range(1971, 3000)
# A phone whose clock was never set starts in 1970 or, west of Greenwich, on the last day of 1969.
STORED_YEARS = range(1969, YEARS.stop)


class PlayedAt(NamedTuple):
    day: date
    # The time is None if only the day was given.
    time: time | None


def zone_of(created: str) -> tzinfo | None:
    """Return the time zone of an ISO 8601 time, or None if it ends in Z or has no offset."""
    return None if created.endswith("Z") else datetime.fromisoformat(created).tzinfo


def played(created: str, zone: tzinfo | None = None) -> PlayedAt:
    """Return the local day and time of an ISO 8601 date or time.

    A time that ends in Z comes from a table whose zone is not known. It is converted to `zone`, or else to the system's
    zone.
    """
    try:
        return PlayedAt(date.fromisoformat(created), None)
    except ValueError:
        moment = datetime.fromisoformat(created)
    if created.endswith("Z") and moment.year in YEARS:
        moment = moment.astimezone(zone)
    return PlayedAt(moment.date(), moment.time())
