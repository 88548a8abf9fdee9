"""A Sheaf table's own address: it records a tap, or shows the screen that the game has reached."""

from collections.abc import Iterator

from flask import Response, request

from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.typed import parse_hand
from companion.play.game import Game
from companion.rules.log import Amend, Entry
from companion.rules.moves import EndRound, Finish
from companion.rules.replay import Replay
from companion.rules.sheaf.deck import Cards, Deck
from companion.rules.sheaf.moves import Draw, Hand, Swap
from companion.rules.sheaf.table import SheafTable
from companion.rules.table import Objection
from companion.rules.timeline import displayed_table
from companion.web.sheaf.forms import SheafTapForm, round_meant
from companion.web.sheaf.hands import explained_hand, scoring_data
from companion.web.sheaf.picker import picker_form, picker_view
from companion.web.sheaf.view import table_view
from companion.web.support.responses import Notice, see_other
from companion.web.table.pages import chosen_seat, game_page, table_url, watching
from companion.web.table.recording import MoveSubmission
from companion.web.table.seats import back_in_place


def table_page(game: Game[SheafTable]) -> Response:
    if request.method != "POST":
        return see_other(table_url(game)) if _address_is_outdated(game.replay.table) else _screen(game)
    form = SheafTapForm()
    post = MoveSubmission(game, form)
    with post:
        seen = post.game_as_seen()
        if "instead" in request.form and (seat := _returning_seat(seen.table)) is not None:
            comeback = back_in_place(seen, seat)
            post.record_first(comeback)
            seen = seen.plus([comeback])
        entry = form.entry(seen)
        post.record(entry, _ask_about_amended_hand)
        return post.redirect(table_url(game, **_query_after(entry)))

    table = post.game.replay.table
    if post.asks("away") and (seat := _returning_seat(table)) is not None:
        post.offer(f"{table.setup.names[seat]} returns", "Only this hand")
    elif post.asks("hands-missing") and table.may_sit_out(table.missing, table.round):
        post.offer("Sit them out")
    return _screen(post.game, post.notice)


def _returning_seat(table: SheafTable) -> int | None:
    """Returns the seat whose hand this request saves, if that player has left and could be seated again."""
    seat = request.form.get("player", -1, type=int)
    if request.form.get("do") != "hand" or seat not in table.away or table.deal.hands[seat]:
        return None
    in_play = round_meant(table) == table.round and not table.over
    return seat if in_play and len(table.order) < table.setup.seats[-1] else None


def _ask_about_amended_hand(before: Replay[SheafTable], after: Replay[SheafTable]) -> Iterator[Objection]:
    """Checks a hand that amends the log as a new one is checked, since the picker is as easy to mis-tap for either."""
    if not isinstance(after.log.entries[-1], Amend) or request.form.get("do") != "hand":
        return
    if (seat := _returning_seat(before.table)) is not None:
        yield from before.table.if_away(seat)
    earlier = {flag.objection for flag in before.flags}
    for flag in after.flags:
        if flag.objection.code == "too-many-copies" and flag.objection not in earlier:
            yield flag.objection


def _query_after(entry: Entry | None) -> Json:
    """Chooses the screen after a tap: the one that the player was on, unless a refused hand is waiting in `then`."""
    seat, _, cards = request.args.get("then", "").partition(":")
    if cards and request.form.get("do") == "hand":
        return {
            "player": seat,
            "round": request.args.get("round"),
            "correct": request.args.get("correct"),
            "hand": cards,
        }
    if isinstance(entry, EndRound | Finish):
        return {}
    return {"view": "standings" if isinstance(entry, Amend) else request.args.get("view")}


def _address_is_outdated(table: SheafTable) -> bool:
    """Whether Back or a reload has reached an address for picking cards, and the game has moved on since."""
    if "round" not in request.args:
        return False
    round = round_meant(table)
    return round > table.round or ("correct" not in request.args and (round < table.round or table.over))


def _screen(game: Game[SheafTable], notice: Notice | None = None) -> Response:
    table, chosen = game.replay.table, chosen_seat(game)
    name = request.args.get("view") or ("hand" if chosen is not None else _default_screen(game.replay))
    view = table_view(game.replay, game.row.created)
    screen = {"flags": len(game.replay.breaches)}
    if name == "turns":
        seat, names = table.next if chosen is None else chosen, table.setup.names
        told = {} if seat is None else {"draw": Draw(seat).describe(names), "swap": Swap(seat).describe(names)}
        return game_page("sheaf/turns.html", game, notice, view=view, screen=screen, seat=seat, told=told)
    if name == "cell":
        return _cell(game, view, notice)
    if name == "hand" and not watching():
        seat = next(iter(table.missing), table.order[0]) if chosen is None else chosen
        return game_page("sheaf/shared/hand.html", game, notice, view=view, screen=hand_screen(game.replay, seat))
    links = {"here": table_url(game, view=request.args.get("view") or None)}
    return game_page("sheaf/shared/standings.html", game, notice, view=view, links=links, screen=screen)


def _default_screen(game: Replay[SheafTable]) -> str:
    table = game.table
    if table.over or not table.missing:
        return "standings"
    # A table that tracked the last round's turns is taken to want this one's too.
    turn_undone = any(isinstance(game.log.entry(number), Draw | Swap) for number in game.log.undone)
    tracks_turns = turn_undone or any(deal.tracked for deal in table.deals[-2:])
    if tracks_turns and not any(table.deal.hands):
        return "turns"
    return "standings" if watching() else "hand"


def _cell(game: Game[SheafTable], view: Json, notice: Notice | None) -> Response:
    """Shows one hand of the standings. If it has been undone since, this redirects to the standings."""
    table, seat, round = game.replay.table, request.args.get("seat", -1, int), request.args.get("deal", 0, int)
    standings = table_url(game, view=None if _default_screen(game.replay) == "standings" else "standings")
    exists = 1 <= round <= table.round and 0 <= seat < len(table.setup.players)
    if not exists or not (hand := table.deals[round - 1].hands[seat]):
        return see_other(standings)
    screen = {"seat": seat, "round": round, "hand": explained_hand(table.setup.deck, table.setup.reading, hand.cards)}
    return game_page("sheaf/shared/cell.html", game, notice, view=view, links={"back": standings}, screen=screen)


def hand_screen(game: Replay[SheafTable], seat: int) -> Json:
    """Returns the state of the picker for that seat's hand, in the round that the address names."""
    table, setup = displayed_table(game), game.table.setup
    # A refused hand stays in the round that its sender saw.
    seen = game.at(request.form.get("version", game.version, type=int))
    round = min(round_meant(seen.table), table.round)
    deal = table.deals[round - 1]
    is_playing = seat in table.order_in(round) and not deal.sits_out(seat)
    return {
        "seat": seat,
        "round": round,
        "picker": picker_view(picker_form(), setup.deck, setup.reading, _cards_held(deal.hands[seat], setup.deck)),
        "picking": "hand" in request.values,
        "refused": "hand" in request.form,
        "correcting": "correct" in request.args,
        "waiting": request.args.get("then") or None,
        "following": next((other for other in game.table.missing if other != seat), None),
        "may_sit_out": is_playing and table.may_sit_out([seat], round),
        "scoring": scoring_data(setup.deck),
    }


def _cards_held(hand: Hand | None, deck: Deck) -> Cards:
    """Returns the cards of a save that was just refused, or else those already entered."""
    try:
        sent = parse_hand(request.form.get("hand", ""), deck)
    except UserError:
        sent = ()
    return sent or (hand.cards if hand else ())
