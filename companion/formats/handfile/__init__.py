"""Read a file of Sheaf hands, typed or saved from a spreadsheet. An ambiguous line is an error.

`rows` splits the text into rows and cells. `header` recognises a header, `columns` results the rows under one, and
`headerless` results the others.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from companion.formats.handfile.columns import read_under
from companion.formats.handfile.header import Header, read_header
from companion.formats.handfile.headerless import HeaderlessRows
from companion.formats.handfile.rows import (
    MAX_SAMPLE_CHARACTERS,
    MAX_SAMPLE_LINE_LENGTH,
    MAX_SAMPLE_LINES,
    Row,
    cells,
    is_comment,
    sample,
    split_rows,
)
from companion.formats.limits import UserError
from companion.formats.spelling import flowers_named, words
from companion.formats.typed import has_counted_flower, parse_line
from companion.rules.sheaf.deck import Cards, Deck

# A line's number, with either its name and cards or the error in it.
LineResult = tuple[int, tuple[str | None, Cards] | UserError]

# This many rows are searched for numbers, to tell a header of flowers from a hand.
_LOOK_AHEAD = 10


@dataclass
class _Section:
    """An optional header, the titles above it, and the rows down to the next header."""

    header: Header | None = None
    line: int = 0
    titles: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def delimiter(self) -> str | None:
        """The delimiter of the section's rows, if its header shows one."""
        return self.header.delimiter if self.header and not self.header.lone else None


def read_hands(text: str, deck: Deck) -> Iterator[LineResult]:
    """Return each line's hand or error. Raise `UserError` if the file holds no hands at all."""
    if len(text) > MAX_SAMPLE_CHARACTERS or text.count("\n") > MAX_SAMPLE_LINES:
        _check_for_a_hand(text, deck)
    sections = _sections(list(split_rows(text)), deck)
    if not any(section.rows for section in sections):
        raise UserError("There are no hands under its header." if sections[1:] else "There are no hands in it.")
    results = [result for section in sections for result in _read_section(section, deck)]
    # Lines that all name flowers are hands with errors, and each gets its own message.
    is_something_else = not all(flowers_named(row.text, deck) for section in sections for row in section.rows)
    if len(results) > 1 and is_something_else and all(isinstance(result, UserError) for _, result in results):
        raise UserError(f"There are no hands in it. Line {results[0][0]}: {results[0][1]}")
    return iter(results)


def _check_for_a_hand(text: str, deck: Deck) -> None:
    """Refuse a long file if no line of its sample is a hand."""
    lines, stopped_at = sample(text, deck)
    sampled_text = "\n".join(line.text for line in lines)
    found = [Row(lines[row.line - 1].line, row.text) for row in split_rows(sampled_text)]
    results = [result for section in _sections(found, deck) for result in _read_section(section, deck)]
    if all(isinstance(result, UserError) for _, result in results):
        extent = f" up to line {stopped_at:,}" if stopped_at else ""
        # The error for a line that was cut would misstate its length.
        cut = {line.line for line in lines if len(line.text) == MAX_SAMPLE_LINE_LENGTH}
        errors = (f" Line {number}: {error}" for number, error in results if number not in cut)
        raise UserError(f"There are no hands in it{extent}.{next(errors, '')}")


def _sections(found: list[Row], deck: Deck) -> list[_Section]:
    """Split the rows into sections at each header, dropping comments."""
    sections = [_Section()]
    for at, row in enumerate(found):
        section = sections[-1]
        comment = is_comment(row.text, section.delimiter)
        # A header's first cell may be `#`.
        if comment and not re.match(r'[\s,;"]*#"? *[\t,;]', row.text):
            continue
        header = read_header(row, found[at + 1 : at + 1 + _LOOK_AHEAD], deck)
        if header and _starts_new_table(header, section.header):
            sections.append(_Section(header, row.line, _take_titles(section, deck)))
        elif not comment:
            section.rows.append(row)
    return sections


def _starts_new_table(header: Header, earlier: Header | None) -> bool:
    """Whether a row that looks like a header starts a new table, and is not just a row of the earlier one."""
    if not earlier or earlier.lone or header.columns == earlier.columns:
        return True
    if header.counts and not earlier.counts and not header.named:
        return False
    return sum(bool(words(column.heading)) for column in header.columns) > 1


def _take_titles(section: _Section, deck: Deck) -> list[Row]:
    """Remove and return the section's last rows, as far as they do not look like hands."""
    titles = []
    while section.rows:
        text = section.rows[-1].text
        if len(flowers_named(text, deck)) > 2 or has_counted_flower(text, deck):
            break
        if section.delimiter and sum(map(bool, cells(text, section.delimiter))) > 1:
            break
        titles.append(section.rows.pop())
    return titles[::-1]


def _read_section(section: _Section, deck: Deck) -> Iterator[LineResult]:
    for title in (title for title in section.titles if flowers_named(title.text, deck)):
        with suppress(UserError):
            parse_line(title.text, deck)
            message = "This could be a title or a hand. Start a title with #, or put a hand under the header."
            yield title.line, UserError(message)
    header = section.header
    if header and header.error:
        yield section.line, UserError(f"{header.error} The rows under it are not scored.")
        return
    lines = HeaderlessRows(section.rows if not header or header.lone else [], deck)
    if lines.error:
        yield section.rows[0].line, UserError(f"{lines.error} The rows under them are not scored.")
        return
    results: list[LineResult] = []
    for row in section.rows:
        try:
            hand = read_under(header, row.text, deck) if header and not header.lone else lines.read(row)
            results.append((row.line, hand))
        except UserError as error:
            # The error's traceback would keep every frame's variables alive, for each bad line.
            results.append((row.line, UserError(str(error))))
    hands = [result[1] for _, result in results if not isinstance(result, UserError)]
    if header and _runs_down_a_column(header, hands):
        yield section.line, UserError("This column holds one card a line, which is no hand. Put each hand on one line.")
    else:
        yield from results


def _runs_down_a_column(header: Header, hands: list[Cards]) -> bool:
    """Whether the only column of cards has one flower in each row."""
    columns = [column for column in header.columns if column.kind in ("hand", "card", "flower")]
    single = all(len(set(cards)) == 1 for cards in hands) and any(len(cards) == 1 for cards in hands)
    return [column.kind for column in columns] == ["card"] and single
