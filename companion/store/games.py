"""Queries on games and their logs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Select, bindparam, delete, insert, select, update

from companion.store.database import Database
from companion.store.schema import entries, games, listings

Query = TypeVar("Query", bound="Select[*tuple[Any, ...]]")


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

    def same_time(self, at: str | None) -> bool:
        """A file may leave its entries' times out."""
        return self.at == at or not (self.at and at)


class Head(NamedTuple):
    """Enough to tell whether a game has changed."""

    id: str
    version: int
    updated: str


ROWS = select(*games.c[GameRow._fields])
_ROW = ROWS.where(games.c.id == bindparam("id"))
_HEAD = select(games.c.id, games.c.version, games.c.updated)
_HEAD_BY = {column: _HEAD.where(games.c[column] == bindparam("token")) for column in ("id", "watch", "origin")}
_LOG = (
    select(entries.c.body, entries.c.key, entries.c.at)
    .where(entries.c.game == bindparam("id"), entries.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.number)
)
# It sets the columns that it is given values for.
_IF_UNCHANGED = update(games).where(
    games.c.id == bindparam("game"), games.c.version == bindparam("before"), games.c.updated == bindparam("seen")
)
_APPEND = insert(entries)


def head(database: Database, token: str, watching: bool) -> Head | None:
    with database.reading() as connection:
        row = connection.execute(_HEAD_BY["watch" if watching else "id"], {"token": token}).first()
    return Head(*row) if row else None


def made_by(database: Database, origin: str) -> Head | None:
    with database.reading() as connection:
        row = connection.execute(_HEAD_BY["origin"], {"token": origin}).first()
    return Head(*row) if row else None


def newest(database: Database, browser: str | None = None, limit: int | None = None, skip: int = 0) -> list[Head]:
    """A browser's games or, without one, all of them."""
    with database.reading() as connection:
        return [Head(*row) for row in connection.execute(_listed(_HEAD, browser).limit(limit).offset(skip))]


def results(database: Database, browser: str | None) -> Iterator[tuple[Head, str, str | None]]:
    """The same games, each with when it was created and its kept result."""
    with database.reading() as connection:
        rows = connection.execute(_listed(_HEAD.add_columns(games.c.created, games.c.result), browser)).all()
    return ((Head(id, version, updated), created, result) for id, version, updated, created, result in rows)


def _listed(query: Query, browser: str | None) -> Query:
    query = query.order_by(games.c.updated.desc(), games.c.id)
    return query.join(listings).where(listings.c.browser == browser, listings.c.shown) if browser else query


def alike(database: Database, browser: str | None, first_entry: str | None = None, **columns: object) -> list[Head]:
    """The games with those values that a browser has opened, even if it has taken them off its list; or anyone's."""
    query = _HEAD.filter_by(**columns).order_by(games.c.updated)
    if browser:
        query = query.join(listings).where(listings.c.browser == browser)
    if first_entry:
        query = query.join(entries, entries.c.game == games.c.id).where(
            entries.c.number == 1, entries.c.body == first_entry
        )
    with database.reading() as connection:
        return [Head(*row) for row in connection.execute(query)]


def game_row(connection: Connection, id: str) -> GameRow | None:
    row = connection.execute(_ROW, {"id": id}).first()
    return GameRow(*row) if row else None


def log_rows(connection: Connection, id: str, first: int, last: int) -> list[EntryRow]:
    return list(map(EntryRow._make, connection.execute(_LOG, {"id": id, "first": first, "last": last}).all()))


def create(
    database: Database, game: GameRow, log: Sequence[EntryRow], result: str, creator: str | None, origin: str
) -> None:
    """Does nothing if a game with that id or origin is already there."""
    with database.writing() as connection:
        adding = database.insert(games).on_conflict_do_nothing().returning(games.c.id)
        if connection.execute(adding, game._asdict() | {"result": result, "origin": origin}).first():
            add_entries(connection, game.id, 1, log)
            if creator:
                connection.execute(
                    insert(listings), {"browser": creator, "game": game.id, "creator": True, "shown": True}
                )


def add_entries(connection: Connection, id: str, first: int, log: Sequence[EntryRow]) -> None:
    if log:
        rows = [{"game": id, "number": number, **row._asdict()} for number, row in enumerate(log, first)]
        connection.execute(_APPEND, rows)


def append(database: Database, seen: Head, after: GameRow, added: Sequence[EntryRow], result: str) -> bool:
    """False if another writer got there first."""
    values = {"version": after.version, "updated": after.updated, "imported": after.imported, "result": result}
    with database.writing() as connection:
        if not connection.execute(_IF_UNCHANGED, _as_seen(seen) | values).rowcount:
            return False
        add_entries(connection, seen.id, seen.version + 1, added)
        return True


def keep_results(database: Database, results: Mapping[Head, str | None]) -> None:
    """A game that has changed meanwhile keeps the one that it has."""
    with database.writing() as connection:
        connection.execute(_IF_UNCHANGED, [_as_seen(seen) | {"result": text} for seen, text in sorted(results.items())])


def _as_seen(seen: Head) -> dict[str, object]:
    return {"game": seen.id, "before": seen.version, "seen": seen.updated}


def erase(database: Database, id: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(games).where(games.c.id == id))
