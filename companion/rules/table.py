"""What a game must offer to be replayed: a set-up, and a table that moves change."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from companion.rules.moves import Move
from companion.rules.seating import Player as Player
from companion.rules.seating import Seating, Seats
from companion.rules.words import listed

COLOURS = (
    *("red", "blue", "yellow", "green", "purple", "orange"),
    *("pink", "teal", "brown", "grey", "black", "white"),
)


@dataclass(frozen=True)
class Objection:
    """Why the rules would stop a move. The table may record it anyway."""

    code: str
    text: str
    # False where the players did nothing wrong, as in stopping early. Only the API raises or shows such an objection.
    breaks_a_rule: bool = field(default=True, compare=False)


@dataclass(frozen=True)
class Setup(ABC):
    game: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]

    players: tuple[Player, ...]
    first: int = 0
    # How many of the players, the last ones, are brought to the table by a change of seats.
    late: int = field(default=0, kw_only=True)

    @property
    def original_seats(self) -> range:
        return range(len(self.players) - self.late)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def colours(self) -> tuple[str, ...]:
        chosen = [player.colour for player in self.players]
        spare = (colour for colour in COLOURS if colour not in chosen)
        return tuple(colour or next(spare) for colour in chosen)

    @abstractmethod
    def start(self) -> "Table": ...


@dataclass(frozen=True)
class Table(ABC):
    """A game at one moment."""

    setup: Setup
    seating: Seating = field(default=Seating(), kw_only=True)
    # The seats with no move or figure of their own so far. Only a replay keeps this up.
    unmoved: frozenset[int] = field(default=frozenset(), kw_only=True, compare=False)

    def __post_init__(self) -> None:
        if not self.seating.order:
            object.__setattr__(self, "seating", Seating(tuple(self.setup.original_seats), self.setup.first))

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

    def under(self, setup: Mapping[str, Any]) -> Self:
        """The table once the players go on with these values of the set-up.

        `self.setup` has only the final values, which hold from the start. This is for what depends on their timing.
        """
        return self

    def results(self, seat: int) -> list[int]:
        """The seat's scores that can be compared with those of other games."""
        return [self.totals[seat]]

    def tell(self, move: Move, batched: bool = False) -> str:
        """What the move does to this table, as a sentence of the log."""
        names = self.setup.names
        return self.seating.tell(move, names) if isinstance(move, Seats) else move.told(names)

    def replaced_by(self, move: Move) -> Move | None:
        """An earlier move that this one would put out of effect."""
        return None

    def round_of(self, move: Move) -> int:
        return self.round

    def upholds(self, objection: Objection, move: Move, round: int) -> bool:
        """Whether an earlier move's objection still deserves its flag."""
        return True

    @property
    def order(self) -> tuple[int, ...]:
        return self.seating.order

    @property
    def first(self) -> int:
        """Who begins this round."""
        return self.seating.first

    @property
    def away(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.setup.players)) if seat not in self.order)

    @property
    def never_played(self) -> frozenset[int]:
        """The seats that left with nothing of their own. By our ruling, only the log and the API mention them."""
        return self.unmoved.difference(self.order)

    @property
    def took_part(self) -> list[int]:
        return [seat for seat in range(len(self.setup.players)) if seat not in self.never_played]

    @property
    def leavers(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.away if seat not in self.never_played)

    def attendance(self, seat: int) -> str:
        """When a player joined and left, if they were not there throughout."""
        joined = (f"joined {self._during(round)}" for who, round in self.seating.joined if who == seat)
        return ", ".join(filter(None, (*joined, self.absence(seat))))

    def absence(self, seat: int) -> str:
        """When a player who is away left."""
        round = dict(self.seating.left).get(seat)
        return f"left {self._during(round)}" if round else ""

    def _during(self, round: int) -> str:
        return f"in round {round}" if round <= self.round else "after the last round"

    def up_to(self, round: int) -> Self:
        """The same table for showing, without the later rounds, in which nothing was played."""
        return self

    def if_away(self, seat: int) -> tuple[Objection, ...]:
        if seat in self.order:
            return ()
        return (Objection("away", f"{self.setup.names[seat]} {self.absence(seat) or 'had not joined yet'}."),)

    @property
    def next_game(self) -> Setup:
        """The same set-up, for those who are at the table now."""
        setup = self.setup
        if self.order == tuple(range(len(setup.players))):
            return replace(setup, late=0)
        players = tuple(replace(setup.players[seat], colour=setup.colours[seat]) for seat in self.order)
        first = self.order.index(setup.first) if setup.first in self.order else 0
        return replace(setup, players=players, first=first, late=0)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1) if self.over else ()

    @property
    def undecided(self) -> bool:
        """Whether `winners` only lists who could win, until something more is counted. `verdict` then asks for it."""
        return False

    @property
    def verdict(self) -> str:
        names = [self.setup.names[seat] for seat in self.winners if seat not in self.never_played]
        return f"{listed(names)} {'wins' if len(names) == 1 else 'share the win'}"

    @property
    def ranking(self) -> list[int]:
        return sorted(self.took_part, key=self.places.__getitem__)
