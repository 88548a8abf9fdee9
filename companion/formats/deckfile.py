"""Deck files: TOML on disk, and the same fields as JSON inside a game file."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from companion.formats import limits
from companion.formats.fields import Fields, Value
from companion.formats.files import Warn, load
from companion.formats.limits import UserError
from companion.formats.spelling import RESERVED, singulars
from companion.formats.text import decode, printable, quoted
from companion.rules.sheaf.deck import HAND_SIZE, Deck, Flower, Milestone

# This is far longer than any deck within the limits, and bounds the TOML parser's work.
_MAX_TEXT = 64_000


def standard_text() -> str:
    """Return the text of the standard deck's file."""
    return Path(__file__).with_name("standard_deck.toml").read_text(encoding="utf-8")


@cache
def standard_deck() -> Deck:
    """Return the rulebook's deck."""
    return read_deck(Value(standard_text(), "Deck"))


def is_standard(deck: Deck) -> bool:
    return deck.flowers == standard_deck().flowers


def beside_standard(deck: Deck) -> list[Deck]:
    """Return the decks that a report shows: this one, and the standard one if they differ."""
    return [deck] if is_standard(deck) else [deck, standard_deck()]


def deck_title(deck: Deck) -> str:
    # A copy of the standard file usually keeps its name.
    name = "Revised" if deck.name == standard_deck().name and not is_standard(deck) else deck.name
    return name if name.lower().endswith(" deck") else f"{name} deck"


def parse_deck(data: bytes) -> Deck:
    """Read a deck from the bytes of a deck file. Raise `UserError` if it is not valid."""
    return read_deck(Value(decode(data), "Deck"))


def load_deck(path: str, warn: Warn) -> Deck:
    return load(path, parse_deck, warn)


def read_deck(value: Value) -> Deck:
    """Read a deck from a deck file's text, or from its parsed fields."""
    if isinstance(value.raw, str):
        value = Value(_parse_toml(value), value.place)
    fields = value.fields(("name", "flowers"))
    listed = fields["flowers"].items(f"{value.place}, flower {{}}")
    if not 1 <= len(listed) <= limits.MAX_FLOWERS:
        value.refuse(f"it has {len(listed)} flowers; the limit is 1 to {limits.MAX_FLOWERS}.")
    entries: dict[str, Fields] = {}
    for item in listed:
        id = _read_id(item.fields()["id"])
        if id in entries:
            item.refuse(f"the id “{id}” is used twice.")
        named = Value(item.raw, f"{value.place}, flower “{id}”")
        entries[id] = named.fields(("id", "name", "aliases", "copies", "milestones"))
    copies = {id: entry["copies"].number(1, limits.MAX_COPIES) for id, entry in entries.items()}
    flowers = tuple(_read_flower(id, entry, copies) for id, entry in entries.items())
    deck = Deck(fields["name"].name() if "name" in fields else "Revised", flowers)
    if deck.size < HAND_SIZE:
        value.refuse(f"its copies add up to {deck.size}, and a hand needs {HAND_SIZE} cards.")
    _check_spellings(flowers, entries)
    return deck


def write_deck(deck: Deck) -> dict[str, Any]:
    return {"name": deck.name, "flowers": [_write_flower(flower) for flower in deck.flowers]}


def _write_flower(flower: Flower) -> dict[str, Any]:
    written: dict[str, Any] = {"id": flower.id, "name": flower.name, "copies": flower.copies}
    if flower.aliases:
        written["aliases"] = list(flower.aliases)
    written["milestones"] = [_write_milestone(milestone) for milestone in flower.milestones]
    return written


def _write_milestone(milestone: Milestone) -> dict[str, Any]:
    written: dict[str, Any] = {"needs": dict(milestone.needs), "points": milestone.points}
    if milestone.note:
        written["note"] = milestone.note
    return written


def _parse_toml(value: Value) -> object:
    text = value.text()
    if len(text) > _MAX_TEXT:
        value.refuse(f"it is longer than the limit of {_MAX_TEXT:,} characters.")
    # The parser's time and memory grow with the square of a dotted key's length.
    if re.search(r"^(?!\s*#)(?:[^.\n]*\.){200}", text, re.MULTILINE):
        value.refuse("it is nested too deeply.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(f"{value.place}: it is nested too deeply.") from None
    except ValueError as error:
        raise UserError(f"{value.place}: not valid TOML: {printable(str(error))[:200]}.") from None


def _read_id(value: Value) -> str:
    id = value.name().lower()
    if not re.fullmatch(r"[a-z]+([-_][a-z]+)*", id):
        value.refuse(f"{quoted(id)} must be letters a to z, with hyphens between words.")
    return id


def _read_flower(id: str, entry: Fields, copies: dict[str, int]) -> Flower:
    place = entry.whole.place
    milestones = entry["milestones"].items(f"{place}, milestone {{}}") if "milestones" in entry else ()
    aliases = entry["aliases"].items() if "aliases" in entry else ()
    for field, items, most in (
        ("milestones", milestones, limits.MAX_MILESTONES),
        ("aliases", aliases, limits.MAX_ALIASES),
    ):
        if len(items) > most:
            entry[field].refuse(f"there are {len(items)}; the limit is {most}.")
    return Flower(
        id,
        entry["name"].name() if "name" in entry else re.sub("[-_]", " ", id).title(),
        copies[id],
        tuple(_read_milestone(item, id, copies) for item in milestones),
        tuple(alias.name() for alias in aliases),
    )


def _read_milestone(value: Value, own: str, copies: dict[str, int]) -> Milestone:
    fields = value.fields(("needs", "points", "note"))
    wanted = fields["needs"].fields(copies)
    # Programs may reorder JSON fields, so the needs are sorted: the milestone's own flower first, and then the others
    # in reverse deck order.
    order = dict.fromkeys([own, *reversed(copies)])
    needs = tuple((id, wanted[id].number(1, HAND_SIZE)) for id in order if id in wanted.raw)
    for id, count in needs:
        if count > copies[id]:
            wanted[id].refuse(f"it needs {count} copies and the deck has {copies[id]}, so it can never be met.")
    cards = sum(count for _, count in needs)
    if not 1 <= cards <= HAND_SIZE:
        fields["needs"].refuse(f"it needs {cards} cards; a milestone takes 1 to {HAND_SIZE}.")
    note = fields["note"].name() if "note" in fields else ""
    return Milestone(needs, fields["points"].number(0, limits.MAX_POINTS), note)


def _check_spellings(flowers: tuple[Flower, ...], entries: dict[str, Fields]) -> None:
    """Refuse a deck with a name that would be ambiguous in a typed hand."""
    owners: dict[str, Flower] = {}
    for flower in flowers:
        for word in filter(None, singulars(flower)):
            whole = entries[flower.id].whole
            if word in RESERVED:
                whole.refuse(f"the id or name “{word}” already has a meaning in a typed hand.")
            if owners.setdefault(word, flower) is not flower:
                whole.refuse(f"its name reads the same as that of “{owners[word].id}” in a typed hand.")
