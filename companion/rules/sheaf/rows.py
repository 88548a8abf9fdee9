"""Scoring in bulk, for odds and simulation. A test holds it to hand.py, which follows the rulebook.

They score millions of hands, so a hand here is one integer with five bits a flower:
four for its count, and a guard bit that a subtraction clears when that flower runs short.
A set of milestones is an integer too, with bit 0 for the first in the row.
"""

from functools import lru_cache

from companion.rules.sheaf.deck import FLOWER_POINT, Deck, Flower, Reading

_WIDTH = 5
_COUNT = 0b01111
_GUARD = 0b10000


class Row:
    def __init__(self, flower: Flower, units: dict[str, int]) -> None:
        full_set = flower.full_set
        self.flower = flower
        self.unit = units[flower.id]
        self.own = self.unit * _COUNT
        # The only part of a hand that matters to this row.
        self.relevant = sum(units[id] * _COUNT for id in full_set)
        self._guards = sum(units[id] * _GUARD for id in full_set)
        self._full_set = sum(units[id] * count for id, count in full_set.items())
        self._needs = [
            (1 << index, sum(units[id] * count for id, count in milestone.needs))
            for index, milestone in enumerate(flower.milestones)
        ]

    def held(self, hand: int) -> int:
        return (hand & self.own) // self.unit

    def sets(self, hand: int) -> list[int]:
        """The milestones met by the hand, then by what is left after each full set is put aside."""
        guards, found = self._guards, []
        while hand & self.own:
            guarded, met = hand | guards, 0
            for bit, need in self._needs:
                if (guarded - need) & guards == guards:
                    met |= bit
            found.append(met)
            left = guarded - self._full_set
            hand = left & (left & guards) // _GUARD * _COUNT
        return found

    def paid(self, met: int, partial: str) -> int:
        if partial == "in-order":
            return met & ~(met + 1)
        if partial == "none" and met + 1 != 1 << len(self._needs):
            return 0
        return met

    def paid_sets(self, sets: list[int], reading: Reading) -> list[int]:
        return [self.paid(met, reading.partial) for met in (sets if reading.repeat == "sets" else sets[:1])]

    def points(self, sets: list[int], reading: Reading) -> int:
        """What holding this flower is worth: its own point and its row."""
        return FLOWER_POINT + sum(
            milestone.points
            for paid in self.paid_sets(sets, reading)
            for index, milestone in enumerate(self.flower.milestones)
            if paid >> index & 1
        )


class Rows:
    def __init__(self, deck: Deck) -> None:
        self.units = {flower.id: 1 << _WIDTH * index for index, flower in enumerate(deck.flowers)}
        self.rows = [Row(flower, self.units) for flower in deck.flowers]

    def unpack(self, hand: int) -> tuple[Flower, ...]:
        return tuple(row.flower for row in self.rows for _ in range(row.held(hand)))

    def total(self, hand: int, reading: Reading) -> int:
        return sum(row.points(row.sets(hand), reading) for row in self.rows if hand & row.own)


@lru_cache(maxsize=32)
def rows_of(deck: Deck) -> Rows:
    return Rows(deck)
