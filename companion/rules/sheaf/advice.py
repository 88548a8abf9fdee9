"""What would make a hand better, and where another ruling would score it differently."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.rules.sheaf.combos import Combo, some
from companion.rules.sheaf.deck import (
    HAND_SIZE,
    PARTIAL,
    READINGS,
    REPEAT,
    RULINGS,
    Cards,
    Deck,
    Flower,
    Milestone,
    Reading,
)
from companion.rules.sheaf.hand import HandScore, hand_total, why_missed

BEST_FEW = 3


class BetterSwap(NamedTuple):
    give: Flower
    take: Flower
    total: int
    gain: int

    @property
    def text(self) -> str:
        return f"Swap {self.give.name} for {self.take.name}: +{self.gain}, making {self.total}."


def best_swaps(deck: Deck, cards: Cards, reading: Reading) -> list[BetterSwap]:
    """Single swaps that gain, best first, among the cards that the deck can still supply."""
    if len(cards) < HAND_SIZE:
        return []
    now = hand_total(deck, cards, reading)
    swaps = []
    for give in (flower for flower in deck.flowers if flower in cards):
        kept = list(cards)
        kept.remove(give)
        for take in _still_in_the_deck(deck, cards):
            if (total := hand_total(deck, (*kept, take), reading)) > now:
                swaps.append(BetterSwap(give, take, total, total - now))
    return sorted(swaps, key=lambda swap: -swap.total)[:BEST_FEW]


def best_swap(deck: Deck, score: HandScore) -> str:
    """The one swap that a page shows. It is empty until the hand has all its cards."""
    for give, take, total, _ in best_swaps(deck, score.cards, score.reading):
        return f"Swapping {some(give, 1)} for {some(take, 1)} would make {total}."
    return "No single swap would score more." if score.complete else ""


def missed_together(deck: Deck, score: HandScore) -> list[tuple[Combo, str]]:
    """The combos missed, each with its reason. Those that lack the same cards become one, which is worth them all."""
    found: dict[object, Combo] = {}
    for at, combo in enumerate(score.missed_combos):
        key = frozenset(combo.missing) or at
        if earlier := found.get(key):
            needs = Counter(dict(earlier.milestone.needs)) | Counter(dict(combo.milestone.needs))
            both = Milestone(tuple(needs.items()), earlier.milestone.points + combo.milestone.points)
            found[key] = replace(earlier, milestone=both)
        else:
            found[key] = combo
    return [(combo, why_missed(deck, combo, score.reading).text) for combo in found.values()]


def rulings_named(deck: Deck, reading: Reading, hands: Sequence[Cards] = ()) -> list[str]:
    """A sentence for each ruling that is not the default, or that decides the score of one of these hands."""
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
    """Readings that change the total. Changing both rulings is named only if it gives a new one."""
    now = hand_total(deck, cards, reading)
    single, double, seen = [], [], {now}
    for other in READINGS:
        total = hand_total(deck, cards, other)
        if other.partial != reading.partial and other.repeat != reading.repeat:
            double.append((other.text, total))
        elif total != now:
            single.append((REPEAT[other.repeat] if other.partial == reading.partial else PARTIAL[other.partial], total))
            seen.add(total)
    found = single + [(text, total) for text, total in double if total not in seen]
    return [f"If {text}, this hand scores {total}." for text, total in found]


def deals_below(total: int, distribution: Mapping[int, int]) -> int:
    """`distribution` counts the deals at each score."""
    return sum(deals for other, deals in distribution.items() if other < total)
