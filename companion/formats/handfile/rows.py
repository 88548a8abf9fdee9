"""The rows and cells of a file of hands."""

import csv
import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.formats.spelling import COUNT_WORDS, folded, spellings
from companion.rules.sheaf.deck import Deck

# The rarest inside a cell comes first.
DELIMITERS = "\t;,"
_EMPTY = re.compile(r'[\s,;"]*')
_EXCEL_HINT = re.compile(r'"?sep=[\t;,][\s,;"]*', re.IGNORECASE)
_MOST_LINES_IN_A_ROW = 20
MOST_LINES = 500
MOST_CHARACTERS = 20_000
# A longer line is cut, so that it leaves room for others.
LONGEST_LINE = 2_000
# A header above a flower and the counts below one name no flower themselves, so this many lines go with each.
_AROUND = 20
# A blank line, or one that is a comment whatever the file's delimiter. A header's first cell may be `#`.
_SKIPPED = re.compile(r'[\s,;"]*+(?:$|# (?! *[\t,;])|#[^\t,;]*$)')


class Row(NamedTuple):
    line: int
    text: str


def rows(text: str) -> Iterator[Row]:
    """Each row that holds anything, with the line that it starts on."""
    lines, at = text.split("\n"), 0
    while at < len(lines):
        is_open = lines[at].count('"') % 2 and not lines[at].lstrip().startswith("# ")
        size = _lines_in_row(lines[at : at + _MOST_LINES_IN_A_ROW]) if is_open else 1
        row = "\n".join(lines[at : at + size])
        if not _EMPTY.fullmatch(row) and not _EXCEL_HINT.fullmatch(row):
            yield Row(at + 1, row)
        at += size


def cells(text: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        # An overlong cell, or a line end that this delimiter leaves outside quotes.
        return [text.strip()]


def is_comment(text: str, delimiter: str | None) -> bool:
    """In a table, which has a delimiter, a first cell such as “########” or “#1 Mum” starts a row."""
    hashed = re.match(r'[\s,;"]*#( ?)', text)
    return hashed is not None and (not delimiter or bool(hashed[1]) or sum(map(bool, cells(text, delimiter))) == 1)


def count_in(cell: str) -> int | None:
    """The number that a cell holds, however a spreadsheet formats it."""
    text = folded(cell)
    whole = re.fullmatch(r"'?\+?(\d{1,9})(?:[.,]0+)?(?:e\+?0+)?", text)
    return int(whole[1]) if whole else COUNT_WORDS.get(text)


def is_blank(cell: str) -> bool:
    return not folded(cell).strip("-–— ")


def _lines_in_row(lines: list[str]) -> int:
    """A quoted cell may hold line ends, but a stray quote must not swallow the hands below it."""
    for delimiter in DELIMITERS:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            # Quotes around nothing but several lines are a pasted list of hands.
            if sum(map(bool, next(reader))) > 1 and reader.line_num > 1:
                return reader.line_num
    return 1


class Sample(NamedTuple):
    lines: list[Row]
    # The line at which a limit was reached, if one was.
    stopped_at: int | None


def sample(text: str, deck: Deck) -> Sample:
    """The first lines, and those around each mention of a flower, up to the limits."""
    lines: list[Row] = []
    room = MOST_CHARACTERS
    for number, line in _near_flowers(text, deck):
        lines.append(Row(number, line.rstrip("\n")))
        room -= len(line)
        if room <= 0 or len(lines) == MOST_LINES:
            return Sample(lines, number)
    return Sample(lines, None)


def _near_flowers(text: str, deck: Deck) -> Iterator[tuple[int, str]]:
    mention = _any_flower(deck).search
    above, to_come = deque[tuple[int, str]](maxlen=_AROUND), _AROUND
    for number, whole in enumerate(io.StringIO(text), 1):
        line = whole[:LONGEST_LINE]
        if _SKIPPED.match(line):
            continue
        if mention(unicodedata.normalize("NFKD", line).casefold()):
            yield from above
            above.clear()
            to_come = 1 + _AROUND
        if to_come:
            yield number, line
            to_come -= 1
        else:
            above.append((number, line))


def _any_flower(deck: Deck) -> re.Pattern[str]:
    """Matches whatever a typed hand takes for a flower, such as "prim rose" or the end of "4xivy"."""
    names = "|".join(r"[\W_]*".join(spelling) for spelling in spellings(deck))
    return re.compile(rf"(?<![a-wyz])(?:{names})(?![a-z])")
