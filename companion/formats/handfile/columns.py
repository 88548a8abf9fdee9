"""Read a hand from a row under a header."""

from companion.formats.handfile.header import Column, Header
from companion.formats.handfile.rows import cells, count_in, is_blank
from companion.formats.limits import UserError
from companion.formats.spelling import flowers_named, words
from companion.formats.text import clean_name, quoted
from companion.formats.typed import cards_in, check_size, checked, has_counted_flower, parse_line
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck, Flower

_Cell = tuple[Column, str]


def read_under(header: Header, text: str, deck: Deck) -> tuple[str | None, Cards]:
    """Return the name and cards in a row under that header, or raise `UserError`."""
    leading, held, others = _group_cells(header, text)
    name = _read_name(leading, deck)
    if name and name.casefold() in ("total", "totals", "sum"):
        raise UserError("This is a row of totals, not a hand.")
    if header.counts:
        cards = _read_counts(held)
    else:
        own_name, cards = _read_card_list(held, deck)
        if name and own_name and name != own_name:
            raise UserError(f"This line names two players, {quoted(name)} and {quoted(own_name)}.")
        name = name or own_name
    _check_no_second_hand(others, deck)
    if len(cards) < HAND_SIZE:
        _check_none_left_out(header, others, deck)
    if not cards:
        raise UserError("There are no cards in this hand.")
    return name, cards


def _group_cells(header: Header, text: str) -> tuple[list[_Cell], list[_Cell], list[_Cell]]:
    """Group the filled cells into those before the cards that may hold a name, the cards, and the rest."""
    leading: list[_Cell] = []
    held: list[_Cell] = []
    others: list[_Cell] = []
    holding = ("flower",) if header.counts else ("hand", "card")
    last, begun = Column("", "blank"), False
    for at, cell in enumerate(cells(text, header.delimiter)):
        column = header.columns[at] if at < len(header.columns) else Column("", "blank")
        # One heading may span the cards, and a hand typed without quotes runs on past its column.
        if column.kind == "blank" and not header.counts and last.kind in (*holding, "name"):
            column = last if begun else Column("", "card")
        last, begun = column, begun or column.kind in holding
        if is_blank(cell):
            continue
        if column.kind in holding:
            held.append((column, cell))
        elif column.kind == "blank" and begun:
            raise UserError(f"{quoted(cell)} is in a column with no heading.")
        elif column.kind == "name" or (column.kind in ("blank", "unknown") and not begun and not header.named):
            leading.append((column, cell))
        else:
            others.append((column, cell))
    return leading, held, others


def _read_name(leading: list[_Cell], deck: Deck) -> str | None:
    # A number is taken for a row number, unless its column is headed as names.
    names = [cell for column, cell in leading if column.kind == "name" or words(cell)]
    if not names:
        return None
    if len(names) > 1 and leading[0][0].kind != "name":
        raise UserError(f"The name could be {quoted(names[0])} or {quoted(names[1])}. Head its column “Name”.")
    name = names[0].removesuffix(":")
    if has_counted_flower(name, deck) or flowers_named(name.partition(":")[2], deck):
        raise UserError(f"{quoted(name)} is in the column of names, but holds cards.")
    return clean_name(name)


def _read_counts(held: list[_Cell]) -> Cards:
    """Read the cards from cells that each count one flower."""
    counts: dict[Flower, int] = {}
    for column, cell in held:
        count = count_in(cell)
        if count is None or column.flower is None:
            raise UserError(
                f"The count under {quoted(column.heading)} is a whole number from 0 to {HAND_SIZE}, not {quoted(cell)}."
            )
        counts[column.flower] = count
    check_size(sum(counts.values()))
    return checked(tuple(flower for flower, count in counts.items() for _ in range(count)))


def _read_card_list(held: list[_Cell], deck: Deck) -> tuple[str | None, Cards]:
    """Read an optional name and the cards from cells that list them."""
    # Beside columns of cards, “Hand” numbers the rows.
    if len(held) > 1 and held[0][0].kind == "hand" and held[1][0].kind == "card" and count_in(held[0][1]) is not None:
        held = held[1:]
    listed = ", ".join(cell for _, cell in held if count_in(cell) != 0)
    return parse_line(listed, deck) if listed else (None, ())


def _check_no_second_hand(others: list[_Cell], deck: Deck) -> None:
    """Refuse a row whose other cells could be a second hand. One card may be a remark, and notes may hold a few."""
    total = 0
    for column, cell in others:
        if column.kind not in ("unknown", "extra") or not flowers_named(cell, deck):
            continue
        size = cards_in(cell, deck) or 0
        total += size
        if size and (total >= HAND_SIZE or (size > 1 and column.kind == "unknown")):
            raise UserError(
                f"The cards under {quoted(column.heading)} could be a second hand. Give each hand a line of its own."
            )


def _check_none_left_out(header: Header, others: list[_Cell], deck: Deck) -> None:
    """Refuse a short hand if an ignored column could hold its other cards."""
    kinds = [column.kind for column in header.columns if column.kind in ("number", "name", "hand", "card")]
    # “No” numbers the rows if it comes first, and once. Anywhere else it may count the card beside it.
    counting = ("unknown", "number") if "number" in kinds[1:] else ("unknown",)
    for column, cell in others:
        heading = quoted(column.heading)
        if header.counts:
            if column.kind == "unknown" and count_in(cell):
                raise UserError(f"The hand is short, and the heading {heading} is not a flower in this deck.")
        elif column.kind in counting and count_in(cell):
            raise UserError(
                f"The hand is short, with a count under {heading} that is not read. "
                "Give each hand a line, and put each count in its flower's cell, as in 2 roses."
            )
        elif flowers_named(cell, deck) and cards_in(cell, deck):
            raise UserError(f"The hand is short, and {quoted(cell)} is outside the columns of cards.")
