"""One game, or one remembered Friend, as a backup holds it. What is damaged is written as it was found."""

from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from companion.formats.entries import read_time
from companion.formats.fields import Value
from companion.formats.fleur import FRIEND_FIELDS, read_friend
from companion.formats.gamefile import FORMAT, read_game
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.text import clean_name
from companion.play.damage import stored_json
from companion.play.friends import friend_id, friend_text
from companion.play.game import Game, file_rows
from companion.play.outcome import kept_result
from companion.play.record import check_key
from companion.rules.words import listed
from companion.store import schema
from companion.store.games import EntryRow, GameRow
from companion.store.tokens import TOKEN

# What a look into JSON of the wrong shape may raise. No replay runs under it, so it cannot hide a bug there.
_MISSHAPEN = (Refusal, TypeError, AttributeError, LookupError)


class Saved(NamedTuple):
    row: GameRow
    log: list[EntryRow]
    result: str
    listings: list[Json]
    # None in a backup of format 1.
    uid: str | None
    aside: bool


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
        "file": header | {"format": FORMAT, "uid": row.uid, "created": row.created, "entries": entries},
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
