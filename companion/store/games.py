"""Queries on games and their logs, and matching a game that has no uid."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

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
    uid: str
    corrected_date: str | None = None

    @property
    def date(self) -> str:
        """When the game was played. `created` never changes, since it helps to recognise a game."""
        return self.corrected_date or self.created


class EntryRow(NamedTuple):
    body: str
    key: str | None
    at: str | None


class Head(NamedTuple):
    """A game's id and latest version: enough to tell whether it has changed, without reading its log."""

    id: str
    version: int
    updated: str
    uid: str


class ResultRow(NamedTuple):
    """The columns that a list of games needs."""

    head: Head
    date: str
    result: str | None
    aside: bool
    imported: int


ROWS = select(*games.c[GameRow._fields])
_ROW = ROWS.where(games.c.id == bindparam("id"))
_HEAD = select(games.c.id, games.c.version, games.c.updated, games.c.uid)
_LATEST_FIRST = (games.c.updated.desc(), games.c.id)
_HEAD_BY = {column: _HEAD.where(games.c[column] == bindparam("token")) for column in ("id", "watch", "origin")}
_LOG = (
    select(entries.c.body, entries.c.key, entries.c.at)
    .where(entries.c.game == bindparam("id"), entries.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.number)
)
# This UPDATE sets whichever columns it is given, provided that the game has not changed since it was read.
_IF_UNCHANGED = update(games).where(
    games.c.id == bindparam("game"), games.c.version == bindparam("before"), games.c.updated == bindparam("seen")
)
_APPEND = insert(entries)


def head(database: Database, token: str, watching: bool) -> Head | None:
    with database.reading() as connection:
        row = connection.execute(_HEAD_BY["watch" if watching else "id"], {"token": token}).first()
    return Head(*row) if row else None


def made_by(database: Database, origin: str) -> Head | None:
    """Return the game that was created with that origin, if any."""
    with database.reading() as connection:
        row = connection.execute(_HEAD_BY["origin"], {"token": origin}).first()
    return Head(*row) if row else None


def newest(database: Database, browser: str | None = None, limit: int | None = None) -> list[Head]:
    """Return a browser's games, or every game if `browser` is None. The most recently changed comes first."""
    query = _on_list_of(_HEAD, browser).order_by(*_LATEST_FIRST).limit(limit)
    with database.reading() as connection:
        return [Head(*row) for row in connection.execute(query)]


def results(database: Database, browser: str | None = None, uid: str | None = None) -> list[ResultRow]:
    """Return the same games as `newest` with their stored results, or only those with that uid."""
    date = func.coalesce(games.c.corrected_date, games.c.created)
    query = _HEAD.add_columns(date, *games.c["result", "aside", "imported"]).order_by(*_LATEST_FIRST)
    if uid:
        query = query.where(games.c.uid == uid)
    with database.reading() as connection:
        return [ResultRow(Head(*row[:4]), *row[4:]) for row in connection.execute(_on_list_of(query, browser))]


def _on_list_of(query: Query, browser: str | None) -> Query:
    return query.join(listings).where(listings.c.browser == browser, listings.c.shown) if browser else query


def opened_by(database: Database, browser: str, **columns: object) -> list[Head]:
    """Return the games with those column values that a browser has opened, even if it has hidden them."""
    query = _HEAD.filter_by(**columns).join(listings).where(listings.c.browser == browser).order_by(games.c.updated)
    with database.reading() as connection:
        return [Head(*row) for row in connection.execute(query)]


def with_key_ending(database: Database, browser: str, ending: str) -> Head | None:
    """Return a game that the browser has opened, and that has an entry whose key has that ending."""
    query = _HEAD.join(listings).join(entries, entries.c.game == games.c.id).where(listings.c.browser == browser)
    with database.reading() as connection:
        row = connection.execute(query.where(entries.c.key.endswith(ending, autoescape=True)).limit(1)).first()
    return Head(*row) if row else None


