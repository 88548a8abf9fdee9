"""List games, counting one for each uid however many copies there are."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, tzinfo
from typing import NamedTuple

from companion.formats.dates import played
from companion.formats.results import parse_result
from companion.play.damage import stored_time
from companion.play.library import Library
from companion.play.outcome import settled
from companion.store import games
from companion.store.games import Head, ResultRow


class Listed(NamedTuple):
    head: Head
    created: str
    result: str | None
    # The game's other copies, which do not count.
    copies: Sequence[Head]


def listed(library: Library, browser: str | None, uid: str | None = None) -> list[Listed]:
    """List a browser's games, or every game if `browser` is None. The most recently changed comes first."""
    by_uid = defaultdict(list)
    for row in games.results(library.database, browser, uid):
        by_uid[row.head.uid or row.head.id].append(row)
    found = []
    for rows in by_uid.values():
        if len(rows) > 1:
            rows.sort(key=lambda row: _rank(library, row))
        counted, *copies = rows
        found.append(Listed(counted.head, counted.created, counted.result, [copy.head for copy in copies]))
    return found


def _rank(library: Library, row: ResultRow) -> tuple[object, ...]:
    """Return a sort key that puts first the copy that counts: not set aside, finished, longest, and original."""
    return row.aside, not _is_finished(library, row), -row.head.version, row.imported, row.head.id


def _is_finished(library: Library, row: ResultRow) -> bool:
    with suppress(ValueError):
        return parse_result(str(row.result), row.head.version) is not None
    return any(map(settled, library.each([row.head])))


def by_date(rows: Sequence[Listed], zone: tzinfo | None) -> list[Listed]:
    """Sort games newest first, by the date and time that a page shows. Games with a damaged date come first."""

    def when(row: Listed) -> tuple[date, str]:
        try:
            day, time = played(stored_time(row.created), zone)
        except ValueError:
            return date.max, ""
        return day, str(time or "")

    return sorted(rows, key=when, reverse=True)
