"""The rulebook's names and numbers, each stated once."""

from typing import NamedTuple

from companion.rules.words import counted, listed

HELPERS = 3
GOAL = 10
FACE_UP_ROW = 6
COIN_GAIN = 2
TRADE_COST = 1
MAJORITY_BONUS = 2
# Matching symbols needed, and the Friendship they give.
CHARACTER_BONUS = ((2, 1), (4, 3), (6, 7))
MAX_TALLY = 999

LIKES = {"berry": "Berry & Fruit", "grass": "Grass & Leaves", "flower": "Flowers", "nut": "Nuts & Trees"}
SYMBOLS = {**LIKES, "wild": "Wild"}
REWARDS = ("friendship", "coins", "cards")


class Tallies(NamedTuple):
    friendship: int = 0
    coins: int = 0
    cards: int = 0
    friends: int = 0
    matching: int = 0


TALLIES = Tallies._fields
STARTING_COINS = 2
START = Tallies(coins=STARTING_COINS)
TALLY_NAMES = {
    "friendship": "Friendship",
    "coins": "Coins",
    "cards": "Flower cards",
    "friends": "Garden Friends",
    "matching": "Matching symbols",
}
_NOUNS = {"coins": "Coin", "cards": "card", "friends": "Garden Friend", "matching": "matching symbol"}


def symbol_name(symbol: str, count: int = 1) -> str:
    """Name a symbol as it is said after that number: "1 Flower", but "2 Flowers"."""
    return "Flower" if (symbol, count) == ("flower", 1) else SYMBOLS[symbol]


def amount(tally: str, number: int) -> str:
    """Return a number with its tally's noun, such as "2 Coins"."""
    return counted(number, _NOUNS[tally]) if tally in _NOUNS else f"{number} Friendship"


def gains(tallies: Tallies) -> str:
    """Describe the tallies that are not 0, such as "+2 Friendship and +2 cards"."""
    return listed(f"+{amount(name, n)}" for name, n in zip(TALLIES, tallies, strict=True) if n)


class Card(NamedTuple):
    name: str
    cost: int


CARDS = {
    "face-up": Card("a Flower", 1),
    "wild": Card("a Wild Flower", 2),
    "deck": Card("a Flower from the deck", 1),
}

EVENT_FACES = {
    "friendship-1": Tallies(friendship=1),
    "friendship-2": Tallies(friendship=2),
    "coins-2": Tallies(coins=2),
    "coins-3": Tallies(coins=3),
    "cards-2": Tallies(cards=2),
    "cards-3": Tallies(cards=3),
}


# What a gain may add, by its source.
SOURCES = {
    "event": tuple(EVENT_FACES.values()),
    "friend": tuple(Tallies(friendship=points) for points in range(1, 10)),
}


class Friend(NamedTuple):
    """A Garden Friend card. `symbols` pairs each symbol shown with its count, in SYMBOLS order."""

    name: str
    symbols: tuple[tuple[str, int], ...]
    reward: Tallies

    @property
    def cost(self) -> int:
        return sum(count for _, count in self.symbols)

    @property
    def label(self) -> str:
        return self.name or "a Garden Friend"

    @property
    def shows(self) -> str:
        return ", ".join(f"{count} {symbol_name(symbol, count)}" for symbol, count in self.symbols)

    @property
    def details(self) -> str:
        return "; ".join(filter(None, (self.shows, gains(self.reward) or "no reward")))


# The only Garden Friend that the rulebook describes.
LAMB = Friend("Lamb", (("grass", 3),), Tallies(friendship=2, cards=2))
