"""Sheaf's moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.moves import EndRound, Finish, Move, OwnCount, PlayerMove
from companion.rules.seating import Seats
from companion.rules.sheaf.combos import hand_words
from companion.rules.sheaf.deck import Cards


@dataclass(frozen=True)
class Draw(PlayerMove):
    def title(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s draw"

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} drew and discarded."


@dataclass(frozen=True)
class Swap(PlayerMove):
    def title(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s swap"

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} swapped with the discard area."


@dataclass(frozen=True)
class Hand(OwnCount):
    cards: Cards

    def title(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s hand"

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} held {hand_words(self.cards)}."


@dataclass(frozen=True)
class SitOut(OwnCount):
    """A player stays at the table, and has no hand in this round. This is our ruling."""

    @property
    def shows_participation(self) -> bool:
        return False

    @property
    def carries_over(self) -> bool:
        return False

    def title(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s sitting out"

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} sat out the round."

    def prepares(self, move: Move) -> bool:
        return isinstance(move, EndRound | Finish)


SheafMove = Draw | Swap | Hand | SitOut | Seats | EndRound | Finish
