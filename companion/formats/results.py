"""A finished game's result: what History and the spreadsheet need, without the log."""

import csv
import io
import json
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from companion.formats import jsontext
from companion.formats.dates import PlayedAt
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


_COLUMNS = ("date", "game", "player", "score", "place", "winner", "time", "number")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
# A spreadsheet would convert these: a formula, an error value, a truth value, or a number, date or time such as 007,
# 1e5, May 2 or 3 pm.
_NOT_TEXT = re.compile(rf"[=+\-@#]|(?:true|false)$|(?=.*\d)(?:[\W\d]|{_MONTH}|[ap]m?|e)+$", re.IGNORECASE)


def results_csv(games: Iterable[tuple[PlayedAt, Result]]) -> bytes:
    """Return a row for each player of each game, oldest game first. `number` tells apart the games of one day."""
    text = io.StringIO()
    writer, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    in_order = sorted(games, key=lambda game: (game[0].day, str(game[0].time)))
    for number, (when, result) in enumerate(in_order, 1):
        time = f"{when.time:%H:%M}" if when.time else ""
        for name, score, place, winner, _ in result.players:
            row = (when.day, result.title, _as_text(name), score, place, "yes" if winner else "no", time, number)
            if ";" in name:
                quoting.writerow(row)
            else:
                writer.writerow(row)
    # Without a byte-order mark, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would not read as text.

    Each part after a semicolon is treated alike, since some versions of Excel split there even inside quotes.
    """
    parts = []
    for part in name.split(";"):
        as_read = unicodedata.normalize("NFKC", part).lstrip(' "')
        parts.append(f"'{part}" if _NOT_TEXT.match(as_read) else part)
    return ";".join(parts)
