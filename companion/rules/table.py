"""The base classes of a game: its set-up, and the table that its moves change."""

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
    """The rule that a move breaks. The players may record the move anyway."""

    code: str
    text: str
    # This is False if the players did nothing wrong, as when they stop early. Only the API reports such an objection.
    breaks_a_rule: bool = field(default=True, compare=False)


@dataclass(frozen=True)
class Setup(ABC):
    """What is chosen before play: the players, who starts, and each game's own options."""

    game: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]

    players: tuple[Player, ...]
    first: int = 0
    # The number of players, at the end of `players`, who join later through a change of seats.
    late: int = field(default=0, kw_only=True)

    @property
    def original_seats(self) -> range:
        return range(len(self.players) - self.late)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """Each seat's chosen colour, or the next unused one."""
        chosen = [player.colour for player in self.players]
        spare = (colour for colour in COLOURS if colour not in chosen)
        return tuple(colour or next(spare) for colour in chosen)

    @abstractmethod
    def start(self) -> "Table": ...


@dataclass(frozen=True)
class Table(ABC):
    """The state of a game at one moment. It is immutable: each move gives a new table."""

    setup: Setup
    seating: Seating = field(default=Seating(), kw_only=True)
    # The seats that have not taken part so far. `replay` updates this, and `after` does not.
    yet_to_play: frozenset[int] = field(default=frozenset(), kw_only=True, compare=False)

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
    def next(self) -> int | None:
        """The seat whose turn it is, if any."""

    @property
    @abstractmethod
    def totals(self) -> tuple[int, ...]:
        """Each seat's score, as if the game ended now."""

    @property
    @abstractmethod
    def places(self) -> tuple[int, ...]: ...

    @abstractmethod
    def objections(self, move: Move) -> tuple[Objection, ...]:
        """Return the rules that the move would break at this table."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """Return the table after one of this game's moves, even if there are objections to it."""

    def after_setup_change(self, setup: Mapping[str, Any]) -> Self:
        """Return the table once the players start to use these set-up values.

        `self.setup` holds only the final values, which apply from the start. Override this for state that depends on
        when a value was changed.
        """
        return self

    def with_newcomers(self, players: tuple[Player, ...]) -> Self:
        """Return the table with a seat for each of these players, who have not joined yet."""
        setup = replace(self.setup, players=self.setup.players + players, late=self.setup.late + len(players))
        return replace(self, setup=setup)

    def results(self, seat: int) -> list[int]:
        """Return the seat's scores that History compares across games."""
        return [self.totals[seat]]

    def describe(self, move: Move, batched: bool = False) -> str:
        """Describe a move made at this table in a sentence for the log. `batched` says that it is in a batch."""
        names = self.setup.names
        return self.seating.describe(move, names) if isinstance(move, Seats) else move.describe(names)

    def replaced_by(self, move: Move) -> Move | None:
        """Return the earlier move that this one would replace, if any."""
        return None

    def round_of(self, move: Move) -> int:
        """Return the round that the move would belong to."""
        return self.round

    def still_applies(self, objection: Objection, move: Move, round: int) -> bool:
        """Whether an objection to an earlier move still applies at this table."""
        return True

    @property
    def order(self) -> tuple[int, ...]:
        return self.seating.order

    @property
    def first(self) -> int:
        """The seat that starts this round."""
        return self.seating.first

    @property
    def away(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.setup.players)) if seat not in self.order)

    @property
    def never_played(self) -> frozenset[int]:
        """The seats that left without taking part. By our ruling, only the log and the API mention them."""
        return self.yet_to_play.difference(self.order)

    @property
    def took_part(self) -> list[int]:
        return [seat for seat in range(len(self.setup.players)) if seat not in self.never_played]

    @property
    def leavers(self) -> tuple[int, ...]:
        """The seats that took part and then left."""
        return tuple(seat for seat in self.away if seat not in self.never_played)

    def attendance(self, seat: int) -> str:
        """Say when a player joined and left, or return "" if they were there throughout."""
        joined = (f"joined {self._during(round)}" for who, round in self.seating.joined if who == seat)
        return ", ".join(filter(None, (*joined, self.absence(seat))))

    def absence(self, seat: int) -> str:
        """Say when a player left, or return "" if they have not."""
        round = dict(self.seating.left).get(seat)
        return f"left {self._during(round)}" if round else ""

    def _during(self, round: int) -> str:
        return f"in round {round}" if round <= self.round else "after the last round"

    def up_to(self, round: int) -> Self:
        """Return the table for display, without the empty rounds after `round`."""
        return self

    def if_away(self, seat: int) -> tuple[Objection, ...]:
        """Return an objection if the seat is not in the order of play."""
        if seat in self.order:
            return ()
        return (Objection("away", f"{self.setup.names[seat]} {self.absence(seat) or 'had not joined yet'}."),)

    @property
    def next_game(self) -> Setup:
        """The set-up for a rematch between those who are at the table now."""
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
        """Whether a tie for first place needs a further count. If so, `winners` lists everyone in the tie."""
        return False

    @property
    def verdict(self) -> str:
        """The result in words, such as "Poppy wins"."""
        names = [self.setup.names[seat] for seat in self.winners if seat not in self.never_played]
        return f"{listed(names)} {'wins' if len(names) == 1 else 'share the win'}"

    @property
    def ranking(self) -> list[int]:
        """The seats that took part, best place first."""
        return sorted(self.took_part, key=self.places.__getitem__)
