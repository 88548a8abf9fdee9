"""Everything stored, as one JSON document that either database can restore."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from companion.formats import jsontext
from companion.formats.entries import format_of, read_time
from companion.formats.fields import Value
from companion.formats.fleur import FRIEND_FIELDS, read_friend
from companion.formats.gamefile import check_format, read_game
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.play.friends import friend_id, friend_text
from companion.play.game import file_rows
from companion.play.record import check_key
from companion.store import games, schema
from companion.store.database import Database
from companion.store.games import EntryRow, GameRow
from companion.store.tokens import TOKEN

FORMAT = 1


class Saved(NamedTuple):
    row: GameRow
    log: list[EntryRow]
    listings: list[Json]


@dataclass
class Restored:
    added: int = 0
    extended: int = 0
    unchanged: int = 0
    differing: list[str] = field(default_factory=list)


def backup(database: Database) -> Json:
    with database.snapshot() as connection:
        rows = connection.execute(select(schema.games).order_by(schema.games.c.id)).all()
        friends = connection.execute(select(schema.friends).order_by(*schema.friends.primary_key))
        hosts = select(schema.secrets.c.value).where(schema.secrets.c.name.startswith("host"))
        return {
            "backup": FORMAT,
            "friends": [{"browser": r.browser, "used": r.used, "friend": json.loads(r.body)} for r in friends],
            "hosts": list(connection.scalars(hosts.order_by(schema.secrets.c.name))),
            "games": [_write_game(connection, GameRow(*row)) for row in rows],
        }


def restore(database: Database, data: bytes) -> Restored:
    """Adds what is missing. The whole file is checked first, and then stored in one transaction."""
    fields = Value(jsontext.loads(data), "Backup").fields()
    if "backup" not in fields:
        raise Refusal("This is not a backup. A single game file is imported on the Past games page.")
    check_format(fields["backup"], FORMAT)
    fields.only(("backup", "games", "friends", "hosts"))
    saved = [_read_game(item) for item in fields["games"].items("Game {}")]
    friends = [_read_friend(item) for item in fields["friends"].items("Friend {}")]
    hosts = [_token(item) for item in fields["hosts"].items()]
    report = Restored()
    with database.writing() as connection:
        listings = [listing for game in saved if _merge(connection, game, report) for listing in game.listings]
        for table, rows in ((schema.listings, listings), (schema.friends, friends)):
            if rows:
                connection.execute(database.insert(table).on_conflict_do_nothing(), rows)
        _add_hosts(connection, hosts)
    return report


def _write_game(connection: Connection, row: GameRow) -> Json:
    log = games.log_rows(connection, row.id, 1, row.version)
    columns = schema.listings.c
    listed = select(*columns["browser", "creator", "shown"]).where(columns.game == row.id).order_by(columns.browser)
    entries = [json.loads(entry.body) | ({"at": entry.at} if entry.at else {}) for entry in log]
    header = json.loads(row.setup)
    return {
        "id": row.id,
        "watch": row.watch,
        "updated": row.updated,
        "imported": row.imported,
        "file": header | {"format": format_of(entries, header["game"]), "created": row.created, "entries": entries},
        "keys": [entry.key for entry in log],
        "browsers": [dict(listing) for listing in connection.execute(listed).mappings()],
    }


def _read_game(value: Value) -> Saved:
    fields = value.fields(("id", "watch", "updated", "imported", "file", "keys", "browsers"))
    raw = fields["file"].raw
    keys = [None if item.raw is None else item.text() for item in fields["keys"].items()]
    try:
        file = read_game(raw)
        for key in filter(None, keys):
            check_key(key)
    except Refusal as error:
        value.refuse(str(error))
    row, log = file_rows(file, _token(fields["id"]), _token(fields["watch"]))
    if len(keys) != len(log):
        fields["keys"].refuse(f"there are {len(keys)} keys for {len(log)} entries.")
    row = row._replace(updated=read_time(fields["updated"]), imported=fields["imported"].number(0, len(log)))
    listings = [{"game": row.id, **_read_listing(item)} for item in fields["browsers"].items()]
    return Saved(row, [entry._replace(key=key) for entry, key in zip(log, keys, strict=True)], listings)


def _read_listing(value: Value) -> Json:
    fields = value.fields(("browser", "creator", "shown"))
    return {
        "browser": _token(fields["browser"]),
        "creator": fields["creator"].flag(),
        "shown": fields["shown"].flag(),
    }


def _read_friend(value: Value) -> Json:
    fields = value.fields(("browser", "used", "friend"))
    friend = read_friend(fields["friend"].fields(FRIEND_FIELDS))
    browser, used = _token(fields["browser"]), read_time(fields["used"])
    return {"browser": browser, "id": friend_id(friend), "body": friend_text(friend), "used": used}


def _token(value: Value) -> str:
    if not TOKEN.fullmatch(value.text()):
        value.refuse("this is not a token of 32 hexadecimal digits.")
    return value.text()


def _merge(connection: Connection, saved: Saved, report: Restored) -> bool:
    """False if the stored game differs from the saved one, and so was left alone."""
    row, table = saved.row, schema.games
    # Locking the row keeps a move that is being played from slipping in between.
    clashes = select(table).where((table.c.id == row.id) | (table.c.watch == row.watch)).with_for_update()
    found = connection.execute(clashes.order_by(table.c.id != row.id)).first()
    if not found:
        connection.execute(insert(table), row._asdict())
        games.add_entries(connection, row.id, 1, saved.log)
        report.added += 1
        return True
    stored = GameRow(*found)
    ours = [stored.setup, *(entry.body for entry in games.log_rows(connection, stored.id, 1, stored.version))]
    theirs = [row.setup, *(entry.body for entry in saved.log)]
    if stored.id != row.id or any(json.loads(a) != json.loads(b) for a, b in zip(ours, theirs, strict=False)):
        report.differing.append(row.id)
        return False
    if stored.version < row.version:
        games.add_entries(connection, row.id, stored.version + 1, saved.log[stored.version :])
        connection.execute(update(table).where(table.c.id == row.id).values(version=row.version, updated=row.updated))
        report.extended += 1
    else:
        report.unchanged += 1
    return True


def _add_hosts(connection: Connection, hosts: list[str]) -> None:
    """The saved host's links keep working, and the first becomes this server's own if it has none."""
    known = {row.name: row.value for row in connection.execute(select(schema.secrets))}
    for token in hosts:
        if token not in known.values():
            name = "host" if "host" not in known else f"host-{len(known)}"
            connection.execute(insert(schema.secrets), {"name": name, "value": token})
            known[name] = token
