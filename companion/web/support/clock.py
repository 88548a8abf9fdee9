"""The time at the table, which a hosted server does not share. static/js/site/site.js reports the phone's zone."""

import datetime as dt
from zoneinfo import ZoneInfo

from flask import request

from companion.formats.dates import played

_COOKIE = "companion-zone"


def zone() -> dt.tzinfo | None:
    try:
        return ZoneInfo(request.cookies.get(_COOKIE, ""))
    except (KeyError, ValueError, OSError):
        return None


def table_time(otherwise: dt.tzinfo | None = None) -> str | None:
    """Now, with the table's offset, if that is known."""
    known = zone() or otherwise
    return dt.datetime.now(known).isoformat(timespec="microseconds") if known else None


def today() -> dt.date:
    return dt.datetime.now(zone()).date()


def date(created: str, with_time: bool = False) -> str:
    day, time = played(created, zone())
    return f"{day.day} {day:%B %Y}" + (f", {time:%H:%M}" if with_time and time else "")
