"""A Sheaf deck, and the rulings under which its hands are scored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

HAND_SIZE = 7
LAST_DISCARD = 10
FLOWER_POINT = 1

# The first choice of each ruling is its default.
PARTIAL = {
    "any": "every combo that you make scores",
    "in-order": "a flower's combos count only in order, up to the first one missed",
    "none": "a flower's combos count only if you make them all",
}
REPEAT = {
    "once": "a combo made twice scores only once",
    "sets": "a flower's combos score again for each further set of cards",
}
RULINGS = {"partial": PARTIAL, "repeat": REPEAT}


class Reading(NamedTuple):
    """A table's choice for each of the two rulings."""

    partial: str = "any"
    repeat: str = "once"

    @property
    def text(self) -> str:
        return f"{PARTIAL[self.partial]}, and {REPEAT[self.repeat]}"


READINGS = tuple(Reading(partial, repeat) for partial in PARTIAL for repeat in REPEAT)


class Milestone(NamedTuple):
    """The points for holding certain cards. `needs` pairs each flower id with a number of copies."""

    needs: tuple[tuple[str, int], ...]
    points: int
    note: str = ""


class Flower(NamedTuple):
    id: str
    name: str
    copies: int
    milestones: tuple[Milestone, ...]
    aliases: tuple[str, ...] = ()

    @property
    def full_set(self) -> Counter[str]:
        """The fewest cards that hold this flower and meet all its milestones."""
        cards = Counter([self.id])
        for milestone in self.milestones:
            cards |= Counter(dict(milestone.needs))
        return cards


Cards = tuple[Flower, ...]


@dataclass(frozen=True)
class Deck:
    name: str
    flowers: tuple[Flower, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Decks are the keys of several caches, and hashing every milestone each time would cost more than scoring.
        return hash(self.flowers)

    @cached_property
    def by_id(self) -> dict[str, Flower]:
        return {flower.id: flower for flower in self.flowers}

    @property
    def size(self) -> int:
        return sum(flower.copies for flower in self.flowers)


def hand_text(cards: Cards) -> str:
    """List cards as the rulebook's table does, such as "Ivy, 2 Rose"."""
    held = Counter(cards).items()
    return ", ".join(flower.name if count == 1 else f"{count} {flower.name}" for flower, count in held)


def over_supply(cards: Iterable[Flower]) -> dict[Flower, int]:
    """Return the flowers that appear more often than the deck has them, with their counts."""
    return {flower: held for flower, held in Counter(cards).items() if held > flower.copies}
