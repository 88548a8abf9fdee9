"""The state of a Sheaf table, the objections to a move, and its effect."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self, assert_never

from companion.rules import scoring
from companion.rules.moves import EndRound, Finish, Move, UnknownMove
from companion.rules.seating import Seats
from companion.rules.sheaf.chunked import with_another, with_last
from companion.rules.sheaf.deck import LAST_DISCARD, Deck, Flower, Reading, over_supply
from companion.rules.sheaf.hand import HandScore, hand_total, score_hand
from companion.rules.sheaf.moves import Draw, Hand, SheafMove, SitOut, Swap
from companion.rules.table import Objection, Setup, Table
from companion.rules.words import listed


@dataclass(frozen=True)
class SheafSetup(Setup):
    game = "sheaf"
    title = "Sheaf"
    seats = range(2, 9)

    deck: Deck = field(kw_only=True)
    partial: str = Reading().partial
    repeat: str = Reading().repeat

    @property
    def reading(self) -> Reading:
        return Reading(self.partial, self.repeat)

    def start(self) -> "SheafTable":
        return SheafTable(self, (self.deal(),))

    def deal(self) -> "Deal":
        return Deal((None,) * len(self.players), (0,) * len(self.players))

    def score(self, hand: Hand) -> HandScore:
        return score_hand(self.deck, hand.cards, self.reading)


class Deal(NamedTuple):
    """One round. A hand that was not entered scores 0."""

    hands: tuple[Hand | None, ...]
    points: tuple[int, ...]
    discards: int = 0
    last_to_move: int | None = None
    sit_outs: tuple[SitOut, ...] = ()

    def sits_out(self, seat: int) -> bool:
        return SitOut(seat) in self.sit_outs

    def entered(self, seat: int) -> Hand | SitOut | None:
        """What stands for the seat in this round, if anything has been entered."""
        return self.hands[seat] or next((move for move in self.sit_outs if move.player == seat), None)

    @property
    def tracked(self) -> bool:
        return self.last_to_move is not None

    def short_of(self, hand: Hand) -> dict[Flower, int]:
        """The flowers of this hand that the round's hands hold too often."""
        held = over_supply(card for other in self.hands if other for card in other.cards)
        return {flower: count for flower, count in held.items() if flower in hand.cards}


