"""A hand's score, with a line for every point and a reason for every milestone missed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from companion.rules.scoring import Line, Score
from companion.rules.sheaf.combos import Combo, hand_words
from companion.rules.sheaf.deck import FLOWER_POINT, HAND_SIZE, Cards, Deck, Flower, Milestone, Reading
from companion.rules.words import NUMBER_WORDS


@dataclass(frozen=True)
class Variety:
    """The subject of the score line for different flowers."""

    flowers: tuple[Flower, ...]

    @property
    def cards(self) -> list[str]:
        return [flower.id for flower in self.flowers]

    @property
    def words(self) -> str:
        kinds = "flower" if len(self.flowers) == 1 else "different flowers"
        return f"{NUMBER_WORDS[len(self.flowers)].capitalize()} {kinds}"


class Group(NamedTuple):
    """The score lines for one flower's milestones."""

    flower: Flower
    score: Score


class Missed(NamedTuple):
    flower: Flower
    worth: int
    text: str


@dataclass(frozen=True)
class HandScore:
    cards: Cards
    reading: Reading
    variety: Line | None
    groups: tuple[Group, ...]
    missed: tuple[Missed, ...]
    # The combo behind each item of `missed`.
    missed_combos: tuple[Combo, ...] = ()

    @property
    def complete(self) -> bool:
        return len(self.cards) == HAND_SIZE

    @property
    def lines(self) -> tuple[Line, ...]:
        rows = (
            replace(line, text=f"{flower.name}: {line.text}") for flower, score in self.groups for line in score.lines
        )
        return (self.variety, *rows) if self.variety else ()

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def hand_total(deck: Deck, cards: Cards, reading: Reading) -> int:
    """Return a hand's total: a point for each different flower, plus that flower's milestones.

    Cards are not used up, so one card may count toward the milestones of several flowers.
    """
    held = Counter(card.id for card in cards)
    total = FLOWER_POINT * len(held)
    for id in held:
        for milestone, scores, _ in _check_milestones(deck.by_id[id], held, reading):
            if scores:
                total += milestone.points
    return total


def score_hand(deck: Deck, cards: Cards, reading: Reading) -> HandScore:
    """Score a hand, with a line for every point and a reason for every milestone missed."""
    held = Counter(card.id for card in cards)
    flowers = tuple(flower for flower in deck.flowers if flower.id in held)
    groups, missed_combos = [], []
    for flower in flowers:
        lines = []
        for milestone, scores, set_number in _check_milestones(flower, held, reading):
            if scores:
                combo = Combo(flower, milestone, set_number)
                lines.append(Line(milestone.points, combo.words(deck), combo))
            elif set_number == 1:
                missing = tuple((id, copies - held[id]) for id, copies in milestone.needs if held[id] < copies)
                missed_combos.append(Combo(flower, milestone, missing=missing))
        if lines:
            groups.append(Group(flower, Score(tuple(lines))))
    missed = tuple(why_missed(deck, combo, reading) for combo in missed_combos)
    return HandScore(cards, reading, _variety(flowers), tuple(groups), missed, tuple(missed_combos))


def _check_milestones(flower: Flower, held: Counter[str], reading: Reading) -> Iterator[tuple[Milestone, bool, int]]:
    """Yield (milestone, whether it scores, set number) for each of the flower's milestones on each set of cards."""
    for set_number in count(1):
        met = [all(held[id] >= copies for id, copies in milestone.needs) for milestone in flower.milestones]
        for at, milestone in enumerate(flower.milestones):
            required = {"any": met[at : at + 1], "in-order": met[: at + 1], "none": met}[reading.partial]
            yield milestone, all(required), set_number
        if reading.repeat == "once":
            return
        held = held - flower.full_set
        if flower.id not in held:
            return


def milestone_label(deck: Deck, milestone: Milestone) -> str:
    """Return a short name for a milestone, for tables of odds."""
    cards = tuple(deck.by_id[id] for id, copies in milestone.needs for _ in range(copies))
    return hand_words(cards) + (f" ({milestone.note})" if milestone.note else "")


def _variety(flowers: tuple[Flower, ...]) -> Line | None:
    if not flowers:
        return None
    about = Variety(flowers)
    return Line(FLOWER_POINT * len(flowers), f"{about.words}: {', '.join(flower.name for flower in flowers)}", about)


def why_missed(deck: Deck, combo: Combo, reading: Reading) -> Missed:
    """Explain a combo that did not score: it lacks cards, or a house rule withholds its points."""
    worth = combo.milestone.points
    if combo.missing:
        return Missed(combo.flower, worth, combo.wanted(deck))
    blocker = "the combos before it" if reading.partial == "in-order" else "all of its flower's combos"
    return Missed(combo.flower, worth, f"{combo.words(deck)}: your house rule gives its +{worth} only with {blocker}")
