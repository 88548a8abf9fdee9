"""Who is playing, and in what order. Neither rulebook lets anyone join or leave, so this is all our ruling."""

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
    """A change of seats: `order` plays from now on, clockwise. New players take the next seat numbers."""

    order: tuple[int, ...]
    new: tuple[Player, ...] = ()
    # The seat that starts this round instead, if the round has had no turn.
    first: int | None = None

    def title(self, names: Sequence[str]) -> str:
        return f"The arrival of {listed(player.name for player in self.new)}" if self.new else "A change of seats"

    def describe(self, names: Sequence[str]) -> str:
        return f"The order is now {listed(names[seat] for seat in self.order)}."


@dataclass(frozen=True)
class Seating:
    """The order of play at one moment, and who has joined or left."""

    order: tuple[int, ...] = ()
    # The seat that starts this round.
    first: int = 0
    # The seat that starts the next round, if the first player has left during this one.
    next_first: int | None = None
    # The seat whose turn it is after a change of seats. The next turn clears it.
    next_turn: int | None = None
    # Each seat that has left, paired with the round in which it left.
    left: tuple[tuple[int, int], ...] = ()
    # Each seat that joined after the game began, paired with the round in which it joined.
    joined: tuple[tuple[int, int], ...] = ()

    def starting_at(self, seat: int) -> tuple[int, ...]:
        """Return the order of play starting with that seat, or unchanged if the seat is away."""
        at = self.order.index(seat) if seat in self.order else 0
        return self.order[at:] + self.order[:at]

    def after(self, seat: int) -> tuple[int, ...]:
        """Return the order of play starting after that seat and ending with it."""
        first, *others = self.starting_at(seat)
        return (*others, first)

    def next_round(self) -> Self:
        """Return the seating once the First Player token has passed on."""
        first = self.after(self.first)[0] if self.next_first is None else self.next_first
        return replace(self, first=first, next_first=None, next_turn=None)

    def turn_taken(self) -> Self:
        return self if self.next_turn is None else replace(self, next_turn=None)

    def changed(self, change: Seats, round: int, begun: bool) -> Self:
        """Return the seating with a new order. `begun` says whether this round has had a turn."""
        order = change.order
        left = [(seat, when) for seat, when in self.left if seat not in order]
        left += [(seat, round) for seat in self.order if seat not in order]
        new = [seat for seat in order if seat not in self.order and seat not in dict(self.left)]
        joined = (*self.joined, *((seat, round) for seat in new if begun or round > 1))
        seating = replace(self, order=order, left=tuple(left), joined=joined, next_turn=None)
        if change.first is not None and not begun:
            return replace(seating, first=change.first)
        holder = self.first if self.next_first is None else self.next_first
        if holder in order:
            return seating
        successor = next((seat for seat in self.after(holder) if seat in order), order[0])
        return replace(seating, next_first=successor) if begun else replace(seating, first=successor)

    def between_rounds(self, change: Seats) -> Seats:
        """Return the change to record once this round has ended, so that the token passes on in the new order."""
        first = replace(self, order=change.order).next_round().first
        return change if first == self.next_round().first else replace(change, first=first)

    def keeping_turn(self, before: "Seating", turn: int | None, can_play: Callable[[int], bool]) -> Self:
        """Keep the turn with seat `turn`. If it left, pass the turn on in the old order to a seat that can play."""
        candidates = () if turn is None else (*before.starting_at(turn), self.order[0])
        return replace(
            self, next_turn=next((seat for seat in candidates if seat in self.order and can_play(seat)), None)
        )

    def describe(self, change: Seats, names: Sequence[str]) -> str:
        """Describe a change of seats: who left, came back or joined, and the new order if that is needed."""
        came = [seat for seat in change.order if seat not in self.order]
        news = {
            "left": [seat for seat in self.order if seat not in change.order],
            "came back": [seat for seat in came if seat in dict(self.left)],
            "joined": [seat for seat in came if seat not in dict(self.left)],
        }
        sentences = [f"{listed(names[seat] for seat in seats)} {did}." for did, seats in news.items() if seats]
        only_left = sentences and change.order == tuple(seat for seat in self.order if seat in change.order)
        return " ".join(sentences if only_left else [*sentences, change.describe(names)])
