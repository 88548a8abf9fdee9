"""La Petite Fleur's moves: what each costs and gives, and its wording in the log."""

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
    """A turn, in which a player places one Helper on a location."""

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
    def shows_participation(self) -> bool:
        return False

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]}'s turn was skipped."

    def prepares(self, move: Move) -> bool:
        return isinstance(move, EndRound)


@dataclass(frozen=True)
class Coin(Placement):
    location = "Coin"

    @property
    def gain(self) -> Tallies:
        return Tallies(coins=COIN_GAIN)

    def describe(self, names: Sequence[str]) -> str:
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

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} bought {self.purchase}."


@dataclass(frozen=True)
class Event(Placement):
    location = "Event"
    once_per_round = True
    face: str

    @property
    def gain(self) -> Tallies:
        return EVENT_FACES[self.face]

    def describe(self, names: Sequence[str]) -> str:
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

    def describe(self, names: Sequence[str]) -> str:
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

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.player]} invited {self.friend.label} ({self.friend.details})."


@dataclass(frozen=True)
class Adjust(OwnCount):
    """Sets a player's tallies or, with `add`, adds to them. An addition with a `source` is called a gain."""

    values: tuple[tuple[str, int], ...]
    add: bool = False
    source: str | None = None

    @property
    def shown_as(self) -> Event | Invite | None:
        """The Event or Invite that a gain is shown as, or None if this is not a gain. Its Friend has no symbols."""
        if not self.source:
            return None
        gain = NOTHING._replace(**dict(self.values))
        if self.source == "friend":
            return Invite(self.player, Friend("", (), gain))
        return Event(self.player, next(face for face, gives in EVENT_FACES.items() if gives == gain))

    @property
    def shows_participation(self) -> bool:
        """Whether any figure is not 0. A count gives 0 even to a seated player who never played."""
        return any(number for _, number in self.values)

    @property
    def is_play(self) -> bool:
        return self.add and self.shows_participation

    @property
    def carries_over(self) -> bool:
        return not self.source

    def title(self, names: Sequence[str]) -> str:
        if placement := self.shown_as:
            return placement.title(names)
        return f"{names[self.player]}'s {self._additions() if self.add else 'recount'}"

    def describe(self, names: Sequence[str]) -> str:
        name = names[self.player]
        if placement := self.shown_as:
            return placement.describe(names)
        if not self.add:
            return f"{name} counted {listed(amount(tally, n) for tally, n in self.values)}."
        if not self.shows_participation:
            return f"{name}'s tallies were confirmed."
        changes = (f"{'gained' if n > 0 else 'lost'} {amount(tally, abs(n))}" for tally, n in self.values if n)
        return f"{name} {listed(changes)}."

    def _additions(self) -> str:
        steps = (f"{'+' if n > 0 else '−'}{amount(tally, abs(n))}" for tally, n in self.values if n)
        return listed(steps) or "count"


@dataclass(frozen=True)
class BeginRound(Move):
    """Records that play went on after a recount took back a 10. With Helpers tracked, a placement does that."""

    def title(self, names: Sequence[str]) -> str:
        return "The start of the round"

    def describe(self, names: Sequence[str]) -> str:
        return "Play went on."

    def prepares(self, move: Move) -> bool:
        return not isinstance(move, Adjust) or move.add


FleurMove = Placement | Adjust | BeginRound | Seats | EndRound | Finish


def as_played(move: Move) -> Move:
    """Return a gain as the Event or Invite that it is shown as, and any other move unchanged."""
    if isinstance(move, Adjust):
        return move.shown_as or move
    return move
