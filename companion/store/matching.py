"""Recognising a game that has no uid: one that was stored before format 4, or typed by hand."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, select

from companion.store.games import EntryRow, log_rows
from companion.store.schema import entries, games, listings


def matching_uid(
    connection: Connection, setup: str, created: str | None, log: Sequence[EntryRow], browser: str | None = None
) -> str | None:
    """The uid of a stored game with the same date, set-up and first entry, whose log agrees as far as both go.

    With a browser, only its games are searched, and a dated game is recognised even if it went on differently.
    """
    if not log:
        return None
    query = select(*games.c["id", "uid", "setup", "version", "imported"]).where(games.c.uid.is_not(None))
    if created:
        query = query.where(games.c.created == created)
    else:
        query = query.join(entries).where(entries.c.number == 1, entries.c.body == log[0].body)
    if browser:
        query = query.join(listings, listings.c.game == games.c.id).where(listings.c.browser == browser)
    differing: list[str] = []
    for game in connection.execute(query.order_by(games.c.version.desc(), games.c.id)).all():
        # With no date or times, only a game that came in a file can be known for this one.
        if not (created or log[0].at or game.imported) or not _same_json(game.setup, setup):
            continue
        stored = log_rows(connection, game.id, 1, game.version)
        if stored and not _same_first_entry(stored[0], log[0]):
            continue
        if any(ours.body != theirs.body for ours, theirs in zip(stored, log, strict=False)):
            differing.append(game.uid)
        elif game.uid not in differing:
            return str(game.uid)
    return differing[0] if differing and browser and created else None


def _same_json(ours: str, theirs: str) -> bool:
    """Releases have written a deck's fields in different orders. A damaged set-up is like no other."""
    try:
        return bool(json.loads(ours) == json.loads(theirs))
    except (ValueError, TypeError, RecursionError):
        return False


def _same_first_entry(ours: EntryRow, theirs: EntryRow) -> bool:
    """A file may leave its entries' times out."""
    return ours.body == theirs.body and (ours.at == theirs.at or not (ours.at and theirs.at))
