"""Queries on games and their logs."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from companion.store.database import Database
from companion.store.schema import entries, games, listings


class GameRow(NamedTuple):
    id: str
    watch: str
    setup: str
    created: str
    imported: int
    version: int
    updated: str


class EntryRow(NamedTuple):
    body: str
    key: str | None
    at: str | None


class Head(NamedTuple):
    """Enough to tell whether a game has changed."""

    id: str
    version: int
    updated: str


_HEAD = select(games.c.id, games.c.version, games.c.updated)
_HEAD_BY = {column: _HEAD.where(games.c[column] == bindparam("token")) for column in ("id", "watch")}
_LOG = (
    select(entries.c.body, entries.c.key, entries.c.at)
    .where(entries.c.game == bindparam("id"), entries.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.number)
)
_ADVANCE = (
    update(games)
    .where(games.c.id == bindparam("game"), games.c.updated == bindparam("seen"))
    .where(games.c.version == bindparam("before"))
    .values(version=games.c.version + 1, updated=bindparam("when"))
)
_APPEND = insert(entries)


def head(database: Database, token: str, watching: bool) -> Head | None:
    with database.reading() as connection:
        row = connection.execute(_HEAD_BY["watch" if watching else "id"], {"token": token}).first()
    return Head(*row) if row else None


def newest(database: Database, browser: str | None = None, limit: int | None = None, skip: int = 0) -> list[Head]:
    """A browser's games or, without one, all of them."""
    query = _HEAD.order_by(games.c.updated.desc(), games.c.id).limit(limit).offset(skip)
    if browser:
        query = query.join(listings).where(listings.c.browser == browser, listings.c.shown)
    with database.reading() as connection:
        return [Head(*row) for row in connection.execute(query)]


def game_row(connection: Connection, id: str) -> GameRow | None:
    row = connection.execute(select(games).where(games.c.id == id)).first()
    return GameRow(*row) if row else None


def log_rows(connection: Connection, id: str, first: int, last: int) -> list[EntryRow]:
    return [EntryRow(*row) for row in connection.execute(_LOG, {"id": id, "first": first, "last": last})]


def create(database: Database, game: GameRow, log: Sequence[EntryRow], creator: str | None) -> None:
    """Does nothing if the game is already there."""
    with database.writing() as connection:
        adding = database.insert(games).on_conflict_do_nothing().returning(games.c.id)
        if connection.execute(adding, game._asdict()).first():
            add_entries(connection, game.id, 1, log)
            if creator:
                connection.execute(
                    insert(listings), {"browser": creator, "game": game.id, "creator": True, "shown": True}
                )


def add_entries(connection: Connection, id: str, first: int, log: Sequence[EntryRow]) -> None:
    if log:
        rows = [{"game": id, "number": number, **row._asdict()} for number, row in enumerate(log, first)]
        connection.execute(_APPEND, rows)


def append(database: Database, seen: Head, entry: EntryRow, when: str) -> bool:
    """False if another writer got there first."""
    with database.writing() as connection:
        values = {"game": seen.id, "before": seen.version, "seen": seen.updated, "when": when}
        if not connection.execute(_ADVANCE, values).rowcount:
            return False
        add_entries(connection, seen.id, seen.version + 1, [entry])
        return True


def erase(database: Database, id: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(games).where(games.c.id == id))
