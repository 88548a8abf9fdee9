"""A finished game's result: what History and the spreadsheet need, without the log."""

import json
import zlib
from collections import Counter
from typing import NamedTuple

from companion.formats import jsontext
from companion.formats.games import FORMATS
from companion.rules.replay import Replay
from companion.rules.table import Table


class Placing(NamedTuple):
    name: str
    score: int
    place: int
    winner: bool
    # The scores that can be compared with those of other games.
    results: list[int]


class Result(NamedTuple):
    title: str
    players: list[Placing]
    # The counts from `GameFormat.counts`.
    counts: Counter[str]


def result_of(game: Replay[Table]) -> Result:
    table = game.table
    winners = () if table.undecided else table.winners
    players = [
        Placing(table.setup.names[seat], table.totals[seat], table.places[seat], seat in winners, table.results(seat))
        for seat in table.took_part
    ]
    return Result(table.setup.title, players, FORMATS[table.setup.game].counts(game))


def result_text(result: Result | None, version: int) -> str:
    """Return a result as it is stored for that version of the log. None means that the game has no result yet."""
    return _with_checksum(jsontext.dumps(result), version)


def parse_result(text: str, version: int) -> Result | None:
    """Read a stored result. Raise `ValueError` if it is damaged, or was stored for another version of the log."""
    body = text.partition(" ")[2]
    if text != _with_checksum(body, version):
        raise ValueError("This result is damaged, or out of date.")
    if (stored := json.loads(body)) is None:
        return None
    title, players, counts = stored
    return Result(title, [Placing(*player) for player in players], Counter(counts))


def _with_checksum(body: str, version: int) -> str:
    """Prefix the log's version and a checksum, which reveal damage or moves that an older release has added."""
    return f"{version}-{zlib.crc32(body.encode())} {body}"
