"""Split a file of hands into rows and cells, and take a sample of a long file."""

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

# The delimiters are tried in this order, starting with the one that is rarest inside a cell.
DELIMITERS = "\t;,"
_EMPTY = re.compile(r'[\s,;"]*')
_EXCEL_HINT = re.compile(r'"?sep=[\t;,][\s,;"]*', re.IGNORECASE)
_MAX_LINES_IN_A_ROW = 20
MAX_SAMPLE_LINES = 500
MAX_SAMPLE_CHARACTERS = 20_000
# A longer line is cut, so that it leaves room for others.
MAX_SAMPLE_LINE_LENGTH = 2_000
# This many lines are kept on each side of a flower's name, since a header or a row of counts may name none.
_CONTEXT_LINES = 20
# This matches a blank line, or a comment under any delimiter. A header's first cell may be `#`.
_SKIPPED = re.compile(r'[\s,;"]*+(?:$|# (?! *[\t,;])|#[^\t,;]*$)')


class Row(NamedTuple):
    line: int
    text: str


def split_rows(text: str) -> Iterator[Row]:
    """Yield each row that is not empty, with the number of its first line."""
    lines, at = text.split("\n"), 0
    while at < len(lines):
        is_open = lines[at].count('"') % 2 and not lines[at].lstrip().startswith("# ")
        size = _lines_in_row(lines[at : at + _MAX_LINES_IN_A_ROW]) if is_open else 1
        row = "\n".join(lines[at : at + size])
        if not _EMPTY.fullmatch(row) and not _EXCEL_HINT.fullmatch(row):
            yield Row(at + 1, row)
        at += size


def cells(text: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        # The cell is too long, or this delimiter leaves a line end outside quotes.
        return [text.strip()]


def is_comment(text: str, delimiter: str | None) -> bool:
    """Whether a row is a comment. Under a header, whose `delimiter` is given, “########” or “#1 Mum” is a cell."""
    hashed = re.match(r'[\s,;"]*#( ?)', text)
    return hashed is not None and (not delimiter or bool(hashed[1]) or sum(map(bool, cells(text, delimiter))) == 1)


def count_in(cell: str) -> int | None:
    """Return the whole number in a cell, however a spreadsheet formatted it, or None."""
    text = folded(cell)
    whole = re.fullmatch(r"'?\+?(\d{1,9})(?:[.,]0+)?(?:e\+?0+)?", text)
    return int(whole[1]) if whole else COUNT_WORDS.get(text)


def is_blank(cell: str) -> bool:
    return not folded(cell).strip("-–— ")


def _lines_in_row(lines: list[str]) -> int:
    """Count the lines of the first row. A quoted cell may span lines, but a stray quote does not join them."""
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
    """Return the first lines and those around each mention of a flower, up to the limits.

    The sample shows whether a long file holds any hand. Reading all of an unrelated file would take minutes.
    """
    lines: list[Row] = []
    room = MAX_SAMPLE_CHARACTERS
    for number, line in _near_flowers(text, deck):
        lines.append(Row(number, line.rstrip("\n")))
        room -= len(line)
        if room <= 0 or len(lines) == MAX_SAMPLE_LINES:
            return Sample(lines, number)
    return Sample(lines, None)


def _near_flowers(text: str, deck: Deck) -> Iterator[tuple[int, str]]:
    mention = _any_flower(deck).search
    above, to_come = deque[tuple[int, str]](maxlen=_CONTEXT_LINES), _CONTEXT_LINES
    for number, whole in enumerate(io.StringIO(text), 1):
        line = whole[:MAX_SAMPLE_LINE_LENGTH]
        if _SKIPPED.match(line):
            continue
        if mention(unicodedata.normalize("NFKD", line).casefold()):
            yield from above
            above.clear()
            to_come = 1 + _CONTEXT_LINES
        if to_come:
            yield number, line
            to_come -= 1
        else:
            above.append((number, line))


def _any_flower(deck: Deck) -> re.Pattern[str]:
    """Return a pattern for anything that a typed hand reads as a flower, such as "prim rose" or "4xivy"."""
    names = "|".join(r"[\W_]*".join(spelling) for spelling in spellings(deck))
    return re.compile(rf"(?<![a-wyz])(?:{names})(?![a-z])")
