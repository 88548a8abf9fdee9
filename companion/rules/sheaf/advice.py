"""Advice on a hand: the swaps that would improve it, and its score under other rulings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.rules.sheaf.deck import (
    HAND_SIZE,
    PARTIAL,
    READINGS,
    REPEAT,
    RULINGS,
    Cards,
    Deck,
    Flower,
    Reading,
)
from companion.rules.sheaf.hand import hand_total

BEST_FEW = 3


class BetterSwap(NamedTuple):
    give: Flower
    take: Flower
    total: int
    gain: int

    @property
    def text(self) -> str:
        return f"Swap {self.give.name} for {self.take.name}: +{self.gain}, making {self.total}."


def gaining_swaps(deck: Deck, cards: Cards, reading: Reading) -> list[BetterSwap]:
    """Return every single swap that raises a full hand's score, best first. It takes only cards that the deck has."""
    if len(cards) < HAND_SIZE:
        return []
    now = hand_total(deck, cards, reading)
    swaps = []
    for give in (flower for flower in deck.flowers if flower in cards):
        rest = list(cards)
        rest.remove(give)
        for take in _still_in_the_deck(deck, cards):
            if (total := hand_total(deck, (*rest, take), reading)) > now:
                swaps.append(BetterSwap(give, take, total, total - now))
    return sorted(swaps, key=lambda swap: -swap.total)


def best_swaps(deck: Deck, cards: Cards, reading: Reading) -> list[BetterSwap]:
    return gaining_swaps(deck, cards, reading)[:BEST_FEW]


def swap_for_each_flower(deck: Deck, cards: Cards, reading: Reading) -> list[BetterSwap]:
    """Return the best swap for each flower that is worth taking, best first."""
    by_flower: dict[Flower, BetterSwap] = {}
    for swap in gaining_swaps(deck, cards, reading):
        by_flower.setdefault(swap.take, swap)
    return list(by_flower.values())


def rulings_named(deck: Deck, reading: Reading, hands: Sequence[Cards] = ()) -> list[str]:
    """Return a sentence for each ruling that is not the default, or that affects the score of one of the hands."""
    sentences = []
    for name, choices in RULINGS.items():
        ours, *others = choices
        used = getattr(reading, name)
        rivals = [reading._replace(**{name: choice}) for choice in others]
        if used != ours:
            sentences.append(f"House rule: {choices[used]}.")
        elif any(hand_total(deck, own, rival) != hand_total(deck, own, reading) for own in hands for rival in rivals):
            sentences.append(f"Our ruling: {choices[used]}.")
    return sentences


def _still_in_the_deck(deck: Deck, cards: Cards) -> list[Flower]:
    return [flower for flower in deck.flowers if cards.count(flower) < flower.copies]


def other_rulings(deck: Deck, cards: Cards, reading: Reading) -> list[str]:
    """Return a sentence for each other reading that changes the total.

    A reading that differs in both rulings is included only if no single change gives the same total.
    """
    now = hand_total(deck, cards, reading)
    single, double, seen = [], [], {now}
    for other in READINGS:
        total = hand_total(deck, cards, other)
        if other.partial != reading.partial and other.repeat != reading.repeat:
            double.append((other.text, total))
        elif total != now:
            ruling = REPEAT[other.repeat] if other.partial == reading.partial else PARTIAL[other.partial]
            single.append((ruling, total))
            seen.add(total)
    found = single + [(text, total) for text, total in double if total not in seen]
    return [f"If {text}, this hand scores {total}." for text, total in found]


def deals_below(total: int, distribution: Mapping[int, int]) -> int:
    """Count the deals that score less than `total`. `distribution` maps each score to its number of deals."""
    return sum(deals for other, deals in distribution.items() if other < total)
