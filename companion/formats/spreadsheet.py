"""Results as a CSV file that spreadsheets open correctly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from companion.formats.dates import PlayedAt
from companion.formats.results import Result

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
