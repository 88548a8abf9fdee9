"""Everything stored, as one JSON document that either database can restore."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Row, insert, select, update

from companion.formats import gamefile, jsontext
from companion.formats.entries import read_time
from companion.formats.fields import Value
from companion.formats.fleur import FRIEND_FIELDS, read_friend
from companion.formats.gamefile import NewerFormat, check_format, read_game
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.text import clean_name
from companion.play.damage import stored_json
from companion.play.friends import friend_id, friend_text
from companion.play.game import Game, file_rows
from companion.play.outcome import kept_result
from companion.play.record import check_key
from companion.rules.words import listed
from companion.store import games, schema, tokens
from companion.store.database import Database
from companion.store.games import EntryRow, GameRow, matching_uid
from companion.store.tokens import TOKEN

# The one that is written, and the newest that is read.
FORMAT = 2

T = TypeVar("T")
# What a look into JSON of the wrong shape may raise. No replay runs under it, so it cannot hide a bug there.
_MISSHAPEN = (Refusal, TypeError, AttributeError, LookupError)


@dataclass
class Restored:
    added: int = 0
    extended: int = 0
    unchanged: int = 0
    differing: list[str] = field(default_factory=list)
    # Why each damaged game or Friend was skipped.
    damaged: list[str] = field(default_factory=list)


class Saved(NamedTuple):
    row: GameRow
    log: list[EntryRow]
    result: str
    listings: list[Json]
    # None in a backup of format 1.
    uid: str | None
    aside: bool


class Checked(NamedTuple):
    sound_games: set[str]
    # Why `restore` would skip each of the others, or a Friend.
    damaged: list[str]


def backup(database: Database) -> Json:
    with database.snapshot() as connection:
        rows = connection.execute(games.ROWS.order_by(schema.games.c.id)).all()
        friends = connection.execute(select(schema.friends).order_by(*schema.friends.primary_key))
        return {
            "backup": FORMAT,
            "friends": list(map(write_saved_friend, friends)),
            "hosts": tokens.stored_hosts(connection),
            "revoked": tokens.revoked_hosts(connection),
            "games": [write_saved_game(connection, GameRow(*row)) for row in rows],
        }


def check(backup: Json) -> Checked:
    causes: list[str] = []
    sound = {game.row.id for game in _sound(Value(backup["games"], "games"), read_saved_game, causes)}
    list(_sound(Value(backup["friends"], "friends"), read_saved_friend, causes))
    return Checked(sound, causes)


def restore(database: Database, data: bytes) -> Restored:
    """Adds what is missing. The whole file is checked first, and then stored in one transaction."""
    fields = Value(jsontext.loads(data), "Backup").fields()
    if "backup" not in fields:
        raise Refusal("This is not a backup. A single game file is imported on the Past games page.")
    check_format(fields["backup"], FORMAT)
    fields.only(("backup", "games", "friends", "hosts", "revoked"))
    report = Restored()
    sound = list(_sound(fields["games"], read_saved_game, report.damaged))
    friends = list(_sound(fields["friends"], read_saved_friend, report.damaged))
    hosts = [read_token(item) for item in fields["hosts"].items()]
    revoked = [read_token(item) for item in fields["revoked"].items()] if "revoked" in fields else []
    with database.writing() as connection:
        listings = [listing for game in sound if _merge(connection, game, report) for listing in game.listings]
        for table, rows in ((schema.listings, listings), (schema.friends, friends)):
            if rows:
                connection.execute(database.insert(table).on_conflict_do_nothing(), rows)
        tokens.merge_hosts(database, connection, hosts, revoked)
    return report


def _sound(items: Value, read: Callable[[Value], T], damaged: list[str]) -> Iterator[T]:
    for number, item in enumerate(items.items(), 1):
        try:
            yield read(Value(item.raw, name_of(item.raw, number)))
        except NewerFormat:
            raise
        except Refusal as error:
            damaged.append(str(error))


def _merge(connection: Connection, game: Saved, report: Restored) -> bool:
    """False if the stored game differs from the saved one, and so was left alone."""
    row, table = game.row, schema.games
    # Locking the row keeps a move that is being played from slipping in between.
    clashes = games.ROWS.where((table.c.id == row.id) | (table.c.watch == row.watch)).with_for_update()
    found = connection.execute(clashes.order_by(table.c.id != row.id)).first()
    if not found:
        # An earlier release's rematch has its origin as its id, unless another game has taken that since.
        origin = None if connection.scalar(select(table.c.id).where(table.c.origin == row.id)) else row.id
        uid = game.uid or matching_uid(connection, row.setup, row.created, game.log) or row.uid
        more = {"result": game.result, "origin": origin, "uid": uid, "aside": game.aside}
        connection.execute(insert(table), row._asdict() | more)
        games.add_entries(connection, row.id, 1, game.log)
        report.added += 1
        return True
    stored = GameRow(*found)
    if stored.id != row.id or not _agree(connection, stored, game):
        report.differing.append(row.id)
        return False
    if stored.version < row.version:
        games.add_entries(connection, row.id, stored.version + 1, game.log[stored.version :])
        caught_up = {"version": row.version, "updated": row.updated, "imported": row.imported, "result": game.result}
        connection.execute(update(table).where(table.c.id == row.id), caught_up)
        report.extended += 1
    else:
        report.unchanged += 1
    return True


def _agree(connection: Connection, stored: GameRow, game: Saved) -> bool:
    """As far as both go."""
    log = games.log_rows(connection, stored.id, 1, stored.version)
    ours, theirs = [stored.setup, *(row.body for row in log)], [game.row.setup, *(row.body for row in game.log)]
    try:
        same = all(stored_json(a, "").raw == stored_json(b, "").raw for a, b in zip(ours, theirs, strict=False))
    except Refusal:
        return False
    return same and len(log) == stored.version


def write_saved_game(connection: Connection, row: GameRow) -> Json:
    stored, columns = schema.entries.c, schema.listings.c
    log = connection.execute(select(schema.entries).where(stored.game == row.id).order_by(stored.number)).all()
    browsers = select(*columns["browser", "creator", "shown"]).where(columns.game == row.id).order_by(columns.browser)
    entries = [_object(entry.body) | ({"at": _plain(entry.at)} if entry.at else {}) for entry in log]
    keys, header, row = [_plain(entry.key) for entry in log], _object(row.setup), GameRow(*map(_plain, row))
    if len(log) != row.version:
        # What is left could read as another game, and a sound one.
        entries.append({"damaged": f"{len(log)} of {row.version} entries"})
        keys.append(None)
    return {
        "id": row.id,
        "watch": row.watch,
        "updated": row.updated,
        "imported": row.imported,
        "aside": bool(connection.scalar(select(schema.games.c.aside).where(schema.games.c.id == row.id))),
        "file": header | {"format": gamefile.FORMAT, "uid": row.uid, "created": row.created, "entries": entries},
        "keys": keys,
        "browsers": [dict(listing) for listing in connection.execute(browsers).mappings()],
    }


def read_saved_game(value: Value) -> Saved:
    fields = value.fields(("id", "watch", "updated", "imported", "aside", "file", "keys", "browsers"))
    raw = _without_damaged_times(fields["file"].raw)
    try:
        file = read_game(raw)
    except Refusal as error:
        raise type(error)(f"{value.place}: {error}") from None
    row, log = file_rows(file, read_token(fields["id"]), read_token(fields["watch"]))
    if len(keys := fields["keys"].items()) != len(log):
        fields["keys"].refuse(f"there are {len(keys)} keys for {len(log)} entries.")
    row = row._replace(updated=read_time(fields["updated"]), imported=fields["imported"].number(0, len(log)))
    log = [entry._replace(key=_key_if_sound(key)) for entry, key in zip(log, keys, strict=True)]
    listings = [{"game": row.id, **_read_listing(item)} for item in fields["browsers"].items()]
    aside = "aside" in fields and fields["aside"].flag()
    return Saved(row, log, kept_result(Game.from_file(file, row, log)), listings, file.uid, aside)


def name_of(raw: Any, number: int) -> str:
    """A saved game or Friend, by as much as can be read of it."""
    name = f"{'Friend' if isinstance(raw, dict) and 'friend' in raw else 'Game'} {number}"
    with suppress(*_MISSHAPEN):
        name = f"Game {read_token(Value(raw['id'], name))}"
        name += f" ({listed(clean_name(player['name']) for player in raw['file']['players'])})"
    return name


def write_saved_friend(row: Row[Any]) -> Json:
    return {"browser": _plain(row.browser), "used": _plain(row.used), "friend": _object(row.body)}


def read_saved_friend(value: Value) -> Json:
    fields = value.fields(("browser", "used", "friend"))
    friend = read_friend(fields["friend"].fields(FRIEND_FIELDS))
    browser, used = read_token(fields["browser"]), read_time(fields["used"])
    return {"browser": browser, "id": friend_id(friend), "body": friend_text(friend), "used": used}


def read_token(value: Value) -> str:
    if not TOKEN.fullmatch(value.text()):
        value.refuse("this is not a token of 32 hexadecimal digits.")
    return value.text()


def _without_damaged_times(file: Any) -> Any:
    """A game plays without an entry's time or key, so neither is worth losing it for."""

    def sound(entry: Any) -> Any:
        try:
            read_time(Value(entry["at"], "Entry"))
        except Refusal:
            return entry | {"at": None}
        except _MISSHAPEN:
            pass
        return entry

    with suppress(*_MISSHAPEN):
        return file | {"entries": list(map(sound, file["entries"]))}
    return file


def _key_if_sound(value: Value) -> str | None:
    with suppress(Refusal):
        check_key(value.text())
        return value.text()
    return None


def _read_listing(value: Value) -> Json:
    fields = value.fields(("browser", "creator", "shown"))
    return {
        "browser": read_token(fields["browser"]),
        "creator": fields["creator"].flag(),
        "shown": fields["shown"].flag(),
    }


def _object(text: str) -> Json:
    with suppress(Refusal):
        if isinstance(parsed := stored_json(text, "").raw, dict):
            return parsed
    return {"damaged": _plain(text)}


def _plain(cell: Any) -> Any:
    """SQLite lets any column hold bytes."""
    return cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else cell
