"""The time at the table, which a hosted server does not share. static/js/site/site.js reports the phone's zone."""

from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfo

from flask import request

from companion.formats.dates import played

_COOKIE = "companion-zone"


def zone() -> tzinfo | None:
    try:
        return ZoneInfo(request.cookies.get(_COOKIE, ""))
    except (KeyError, ValueError, OSError):
        return None


def table_time(otherwise: tzinfo | None = None) -> str | None:
    """Returns the time now with the table's offset, or None if its zone is not known."""
    known = zone() or otherwise
    return datetime.now(known).isoformat(timespec="microseconds") if known else None


def today() -> date:
    return datetime.now(zone()).date()


def format_date(created: str, with_time: bool = False) -> str:
    """Writes a stored time as players read it: "14 March 2026"."""
    day, time = played(created, zone())
    return f"{day.day} {day:%B %Y}" + (f", {time:%H:%M}" if with_time and time else "")
