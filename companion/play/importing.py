"""The one way in for a game that was kept elsewhere: Import, Move to the server and Save to the table.

Nothing is merged. If the server holds the game's beginning, the rest is appended. If it holds a game that went another
way, both are kept, and the new one is set aside until the players choose.
"""

import hashlib
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from companion.formats.gamefile import GameFile
from companion.play.game import Game
from companion.play.library import Library
from companion.play.listing import listed
from companion.play.outcome import settled
from companion.rules.table import Table
from companion.store import games
from companion.store.database import now
from companion.store.games import matching_uid
from companion.store.tokens import new_token


class Received(NamedTuple):
    game: Game[Table]
    how: Literal["new", "same", "ahead", "extended", "copy"]


def held_by(library: Library, browser: str, **columns: str | None) -> list[Game[Table]]:
    """The games with those values. It looks only among the browser's own, since a uid gives no right to play."""
    return list(library.each(games.opened_by(library.database, browser, **columns))) if all(columns.values()) else []


def saved_to(library: Library, browser: str, uid: str | None) -> list[Game[Table]]:
    """The table that a sheet of version 1 with that uid was saved to, and its copies.

    Such a sheet never knew its table's uid. But static/js/pad/migration.js ends each of its keys with the sheet's own.
    """
    table = uid and games.with_key_ending(library.database, browser, f"-{uid}.0")
    return held_by(library, browser, uid=table.uid) if table else []


def recognised(library: Library, file: GameFile, browser: str | None = None) -> str | None:
    """The uid of the stored game that a file holds, judged without the file's own uid."""
    given = Game.unstored(file)
    with library.database.snapshot() as connection:
        return matching_uid(connection, given.row.setup, file.created, given.log, browser)


def uid_for(library: Library, file: GameFile) -> str:
    """The uid to store a file under as a new game. One that differs from the game of its uid gets another."""
    if not file.uid:
        return recognised(library, file) or new_token()
    given = Game.unstored(file)
    for game in library.each(row.head for row in listed(library, None, file.uid)):
        if not (agree(game, given) or _same_result(game, given)) or file.created not in (None, game.row.created):
            return new_token()
    return file.uid


def _same_result(one: Game[Table], other: Game[Table]) -> bool:
    """A sheet's export leaves out its table's turns and corrections, so only its result shows it to be that game."""
    ours, theirs = one.replay, other.replay
    same_start = (ours.start, one.row.created) == (theirs.start, other.row.created)
    same_end = (ours.table.totals, ours.table.places) == (theirs.table.totals, theirs.table.places)
    return same_start and same_end and settled(one) and settled(other)


def agree(one: Game[Table], other: Game[Table]) -> bool:
    """Whether one is the other, or its beginning. Two like moves with different keys were made on two phones."""
    entries = zip(one.replay.log.entries, other.replay.log.entries, strict=False)
    keys = ((ours.key, theirs.key) for ours, theirs in zip(one.log, other.log, strict=False) if ours.key and theirs.key)
    return one.replay.start == other.replay.start and all(a == b for a, b in (*entries, *keys))


def join(library: Library, given: Game[Table], held: Sequence[Game[Table]]) -> Received | None:
    """Finds the game among those held, or else extends one that is its beginning. None if they all differ."""
    for game in sorted(held, key=lambda game: -game.version):
        while agree(game, given):
            if game.version >= given.version:
                return Received(game, "same" if game.version == given.version else "ahead")
            rest = slice(game.version, None)
            longer = game.with_entries(given.replay.log.entries[rest], given.log[rest], now())
            longer = longer.with_row(imported=max(game.row.imported, given.row.imported))
            if library.append(game, longer):
                return Received(longer, "extended")
            game = library.again(game)
    return None


def receive(
    library: Library,
    given: Game[Table],
    held: Sequence[Game[Table]],
    browser: str,
    origin: str,
    admit: Callable[[], None],
    aside: bool = False,
) -> Received:
    """Joins the game to one that is held, or else stores it. `admit` may refuse a new game.

    `origin` names the request, so that two that arrive together store one game. `aside` makes it a copy in any case.
    """
    while not (found := join(library, given, held)):
        admit()
        aside = aside or bool(held)
        game = library.add(given, browser, origin, aside)
        if game.id == given.id:
            return Received(game, "copy" if aside else "new")
        held, origin = [*held, game], hashlib.sha256(f"{origin}{game.id}".encode()).hexdigest()[:32]
    return found
