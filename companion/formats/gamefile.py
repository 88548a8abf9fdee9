"""The game file: a set-up and its whole log."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.formats import jsontext
from companion.formats.entries import (
    check_every_entry,
    check_length,
    check_room,
    read_entry,
    read_time,
    seats_ever,
    weight,
    write_entry,
)
from companion.formats.fields import Value
from companion.formats.game_format import DefaultDeck
from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_BYTES, UserError, over_size
from companion.formats.setups import read_setup, write_setup
from companion.formats.text import quoted
from companion.rules.log import Entry, NothingToActOn
from companion.rules.replay import Replay, replay
from companion.rules.table import Setup

# This is the format that is written, and the newest that is read.
FORMAT = 4
_COMMON = ("format", "uid", "game", "created", "entries")


class NewerFormat(UserError):
    """The file's format is newer than this release reads."""


class GameFile(NamedTuple):
    replay: Replay[Any]
    created: str | None = None
    # Each entry's time, if it has one.
    times: Sequence[str | None] = ()
    # The game's permanent id, which its copies share.
    uid: str | None = None


def parse_game(data: bytes, default_deck: DefaultDeck = None) -> GameFile:
    """Read a game from the bytes of a game file. Raise `UserError` if it is not valid."""
    if len(data) > MAX_BYTES:
        raise over_size("The game file")
    return read_game(jsontext.loads(data), default_deck)


def read_game(raw: object, default_deck: DefaultDeck = None) -> GameFile:
    """Read a game from parsed JSON, and replay it. `default_deck` serves a Sheaf game that has no deck."""
    fields = Value(raw, "Game file").fields()
    check_format(fields["format"], FORMAT)
    game = fields["game"].choice(FORMATS)
    game_format = FORMATS[game]
    fields.only((*_COMMON, *game_format.correctable, *game_format.fixed_fields))
    start = read_setup(game, fields, default_deck)
    entries: list[Entry] = []
    times, used, seats = [], 0, len(start.players)
    items = fields["entries"].items("Entry {}") if "entries" in fields else ()
    check_length(items)
    for item in items:
        entry, at = read_entry(item, start, seats)
        seats = seats_ever(seats, [entry])
        check_room(used, entry)
        used += weight(entry)
        entries.append(entry)
        times.append(at)
    check_every_entry(start, entries)
    try:
        played = replay(start, entries)
    except NothingToActOn as error:
        raise UserError(f"Entry {error.number}: {error}") from None
    created = read_time(fields["created"]) if "created" in fields else None
    uid = _read_uid(fields["uid"]) if "uid" in fields else None
    return GameFile(played, created, times, uid)


def _read_uid(value: Value) -> str:
    uid = value.text().strip()
    if not re.fullmatch("[A-Za-z0-9-]{1,64}", uid):
        value.refuse(f"{quoted(uid)} is not 1 to 64 letters, digits or hyphens.")
    return uid


def check_format(value: Value, newest: int) -> None:
    if (number := value.integer()) > newest:
        raise NewerFormat(
            f"{value.place}: format {quoted(number)} comes from a newer Petal Companion, "
            f"and this one reads format {newest}. Upgrade to open it."
        )
    if number < 1:
        value.refuse(f"there is no format {quoted(number)}; the first is 1.")


def write_header(start: Setup) -> Json:
    """Return the set-up as the database stores it. Its format stays 1, because every tag is a digest of it."""
    return {"format": 1, **write_setup(start)}


def write_game(file: GameFile) -> Json:
    start = file.replay.start
    entries = [
        write_entry(entry, start.game) | ({"at": at} if at else {})
        for entry, at in zip(file.replay.log.entries, file.times, strict=True)
    ]
    written = {"format": FORMAT, "uid": file.uid, **write_setup(start), "created": file.created, "entries": entries}
    return {name: value for name, value in written.items() if value is not None}


def game_text(file: GameFile) -> str:
    """Return the game file's text. With one entry a line, it is readable and the longest game fits the limit."""
    written = write_game(file)
    entries = ",\n".join(f"  {jsontext.dumps(entry)}" for entry in written.pop("entries"))
    head = "".join(f' "{name}": {jsontext.dumps(value)},\n' for name, value in written.items())
    return f'{{\n{head} "entries": [\n{entries}\n ]\n}}\n'
