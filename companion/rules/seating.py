"""Who is playing, in what order. All of this is our ruling: neither rulebook lets anyone come or go."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.rules.moves import Move
from companion.rules.words import listed

MAX_SEATS = 12


@dataclass(frozen=True)
class Player:
    name: str
    likes: str | None = None
    colour: str | None = None


@dataclass(frozen=True)
class Seats(Move):
    """Who plays from now on, clockwise. New players take the next seat numbers."""

    order: tuple[int, ...]
    new: tuple[Player, ...] = ()

    def title(self, names: Sequence[str]) -> str:
        return f"The arrival of {listed(player.name for player in self.new)}" if self.new else "A change of seats"

    def told(self, names: Sequence[str]) -> str:
        return f"The order is now {listed(names[seat] for seat in self.order)}."


@dataclass(frozen=True)
class Seating:
    order: tuple[int, ...] = ()
    # Who began this round, or is to begin it.
    first: int = 0
    # Who begins the next round, if the first player has left this one.
    heir: int | None = None
    # Whose turn it is after a change of seats, until a turn is taken.
    due: int | None = None
    # Each seat that has left, with the round in which it did.
    left: tuple[tuple[int, int], ...] = ()
    # The same for each that joined once the game had begun.
    joined: tuple[tuple[int, int], ...] = ()

    def starting_at(self, seat: int) -> tuple[int, ...]:
        at = self.order.index(seat) if seat in self.order else 0
        return self.order[at:] + self.order[:at]

    def after(self, seat: int) -> tuple[int, ...]:
        """Everyone clockwise, ending with that seat."""
        first, *others = self.starting_at(seat)
        return (*others, first)

    def next_round(self) -> Self:
        return replace(self, first=self.after(self.first)[0] if self.heir is None else self.heir, heir=None, due=None)

    def turn_taken(self) -> Self:
        return self if self.due is None else replace(self, due=None)

    def changed(self, order: tuple[int, ...], round: int, begun: bool) -> Self:
        left = [(seat, when) for seat, when in self.left if seat not in order]
        left += [(seat, round) for seat in self.order if seat not in order]
        new = [seat for seat in order if seat not in self.order and seat not in dict(self.left)]
        joined = (*self.joined, *((seat, round) for seat in new if begun or round > 1))
        seating = replace(self, order=order, left=tuple(left), joined=joined, due=None)
        holder = self.first if self.heir is None else self.heir
        if holder in order:
            return seating
        stand_in = next((seat for seat in self.after(holder) if seat in order), order[0])
        return replace(seating, heir=stand_in) if begun else replace(seating, first=stand_in)

    def keeping_turn(self, before: "Seating", turn: int | None, able: Callable[[int], bool]) -> Self:
        """Whoever was next stays next or, if they left, the nearest after them in the old order who can play."""
        waiting = () if turn is None else (*before.starting_at(turn), self.order[0])
        return replace(self, due=next((seat for seat in waiting if seat in self.order and able(seat)), None))

    def tell(self, change: Seats, names: Sequence[str]) -> str:
        came = [seat for seat in change.order if seat not in self.order]
        news = {
            "left": [seat for seat in self.order if seat not in change.order],
            "came back": [seat for seat in came if seat in dict(self.left)],
            "joined": [seat for seat in came if seat not in dict(self.left)],
        }
        sentences = [f"{listed(names[seat] for seat in seats)} {did}." for did, seats in news.items() if seats]
        only_left = sentences and change.order == tuple(seat for seat in self.order if seat in change.order)
        return " ".join(sentences if only_left else [*sentences, change.told(names)])
