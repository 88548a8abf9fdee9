"""Combos: a deck's milestones in the words and pictures that players see."""

import re
from collections import Counter
from dataclasses import dataclass

from companion.rules.sheaf.deck import Cards, Deck, Flower, Milestone
from companion.rules.words import NUMBER_WORDS, capitalised, listed

# These are the notes that the rulebook uses. Any other note, from a revised deck, is shown in brackets.
_PAIRS = {"second pair": "A second pair", "both pairs": "Both pairs"}
_TOGETHER = {"whole structure": "all together", "all three": "all three"}


@dataclass(frozen=True)
class Combo:
    """A flower's milestone in one hand, with the set of cards that it was scored on and any cards that it lacks."""

    flower: Flower
    milestone: Milestone
    set_number: int = 1
    missing: tuple[tuple[str, int], ...] = ()

    @property
    def cards(self) -> list[str]:
        """The ids of the cards to draw. A second pair is drawn without the first."""
        ids = [id for id, copies in self.milestone.needs for _ in range(copies)]
        return ids[:2] if _pairs(self.milestone) == _PAIRS["second pair"] else ids

    def words(self, deck: Deck) -> str:
        """Describe the combo, such as "A pair of Roses"."""
        milestone = self.milestone
        (id, copies), *others = milestone.needs
        cards = [some(deck.by_id[each], count) for each, count in milestone.needs]
        if pairs := _pairs(milestone):
            text = f"{pairs} of {plural(deck.by_id[id])}"
        elif others and milestone.note in _TOGETHER:
            text = f"{listed(cards)}, {_TOGETHER[milestone.note]}"
        else:
            text = f"{cards[0]} with {listed(cards[1:])}" if others else cards[0]
            text = f"a pair of {plural(deck.by_id[id])}" if copies == 2 and not others else text
            text += "" if id == self.flower.id else f", for your {self.flower.name}"
            text += f" ({milestone.note})" if milestone.note else ""
        return capitalised(text) + (", again" if self.set_number > 1 else "")

    def wanted(self, deck: Deck) -> str:
        """Describe the cards that a missed combo still needs, and its points."""
        needs = dict(self.milestone.needs)
        cards = (some(deck.by_id[id], short, more=short < needs[id]) for id, short in self.missing)
        return f"{capitalised(listed(cards))} for +{self.milestone.points}"


def hand_words(cards: Cards) -> str:
    """List a hand as it is said aloud, such as "2 Roses, Ivy"."""
    held = Counter(cards).items()
    return ", ".join(flower.name if count == 1 else f"{count} {plural(flower)}" for flower, count in held)


def combos_of(flower: Flower) -> list[Combo]:
    return [Combo(flower, milestone) for milestone in flower.milestones]


def some(flower: Flower, count: int, more: bool = False) -> str:
    """Name a number of cards, such as "an Ivy", "two Roses" or "one more Rose"."""
    name = flower.name if count == 1 else plural(flower)
    if more:
        return f"{NUMBER_WORDS[count]} more {name}"
    if count > 1:
        return f"{NUMBER_WORDS[count]} {name}"
    article = "an" if name[0] in "AEIOUaeiou" else "a"
    return f"{article} {name}"


def plural(flower: Flower) -> str:
    """Return the flower's name in the plural. A name that does not end in a letter from a to z is unchanged."""
    for ending, plural_ending in (("(?<=[b-df-hj-np-tv-z])y$", "ies"), ("(s|x|ch|sh)$", r"\1es"), ("([a-z])$", r"\1s")):
        if re.search(ending, flower.name):
            return re.sub(ending, plural_ending, flower.name)
    return flower.name


def _pairs(milestone: Milestone) -> str:
    """Return the wording of a milestone for two pairs of one flower, or "" for any other."""
    return _PAIRS.get(milestone.note, "") if [copies for _, copies in milestone.needs] == [4] else ""
