"""Which screen a Sheaf table shows, and what goes on it."""

from flask import Response, request

from companion.formats.limits import Refusal
from companion.formats.typed import parse_hand
from companion.play.game import Game
from companion.rules.sheaf.deck import Cards
from companion.rules.sheaf.table import SheafTable
from companion.web.sheaf.picker import deck_data, pick, picker_form
from companion.web.table.pages import game_page, watching


def screen(game: Game[SheafTable], chosen: int | None) -> Response:
    table = game.replay.table
    view = request.args.get("view") or _natural_view(table, chosen)
    if view == "turns":
        return game_page("sheaf/turns.html", game, seat=table.next if chosen is None else chosen)
    if view != "hand" or watching():
        return game_page("sheaf/standings.html", game)
    seat = next(iter(table.missing), 0) if chosen is None else chosen
    form, setup = picker_form(), table.setup
    return game_page(
        "sheaf/hand.html",
        game,
        form=form,
        seat=seat,
        following=next((other for other in table.missing if other != seat), None),
        picked=pick(form, setup.deck, setup.reading, _held(table, seat)),
        deck_data=deck_data(setup.deck),
    )


def race_advice(seen: SheafTable, now: SheafTable) -> str:
    seat = request.form.get("player", -1, type=int)
    if request.form.get("do") != "hand" or seat not in range(len(now.deal.hands)):
        return ""
    if now.round != seen.round:
        return (
            f"Saving now would enter these cards for round {now.round}. "
            f"To correct round {seen.round}, open Log and corrections in the menu."
        )
    if now.deal.hands[seat] != seen.deal.hands[seat]:
        return "Saving now would replace it. If these cards are someone else's, tap their name."
    return ""


def _natural_view(table: SheafTable, chosen: int | None) -> str:
    if chosen is not None:
        return "hand"
    if table.over or not table.missing:
        return "standings"
    # A table that tracked the last round's turns is taken to want this one's too.
    if any(deal.tracked for deal in table.deals[-2:]) and not any(table.deal.hands):
        return "turns"
    return "standings" if watching() else "hand"


def _held(table: SheafTable, seat: int) -> Cards:
    """The cards of a save that was just refused, or else those already entered."""
    try:
        sent = parse_hand(request.form.get("hand", ""), table.setup.deck)
    except Refusal:
        sent = ()
    hand = table.deal.hands[seat]
    return sent or (hand.cards if hand else ())
