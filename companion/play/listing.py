"""A list of games that holds each game once, however many copies of it were imported."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, tzinfo
from typing import NamedTuple

from companion.formats.dates import played
from companion.play.damage import stored_time
from companion.store import games
from companion.store.database import Database
from companion.store.games import EntryRow, GameRow, Head


class Listed(NamedTuple):
    head: Head
    created: str
    result: str | None
    # The ids of its other copies, which are no further on.
    copies: Sequence[str] = ()


def listed(database: Database, browser: str | None) -> list[Listed]:
    """A browser's games or, without one, all of them; the latest played in first."""
    rows = [Listed(*row) for row in games.results(database, browser)]
    begun_together = defaultdict(list)
    for row in rows:
        begun_together[row.created].append(row.head)
    copies: dict[str, list[str]] = {}
    for heads in begun_together.values():
        copies |= _copies(database, heads) if len(heads) > 1 else {heads[0].id: []}
    return [row._replace(copies=copies[row.head.id]) for row in rows if row.head.id in copies]


def by_date(rows: Sequence[Listed], zone: tzinfo | None) -> list[Listed]:
    """The latest first, by the date and time that a page shows. A damaged date comes before them all."""

    def when(row: Listed) -> tuple[date, str]:
        try:
            day, time = played(stored_time(row.created), zone)
        except ValueError:
            return date.max, ""
        return day, str(time or "")

    return sorted(rows, key=when, reverse=True)


def _copies(database: Database, heads: Sequence[Head]) -> dict[str, list[str]]:
    """Each different game among them, with its copies. The longest log stands for them, or else the original."""
    with database.snapshot() as connection:
        rows = [row for head in heads if (row := games.game_row(connection, head.id))]
        kept: list[tuple[GameRow, list[EntryRow], list[str]]] = []
        for row in sorted(rows, key=lambda row: (-row.version, row.imported)):
            log = games.log_rows(connection, row.id, 1, row.version)
            same = (copies for other, longer, copies in kept if other.setup == row.setup and _begins(longer, log))
            if (copies := next(same, None)) is None:
                kept.append((row, log, []))
            else:
                copies.append(row.id)
    return {row.id: copies for row, _, copies in kept}


def _begins(longer: Sequence[EntryRow], log: Sequence[EntryRow]) -> bool:
    """A game is known by the time of its first move, as a later one may have been tapped into each copy."""
    same_moves = all(ours.body == theirs.body for ours, theirs in zip(longer, log, strict=False))
    return bool(log) and longer[0].same_time(log[0].at) and same_moves
