"""Exact figures over every deal of a deck."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple

from companion.formats.sheaf_scores import write_advice, write_hand
from companion.rules.sheaf.deck import HAND_SIZE, READINGS, Cards, Deck, Flower, Reading
from companion.rules.sheaf.hand import HandScore, milestone_label
from companion.rules.sheaf.rows import Row, Rows, rows_of

EXAMPLES = 5
# All six readings are added up at once, each in its own bits of one integer.
_BITS = 20
_lock = threading.Lock()


class Extreme(NamedTuple):
    """The best or worst score, the number of distinct hands that make it, and a few of them."""

    total: int
    hands: int
    examples: list[Cards]


class MilestoneOdds(NamedTuple):
    flower: Flower
    label: str
    points: int
    # Deals that hold the flower and meet the milestone, and deals that hold the flower at all.
    met: int
    held: int


@dataclass(frozen=True)
class Odds:
    deck: Deck
    reading: Reading
    hands: int
    distribution: dict[int, int]
    best: Extreme
    worst: Extreme
    milestones: list[MilestoneOdds]

    @property
    def deals(self) -> int:
        return comb(self.deck.size, HAND_SIZE)

    @property
    def mean(self) -> float:
        return sum(total * deals for total, deals in self.distribution.items()) / self.deals


def odds(deck: Deck, reading: Reading) -> Odds:
    """Return the exact odds of a freshly dealt hand. They are cached for recent decks."""
    # The lock makes requests that arrive together wait for one answer.
    with _lock:
        return _odds_by_reading(deck)[reading]


def score_report(deck: Deck, score: HandScore) -> dict[str, Any]:
    """Return a hand's score as JSON, with swaps and odds if the hand is complete."""
    advice = write_advice(score, deck, odds(deck, score.reading).distribution) if score.complete else {}
    return write_hand(score) | advice


def all_hands(rows: Rows) -> list[tuple[int, int]]:
    """Return every distinct hand, packed, with the number of deals that give it."""
    by_size: list[list[tuple[int, int]]] = [[(0, 1)], *([] for _ in range(HAND_SIZE))]
    for row in rows.rows:
        copies = row.flower.copies
        for size in range(HAND_SIZE, 0, -1):
            for taken in range(1, min(copies, size) + 1):
                cards, ways = taken * row.unit, comb(copies, taken)
                by_size[size] += [(hand + cards, deals * ways) for hand, deals in by_size[size - taken]]
    return by_size[HAND_SIZE]


@lru_cache(maxsize=8)
def _odds_by_reading(deck: Deck) -> dict[Reading, Odds]:
    rows = rows_of(deck)
    hands = all_hands(rows)
    totals = [0] * len(hands)
    milestones = [each for row in rows.rows for each in _add_row(deck, row, hands, totals)]
    found = {}
    for index, reading in enumerate(READINGS):
        shift, mask = _BITS * index, (1 << _BITS) - 1
        scores = [(total >> shift) & mask for total in totals]
        distribution = dict.fromkeys(sorted(set(scores)), 0)
        for score, (_, deals) in zip(scores, hands, strict=True):
            distribution[score] += deals
        best = _extreme(rows, hands, scores, max(distribution))
        worst = _extreme(rows, hands, scores, min(distribution))
        found[reading] = Odds(deck, reading, len(hands), distribution, best, worst, milestones)
    return found


def _add_row(deck: Deck, row: Row, hands: list[tuple[int, int]], totals: list[int]) -> list[MilestoneOdds]:
    """Add one flower's points to every hand's totals, and return the odds of its milestones.

    Hands that are equal in the cards that those milestones need are scored only once.
    """
    outcomes: dict[tuple[int, ...], int] = {}
    scored: dict[int, tuple[int, int]] = {}
    deals_by_met: Counter[int] = Counter()
    own, relevant = row.own, row.relevant
    for index, (hand, deals) in enumerate(hands):
        if not hand & own:
            continue
        if (part := hand & relevant) not in scored:
            sets = row.sets(part)
            if (key := tuple(sets)) not in outcomes:
                outcomes[key] = sum(row.points(sets, each) << _BITS * at for at, each in enumerate(READINGS))
            scored[part] = outcomes[key], sets[0]
        points, met = scored[part]
        totals[index] += points
        deals_by_met[met] += deals
    return [
        MilestoneOdds(
            row.flower,
            milestone_label(deck, milestone),
            milestone.points,
            sum(deals for met, deals in deals_by_met.items() if met >> index & 1),
            deals_by_met.total(),
        )
        for index, milestone in enumerate(row.flower.milestones)
    ]


def _extreme(rows: Rows, hands: list[tuple[int, int]], scores: list[int], total: int) -> Extreme:
    found = [hand for (hand, _), score in zip(hands, scores, strict=True) if score == total]
    return Extreme(total, len(found), [rows.unpack(hand) for hand in found[:EXAMPLES]])
