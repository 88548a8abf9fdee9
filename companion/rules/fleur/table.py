"""The state of a La Petite Fleur table, the objections to a move, and its effect."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, assert_never

from companion.rules import scoring
from companion.rules.fleur.final import final_scores, tiebreaks, uncounted_ties
from companion.rules.fleur.moves import NOTHING, Adjust, BeginRound, FleurMove, Invite, Placement, Skip
from companion.rules.fleur.rulebook import GOAL, HELPERS, MAX_TALLY, START, Friend, Tallies, amount
from companion.rules.fleur.tracking import TRACKED, Known, Tracking
from companion.rules.moves import EndRound, Finish, Move, UnknownMove
from companion.rules.seating import Seats
from companion.rules.table import Objection, Player, Setup, Table
from companion.rules.words import counted, listed

MODES = ("helpers", "track", "score")


@dataclass(frozen=True)
class FleurSetup(Setup):
    game = "fleur"
    title = "La Petite Fleur"
    seats = range(2, 5)

    wild_matches: bool = False
    mode: str = "helpers"

    def start(self) -> "FleurTable":
        seats = [Seat(START)] * len(self.original_seats) + [Seat(START, helpers=0)] * self.late
        return FleurTable(self, tuple(seats))

    def matching(self, seat: int, friend: Friend) -> int:
        """Count the Friend's symbols that match the seat's Character."""
        liked = (self.players[seat].likes, "wild" if self.wild_matches else None)
        return sum(count for symbol, count in friend.symbols if symbol in liked)


class Seat(NamedTuple):
    tallies: Tallies
    helpers: int = HELPERS
    # The once-a-round locations that the player has used in this round.
    visited: tuple[type[Placement], ...] = ()


@dataclass(frozen=True)
class FleurTable(Table):
    setup: FleurSetup
    seats: tuple[Seat, ...]
    rounds_closed: int = 0
    last_to_place: int | None = None
    # How the game ended. An ending by the track lasts only while someone has 10, since a recount can take that back.
    ending: Literal["track", "finish"] | None = None
    # Whether this round has had a gain. For passing the First Player token it counts as a turn, by our ruling.
    gained: bool = False
    # The seats that joined or returned after this round's first placement, and so have no Helpers in it.
    waiting: frozenset[int] = frozenset()
    tracking: Tracking = field(default=Tracking(), compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.tracking.known:
            tracked = frozenset(TRACKED[self.setup.mode])
            object.__setattr__(self, "tracking", Tracking(tracked, (tracked,) * len(self.seats)))

    @property
    def known(self) -> Known:
        return self.tracking.known

    @property
    def goal_reached(self) -> bool:
        return any(seat.tallies.friendship >= GOAL for seat in self.seats)

    @property
    def over(self) -> bool:
        return self.ending == "finish" or (self.ending == "track" and self.goal_reached)

    @property
    def round(self) -> int:
        return self.rounds_closed + (not self.over)

    @property
    def reopened(self) -> bool:
        """Whether the game had ended by the track, and a recount then took the 10 back."""
        return self.ending == "track" and not self.goal_reached

    @property
    def stopped_early(self) -> bool:
        return self.ending == "finish" and not self.goal_reached

    @property
    def begun(self) -> bool:
        """Whether a Helper has been placed in this round."""
        return self.last_to_place is not None

    @property
    def next(self) -> int | None:
        if self.over:
            return None
        if self.seating.next_turn is not None:
            return self.seating.next_turn
        if self.last_to_place is None:
            return self.first
        return next((seat for seat in self.seating.after(self.last_to_place) if self.seats[seat].helpers), None)

    @cached_property
    def scores(self) -> tuple[scoring.Score, ...]:
        return final_scores(self.setup.players, [seat.tallies for seat in self.seats], self.away)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(score.total for score in self.scores)

    @property
    def friends(self) -> list[int | None]:
        """Each seat's Garden Friends, or None where nobody has counted them."""
        seats = enumerate(self.seats)
        return [seat.tallies.friends if self.tracking.has_friends_of(at) else None for at, seat in seats]

    @cached_property
    def tied_uncounted(self) -> frozenset[int]:
        """The seats in a tie that cannot be broken until more Garden Friends are counted."""
        return uncounted_ties(self.totals, self.friends, self.never_played)

    @cached_property
    def places(self) -> tuple[int, ...]:
        tiebreak = [0 if at in self.tied_uncounted else seat.tallies.friends for at, seat in enumerate(self.seats)]
        return scoring.places(list(zip(self.totals, tiebreak, strict=True)))

    @property
    def tiebreaks(self) -> list[str]:
        return tiebreaks(self.setup.names, self.totals, self.friends, self.never_played)

    @property
    def undecided(self) -> bool:
        return not self.tied_uncounted.isdisjoint(self.winners)

    @property
    def verdict(self) -> str:
        return f"A tie on {max(self.totals)}: count the Garden Friends" if self.undecided else super().verdict

    def up_to(self, round: int) -> Self:
        return replace(self, rounds_closed=round) if self.over and round < self.round else self

    def round_of(self, move: Move) -> int:
        return self.round if isinstance(move, Adjust | Seats) else self.rounds_closed + 1

    def describe(self, move: Move, batched: bool = False) -> str:
        names = self.setup.names
        if isinstance(move, Skip) and batched:
            return f"{names[move.player]}'s turn was not recorded."
        if isinstance(move, Adjust) and move.is_play and not move.source:
            # A tally stops at its limits, so the log describes the actual change.
            held = self.seats[move.player].tallies._asdict()
            now = self._seat_after_adjustment(move).tallies._asdict()
            if held == now:
                unchanged = listed(amount(tally, held[tally]) for tally, added in move.values if added)
                return f"{names[move.player]} stayed on {unchanged}."
            move = replace(move, values=tuple((tally, now[tally] - held[tally]) for tally, _ in move.values))
        return super().describe(move, batched)

    def objections(self, move: Move) -> tuple[Objection, ...]:
        match fleur_move := _as_fleur_move(move):
            case Placement():
                found = self._placement_objections(fleur_move)
            case EndRound() | Finish():
                found = self._closing_objections(fleur_move)
            case Seats():
                found = iter(())
            case Adjust() | BeginRound():
                return ()
            case _:
                assert_never(fleur_move)
        if self.over:
            return (Objection("game-over", f"The game ended with round {self.round}."), *found)
        return tuple(found)

    def _placement_objections(self, move: Placement) -> Iterator[Objection]:
        name, seat = self.setup.names[move.player], self.seats[move.player]
        if away := self.if_away(move.player):
            yield from away
        elif not seat.helpers and move.player in self.waiting:
            yield Objection("no-helpers", f"{name} came in during this round, and starts next round.")
        elif not seat.helpers:
            yield Objection("no-helpers", f"{name} has placed all {HELPERS} Helpers.")
        elif (turn := self.next) is not None and turn != move.player:
            yield Objection("out-of-turn", f"It is {self.setup.names[turn]}'s turn, not {name}'s.")
        if type(move) in seat.visited:
            yield Objection("once-per-round", f"{name} has already been to the {move.location} this round.")
        for tally in ("coins", "cards"):
            held, cost = getattr(seat.tallies, tally), getattr(move.cost, tally)
            if held < cost:
                text = f"{name} has {amount(tally, held)}; {move.purchase} costs {cost}."
                yield Objection(f"too-few-{tally}", text)

    def _closing_objections(self, move: EndRound | Finish) -> Iterator[Objection]:
        pairs = zip(self.setup.names, self.seats, strict=True)
        left = [f"{name} has {counted(seat.helpers, 'Helper')}" for name, seat in pairs if seat.helpers]
        if self.begun and left:
            yield Objection("helpers-left", f"{listed(left)} still to place.")
        if isinstance(move, Finish) and not self.goal_reached:
            yield Objection("below-ten", f"Nobody has {GOAL} Friendship yet.", breaks_a_rule=False)

    def after_setup_change(self, setup: Mapping[str, Any]) -> Self:
        if "mode" not in setup:
            return self
        tracked = frozenset(TRACKED[setup["mode"]]).intersection(TRACKED[self.setup.mode])
        return replace(self, tracking=self.tracking._replace(tracked=tracked))

    def with_newcomers(self, players: tuple[Player, ...]) -> Self:
        seats = self.seats + (Seat(START, helpers=0),) * len(players)
        tracking = self.tracking._replace(known=self.known + (self.tracking.tracked,) * len(players))
        return replace(super().with_newcomers(players), seats=seats, tracking=tracking)

    def after(self, move: Move) -> Self:
        table, tracking = self._apply(_as_fleur_move(move)), self.tracking
        if isinstance(move, Adjust):
            tracking = tracking.after_adjustment(move)
        if self._shows_play(move, table):
            tracking = tracking.after_play(table.order)
        return table if tracking == self.tracking else replace(table, tracking=tracking)

    def _shows_play(self, move: Move, after: "FleurTable") -> bool:
        """Whether the move shows that the game went on, so that untracked tallies may have changed."""
        if isinstance(move, Adjust):
            return move.is_play and self.ending is None
        if isinstance(move, EndRound):
            return not after.over
        return isinstance(move, Placement | BeginRound) and not isinstance(move, Skip)

    def _apply(self, fleur_move: FleurMove) -> Self:
        match fleur_move:
            case Placement():
                seats = self._seats_with(fleur_move.player, self._seat_after_placement(fleur_move))
                if fleur_move.player not in self.order:
                    return replace(self, seats=seats, ending=None)
                seating = self.seating.turn_taken()
                return replace(self, seats=seats, last_to_place=fleur_move.player, ending=None, seating=seating)
            case BeginRound():
                return replace(self, ending=None)
            case Seats():
                return self._reseated(fleur_move)
            case Adjust():
                gained = self.gained or (bool(fleur_move.source) and fleur_move.player in self.order and not self.over)
                return replace(
                    self,
                    seats=self._seats_with(fleur_move.player, self._seat_after_adjustment(fleur_move)),
                    gained=gained,
                )
            case EndRound() | Finish():
                return self._after_round(fleur_move)
            case _:
                assert_never(fleur_move)

    def _after_round(self, move: EndRound | Finish) -> Self:
        ending: Literal["track", "finish"] | None = None
        if isinstance(move, Finish):
            ending = "finish"
        elif self.goal_reached:
            ending = "track"
        seats = tuple(Seat(seat.tallies, HELPERS if at in self.order else 0) for at, seat in enumerate(self.seats))
        return replace(
            self,
            seats=seats,
            seating=self.seating.next_round(),
            rounds_closed=self.rounds_closed + 1,
            last_to_place=None,
            gained=False,
            waiting=frozenset(),
            ending=ending,
        )

    def _reseated(self, change: Seats) -> Self:
        """Return the table with a new order. Anyone who joins after the round's first placement waits for the next."""
        order, seats = change.order, []
        for at, seat in enumerate(self.seats):
            helpers = seat.helpers if self.begun else HELPERS
            seats.append(seat._replace(helpers=helpers if at in order else 0))
        turn_taken = self.begun or self.gained
        seating = self.seating.changed(change, self.round, turn_taken)
        if turn_taken:
            seating = seating.keeping_turn(self.seating, self.next, lambda seat: bool(seats[seat].helpers))
        waiting = self.waiting.union(at for at in order if self.begun and at not in self.order)
        return replace(self, seats=tuple(seats), seating=seating, waiting=waiting)

    def _seat_after_placement(self, move: Placement) -> Seat:
        seat, gain = self.seats[move.player], move.gain
        if isinstance(move, Invite):
            gain = gain._replace(matching=self.setup.matching(move.player, move.friend))
        # A player who cannot afford the cost pays down to zero, and then takes the gain.
        sums = (max(held - cost, 0) + more for held, cost, more in zip(seat.tallies, move.cost, gain, strict=True))
        first_visit = move.once_per_round and type(move) not in seat.visited
        visited = (*seat.visited, type(move)) if first_visit else seat.visited
        return Seat(_clamped(sums), max(seat.helpers - 1, 0), visited)

    def _seat_after_adjustment(self, move: Adjust) -> Seat:
        seat, values = self.seats[move.player], dict(move.values)
        if move.add:
            added = NOTHING._replace(**values)
            tallies = _clamped(held + more for held, more in zip(seat.tallies, added, strict=True))
        else:
            tallies = seat.tallies._replace(**values)
        return seat._replace(tallies=tallies)

    def _seats_with(self, player: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[:player], seat, *self.seats[player + 1 :])


def _as_fleur_move(move: Move) -> FleurMove:
    if not isinstance(move, FleurMove):
        raise UnknownMove(move, FleurSetup.title)
    return move


def _clamped(values: Iterable[int]) -> Tallies:
    return Tallies._make([min(max(value, 0), MAX_TALLY) for value in values])
