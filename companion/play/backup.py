"""Back up everything stored to one JSON document, and restore it into either kind of database.

Damaged rows are written as they were found, and skipped by a restore.
"""

from collections.abc import Callable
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
from companion.formats.limits import UserError
from companion.formats.text import clean_name
from companion.play.damage import stored_json
from companion.play.friends import friend_id, friend_text
from companion.play.game import Game, file_rows, result_column
from companion.play.record import check_key
from companion.rules.words import listed
from companion.store import games, schema, tokens
from companion.store.database import Database
from companion.store.games import EntryRow, GameRow, matching_uid
from companion.store.tokens import TOKEN

# This is the format that is written, and the newest that is read.
FORMAT = 2

T = TypeVar("T")
# Indexing JSON of the wrong shape raises one of these. They are never caught around a replay, where they would hide a
# bug.
_SHAPE_ERRORS = (UserError, TypeError, AttributeError, LookupError)


@dataclass
class Restored:
    """What a restore did with each game."""

    added: int = 0
    extended: int = 0
    unchanged: int = 0
    differing: list[str] = field(default_factory=list)
    # Why each damaged game or Friend was skipped.
    damaged: list[str] = field(default_factory=list)


class BackupGame(NamedTuple):
    """A game that has been read from a backup."""

    row: GameRow
    log: list[EntryRow]
    result: str
    listings: list[Json]
    # The uid is None in a backup of format 1.
    uid: str | None
    aside: bool


class CheckReport(NamedTuple):
    intact_games: set[str]
    # Why `restore` would skip each damaged game or Friend.
    damaged: list[str]


def backup(database: Database) -> Json:
    with database.snapshot() as connection:
        rows = connection.execute(games.ROWS.order_by(schema.games.c.id)).all()
        all_friends = select(schema.friends).order_by(*schema.friends.primary_key)
        friends = connection.execute(all_friends)
        return {
            "backup": FORMAT,
            "friends": list(map(_write_friend, friends)),
            "hosts": tokens.stored_hosts(connection),
            "revoked": tokens.revoked_hosts(connection),
            "games": [_write_game(connection, GameRow(*row)) for row in rows],
        }


def check(backup: Json) -> CheckReport:
    """Find which of a backup's games can be restored, and what is damaged."""
    damaged: list[str] = []
    intact = _read_intact(Value(backup["games"], "games"), _read_game, damaged)
    _read_intact(Value(backup["friends"], "friends"), _read_friend, damaged)
    return CheckReport({game.row.id for game in intact}, damaged)


def restore(database: Database, data: bytes) -> Restored:
    """Add whatever the database lacks from a backup. The whole file is checked, then stored in one transaction."""
    fields = Value(jsontext.loads(data), "Backup").fields()
    if "backup" not in fields:
        raise UserError("This is not a backup. A single game file is imported on the Past games page.")
    check_format(fields["backup"], FORMAT)
    fields.only(("backup", "games", "friends", "hosts", "revoked"))
    report = Restored()
    intact = _read_intact(fields["games"], _read_game, report.damaged)
    friends = _read_intact(fields["friends"], _read_friend, report.damaged)
    hosts = [_read_token(item) for item in fields["hosts"].items()]
    revoked = [_read_token(item) for item in fields["revoked"].items()] if "revoked" in fields else []
    with database.writing() as connection:
        listings = []
        for game in intact:
            if _merge(connection, game, report):
                listings += game.listings
        for table, rows in ((schema.listings, listings), (schema.friends, friends)):
            if rows:
                connection.execute(database.insert(table).on_conflict_do_nothing(), rows)
        tokens.merge_hosts(database, connection, hosts, revoked)
    return report


def _read_intact(items: Value, read: Callable[[Value], T], damaged: list[str]) -> list[T]:
    """Return the items that can be read, and append the error for each of the others to `damaged`."""
    intact = []
    for number, item in enumerate(items.items(), 1):
        try:
            intact.append(read(Value(item.raw, _name_of(item.raw, number))))
        except NewerFormat:
            raise
        except UserError as error:
            damaged.append(str(error))
    return intact


def _merge(connection: Connection, game: BackupGame, report: Restored) -> bool:
    """Add or extend one game. Return False, and change nothing, if the stored game differs from the backup's."""
    row, table = game.row, schema.games
    # Locking the row keeps a move that is being played from slipping in between.
    same_links = games.ROWS.where((table.c.id == row.id) | (table.c.watch == row.watch)).with_for_update()
    found = connection.execute(same_links.order_by(table.c.id != row.id)).first()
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
        connection.execute(update(table).where(table.c.id == row.id), games.changed_by_entries(row, game.result))
        report.extended += 1
    else:
        report.unchanged += 1
    return True


def _agree(connection: Connection, stored: GameRow, game: BackupGame) -> bool:
    """Whether the stored game and the backup's have the same set-up, and one log is the beginning of the other."""
    log = games.log_rows(connection, stored.id, 1, stored.version)
    ours = [stored.setup, *(row.body for row in log)]
    theirs = [game.row.setup, *(row.body for row in game.log)]
    try:
        same = all(stored_json(a, "").raw == stored_json(b, "").raw for a, b in zip(ours, theirs, strict=False))
    except UserError:
        return False
    return same and len(log) == stored.version


