"""Many games at once: which are on a list, a line for each, and the results of the finished ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, tzinfo
from typing import NamedTuple

from companion.formats.dates import PlayedAt, played
from companion.formats.results import Result, parse_result
from companion.formats.text import person_key
from companion.play.damage import Damaged, stored_time
from companion.play.game import Game, result_column, settled, status
from companion.play.library import Library, NotFound
from companion.rules import story
from companion.rules.table import Setup, Table
from companion.store import games
from companion.store.database import Unavailable
from companion.store.games import Head, ResultRow

# An unfinished game must be replayed to find its names, so only this many recent games are searched.
_RECENT = 30


class Summary(NamedTuple):
    """One game in a list. For a damaged game, `setup` and `created` are None if they cannot be read."""

    id: str
    setup: Setup | None
    created: str | None
    status: str
    watch: str = ""
    finished: bool = False
    damaged: bool = False
    # The names of those who took part.
    names: tuple[str, ...] = ()
    # The last move in words. It is filled in only on request, since describing a correction takes a second replay.
    latest: str = ""


def summary(game: Game[Table], with_latest: bool = False) -> Summary:
    table = game.replay.table
    names = tuple(table.setup.names[seat] for seat in table.took_part)
    row = game.row
    latest = story.latest(game.replay) if with_latest else ""
    return Summary(row.id, table.setup, row.date, status(game), row.watch, settled(game), names=names, latest=latest)


def summaries(library: Library, heads: Iterable[Head], with_latest: bool = False) -> Iterator[Summary]:
    """Summarise each game, skipping any that has just been erased."""
    for head in heads:
        try:
            yield summary(library.load(head), with_latest)
        except Damaged as game:
            yield Summary(game.id, game.setup, game.created, "Damaged, and set aside", damaged=True)
        except NotFound:
            continue


def known_names(library: Library, browser: str) -> list[str]:
    """Return the players of a browser's finished and recent games, each in their latest spelling."""
    recent = summaries(library, games.newest(library.database, browser, _RECENT))
    names = [name for game in recent for name in game.names]
    names += [player.name for _, result in finished(library, browser, lambda _: None) for player in result.players]
    spellings = {person_key(name): name for name in reversed(dict.fromkeys(names))}
    return [spellings[key] for key in sorted(spellings)]


def finished(
    library: Library, browser: str | None, damaged: Callable[[Damaged], object], zone: tzinfo | None = None
) -> Iterator[tuple[PlayedAt, Result]]:
    """Yield the date and result of a browser's finished games, or of all if `browser` is None.

    A game with no valid stored result is replayed, and its result is stored. `damaged` is called for each damaged game.
    """
    recomputed = {}
    for head, stored_date, text, _ in listed(library, browser):
        try:
            when = played(stored_time(stored_date), zone)
            result = parse_result(str(text), head.version)
        except ValueError:
            try:
                game = library.load(head)
            except Damaged as error:
                damaged(error)
                continue
            except NotFound:
                continue
            recomputed[game.head] = text = result_column(game)
            when = played(game.row.date, zone)
            result = parse_result(text, game.version)
        if result:
            yield when, result
    if recomputed:
        # The results can still be shown if they cannot be stored, as on a full disk.
        with suppress(Unavailable):
            games.store_results(library.database, recomputed)


class Listed(NamedTuple):
    head: Head
    date: str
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
        found.append(Listed(counted.head, counted.date, counted.result, [copy.head for copy in copies]))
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
            day, time = played(stored_time(row.date), zone)
        except ValueError:
            return date.max, ""
        return day, str(time or "")

    return sorted(rows, key=when, reverse=True)
