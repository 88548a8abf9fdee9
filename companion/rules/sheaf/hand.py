"""A hand's score, with a line for every point and a reason for every milestone missed."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from companion.rules.scoring import Line, Score
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck, Flower, Milestone, Reading
from companion.rules.sheaf.rows import FLOWER_POINT, rows_of
from companion.rules.words import NUMBER_WORDS, listed


class Group(NamedTuple):
    """The lines of one flower's row."""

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

    @property
    def complete(self) -> bool:
        return len(self.cards) == HAND_SIZE

    @property
    def lines(self) -> tuple[Line, ...]:
        rows = (
            Line(line.points, f"{flower.name}: {line.text}") for flower, score in self.groups for line in score.lines
        )
        return (self.variety, *rows) if self.variety else ()

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def score_hand(deck: Deck, cards: Cards, reading: Reading) -> HandScore:
    rows = rows_of(deck)
    hand, counts = rows.pack(cards), Counter(card.id for card in cards)
    held = [row for row in rows.rows if hand & row.own]
    groups, missed = [], []
    for row in held:
        milestones, labels = row.flower.milestones, _labels(deck, row.flower.id)
        paid_sets = row.paid_sets(row.sets(hand), reading)
        lines = tuple(
            Line(milestone.points, labels[index] + (f", set {number}" if number > 1 else ""))
            for number, paid in enumerate(paid_sets, 1)
            for index, milestone in enumerate(milestones)
            if paid >> index & 1
        )
        if lines:
            groups.append(Group(row.flower, Score(lines)))
        missed += [
            Missed(row.flower, milestone.points, f"{labels[index]}; {_why_not(deck, milestone, counts, reading)}")
            for index, milestone in enumerate(milestones)
            if not paid_sets[0] >> index & 1
        ]
    return HandScore(cards, reading, _variety([row.flower for row in held]), tuple(groups), tuple(missed))


def milestone_label(deck: Deck, milestone: Milestone) -> str:
    return deck.named(milestone.needs) + (f" ({milestone.note})" if milestone.note else "")


@lru_cache(maxsize=512)
def _labels(deck: Deck, id: str) -> list[str]:
    return [milestone_label(deck, milestone) for milestone in deck.by_id[id].milestones]


def _variety(flowers: list[Flower]) -> Line | None:
    if not flowers:
        return None
    kinds = "flower" if len(flowers) == 1 else "different flowers"
    names = ", ".join(flower.name for flower in flowers)
    return Line(FLOWER_POINT * len(flowers), f"{NUMBER_WORDS[len(flowers)].capitalize()} {kinds}: {names}")


def _why_not(deck: Deck, milestone: Milestone, counts: Counter[str], reading: Reading) -> str:
    short = [f"{count - counts[id]} {deck.by_id[id].name}" for id, count in milestone.needs if counts[id] < count]
    if short:
        return f"missing {listed(short)}"
    blocker = "an earlier milestone" if reading.partial == "in-order" else "the whole row"
    return f"met, but by your ruling it needs {blocker} too"
