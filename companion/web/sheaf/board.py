"""Which screen a Sheaf table shows, and what goes on it."""

from collections.abc import Mapping

from flask import Response, request

from companion.formats.limits import Refusal
from companion.formats.typed import parse_hand
from companion.play.game import Game
from companion.rules.log import Amend, Entry
from companion.rules.moves import EndRound, Finish
from companion.rules.replay import Replay
from companion.rules.sheaf.correcting import marks
from companion.rules.sheaf.deck import Cards, Deck
from companion.rules.sheaf.moves import Draw, Hand, Swap
from companion.rules.sheaf.table import SheafTable
from companion.web.sheaf.picker import deck_data, pick, picker_form
from companion.web.support.responses import see_other
from companion.web.table.pages import game_page, table_url, watching


def screen(game: Game[SheafTable], chosen: int | None) -> Response:
    table = game.replay.table
    if _outlived(table):
        return see_other(table_url(game))
    view = request.args.get("view") or _natural_view(game.replay, chosen)
    if view == "turns":
        return _turns(game, table.next if chosen is None else chosen)
    if view == "cell":
        return _cell(game)
    if view != "hand" or watching():
        return game_page("sheaf/standings.html", game, marks=marks(game.replay))
    seat = next(iter(table.missing), table.order[0]) if chosen is None else chosen
    round = min(round_meant(game.replay.at(request.form.get("version", game.version, type=int)).table), table.round)
    form, setup, deal = picker_form(), table.setup, table.deals[round - 1]
    return game_page(
        "sheaf/hand.html",
        game,
        form=form,
        seat=seat,
        round=round,
        deal=deal,
        may_return=may_return(table, seat, round),
        following=next((other for other in table.missing if other != seat), None),
        picked=pick(form, setup.deck, setup.reading, _held(deal.hands[seat], setup.deck)),
        deck_data=deck_data(setup.deck),
    )


def _turns(game: Game[SheafTable], seat: int | None) -> Response:
    names = game.replay.table.setup.names
    told = {} if seat is None else {"draw": Draw(seat).told(names), "swap": Swap(seat).told(names)}
    return game_page("sheaf/turns.html", game, seat=seat, told=told)


def _cell(game: Game[SheafTable]) -> Response:
    """One hand of the standings. If it has been undone since, the standings are shown instead."""
    table, seat, round = game.replay.table, request.args.get("seat", -1, int), request.args.get("deal", 0, int)
    standings = table_url(game, view=None if _natural_view(game.replay, None) == "standings" else "standings")
    known = 1 <= round <= table.round and 0 <= seat < len(table.setup.players)
    if not known or not (hand := table.deals[round - 1].hands[seat]):
        return see_other(standings)
    noted = marks(game.replay).get((round, seat), [])
    score = table.setup.score(hand)
    return game_page("sheaf/cell.html", game, seat=seat, round=round, score=score, noted=noted, standings=standings)


def may_return(table: SheafTable, seat: int, round: int) -> bool:
    """Whether a first hand for that seat, in that round, may mean that a player who left is back."""
    in_play = round == table.round and not table.over
    has_room = len(table.order) < table.setup.seats[-1]
    return in_play and has_room and seat in table.away and not table.deal.hands[seat]


def round_meant(seen: SheafTable) -> int:
    """The round that the cards being picked belong to."""
    return max(request.args.get("round", seen.round, type=int), 1)


def after_tap(entry: Entry | None) -> Mapping[str, object]:
    """A tap leaves the player on the screen that they chose, unless they had another hand waiting."""
    seat, _, cards = request.args.get("then", "").partition(":")
    if cards and request.form.get("do") == "hand":
        return {"player": seat, **{name: request.args.get(name) for name in ("round", "correct")}, "hand": cards}
    if isinstance(entry, EndRound | Finish):
        return {}
    return {"view": "standings" if isinstance(entry, Amend) else request.args.get("view")}


def race_advice(seen: SheafTable, now: SheafTable) -> str:
    seat, round = request.form.get("player", -1, type=int), round_meant(seen)
    if request.form.get("do") != "hand" or seat not in range(min(len(seen.deal.hands), len(now.deal.hands))):
        return ""
    if round > min(seen.round, now.round):
        return f"Round {round} is no longer in play, so saving now would enter these cards for round {now.round}."
    if now.deals[round - 1].hands[seat] != seen.deals[round - 1].hands[seat]:
        return "Saving now would replace it. If these cards are someone else's, tap their name."
    return f"Saving now corrects round {round}." if now.round > round else ""


def _outlived(table: SheafTable) -> bool:
    """Back or a reload has reached an address for picking cards, and the game has moved on since."""
    if request.method == "POST" or "round" not in request.args:
        return False
    round = round_meant(table)
    return round > table.round or ("correct" not in request.args and (round < table.round or table.over))


def _natural_view(game: Replay[SheafTable], chosen: int | None) -> str:
    table = game.table
    if chosen is not None:
        return "hand"
    if table.over or not table.missing:
        return "standings"
    # A table that tracked the last round's turns is taken to want this one's too.
    undone = any(isinstance(game.log.entry(number), Draw | Swap) for number in game.log.undone)
    if (undone or any(deal.tracked for deal in table.deals[-2:])) and not any(table.deal.hands):
        return "turns"
    return "standings" if watching() else "hand"


def _held(hand: Hand | None, deck: Deck) -> Cards:
    """The cards of a save that was just refused, or else those already entered."""
    try:
        sent = parse_hand(request.form.get("hand", ""), deck)
    except Refusal:
        sent = ()
    return sent or (hand.cards if hand else ())
