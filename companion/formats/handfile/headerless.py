"""Read hands from rows with no header, where the first cell may be a card, a count, a row number or a name."""

import re
from collections.abc import Sequence
from contextlib import suppress

from companion.formats.handfile.rows import DELIMITERS, Row, cells
from companion.formats.limits import MAX_TYPED_HAND, UserError
from companion.formats.spelling import RESERVED, flowers_named, letters, singulars, spellings, words
from companion.formats.text import clean_name, nearest, quoted
from companion.formats.typed import cards_in, has_counted_flower, parse_hand, parse_line
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck

_PADDING = " \t,;\xa0"
# This matches a date or time, except before a colon, where it is part of a name.
_DATE_OR_TIME = re.compile(r"\d(?::\d\d|[-/.]\d\d?[-/.]\d)[^:]*$")
# This matches a leading number, any mark that makes it a row number, and the separators after it.
_NUMBER = re.compile(
    r'"?(?P<bracket>[(\[])?(?P<digits>\d{1,9})(?!\.?\d)(?(bracket)[)\]]|(?P<mark> ?[.)]+)?)'
    r'"?(?P<gap>[\s,;]*(?:[–—-](?!\d) *)?)'
)


class HeaderlessRows:
    """Reads rows that have no header. Each is read on its own, and the others only show when it is ambiguous."""

    def __init__(self, rows: Sequence[Row], deck: Deck) -> None:
        self.deck = deck
        self.numbered = _numbered_lines(rows)
        # A spreadsheet gives a short hand as many cells as a whole one.
        self.named_shapes = {_shape(row.text) for row in rows if self._has_name(_past_any_number(row.text))}
        self.trailed_shapes = {_shape(row.text) for row in rows if self._cell_after_hand(_past_any_number(row.text))}
        self.error = self._columns_error(rows)

    def read(self, row: Row) -> tuple[str | None, Cards]:
        """Return the name and cards in one of the rows, or raise `UserError`."""
        text = self._without_row_number(_trimmed(row.text), row.line in self.numbered)
        if _DATE_OR_TIME.search(text[:MAX_TYPED_HAND]):
            raise UserError("A date or time needs a column with a heading.")
        try:
            name, cards = parse_line(text, self.deck)
        except UserError as error:
            if last := self._cell_after_hand(text):
                raise UserError(
                    f"{quoted(last)} follows a whole hand. A column after the cards needs a header."
                ) from None
            if named := self._read_named(text):
                return named
            if letters(text[:MAX_TYPED_HAND]) and ":" not in text and not self._resembles_flower(text[:MAX_TYPED_HAND]):
                raise UserError(f"{error} A title is skipped only above a header.") from None
            raise
        if not name:
            self._check_ends(row, text)
        return name, cards

    def _check_ends(self, row: Row, text: str) -> None:
        """Refuse a row whose first or last flower is in a column where other rows have a name."""
        shape = _shape(row.text)
        first = _filled_cells(text, shape[0])[0] if shape in self.named_shapes else ""
        last = cells(row.text, shape[0])[-1] if shape in self.trailed_shapes else ""
        for cell in (first, last):
            if cell != text and self._may_be_name(cell):
                raise UserError(f"{quoted(cell)} could be a card or, as on other lines, a name. Add a header.")

    def _columns_error(self, rows: Sequence[Row]) -> str | None:
        """Return an error if the rows could be a row of names with each player's cards listed downwards."""
        if len(rows) < 2 or ":" in rows[0].text:
            return None
        shape = _shape(rows[0].text)
        names = _filled_cells(rows[0].text, shape[0])
        if len(names) < 2 or not all(self._may_be_name(name) and not name.islower() for name in names):
            return None
        if 2 * sum(map(self._resembles_flower, names)) > len(names):
            return None
        if all(_shape(row.text) == shape and cards_in(row.text, self.deck) in range(1, HAND_SIZE) for row in rows[1:]):
            return f"{quoted(names[0])} and {quoted(names[1])} could each head a hand. Give each a line of its own."
        return None

    def _without_row_number(self, text: str, in_sequence: bool) -> str:
        """Remove a leading row number. Raise `UserError` if it could also be a count."""
        number = _NUMBER.match(text)
        if not number:
            return text
        digits, rest = number["digits"], text[number.end() :]
        if number["mark"]:
            # A typed line finds its own row number, and any second one.
            return rest if self._has_name(rest) else text
        if not set(number["gap"]) & set(DELIMITERS):
            # A number with no cell of its own means what it means typed, unless a name follows it.
            is_name = self._has_name(rest) and (
                digits == "1" or (number["gap"] and not self._resembles_flower(words(rest)[0]))
            )
            return rest if is_name else text
        if self._takes_no_count(rest):
            return rest
        if not self._may_be_row_number(rest.lstrip('"'), in_sequence and "\t" in number["gap"]):
            return text
        # Both readings of a 1 give the same cards.
        if int(digits) == 1:
            return rest
        raise UserError(
            f"The {digits} could be a count or a row number. "
            f"Write {digits}x for a count, or {digits}) for a row number."
        )

    def _takes_no_count(self, rest: str) -> bool:
        """Whether the text starts with a name, a count or a whole hand, so that a number before it is no count."""
        return (
            ":" in rest[1:]
            or rest.lstrip('"')[:1].isdigit()
            or cards_in(rest, self.deck) == HAND_SIZE
            or self._has_name(rest)
        )

    def _may_be_row_number(self, rest: str, in_sequence: bool) -> bool:
        """Whether the cell before `rest` could number the row as well as count its first flower."""
        named = flowers_named(rest, self.deck)
        if len(named) < 2 or not letters(rest).startswith(named[0]) or self._is_plural(named[0]):
            return False
        if re.search(r"[\d×*✕]", rest) or set(words(rest)) & (RESERVED - {"and"}):
            # Other counts make this one a count, unless it alone has a cell to itself.
            return in_sequence and not re.search(r"\t *\d+ *(\t|$)", rest)
        return True

    def _cell_after_hand(self, text: str) -> str | None:
        """Return the last cell, if it follows a whole hand and is not a flower."""
        for delimiter in DELIMITERS:
            before, _, last = text.rpartition(delimiter)
            is_other = before and letters(last) and ":" not in last and not self._resembles_flower(last)
            if is_other and (cards_in(before, self.deck) == HAND_SIZE or self._has_name(before)):
                return last.strip()
        return None

    def _has_name(self, text: str) -> bool:
        with suppress(UserError):
            return cards_in(text, self.deck) is None and self._read_named(text) is not None
        return False

    def _read_named(self, text: str) -> tuple[str, Cards] | None:
        """Return the first cell as a name, with the cards, if a whole hand follows it."""
        problem = None
        for delimiter in DELIMITERS:
            first, *rest = _filled_cells(text, delimiter)
            if not rest or ":" in text or not self._may_be_name(first):
                continue
            is_flower = letters(first) in spellings(self.deck)
            # A spreadsheet puts no space after a comma: this is a typed hand with a card too many.
            if is_flower and first.islower() and text.startswith(f"{first}{delimiter} "):
                continue
            if len(rest) > 2 and [cell for cell in rest if cell.isdigit()] == rest[-1:]:
                raise UserError(f"The last cell, {quoted(rest[-1])}, could be a count or a score. Add a header.")
            try:
                cards = parse_hand(delimiter.join(rest), self.deck)
            except UserError as error:
                if flowers_named(" ".join(rest), self.deck) and (
                    len(rest) == HAND_SIZE or not self._resembles_flower(first)
                ):
                    problem = problem or error
                continue
            if len(cards) == HAND_SIZE:
                return clean_name(first), cards
            if cards and not self._resembles_flower(first):
                problem = problem or UserError(
                    f"{quoted(first)} is not a flower, and is a name only if all {HAND_SIZE} cards follow it. "
                    "Add a header, or a colon after the name."
                )
        if problem:
            raise problem
        return None

    def _may_be_name(self, cell: str) -> bool:
        named = flowers_named(cell, self.deck)
        if named and (len(named) > 1 or self._is_plural(named[0])):
            return False
        counted = has_counted_flower(cell, self.deck) or (bool(named) and cards_in(cell, self.deck) not in (None, 1))
        return not cell[:1].isdigit() and bool(letters(cell)) and not counted

    def _is_plural(self, spelling: str) -> bool:
        return spelling not in singulars(spellings(self.deck)[spelling])

    def _resembles_flower(self, cell: str) -> bool:
        """Whether the cell names a flower, or looks like a misspelt one."""
        return bool(flowers_named(cell, self.deck) or nearest(letters(cell), spellings(self.deck), 0.7))


def _trimmed(text: str) -> str:
    """Remove the empty cells at both ends, quoted or not."""
    return re.sub(r'^(?:""[\t,;]+)+', "", text.strip(_PADDING))


def _past_any_number(text: str) -> str:
    text = _trimmed(text)
    return text[number.end() :] if (number := _NUMBER.match(text)) else text


def _filled_cells(text: str, delimiter: str) -> list[str]:
    return [cell for cell in cells(text, delimiter) if cell] or [""]


def _shape(text: str) -> tuple[str, int]:
    """Return a row's delimiter and its number of cells."""
    return next(((each, width) for each in DELIMITERS if (width := len(cells(text, each))) > 1), (",", 1))


def _numbered_lines(rows: Sequence[Row]) -> set[int]:
    """Return the lines whose leading numbers count up from 1."""
    found, last = set(), 0
    for row in rows:
        number = _NUMBER.match(_trimmed(row.text))
        last = int(number["digits"]) if number and int(number["digits"]) in (1, last + 1) else 0
        if last:
            found.add(row.line)
    return found
