"""Receive a game that was played elsewhere, for Import, Move to the server and Save to the table.

Logs are never merged. If the server holds the game's beginning, the rest is appended. If the two logs have diverged,
both are stored, and the new one is set aside until the players choose.
"""

import hashlib
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from companion.formats.gamefile import GameFile
from companion.play.game import Game, settled
from companion.play.library import Library
from companion.play.overview import listed
from companion.rules.table import Table
from companion.store import games
from companion.store.database import now
from companion.store.games import matching_uid
from companion.store.tokens import new_token


class Received(NamedTuple):
    game: Game[Table]
    how: Literal["new", "same", "ahead", "extended", "copy"]


def held_by(library: Library, browser: str, **columns: str | None) -> list[Game[Table]]:
    """Return the browser's games with those column values. Others are not searched: a uid gives no right to play."""
    if not all(columns.values()):
        return []
    heads = games.opened_by(library.database, browser, **columns)
    return list(library.each(heads))


def saved_to(library: Library, browser: str, uid: str | None) -> list[Game[Table]]:
    """Return the table that a version 1 sheet with that uid was saved to, and the table's copies.

    Such a sheet does not know its table's uid, but static/js/pad/migration.js ends each of its keys with its own.
    """
    table = uid and games.with_key_ending(library.database, browser, f"-{uid}.0")
    return held_by(library, browser, uid=table.uid) if table else []


def recognised(library: Library, file: GameFile, browser: str | None = None) -> str | None:
    """Return the uid of the stored game that matches a file's contents, ignoring the file's own uid."""
    given = Game.unstored(file)
    with library.database.snapshot() as connection:
        return matching_uid(connection, given.row.setup, file.created, given.log, browser)


def uid_for(library: Library, file: GameFile) -> str:
    """Return the uid under which to store a file. It is a new one if the file differs from the game of its uid."""
    if not file.uid:
        return recognised(library, file) or new_token()
    given = Game.unstored(file)
    for game in library.each(row.head for row in listed(library, None, file.uid)):
        same_play = agree(game, given) or _same_result(game, given)
        same_date = file.created in (None, game.row.created)
        if not (same_play and same_date):
            return new_token()
    return file.uid


def _same_result(one: Game[Table], other: Game[Table]) -> bool:
    """Whether two finished games have the same start and result.

    This recognises a sheet's export, whose log leaves out its table's turns and corrections.
    """
    ours, theirs = one.replay, other.replay
    same_start = (ours.start, one.row.created) == (theirs.start, other.row.created)
    same_end = (ours.table.totals, ours.table.places) == (theirs.table.totals, theirs.table.places)
    return same_start and same_end and settled(one) and settled(other)


def agree(one: Game[Table], other: Game[Table]) -> bool:
    """Whether one game is the other or its beginning. Equal moves with different keys count as different."""
    entries = zip(one.replay.log.entries, other.replay.log.entries, strict=False)
    keys = ((ours.key, theirs.key) for ours, theirs in zip(one.log, other.log, strict=False) if ours.key and theirs.key)
    return one.replay.start == other.replay.start and all(a == b for a, b in (*entries, *keys))


def join(library: Library, given: Game[Table], held: Sequence[Game[Table]]) -> Received | None:
    """Find the game among those held, extending one that is its beginning. Return None if they all differ."""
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
    """Join the game to one that is held, or else store it.

    `admit` is called before a new game is stored, and may raise. `origin` identifies the request, so that two that
    arrive together store one game. `aside` stores it as a copy even if no game is held.
    """
    while not (found := join(library, given, held)):
        admit()
        aside = aside or bool(held)
        game = library.add(given, browser, origin, aside)
        if game.id == given.id:
            return Received(game, "copy" if aside else "new")
        # Another request with this origin stored a game first, so compare with that game too.
        held = [*held, game]
        origin = hashlib.sha256(f"{origin}{game.id}".encode()).hexdigest()[:32]
    return found
