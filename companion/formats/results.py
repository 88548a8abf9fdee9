"""What a finished game comes to: all that History and a spreadsheet need, without its log."""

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
    # The game's own figures, by name.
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
    """None stands for a game that has no result yet."""
    return _checked(jsontext.dumps(result), version)


def parse_result(text: str, version: int) -> Result | None:
    body = text.partition(" ")[2]
    if text != _checked(body, version):
        raise ValueError("This result is damaged, or out of date.")
    if (stored := json.loads(body)) is None:
        return None
    title, players, counts = stored
    return Result(title, [Placing(*player) for player in players], Counter(counts))


def _checked(body: str, version: int) -> str:
    """Nothing else would show that a result was damaged, or that an older release had played on."""
    return f"{version}-{zlib.crc32(body.encode())} {body}"