def _write_game(connection: Connection, row: GameRow) -> Json:
    stored, columns = schema.entries.c, schema.listings.c
    log = connection.execute(select(schema.entries).where(stored.game == row.id).order_by(stored.number)).all()
    browsers = select(*columns["browser", "creator", "shown"]).where(columns.game == row.id).order_by(columns.browser)
    entries = [_parse_object(entry.body) | ({"at": _decoded(entry.at)} if entry.at else {}) for entry in log]
    keys = [_decoded(entry.key) for entry in log]
    header = _parse_object(row.setup)
    row = GameRow(*map(_decoded, row))
    aside = connection.scalar(select(schema.games.c.aside).where(schema.games.c.id == row.id))
    if len(log) != row.version:
        # A log with missing rows is marked, or it could be restored as a valid but different game.
        entries.append({"damaged": f"{len(log)} of {row.version} entries"})
        keys.append(None)
    return {
        "id": row.id,
        "watch": row.watch,
        "updated": row.updated,
        "imported": row.imported,
        "aside": bool(aside),
        "file": header | {"format": gamefile.FORMAT, "uid": row.uid, "created": row.created, "entries": entries},
        "keys": keys,
        "browsers": [dict(listing) for listing in connection.execute(browsers).mappings()],
    }


def _read_game(value: Value) -> BackupGame:
    fields = value.fields(("id", "watch", "updated", "imported", "aside", "file", "keys", "browsers"))
    raw = _without_damaged_times(fields["file"].raw)
    try:
        file = read_game(raw)
    except UserError as error:
        raise type(error)(f"{value.place}: {error}") from None
    row, log = file_rows(file, _read_token(fields["id"]), _read_token(fields["watch"]))
    if len(keys := fields["keys"].items()) != len(log):
        fields["keys"].refuse(f"there are {len(keys)} keys for {len(log)} entries.")
    row = row._replace(updated=read_time(fields["updated"]), imported=fields["imported"].number(0, len(log)))
    log = [entry._replace(key=_key_if_intact(key)) for entry, key in zip(log, keys, strict=True)]
    listings = [{"game": row.id, **_read_listing(item)} for item in fields["browsers"].items()]
    aside = "aside" in fields and fields["aside"].flag()
    result = result_column(Game.from_file(file, row, log))
    return BackupGame(row, log, result, listings, file.uid, aside)


def _name_of(raw: Any, number: int) -> str:
    """Name a backup's game or Friend for an error message, using as much of it as can be read."""
    name = f"{'Friend' if isinstance(raw, dict) and 'friend' in raw else 'Game'} {number}"
    with suppress(*_SHAPE_ERRORS):
        name = f"Game {_read_token(Value(raw['id'], name))}"
        name += f" ({listed(clean_name(player['name']) for player in raw['file']['players'])})"
    return name


def _write_friend(row: Row[Any]) -> Json:
    return {"browser": _decoded(row.browser), "used": _decoded(row.used), "friend": _parse_object(row.body)}


def _read_friend(value: Value) -> Json:
    fields = value.fields(("browser", "used", "friend"))
    friend = read_friend(fields["friend"].fields(FRIEND_FIELDS))
    browser, used = _read_token(fields["browser"]), read_time(fields["used"])
    return {"browser": browser, "id": friend_id(friend), "body": friend_text(friend), "used": used}


def _read_token(value: Value) -> str:
    if not TOKEN.fullmatch(value.text()):
        value.refuse("this is not a token of 32 hexadecimal digits.")
    return value.text()


def _without_damaged_times(file: Any) -> Any:
    """Return the game file without any entry times that cannot be read, so that they do not cost the game."""

    def cleaned(entry: Any) -> Any:
        try:
            read_time(Value(entry["at"], "Entry"))
        except UserError:
            return entry | {"at": None}
        except _SHAPE_ERRORS:
            pass
        return entry

    with suppress(*_SHAPE_ERRORS):
        return file | {"entries": list(map(cleaned, file["entries"]))}
    return file


def _key_if_intact(value: Value) -> str | None:
    """Return an entry's key, or None if it is damaged. A game can be played without its keys."""
    with suppress(UserError):
        check_key(value.text())
        return value.text()
    return None


def _read_listing(value: Value) -> Json:
    fields = value.fields(("browser", "creator", "shown"))
    return {
        "browser": _read_token(fields["browser"]),
        "creator": fields["creator"].flag(),
        "shown": fields["shown"].flag(),
    }


def _parse_object(text: str) -> Json:
    """Parse a stored JSON object, or wrap its text as {"damaged": text}."""
    with suppress(UserError):
        if isinstance(parsed := stored_json(text, "").raw, dict):
            return parsed
    return {"damaged": _decoded(text)}


def _decoded(cell: Any) -> Any:
    """Return a cell with any bytes decoded, since SQLite lets every column hold bytes."""
    return cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else cell
