"""Fast scoring, for odds and simulation. A test checks it against hand.py, which follows the rulebook.

Millions of hands are scored, so a hand is packed into one integer with five bits for each flower: four for its count,
and a guard bit that a subtraction clears when the hand has too few of that flower. A set of milestones is a bit mask,
with bit 0 for a flower's first milestone.
"""

from functools import lru_cache

from companion.rules.sheaf.deck import FLOWER_POINT, Deck, Flower, Reading

_WIDTH = 5
_COUNT = 0b01111
_GUARD = 0b10000


class Row:
    """One flower's milestones, prepared for scoring packed hands."""

    def __init__(self, flower: Flower, units: dict[str, int]) -> None:
        full_set = flower.full_set
        self.flower = flower
        self.unit = units[flower.id]
        self.own = self.unit * _COUNT
        # This masks the counts that the flower's milestones depend on.
        self.relevant = sum(units[id] * _COUNT for id in full_set)
        self._guards = sum(units[id] * _GUARD for id in full_set)
        self._full_set = sum(units[id] * count for id, count in full_set.items())
        self._needs = [
            (1 << index, sum(units[id] * count for id, count in milestone.needs))
            for index, milestone in enumerate(flower.milestones)
        ]

    def held(self, hand: int) -> int:
        """Count this flower's cards in a packed hand."""
        return (hand & self.own) // self.unit

    def sets(self, hand: int) -> list[int]:
        """Return the milestones met by the hand, and then by what is left after removing each full set."""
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

    def scoring(self, met: int, partial: str) -> int:
        """Return those of the met milestones that score under the `partial` ruling."""
        if partial == "in-order":
            return met & ~(met + 1)
        if partial == "none" and met + 1 != 1 << len(self._needs):
            return 0
        return met

    def scoring_sets(self, sets: list[int], reading: Reading) -> list[int]:
        return [self.scoring(met, reading.partial) for met in (sets if reading.repeat == "sets" else sets[:1])]

    def points(self, sets: list[int], reading: Reading) -> int:
        """Return the flower's own point plus the points of its milestones that score."""
        return FLOWER_POINT + sum(
            milestone.points
            for scoring in self.scoring_sets(sets, reading)
            for index, milestone in enumerate(self.flower.milestones)
            if scoring >> index & 1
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
