"""Everything stored, as one JSON document that either database can restore."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, insert, select, update

from companion.formats import jsontext
from companion.formats.fields import Value
from companion.formats.gamefile import Newer, check_format
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.play import saved
from companion.play.damage import stored_json
from companion.play.saved import Saved
from companion.store import games, schema, tokens
from companion.store.database import Database
from companion.store.games import GameRow
from companion.store.matching import matching_uid

# The one that is written, and the newest that is read.
FORMAT = 2

T = TypeVar("T")


@dataclass
class Restored:
    added: int = 0
    extended: int = 0
    unchanged: int = 0
    differing: list[str] = field(default_factory=list)
    # Why each damaged game or Friend was skipped.
    damaged: list[str] = field(default_factory=list)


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
            "friends": list(map(saved.write_saved_friend, friends)),
            "hosts": tokens.stored_hosts(connection),
            "revoked": tokens.revoked_hosts(connection),
            "games": [saved.write_saved_game(connection, GameRow(*row)) for row in rows],
        }


def check(backup: Json) -> Checked:
    causes: list[str] = []
    sound = {game.row.id for game in _sound(Value(backup["games"], "games"), saved.read_saved_game, causes)}
    list(_sound(Value(backup["friends"], "friends"), saved.read_saved_friend, causes))
    return Checked(sound, causes)


def restore(database: Database, data: bytes) -> Restored:
    """Adds what is missing. The whole file is checked first, and then stored in one transaction."""
    fields = Value(jsontext.loads(data), "Backup").fields()
    if "backup" not in fields:
        raise Refusal("This is not a backup. A single game file is imported on the Past games page.")
    check_format(fields["backup"], FORMAT)
    fields.only(("backup", "games", "friends", "hosts", "revoked"))
    report = Restored()
    sound = list(_sound(fields["games"], saved.read_saved_game, report.damaged))
    friends = list(_sound(fields["friends"], saved.read_saved_friend, report.damaged))
    hosts = [saved.read_token(item) for item in fields["hosts"].items()]
    revoked = [saved.read_token(item) for item in fields["revoked"].items()] if "revoked" in fields else []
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
            yield read(Value(item.raw, saved.name_of(item.raw, number)))
        except Newer:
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
