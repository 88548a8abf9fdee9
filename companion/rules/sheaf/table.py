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
from companion.rules.table import Objection, Player, Setup, Table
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
        """Return the seat's hand or sit-out in this round, if either has been entered."""
        return self.hands[seat] or next((move for move in self.sit_outs if move.player == seat), None)

    @property
    def tracked(self) -> bool:
        """Whether any turn has been recorded in this round."""
        return self.last_to_move is not None

    def over_supplied(self, hand: Hand) -> dict[Flower, int]:
        """Return this hand's flowers of which the round's hands hold more than the deck has, with their counts."""
        held = over_supply(card for other in self.hands if other for card in other.cards)
        return {flower: count for flower, count in held.items() if flower in hand.cards}


@dataclass(frozen=True)
class SheafTable(Table):
    setup: SheafSetup
    deals: Sequence[Deal]
    finished: bool = False
    # The order of play at the end of each earlier round.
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
        """Say why the seat has no hand in that round."""
        if self.deals[round - 1].sits_out(seat):
            return "Sat out"
        return "No hand entered" if seat in self.order_in(round) else "Away"

    @cached_property
    def never_played(self) -> frozenset[int]:
        """The seats that never took part, including any that joined for a round that was not played."""
        late = [seat for seat, round in self.seating.joined if self.finished and not self._has_hands(round)]
        return super().never_played | self.yet_to_play.intersection(late)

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
        return None if self._why_stopped else self._turn

    @property
    def _turn(self) -> int:
        """The seat whose turn it would be if play went on. Seats that sit out are passed over."""
        if self.deal.last_to_move is None:
            turn = self.first
        elif self.seating.next_turn is not None:
            turn = self.seating.next_turn
        else:
            turn = self.seating.after(self.deal.last_to_move)[0]
        if not self.deal.sits_out(turn):
            return turn
        return next((seat for seat in self.seating.after(turn) if not self.deal.sits_out(seat)), turn)

    @property
    def _why_stopped(self) -> str:
        """The reason why no more turns can be taken, or "" if they can."""
        if self.finished:
            return "The game is finished."
        if self.deal.discards >= LAST_DISCARD:
            return f"Play stopped at {LAST_DISCARD} discards."
        return "" if self.missing else "Every hand is in, so this round's play is over."

    @cached_property
    def totals(self) -> tuple[int, ...]:
        points_by_seat = zip(*(deal.points for deal in self.deals), strict=True)
        return tuple(sum(points) for points in points_by_seat)

    @cached_property
    def places(self) -> tuple[int, ...]:
        return scoring.places([(total,) for total in self.totals])

    def results(self, seat: int) -> list[int]:
        """Return the score of each hand. Totals cannot be compared, since games differ in their number of rounds."""
        return [deal.points[seat] for deal in self.deals if deal.hands[seat]]

    def objections(self, move: Move) -> tuple[Objection, ...]:
        match sheaf_move := _as_sheaf_move(move):
            case Hand():
                return (*self.if_away(sheaf_move.player), *self._hand_objections(sheaf_move))
            case SitOut():
                return (*self.if_away(sheaf_move.player), *self._sit_out_objections(sheaf_move))
            case Seats():
                return (Objection("game-over", self._why_stopped),) if self.finished else ()
            case Draw() | Swap():
                return tuple(self._turn_objections(sheaf_move))
            case EndRound() | Finish():
                return tuple(self._closing_objections())
            case _:
                assert_never(sheaf_move)

    def _turn_objections(self, move: Draw | Swap) -> Iterator[Objection]:
        names = self.setup.names
        if isinstance(move, Swap) and not self.deal.discards:
            yield Objection("must-draw", f"The discard area is empty, so {names[move.player]} must draw.")
        yield from self.if_away(move.player)
        if self.next is None:
            yield Objection("game-over", self._why_stopped)
        elif self.next != move.player and move.player in self.order:
            yield Objection("out-of-turn", f"It is {names[self.next]}'s turn, not {names[move.player]}'s.")

    def _hand_objections(self, move: Hand) -> Iterator[Objection]:
        deal, names = self._with_entered(move), self.setup.names
        sentences = []
        for flower, held in deal.over_supplied(move).items():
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

    def _sit_out_objections(self, move: SitOut) -> Iterator[Objection]:
        if not self.may_sit_out([move.player], self.round):
            yield Objection("too-few-players", "At least two play each round.")

    def _closing_objections(self) -> Iterator[Objection]:
        if self.finished:
            yield Objection("game-over", self._why_stopped)
        if self.missing:
            who = listed(self.setup.names[seat] for seat in self.missing)
            yield Objection("hands-missing", f"No hand is entered for {who}; a missing hand scores 0.")

    def replaced_by(self, move: Move) -> Move | None:
        return self.deal.entered(move.player) if isinstance(move, Hand | SitOut) else None

    def still_applies(self, objection: Objection, move: Move, round: int) -> bool:
        if not isinstance(move, Hand) or objection.code != "too-many-copies":
            return True
        deal = self.deals[round - 1]
        return deal.hands[move.player] is move and bool(deal.over_supplied(move))

    def with_newcomers(self, players: tuple[Player, ...]) -> Self:
        more = len(players)
        deal = self.deal._replace(hands=self.deal.hands + (None,) * more, points=self.deal.points + (0,) * more)
        return replace(super().with_newcomers(players), deals=with_last(self.deals, deal))

    def after(self, move: Move) -> Self:
        match sheaf_move := _as_sheaf_move(move):
            case Hand() | SitOut():
                return replace(self, deals=with_last(self.deals, self._with_entered(sheaf_move)))
            case Draw() | Swap():
                deal, seating = self.deal, self.seating
                if isinstance(sheaf_move, Draw):
                    deal = deal._replace(discards=deal.discards + 1)
                if sheaf_move.player in self.order:
                    deal, seating = deal._replace(last_to_move=sheaf_move.player), seating.turn_taken()
                return replace(self, deals=with_last(self.deals, deal), finished=False, seating=seating)
            case Seats():
                seating = self.seating.changed(sheaf_move, self.round, self.deal.tracked)
                return replace(self, seating=seating.keeping_turn(self.seating, self._turn, lambda _: True))
            case EndRound():
                deals = with_another(self.deals, self.setup.deal())
                orders = with_another(self.past_orders, self.order)
                return replace(self, deals=deals, past_orders=orders, finished=False, seating=self.seating.next_round())
            case Finish():
                return replace(self, finished=True)
            case _:
                assert_never(sheaf_move)

    def _with_entered(self, move: Hand | SitOut) -> Deal:
        """Return this round with the move in place of that player's earlier hand or sit-out."""
        seat, hands, points = move.player, list(self.deal.hands), list(self.deal.points)
        sit_outs = tuple(other for other in self.deal.sit_outs if other.player != seat)
        if isinstance(move, Hand):
            hands[seat] = move
            points[seat] = hand_total(self.setup.deck, move.cards, self.setup.reading)
        else:
            hands[seat] = None
            points[seat] = 0
            sit_outs = (*sit_outs, move)
        return self.deal._replace(hands=tuple(hands), points=tuple(points), sit_outs=sit_outs)


def _as_sheaf_move(move: Move) -> SheafMove:
    if not isinstance(move, SheafMove):
        raise UnknownMove(move, SheafSetup.title)
    return move
