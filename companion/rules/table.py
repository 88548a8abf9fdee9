"""What a game must offer to be replayed: a set-up, and a table that moves change."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from companion.rules.moves import Move
from companion.rules.words import listed

COLOURS = (
    *("red", "blue", "yellow", "green", "purple", "orange"),
    *("pink", "teal", "brown", "grey", "black", "white"),
)


@dataclass(frozen=True)
class Player:
    name: str
    likes: str | None = None
    colour: str | None = None


@dataclass(frozen=True)
class Objection:
    """Why the rules would stop a move. The table may record it anyway."""

    code: str
    text: str


@dataclass(frozen=True)
class Setup(ABC):
    game: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]

    players: tuple[Player, ...]
    first: int = 0

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def colours(self) -> tuple[str, ...]:
        chosen = [player.colour for player in self.players]
        spare = (colour for colour in COLOURS if colour not in chosen)
        return tuple(colour or next(spare) for colour in chosen)

    def clockwise(self, start: int) -> list[int]:
        count = len(self.players)
        return [(start + step) % count for step in range(count)]

    @abstractmethod
    def start(self) -> "Table": ...


@dataclass(frozen=True)
class Table(ABC):
    """A game at one moment."""

    setup: Setup

    @property
    @abstractmethod
    def round(self) -> int:
        """The round in play or, once the game is over, the last one played."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def next(self) -> int | None: ...

    @property
    @abstractmethod
    def totals(self) -> tuple[int, ...]:
        """Each seat's score, as if the game ended now."""

    @property
    @abstractmethod
    def places(self) -> tuple[int, ...]: ...

    @abstractmethod
    def objections(self, move: Move) -> tuple[Objection, ...]: ...

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The table once one of this game's moves is made. No objection makes it fail."""

    def results(self, seat: int) -> list[int]:
        """The seat's scores that can be compared with those of other games."""
        return [self.totals[seat]]

    def round_of(self, move: Move) -> int:
        return self.round

    def upholds(self, objection: Objection, move: Move, round: int) -> bool:
        """Whether an earlier move's objection still deserves its flag."""
        return True

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1) if self.over else ()

    @property
    def verdict(self) -> str:
        names = [self.setup.names[seat] for seat in self.winners]
        return f"{listed(names)} {'wins' if len(names) == 1 else 'share the win'}"

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.setup.players)), key=self.places.__getitem__)
