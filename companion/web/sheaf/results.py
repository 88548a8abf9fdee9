"""What a Sheaf result or printout picks out: each player's best hand, and how things stood after a round."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.scoring import places
from companion.rules.sheaf.advice import rulings_named
from companion.rules.sheaf.hand import HandScore
from companion.rules.sheaf.table import SheafTable
from companion.rules.words import counted, listed


class Placed(NamedTuple):
    place: int
    seat: int
    points: int


def best_hands(table: SheafTable) -> dict[int, HandScore]:
    """Each player's highest hand, from first place down. A player who entered none is left out."""
    found = {}
    for seat in table.ranking:
        entered = [(deal.points[seat], hand) for deal in table.deals if (hand := deal.hands[seat])]
        if entered:
            found[seat] = table.setup.score(max(entered, key=lambda each: each[0])[1])
    return found


def placed_over(table: SheafTable, first: int, last: int) -> list[Placed]:
    """Those who took part in any round from `first` to `last`, ranked by their points in those rounds."""
    deals = {round: table.deals[round - 1] for round in range(first, last + 1)}
    points = {
        seat: sum(deal.points[seat] for deal in deals.values())
        for seat in range(len(table.setup.players))
        if any(deal.hands[seat] or seat in table.order_in(round) for round, deal in deals.items())
    }
    return sorted(map(Placed, places([(own,) for own in points.values()]), points, points.values()))


def round_verdict(table: SheafTable, round: int) -> str:
    if round == table.round and table.missing and not table.over:
        return f"Round {round} has hands still to come"
    if not any(table.deals[round - 1].hands):
        return f"No hand was entered in round {round}"
    winners = [each for each in placed_over(table, round, round) if each.place == 1]
    names, points = listed(table.setup.names[each.seat] for each in winners), counted(winners[0].points, "point")
    if table.over and table.round == 1:
        return f"{table.verdict} with {points}!"
    return f"{names} {'wins' if len(winners) == 1 else 'share'} round {round} with {points}!"


def rulings_in(table: SheafTable, rounds: Iterable[int]) -> list[str]:
    hands = [hand.cards for round in rounds for hand in table.deals[round - 1].hands if hand]
    return rulings_named(table.setup.deck, table.setup.reading, hands)
