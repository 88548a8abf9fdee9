"""The base classes of moves, and the moves that both games have."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

MAX_BATCH = 50


class Move(ABC):
    @abstractmethod
    def title(self, names: Sequence[str]) -> str:
        """Name the move in a phrase that can start a sentence, such as "Ronan's Coin"."""

    @abstractmethod
    def describe(self, names: Sequence[str]) -> str:
        """Describe the move in a sentence for the log."""

    @property
    def parts(self) -> tuple["Move", ...]:
        """The single moves in this one. Only a batch has more than one."""
        return (self,)

    @property
    def main(self) -> "Move | None":
        """The move itself. For a batch, its last move if the others only prepare it, and otherwise None."""
        return self

    def prepares(self, move: "Move") -> bool:
        """Whether this move is recorded only to allow `move`, as a skipped turn allows the round to end."""
        return False


class UnknownMove(TypeError):
    def __init__(self, move: Move, game: str) -> None:
        super().__init__(f"{type(move).__name__} is not a move of {game}.")


@dataclass(frozen=True)
class PlayerMove(Move):
    player: int

    @property
    def shows_participation(self) -> bool:
        """Whether the move shows that the player took part. A skipped turn does not."""
        return True

    @property
    def is_play(self) -> bool:
        """Whether the move shows that its round was played. A recount does not."""
        return self.shows_participation


class OwnCount(PlayerMove):
    """A player's count of what they hold. It takes no turn, so all players may record one at the same time."""

    @property
    def carries_over(self) -> bool:
        """Whether the move is still valid if it reaches the server after its round has ended."""
        return True


@dataclass(frozen=True)
class EndRound(Move):
    def title(self, names: Sequence[str]) -> str:
        return "The end of the round"

    def describe(self, names: Sequence[str]) -> str:
        return "The round ended."


@dataclass(frozen=True)
class Finish(Move):
    def title(self, names: Sequence[str]) -> str:
        return "The end of the game"

    def describe(self, names: Sequence[str]) -> str:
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

    def describe(self, names: Sequence[str]) -> str:
        return " ".join(move.describe(names) for move in self.moves)

    @property
    def parts(self) -> tuple[Move, ...]:
        return self.moves

    @property
    def main(self) -> Move | None:
        *earlier, last = self.moves
        return last if all(move.prepares(last) for move in earlier) else None


def as_one(moves: Sequence[Move]) -> Move | None:
    """Return several moves as a batch, one move as itself, and no moves as None."""
    if len(moves) > 1:
        return Batch(tuple(moves))
    return moves[0] if moves else None
