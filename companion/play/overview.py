"""Many games at once: a line for each in a list, and the results of the finished ones. No replay is held on to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from companion.formats.dates import PlayedAt, played
from companion.formats.results import Result, parse_result
from companion.formats.text import person_key
from companion.play.damage import Damaged, stored_time
from companion.play.game import Game
from companion.play.library import Library, NotFound
from companion.play.listing import listed
from companion.play.outcome import kept_result, settled, status
from companion.rules import story
from companion.rules.table import Setup, Table
from companion.store import games
from companion.store.database import Unavailable
from companion.store.games import Head

# An unfinished game must be replayed for its names, which is worth it only for the latest.
_RECENT = 30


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
    # The last move in words, where it was asked for. Telling a correction takes a second replay.
    latest: str = ""


def summary(game: Game[Table], with_latest: bool = False) -> Summary:
    table = game.replay.table
    names = tuple(table.setup.names[seat] for seat in table.took_part)
    row, latest = game.row, story.latest(game.replay) if with_latest else ""
    return Summary(row.id, table.setup, row.created, status(game), row.watch, settled(game), names=names, latest=latest)


def summaries(library: Library, heads: Iterable[Head], with_latest: bool = False) -> Iterator[Summary]:
    for head in heads:
        try:
            yield summary(library.load(head), with_latest)
        except Damaged as game:
            yield Summary(game.id, game.setup, game.created, "Damaged, and set aside", damaged=True)
        except NotFound:
            continue


def known_names(library: Library, browser: str) -> list[str]:
    """Everyone who has played in a browser's finished or recent games, in their latest spelling."""
    recent = summaries(library, games.newest(library.database, browser, _RECENT))
    names = [name for game in recent for name in game.names]
    names += [player.name for _, result in finished(library, browser, lambda _: None) for player in result.players]
    spellings = {person_key(name): name for name in reversed(dict.fromkeys(names))}
    return [spellings[key] for key in sorted(spellings)]


def finished(
    library: Library, browser: str | None, damaged: Callable[[Damaged], object], zone: tzinfo | None = None
) -> Iterator[tuple[PlayedAt, Result]]:
    """A browser's games or, without one, all of them. Only a game with no kept result is replayed, and only once."""
    worked_out = {}
    for head, created, kept, _ in listed(library, browser):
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