@dataclass(frozen=True)
class SheafTable(Table):
    setup: SheafSetup
    deals: Sequence[Deal]
    finished: bool = False
    # Who was at the table as each earlier round ended.
    past_orders: Sequence[tuple[int, ...]] = ()

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    @property
    def round(self) -> int:
        return len(self.deals)

    @property
    def over(self) -> bool:
        return self.finished

    def order_in(self, round: int) -> tuple[int, ...]:
        order = self.past_orders[round - 1] if round <= len(self.past_orders) else self.order
        return tuple(seat for seat in order if seat not in self.never_played)

    def without_hand(self, round: int, seat: int) -> str:
        """Why the seat has no hand in that round."""
        if self.deals[round - 1].sits_out(seat):
            return "Sat out"
        return "No hand entered" if seat in self.order_in(round) else "Away"

    @cached_property
    def never_played(self) -> frozenset[int]:
        """A seat that joined for a round that was then not played is among them."""
        late = [seat for seat, round in self.seating.joined if self.finished and not self._has_hands(round)]
        return super().never_played | self.unmoved.intersection(late)

    def _has_hands(self, since: int) -> bool:
        return any(any(deal.hands) for deal in self.deals[since - 1 :])

    def up_to(self, round: int) -> Self:
        return replace(self, deals=self.deals[:round]) if round < self.round else self

    @property
    def missing(self) -> list[int]:
        """The seats whose hand is still to come, from the round's first player on."""
        return [seat for seat in self.seating.starting_at(self.first) if not self.deal.entered(seat)]

    def may_sit_out(self, seats: Collection[int], round: int) -> bool:
        """Whether enough players would be left in that round without those seats."""
        deal = self.deals[round - 1]
        others = [seat for seat in self.order_in(round) if seat not in seats and not deal.sits_out(seat)]
        return len(others) >= self.setup.seats[0]

    @property
    def next(self) -> int | None:
        return None if self._stopped else self._turn

    @property
    def _turn(self) -> int:
        last, due = self.deal.last_to_move, self.seating.due
        turn = self.first if last is None else self.seating.after(last)[0] if due is None else due
        if not self.deal.sits_out(turn):
            return turn
        return next((seat for seat in self.seating.after(turn) if not self.deal.sits_out(seat)), turn)

    @property
    def _stopped(self) -> str:
        """Why no more turns are taken, if so."""
        if self.finished:
            return "The game is finished."
        if self.deal.discards >= LAST_DISCARD:
            return f"Play stopped at {LAST_DISCARD} discards."
        return "" if self.missing else "Every hand is in, so this round's play is over."

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*(deal.points for deal in self.deals), strict=True)))

    @cached_property
    def places(self) -> tuple[int, ...]:
        return scoring.places([(total,) for total in self.totals])

    def results(self, seat: int) -> list[int]:
        """Single hands, since games differ in their number of rounds."""
        return [deal.points[seat] for deal in self.deals if deal.hands[seat]]

    def objections(self, move: Move) -> tuple[Objection, ...]:
        match own := _own(move):
            case Hand():
                return (*self.if_away(own.player), *self._to_hand(own))
            case SitOut():
                return (*self.if_away(own.player), *self._to_sitting_out(own))
            case Seats():
                return (Objection("game-over", self._stopped),) if self.finished else ()
            case Draw() | Swap():
                return tuple(self._to_turn(own))
            case EndRound() | Finish():
                return tuple(self._to_closing())
            case _:
                assert_never(own)

    def _to_turn(self, move: Draw | Swap) -> Iterator[Objection]:
        names = self.setup.names
        if isinstance(move, Swap) and not self.deal.discards:
            yield Objection("must-draw", f"The discard area is empty, so {names[move.player]} must draw.")
        yield from self.if_away(move.player)
        if self.next is None:
            yield Objection("game-over", self._stopped)
        elif self.next != move.player and move.player in self.order:
            yield Objection("out-of-turn", f"It is {names[self.next]}'s turn, not {names[move.player]}'s.")

    def _to_hand(self, move: Hand) -> Iterator[Objection]:
        deal, names = self._with_entered(move), self.setup.names
        sentences = []
        for flower, held in deal.short_of(move).items():
            holders = listed(
                f"{names[hand.player]} holds {hand.cards.count(flower)}"
                for hand in deal.hands
                if hand and hand is not move and flower in hand.cards
            )
            sentences.append(
                f"The deck has {flower.copies} {flower.name} cards and {holders}, "
                f"so {names[move.player]}'s hand would make {held}."
            )
        if sentences:
            yield Objection("too-many-copies", " ".join(sentences))

    def _to_sitting_out(self, move: SitOut) -> Iterator[Objection]:
        if not self.may_sit_out([move.player], self.round):
            yield Objection("too-few-players", "At least two play each round.")

    def _to_closing(self) -> Iterator[Objection]:
        if self.finished:
            yield Objection("game-over", self._stopped)
        if self.missing:
            who = listed(self.setup.names[seat] for seat in self.missing)
            yield Objection("hands-missing", f"No hand is entered for {who}; a missing hand scores 0.")

    def replaced_by(self, move: Move) -> Move | None:
        return self.deal.entered(move.player) if isinstance(move, Hand | SitOut) else None

    def upholds(self, objection: Objection, move: Move, round: int) -> bool:
        if not isinstance(move, Hand) or objection.code != "too-many-copies":
            return True
        deal = self.deals[round - 1]
        return deal.hands[move.player] is move and bool(deal.short_of(move))

    def after(self, move: Move) -> Self:
        match own := _own(move):
            case Hand() | SitOut():
                return replace(self, deals=with_last(self.deals, self._with_entered(own)))
            case Draw() | Swap():
                deal, seating = self.deal._replace(discards=self.deal.discards + isinstance(own, Draw)), self.seating
                if own.player in self.order:
                    deal, seating = deal._replace(last_to_move=own.player), seating.turn_taken()
                return replace(self, deals=with_last(self.deals, deal), finished=False, seating=seating)
            case Seats():
                seating = self.seating.changed(own.order, self.round, self.deal.tracked)
                return replace(self, seating=seating.keeping_turn(self.seating, self._turn, lambda _: True))
            case EndRound():
                deals, orders = with_another(self.deals, self.setup.deal()), with_another(self.past_orders, self.order)
                return replace(self, deals=deals, past_orders=orders, finished=False, seating=self.seating.next_round())
            case Finish():
                return replace(self, finished=True)
            case _:
                assert_never(own)

    def _with_entered(self, move: Hand | SitOut) -> Deal:
        """The move takes the place of that player's earlier hand or sit-out."""
        seat, hands, points = move.player, list(self.deal.hands), list(self.deal.points)
        sit_outs = tuple(other for other in self.deal.sit_outs if other.player != seat)
        if isinstance(move, Hand):
            hands[seat], points[seat] = move, hand_total(self.setup.deck, move.cards, self.setup.reading)
        else:
            hands[seat], points[seat], sit_outs = None, 0, (*sit_outs, move)
        return self.deal._replace(hands=tuple(hands), points=tuple(points), sit_outs=sit_outs)


def _own(move: Move) -> SheafMove:
    if not isinstance(move, SheafMove):
        raise UnknownMove(move, SheafSetup.title)
    return move
