"""What every move can do, and the moves that both games have."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

MAX_BATCH = 50


class Move(ABC):
    @abstractmethod
    def title(self, names: Sequence[str]) -> str:
        """A noun phrase that can start a sentence: "Ronan's Coin"."""

    @abstractmethod
    def told(self, names: Sequence[str]) -> str:
        """The move as a sentence of the log."""

    @property
    def parts(self) -> tuple["Move", ...]:
        return (self,)

    @property
    def main(self) -> "Move | None":
        """The one move that this amounts to, if there is one."""
        return self

    def leads_to(self, move: "Move") -> bool:
        """Whether this is only recorded to make way for that move."""
        return False


class UnknownMove(TypeError):
    def __init__(self, move: Move, game: str) -> None:
        super().__init__(f"{type(move).__name__} is not a move of {game}.")


@dataclass(frozen=True)
class PlayerMove(Move):
    player: int

    @property
    def taken(self) -> bool:
        """Whether it is a move or a figure of the player's own, and does not just stand in for one."""
        return True

    @property
    def is_play(self) -> bool:
        """Whether it shows that its round was played, as a count does not."""
        return self.taken


class OwnCount(PlayerMove):
    """A player counting what they hold. It takes no turn, so everyone may do it at once."""

    @property
    def carries_over(self) -> bool:
        """Whether it is as true of a later round, should it be recorded late."""
        return True


@dataclass(frozen=True)
class EndRound(Move):
    def title(self, names: Sequence[str]) -> str:
        return "The end of the round"

    def told(self, names: Sequence[str]) -> str:
        return "The round ended."


@dataclass(frozen=True)
class Finish(Move):
    def title(self, names: Sequence[str]) -> str:
        return "The end of the game"

    def told(self, names: Sequence[str]) -> str:
        return "The table finished the game."


@dataclass(frozen=True)
class Batch(Move):
    """Several moves, recorded and undone as one."""

    moves: tuple[Move, ...]

    def title(self, names: Sequence[str]) -> str:
        if self.main:
            return self.main.title(names)
        if all(isinstance(move, OwnCount) for move in self.moves):
            return "A count"
        return "The final count" if Finish() in self.moves else "A catch-up"

    def told(self, names: Sequence[str]) -> str:
        return " ".join(move.told(names) for move in self.moves)

    @property
    def parts(self) -> tuple[Move, ...]:
        return self.moves

    @property
    def main(self) -> Move | None:
        *earlier, last = self.moves
        return last if all(move.leads_to(last) for move in earlier) else None


def as_one(moves: Sequence[Move]) -> Move | None:
    if len(moves) > 1:
        return Batch(tuple(moves))
    return moves[0] if moves else None
