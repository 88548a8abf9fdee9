"""Recognise a header in a file of hands, and classify its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.formats.handfile.rows import DELIMITERS, Row, cells, count_in, is_comment
from companion.formats.limits import MAX_TYPED_HAND
from companion.formats.spelling import flowers_named, spellings, words
from companion.formats.text import nearest, quoted
from companion.formats.typed import has_counted_flower
from companion.rules.sheaf.deck import HAND_SIZE, Deck, Flower

Kind = Literal["name", "hand", "card", "flower", "count", "number", "extra", "blank", "unknown"]

_HEADINGS: dict[Kind, str] = {
    "name": r"(player|player s|first|full|your)? ?names?|players?|who|person",
    "hand": r"(final |sheaf )?hands?|sheaf|(cards|flowers) (held|in hand)",
    "card": r"((st|nd|rd|th|first|second|third|fourth|fifth|sixth|seventh) )?(card|flower|slot)s?"
    r"( (no|one|two|three|four|five|six|seven))?",
    "count": r"count|qty|quantity|amount|copies|how many",
    "number": r"n|no|nr|num|number",
    "extra": r"(hand|player|row|round|game) (n|no|nr|num|number|id)|id|row|index|round|game|deal|seat|table"
    r"|(.* )?(score|total|sum|points|pts|result|place|rank|winner|dealer|notes?|comments?|remarks?|date|time)",
}
# These words may surround the flower in a heading, as in “No. of roses”.
_COUNTING = frozenset(["no", "number", "of", "count", "qty", "held", "cards"])


class Column(NamedTuple):
    heading: str
    kind: Kind
    flower: Flower | None = None


class Header(NamedTuple):
    delimiter: str
    columns: tuple[Column, ...]
    # Whether each flower has a column, which holds counts.
    counts: bool
    # Whether a heading marks the column of names.
    named: bool
    # Whether the only heading is over the cards, and so does not show how the rows are split.
    lone: bool
    # The reason why the rows under it cannot be read, if there is one.
    error: str | None


def read_header(row: Row, below: Sequence[Row], deck: Deck) -> Header | None:
    """Return the row as a header, or None if it is not one. `below` holds the next few rows."""
    text = row.text.rstrip(f" {DELIMITERS}")
    splits = {each: [_column(cell, deck) for cell in cells(text, each)] for each in DELIMITERS}
    delimiter = max(splits, key=lambda each: _count_recognised(splits[each]))
    columns = splits[delimiter]
    named = any(column.kind == "name" for column in columns)
    if any(column.flower for column in columns):
        if not _heads_counts(columns, delimiter, below, deck):
            return None
        error = _two_players_error(columns) or _flower_error(columns, deck)
        return Header(delimiter, tuple(columns), counts=True, named=named, lone=False, error=error)
    if not _heads_cards(columns, deck):
        return None
    as_headed, columns = columns, _with_cards(columns)
    error = _two_players_error(columns) or _card_error(columns) or _ambiguity_error(as_headed, columns)
    lone = not named and sum(column.kind != "blank" for column in columns) == 1
    return Header(delimiter, tuple(columns), counts=False, named=named, lone=lone, error=error)


def _count_recognised(columns: list[Column]) -> int:
    return sum(column.kind not in ("blank", "unknown") for column in columns)


@lru_cache(maxsize=1024)
def _column(cell: str, deck: Deck) -> Column:
    """Classify a column by its heading."""
    # A typed line has its hand after a colon, and the wrong delimiter leaves several cells as one.
    if len(cell) > MAX_TYPED_HAND or re.search(r":.|\d:|[\t;]|,(?! )", cell):
        return Column(cell, "unknown")
    heading_words, known = words(cell), spellings(deck)
    flower = known.get("".join(heading_words)) or known.get(
        "".join(word for word in heading_words if word not in _COUNTING)
    )
    if flower and not cell[0].isdigit():
        return Column(cell, "flower", flower)
    if cell == "#":
        return Column(cell, "extra")
    if not heading_words:
        return Column(cell, "unknown" if cell else "blank")
    kinds = (kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, " ".join(heading_words)))
    return Column(cell, "unknown" if flowers_named(cell, deck) else next(kinds, "unknown"))


def _is_plain(column: Column, *kinds: Kind) -> bool:
    """Whether the column is of one of these kinds and its heading has no digit. “Player 1” may start a hand."""
    return column.kind in kinds and not re.search(r"\d", column.heading)


def _heads_cards(columns: list[Column], deck: Deck) -> bool:
    """Whether the columns form a header over rows that list their cards."""
    if not any(column.kind in ("name", "hand", "card") for column in columns):
        return False
    unknown = [column.heading for column in columns if column.kind == "unknown"]
    if any(flowers_named(heading, deck) for heading in unknown):
        return False
    known = sum(column.kind != "blank" for column in columns) - len(unknown)
    return known > max(1, len(unknown)) or any(_is_plain(column, "name", "hand", "card") for column in columns)


def _heads_counts(columns: list[Column], delimiter: str, below: Sequence[Row], deck: Deck) -> bool:
    """Whether a row of flower names is a header. It is if there are numbers under it; otherwise it is a hand."""
    if any(_is_typed(column.heading, deck) for column in columns):
        return False
    under = {at for at, column in enumerate(columns) if column.flower or flowers_named(column.heading, deck)}
    for row in below:
        if is_comment(row.text, delimiter):
            continue
        found = cells(row.text, delimiter)
        # A player may be named after a flower, so a row is a hand only if it is typed or has flowers where counts
        # belong.
        in_place = (cell for at, cell in enumerate(found) if at in under or at >= len(columns))
        is_typed = len(found) == 1 and len(flowers_named(row.text, deck)) > 1
        if is_typed or any(flowers_named(cell, deck) for cell in in_place):
            return False
        numbers = any(count_in(cell) is not None for at, cell in enumerate(found) if at in under)
        if numbers and (len(found) > 1 or len(columns) == 1):
            return True
    return any(_is_plain(column, "name") for column in columns)


def _is_typed(cell: str, deck: Deck) -> bool:
    """Whether the cell holds a count or a colon, which a typed hand may have and a header of flowers cannot."""
    return ":" in cell or count_in(cell) in range(HAND_SIZE + 1) or has_counted_flower(cell, deck)


def _with_cards(columns: list[Column]) -> list[Column]:
    """If no heading marks the cards, as in `Name,1,2,3`, treat the unknown columns after the name as cards."""
    if any(column.kind in ("hand", "card") for column in columns):
        return columns
    name = [column.kind for column in columns].index("name")
    return [
        column._replace(kind="card") if at > name and column.kind in ("unknown", "blank") else column
        for at, column in enumerate(columns)
    ]


def _two_players_error(columns: list[Column]) -> str | None:
    # “First name” beside “Player” is one player.
    names = Counter(tuple(words(column.heading)) for column in columns if column.kind == "name")
    if max(names.values(), default=0) > 1 or 1 < sum(column.kind == "hand" for column in columns) < HAND_SIZE:
        return "This header puts two players on a line. Give each a line of its own."
    return None


def _flower_error(columns: list[Column], deck: Deck) -> str | None:
    known, seen = spellings(deck), set()
    for heading, kind, flower in columns:
        if flower in seen:
            return f"This header has two columns for {quoted(heading)}."
        if flower:
            seen.add(flower)
        elif kind == "unknown" and (near := nearest("".join(words(heading)), known, 0.7)):
            return f"The heading {quoted(heading)} is not a flower in this deck. Did you mean {known[near].name}?"
    return None


def _card_error(columns: list[Column]) -> str | None:
    for heading, kind, _ in columns:
        if kind == "count":
            return f"The column {quoted(heading)} cannot be read. Put each count in its flower's cell, as in 2 roses."
    return None


def _ambiguity_error(as_headed: list[Column], as_read: list[Column]) -> str | None:
    """Return an error if the unknown columns could each hold a hand, as in `Name,Monday,Tuesday`."""
    guessed = [old.heading for old, new in zip(as_headed, as_read, strict=True) if old != new and words(old.heading)]
    if 1 < len(guessed) < HAND_SIZE:
        return (
            f"{quoted(guessed[0])} and {quoted(guessed[1])} could be two hands or parts of one. "
            "Give each hand a line of its own, under “Hand” or “Card 1” and so on."
        )
    return None
