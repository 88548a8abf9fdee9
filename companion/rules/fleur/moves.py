"""La Petite Fleur's moves: what each costs and gives, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from companion.rules.fleur.rulebook import (
    CARDS,
    COIN_GAIN,
    EVENT_FACES,
    TRADE_COST,
    Friend,
    Tallies,
    amount,
    gains,
)
from companion.rules.moves import EndRound, Finish, Move, OwnCount, PlayerMove
from companion.rules.seating import Seats
from companion.rules.words import listed

NOTHING = Tallies()


class Placement(PlayerMove):
    """A turn: it uses one Helper."""

    location: ClassVar[str]
    once_per_round: ClassVar[bool] = False

    @property
    def cost(self) -> Tallies:
        return NOTHING

    @property
    def gain(self) -> Tallies:
        return NOTHING

    @property
    def purchase(self) -> str:
        """What the cost pays for."""
        return f"the {self.location}"

    def title(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s {self.location}"


@dataclass(frozen=True)
class Skip(Placement):
    location = "skipped turn"

    @property
    def taken(self) -> bool:
        return False

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s turn was skipped."

    def leads_to(self, move: Move) -> bool:
        return isinstance(move, EndRound)


@dataclass(frozen=True)
class Coin(Placement):
    location = "Coin"

    @property
    def gain(self) -> Tallies:
        return Tallies(coins=COIN_GAIN)

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} took {amount('coins', COIN_GAIN)}."


@dataclass(frozen=True)
class Buy(Placement):
    location = "Flower"
    card: str

    @property
    def cost(self) -> Tallies:
        return Tallies(coins=CARDS[self.card].cost)

    @property
    def gain(self) -> Tallies:
        return Tallies(cards=1)

    @property
    def purchase(self) -> str:
        return CARDS[self.card].name

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} bought {self.purchase}."


@dataclass(frozen=True)
class Event(Placement):
    location = "Event"
    once_per_round = True
    face: str

    @property
    def gain(self) -> Tallies:
        return EVENT_FACES[self.face]

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} rolled {gains(self.gain)}."


@dataclass(frozen=True)
class Trade(Placement):
    location = "Trading Post"
    once_per_round = True
    drawn: int

    @property
    def cost(self) -> Tallies:
        return Tallies(cards=TRADE_COST)

    @property
    def gain(self) -> Tallies:
        return Tallies(cards=self.drawn)

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} traded {amount('cards', TRADE_COST)} for {self.drawn}."


@dataclass(frozen=True)
class Invite(Placement):
    location = "Garden Friend"
    friend: Friend

    @property
    def cost(self) -> Tallies:
        return Tallies(cards=self.friend.cost)

    @property
    def gain(self) -> Tallies:
        return self.friend.reward._replace(friends=1)

    @property
    def purchase(self) -> str:
        return self.friend.name or "this Garden Friend"

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} invited {self.friend.label} ({self.friend.details})."


@dataclass(frozen=True)
class Adjust(OwnCount):
    """Sets tallies to what the table shows or, with `add`, adds to them. One with a `source` is called a gain."""

    values: tuple[tuple[str, int], ...]
    add: bool = False
    source: str | None = None

    @property
    def told_as(self) -> Event | Invite | None:
        """The placement that a gain reads as. It uses no Helper, and nobody has entered its Friend's symbols."""
        if not self.source:
            return None
        gain = NOTHING._replace(**dict(self.values))
        if self.source == "friend":
            return Invite(self.player, Friend("", (), gain))
        return Event(self.player, next(face for face, gives in EVENT_FACES.items() if gives == gain))

    @property
    def taken(self) -> bool:
        """A count gives a 0 to anyone who is still seated, whether or not they played."""
        return any(number for _, number in self.values)

    @property
    def is_play(self) -> bool:
        return self.add and self.taken

    @property
    def carries_over(self) -> bool:
        return not self.source

    def title(self, names: Sequence[str]) -> str:
        if placement := self.told_as:
            return placement.title(names)
        return f"{names[self.player]}'s {self._steps() if self.add else 'recount'}"

    def told(self, names: Sequence[str]) -> str:
        name = names[self.player]
        if placement := self.told_as:
            return placement.told(names)
        if not self.add:
            return f"{name} counted {listed(amount(tally, n) for tally, n in self.values)}."
        if not self.taken:
            return f"{name}'s tallies were confirmed."
        changes = (f"{'gained' if n > 0 else 'lost'} {amount(tally, abs(n))}" for tally, n in self.values if n)
        return f"{name} {listed(changes)}."

    def _steps(self) -> str:
        steps = (f"{'+' if n > 0 else '−'}{amount(tally, abs(n))}" for tally, n in self.values if n)
        return listed(steps) or "count"


@dataclass(frozen=True)
class BeginRound(Move):
    """Says that play has gone on after a recount took back a 10. At other tables, the next placement says so."""

    def title(self, names: Sequence[str]) -> str:
        return "The start of the round"

    def told(self, names: Sequence[str]) -> str:
        return "Play went on."

    def leads_to(self, move: Move) -> bool:
        return not isinstance(move, Adjust) or move.add


FleurMove = Placement | Adjust | BeginRound | Seats | EndRound | Finish


def as_played(move: Move) -> Move:
    """A gain as the roll or invitation behind it, and any other move as it is."""
    return (isinstance(move, Adjust) and move.told_as) or move
