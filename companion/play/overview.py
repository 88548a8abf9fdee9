"""Many games at once: a line for each in a list, and the results of the finished ones. No replay is held on to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from companion.formats.dates import Played, played
from companion.formats.results import Result, parse_result
from companion.formats.text import person_key
from companion.play.damage import Damaged, stored_time
from companion.play.game import Game
from companion.play.library import Library, NotFound
from companion.play.listing import listed
from companion.play.outcome import kept_result, settled, status
from companion.rules.table import Setup, Table
from companion.store import games
from companion.store.database import Unavailable
from companion.store.games import Head

# A game with no kept result must be replayed for its names, which is worth it only for the latest.
_MOST_REPLAYED = 50


class Summary(NamedTuple):
    """A damaged game has whichever of its set-up and date can still be read."""

    id: str
    setup: Setup | None
    created: str | None
    status: str
    watch: str = ""
    finished: bool = False
    damaged: bool = False
    # Those who took part.
    names: tuple[str, ...] = ()


def summary(game: Game[Table]) -> Summary:
    table = game.replay.table
    names = tuple(table.setup.names[seat] for seat in table.took_part)
    return Summary(game.id, table.setup, game.row.created, status(game), game.row.watch, settled(game), names=names)


def summaries(library: Library, heads: Iterable[Head]) -> Iterator[Summary]:
    for head in heads:
        try:
            yield summary(library.load(head))
        except Damaged as game:
            yield Summary(game.id, game.setup, game.created, "Damaged, and set aside", damaged=True)
        except NotFound:
            continue


def known_names(library: Library, browser: str) -> list[str]:
    """Everyone who has played in a browser's games, in their latest spelling."""
    names: dict[str, str] = {}
    replayed = 0
    for head, _, kept, _ in listed(library.database, browser):
        found: Iterable[str] = ()
        with suppress(ValueError):
            found = (
                [player.name for player in result.players] if (result := parse_result(str(kept), head.version)) else ()
            )
        if not found and (replayed := replayed + 1) <= _MOST_REPLAYED:
            found = [name for game in library.each([head]) for name in summary(game).names]
        for name in found:
            names.setdefault(person_key(name), name)
    return sorted(names.values(), key=person_key)


def finished(
    library: Library, browser: str | None, damaged: Callable[[Damaged], object], zone: tzinfo | None = None
) -> Iterator[tuple[Played, Result]]:
    """A browser's games or, without one, all of them. Only a game with no kept result is replayed, and only once."""
    worked_out = {}
    for head, created, kept, _ in listed(library.database, browser):
        try:
            when, result = played(stored_time(created), zone), parse_result(str(kept), head.version)
        except ValueError:
            try:
                game = library.load(head)
            except Damaged as error:
                damaged(error)
                continue
            except NotFound:
                continue
            worked_out[game.head] = kept = kept_result(game)
            when, result = played(game.row.created, zone), parse_result(kept, game.version)
        if result:
            yield when, result
    if worked_out:
        # A full disk need not stop them being shown.
        with suppress(Unavailable):
            games.keep_results(library.database, worked_out)
