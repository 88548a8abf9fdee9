"""When a game was played, by the clock at its table."""

from datetime import date, datetime, time, tzinfo
from typing import NamedTuple

# Outside these years, moving a time to the local zone fails on some systems.
YEARS = range(1971, 3000)


class Played(NamedTuple):
    day: date
    # None if only the day was given.
    time: time | None


def zone_of(created: str) -> tzinfo | None:
    return None if created.endswith("Z") else datetime.fromisoformat(created).tzinfo


def played(created: str, zone: tzinfo | None = None) -> Played:
    """Z means that the table's zone is not known. Such a time is given in `zone`, or else in this machine's."""
    try:
        return Played(date.fromisoformat(created), None)
    except ValueError:
        moment = datetime.fromisoformat(created)
    if created.endswith("Z"):
        moment = moment.astimezone(zone)
    return Played(moment.date(), moment.time())
