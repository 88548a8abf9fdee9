"""A file of Sheaf hands, typed or saved from a spreadsheet. Nothing is guessed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from companion.formats.handfile.columns import read_under
from companion.formats.handfile.header import Header, read_header
from companion.formats.handfile.headerless import Lines
from companion.formats.handfile.rows import (
    LONGEST_LINE,
    MOST_CHARACTERS,
    MOST_LINES,
    Row,
    cells,
    is_comment,
    rows,
    sample,
)
from companion.formats.limits import Refusal
from companion.formats.spelling import flowers_named, words
from companion.formats.typed import has_counted_flower, parse_line
from companion.rules.sheaf.deck import Cards, Deck

Read = tuple[int, tuple[str | None, Cards] | Refusal]

# How far down a row of flowers looks for numbers.
_LOOK_AHEAD = 10


@dataclass
class _Part:
    """A header, if there is one, and the rows down to the next."""

    header: Header | None = None
    line: int = 0
    titles: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def read_hands(text: str, deck: Deck) -> Iterator[Read]:
    """Each line's number with its name and cards, or with why it cannot be read."""
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        _check_for_a_hand(text, deck)
    parts = _parts(list(rows(text)), deck)
    if not any(part.rows for part in parts):
        raise Refusal("There are no hands under its header." if parts[1:] else "There are no hands in it.")
    reads = [read for part in parts for read in _read(part, deck)]
    # Lines that all name flowers are hands with faults, and each gets its own message.
    is_something_else = not all(flowers_named(row.text, deck) for part in parts for row in part.rows)
    if len(reads) > 1 and is_something_else and all(isinstance(read, Refusal) for _, read in reads):
        raise Refusal(f"There are no hands in it. Line {reads[0][0]}: {reads[0][1]}")
    return iter(reads)


def _check_for_a_hand(text: str, deck: Deck) -> None:
    """Refuses a long file if no line of its sample is a hand."""
    lines, stopped_at = sample(text, deck)
    found = [Row(lines[row.line - 1].line, row.text) for row in rows("\n".join(line.text for line in lines))]
    reads = [read for part in _parts(found, deck) for read in _read(part, deck)]
    if all(isinstance(read, Refusal) for _, read in reads):
        extent = f" up to line {stopped_at:,}" if stopped_at else ""
        # The fault of a line that was cut would misstate its length.
        cut = {line.line for line in lines if len(line.text) == LONGEST_LINE}
        faults = (f" Line {number}: {fault}" for number, fault in reads if number not in cut)
        raise Refusal(f"There are no hands in it{extent}.{next(faults, '')}")


def _parts(found: list[Row], deck: Deck) -> list[_Part]:
    parts = [_Part()]
    for at, row in enumerate(found):
        part = parts[-1]
        comment = is_comment(row.text, part.header.delimiter if part.header and not part.header.lone else None)
        # A header's first cell may be `#`.
        if comment and not re.match(r'[\s,;"]*#"? *[\t,;]', row.text):
            continue
        header = read_header(row, found[at + 1 : at + 1 + _LOOK_AHEAD], deck)
        if header and _replaces(header, part.header):
            parts.append(_Part(header, row.line, _take_titles(part, deck)))
        elif not comment:
            part.rows.append(row)
    return parts


def _replaces(header: Header, earlier: Header | None) -> bool:
    """Inside a table, a row that only resembles a header is one of its rows."""
    if not earlier or earlier.lone or header.columns == earlier.columns:
        return True
    if header.counts and not earlier.counts and not header.named:
        return False
    return sum(bool(words(column.heading)) for column in header.columns) > 1


def _take_titles(part: _Part, deck: Deck) -> list[Row]:
    """Removes the rows just above a header that do not look like hands."""
    titles = []
    while part.rows:
        text = part.rows[-1].text
        if len(flowers_named(text, deck)) > 2 or has_counted_flower(text, deck):
            break
        if part.header and not part.header.lone and sum(map(bool, cells(text, part.header.delimiter))) > 1:
            break
        titles.append(part.rows.pop())
    return titles[::-1]


def _read(part: _Part, deck: Deck) -> Iterator[Read]:
    for title in (title for title in part.titles if flowers_named(title.text, deck)):
        with suppress(Refusal):
            parse_line(title.text, deck)
            yield (
                title.line,
                Refusal("This could be a title or a hand. Start a title with #, or put a hand under the header."),
            )
    header = part.header
    if header and header.fault:
        yield part.line, Refusal(f"{header.fault} The rows under it are not scored.")
        return
    lines = Lines(part.rows if not header or header.lone else [], deck)
    if lines.fault:
        yield part.rows[0].line, Refusal(f"{lines.fault} The rows under them are not scored.")
        return
    reads: list[Read] = []
    for row in part.rows:
        try:
            hand = read_under(header, row.text, deck) if header and not header.lone else lines.read(row)
            reads.append((row.line, hand))
        except Refusal as error:
            # The error's traceback would keep every frame's variables alive, for each bad line.
            reads.append((row.line, Refusal(str(error))))
    if header and _runs_down_a_column(header, [read[1] for _, read in reads if not isinstance(read, Refusal)]):
        yield part.line, Refusal("This column holds one card a line, which is no hand. Put each hand on one line.")
    else:
        yield from reads


def _runs_down_a_column(header: Header, hands: list[Cards]) -> bool:
    """Whether the only column of cards has one flower in each row."""
    columns = [column for column in header.columns if column.kind in ("hand", "card", "flower")]
    single = all(len(set(cards)) == 1 for cards in hands) and any(len(cards) == 1 for cards in hands)
    return [column.kind for column in columns] == ["card"] and single