def game_row(connection: Connection, id: str) -> GameRow | None:
    row = connection.execute(_ROW, {"id": id}).first()
    return GameRow(*row) if row else None


def log_rows(connection: Connection, id: str, first: int, last: int) -> list[EntryRow]:
    """Return a game's entries numbered `first` to `last`, inclusive."""
    rows = connection.execute(_LOG, {"id": id, "first": first, "last": last}).all()
    return list(map(EntryRow._make, rows))


def create(
    database: Database,
    game: GameRow,
    log: Sequence[EntryRow],
    *,
    result: str,
    origin: str,
    creator: str | None,
    aside: bool,
) -> None:
    """Store a new game, unless one with the same id or origin exists."""
    with database.writing() as connection:
        adding = database.insert(games).on_conflict_do_nothing().returning(games.c.id)
        values = game._asdict() | {"result": result, "origin": origin, "aside": aside}
        if connection.execute(adding, values).first():
            add_entries(connection, game.id, 1, log)
            if creator:
                connection.execute(
                    insert(listings), {"browser": creator, "game": game.id, "creator": True, "shown": True}
                )


def add_entries(connection: Connection, id: str, first: int, log: Sequence[EntryRow]) -> None:
    if log:
        rows = [{"game": id, "number": number, **row._asdict()} for number, row in enumerate(log, first)]
        connection.execute(_APPEND, rows)


def changed_by_entries(row: GameRow, result: str) -> dict[str, object]:
    """Return the columns that must be written with any new entries."""
    names = ("version", "updated", "imported", "corrected_date")
    return {name: getattr(row, name) for name in names} | {"result": result}


def append(database: Database, seen: Head, after: GameRow, added: Sequence[EntryRow], result: str) -> bool:
    """Append entries if the game is still at `seen`. Return False if another writer changed it first."""
    values = changed_by_entries(after, result)
    with database.writing() as connection:
        if not connection.execute(_IF_UNCHANGED, _unchanged_parameters(seen) | values).rowcount:
            return False
        add_entries(connection, seen.id, seen.version + 1, added)
        return True


def store_results(database: Database, results: Mapping[Head, str | None]) -> None:
    """Store each game's result, unless the game has changed since its head was read."""
    with database.writing() as connection:
        connection.execute(
            _IF_UNCHANGED, [_unchanged_parameters(seen) | {"result": text} for seen, text in sorted(results.items())]
        )


def _unchanged_parameters(seen: Head) -> dict[str, object]:
    return {"game": seen.id, "before": seen.version, "seen": seen.updated}


def count_instead(database: Database, id: str, copies: Sequence[str]) -> None:
    """Make game `id` the one that counts, and set the other copies aside."""
    with database.writing() as connection:
        connection.execute(update(games).where(games.c.id.in_(copies)).values(aside=games.c.id != id))


def count_apart(database: Database, id: str, uid: str) -> None:
    """Give a copy its own uid, so that it counts as a separate game."""
    with database.writing() as connection:
        connection.execute(update(games).where(games.c.id == id).values(uid=uid, aside=False))


def erase(database: Database, id: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(games).where(games.c.id == id))


def matching_uid(
    connection: Connection, setup: str, created: str | None, log: Sequence[EntryRow], browser: str | None = None
) -> str | None:
    """Return the uid of a stored game with the same date, set-up and first entry, and a log that agrees so far.

    This recognises a game that has no uid, such as one from before format 4. If `browser` is given, only its games are
    searched, and a dated game matches even if its log has diverged.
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
        # With no date or entry times, only a game that was itself imported can match.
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
    """Compare two set-ups as JSON, since releases have ordered a deck's fields differently. Damage never matches."""
    try:
        return bool(json.loads(ours) == json.loads(theirs))
    except (ValueError, TypeError, RecursionError):
        return False


def _same_first_entry(ours: EntryRow, theirs: EntryRow) -> bool:
    """Compare two entries, ignoring the time if either has none."""
    return ours.body == theirs.body and (ours.at == theirs.at or not (ours.at and theirs.at))
