"""Sheaf's views: all that its screens show, as JSON. static/js/sheaf/view.js builds the same from a sheet."""

from collections.abc import Sequence

from companion.formats.jsontext import Json
from companion.rules.replay import Replay
from companion.rules.scoring import places
from companion.rules.sheaf.advice import rulings_named
from companion.rules.sheaf.moves import Hand, SitOut
from companion.rules.sheaf.table import SheafTable
from companion.rules.timeline import displayed_table, timeline
from companion.rules.words import counted, listed
from companion.web.sheaf.hands import deck_view, hand_summary, scoring_rows
from companion.web.table.view import game_view, notes


def table_view(game: Replay[SheafTable], created: str) -> Json:
    """Returns every round's hands, and the standings. `notes` are the corrections and flags on those hands."""
    table, setup = displayed_table(game), game.table.setup
    noted = notes(game, about=lambda move: isinstance(move, Hand | SitOut))
    corrected = {(note["round"], note["seat"]) for note in noted if note["correction"]}
    flagged = {(note["round"], note["seat"]) for note in noted if note["flags"]}
    seats = list(range(len(setup.players)))
    rounds: list[Json] = [
        {
            "number": number,
            "order": list(table.order_in(number)),
            "editable": seats,
            "hands": [_hand(table, number, seat) for seat in seats],
            "sat_out": [seat for seat in seats if deal.sits_out(seat)],
            "corrected": [seat for seat in seats if (number, seat) in corrected],
            "flagged": [seat for seat in seats if (number, seat) in flagged],
        }
        for number, deal in enumerate(table.deals, 1)
    ]

    def best_hand(seat: int) -> Json | None:
        hands = filter(None, (round["hands"][seat] for round in rounds))
        return max(hands, key=lambda hand: hand["total"], default=None)

    return game_view(game, created) | {
        "deck": deck_view(setup.deck),
        "reading": setup.reading._asdict(),
        "house_rules": rulings_named(setup.deck, setup.reading),
        "rounds": rounds,
        "notes": noted,
        "missing": [] if table.over else table.missing,
        "totals": list(table.totals),
        "places": list(table.places),
        "ranking": table.ranking,
        "verdict": table.verdict if table.over else None,
        "best_hands": list(map(best_hand, seats)),
    }


def printout(game: Replay[SheafTable], created: str, alone: Sequence[int], full: bool) -> Json:
    """Adds the breakdowns of the rounds that are `printed` in full: those that stand `alone`, or all if `full`."""
    table, setup = displayed_table(game), game.table.setup
    numbers = alone or range(1, timeline(game).last + 1)
    stands_alone = bool(alone) or len(numbers) == 1
    hands = [hand.cards for number in numbers for hand in table.deals[number - 1].hands if hand]
    return table_view(game, created) | {
        "has_breakdowns": table.round > 1,
        "printed": [_printed_round(table, number, stands_alone) for number in numbers] if stands_alone or full else [],
        "rulings": rulings_named(setup.deck, setup.reading, hands),
    }


def _hand(table: SheafTable, round: int, seat: int) -> Json | None:
    deal, setup = table.deals[round - 1], table.setup
    hand = deal.hands[seat]
    return hand_summary(setup.deck, setup.reading, hand.cards, deal.points[seat]) if hand else None


def _ranked_over(table: SheafTable, rounds: Sequence[int]) -> list[Json]:
    """Ranks those who took part in any of these rounds by their points in them."""
    deals = {round: table.deals[round - 1] for round in rounds}
    points = {
        seat: sum(deal.points[seat] for deal in deals.values())
        for seat in range(len(table.setup.players))
        if any(deal.hands[seat] or seat in table.order_in(round) for round, deal in deals.items())
    }
    placed = zip(places([(own,) for own in points.values()]), points, strict=True)
    return [{"place": place, "seat": seat, "points": points[seat]} for place, seat in sorted(placed)]


def _printed_round(table: SheafTable, round: int, stands_alone: bool) -> Json:
    """A round that stands alone also has its `verdict`, and the `running` totals after it."""
    players = _ranked_over(table, [round])
    for player in players:
        hand = table.deals[round - 1].hands[player["seat"]]
        player["rows"] = scoring_rows(table.setup.score(hand)) if hand else []
    printed = {"number": round, "players": players}
    if not stands_alone:
        return printed
    return printed | {"running": _ranked_over(table, range(1, round + 1)), "verdict": _round_verdict(table, round)}


def _round_verdict(table: SheafTable, round: int) -> str:
    if round == table.round and table.missing and not table.over:
        return f"Round {round} has hands still to come"
    if not any(table.deals[round - 1].hands):
        return f"No hand was entered in round {round}"
    winners = [each for each in _ranked_over(table, [round]) if each["place"] == 1]
    names = listed(table.setup.names[each["seat"]] for each in winners)
    points = counted(winners[0]["points"], "point")
    if table.over and table.round == 1:
        return f"{table.verdict} with {points}!"
    return f"{names} {'wins' if len(winners) == 1 else 'share'} round {round} with {points}!"
