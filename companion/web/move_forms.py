"""A form for any one move, used to change a past move or put in a forgotten one."""

from collections.abc import Callable
from typing import Any

from wtforms import StringField

from companion.formats.limits import MAX_SMALL_NUMBER, Refusal
from companion.formats.typed import parse_hand
from companion.rules.fleur.moves import Adjust, Buy, Coin, Event, Invite, Skip, Trade
from companion.rules.fleur.rulebook import CARDS, EVENT_FACES, MAX_TALLY, TALLIES, TALLY_NAMES, gains
from companion.rules.moves import EndRound, Finish, Move, PlayerMove
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck, hand_text
from companion.rules.sheaf.moves import Draw, Hand, Swap
from companion.rules.sheaf.table import SheafSetup
from companion.rules.table import Setup
from companion.web.forms import Choice, MoveForm, Number, refuse, with_fields
from companion.web.friends import friend_fields, friend_values, read_friend
from companion.web.moves import Incomplete

_CLOSINGS = {"end-round": "End of round", "finish": "End of game"}
KINDS = {
    "fleur": {
        **{
            "buy": "Flowers",
            "trade": "Trading Post",
            "coin": "Coin",
            "invite": "Garden Friend",
            "event": "Event",
        },
        **{"skip": "Skipped turn", "adjust": "Recount", **_CLOSINGS},
    },
    "sheaf": {"draw": "Draw", "swap": "Swap", "hand": "Hand", **_CLOSINGS},
}
_PLAIN: dict[str, Callable[[int], Move]] = {"coin": Coin, "skip": Skip, "draw": Draw, "swap": Swap}


def move_form(kind: str, setup: Setup) -> Any:
    fields: dict[str, Any] = {"do": StringField()}
    if kind not in _CLOSINGS:
        fields["player"] = Choice("Whose move", dict(enumerate(setup.names)))
    match kind:
        case "buy":
            fields["detail"] = Choice("Bought", {id: card.name for id, card in CARDS.items()})
        case "event":
            fields["detail"] = Choice("Rolled", {face: gains(gain) for face, gain in EVENT_FACES.items()})
        case "trade":
            fields["detail"] = Choice("Rolled", range(MAX_SMALL_NUMBER + 1))
        case "invite":
            fields |= friend_fields()
        case "hand":
            fields["hand"] = StringField("Cards", default="")
        case "adjust":
            fields["detail"] = Choice("The figures", {"set": "are what was counted", "add": "are added"}, default="set")
            fields |= {tally: Number(TALLY_NAMES[tally], MAX_TALLY, -MAX_TALLY) for tally in TALLIES}
    return with_fields(MoveForm, fields)


def move_values(move: Move) -> dict[str, Any]:
    match move:
        case Buy(card=detail) | Event(face=detail):
            values: dict[str, Any] = {"detail": detail}
        case Trade():
            values = {"detail": move.drawn}
        case Invite():
            values = friend_values(move.friend)
        case Hand():
            values = {"hand": hand_text(move.cards)}
        case Adjust():
            values = {"detail": "add" if move.add else "set", **dict(move.values)}
        case _:
            values = {}
    return values | ({"player": move.player} if isinstance(move, PlayerMove) else {})


def read_move(kind: str, form: Any, setup: Setup) -> Move:
    if kind in _CLOSINGS:
        return EndRound() if kind == "end-round" else Finish()
    for name in ("player", "detail"):
        if name in form and form[name].data is None:
            refuse(form[name], "Choose one.")
    player = form.player.data
    move: Move
    match kind:
        case "buy":
            move = Buy(player, form.detail.data)
        case "event":
            move = Event(player, form.detail.data)
        case "trade":
            move = Trade(player, form.detail.data)
        case "invite":
            move = Invite(player, read_friend(form))
        case "adjust":
            move = _read_adjust(player, form)
        case "hand" if isinstance(setup, SheafSetup):
            move = Hand(player, _read_cards(form, setup.deck))
        case _:
            move = _PLAIN[kind](player)
    if form.errors:
        raise Incomplete
    return move


def _read_adjust(player: int, form: Any) -> Adjust:
    values = tuple((tally, form[tally].data) for tally in TALLIES if form[tally].data is not None)
    add = form.detail.data == "add"
    if not values:
        refuse(form.friendship, "Enter at least one figure.")
    for tally, number in values:
        if number < 0 and not add:
            refuse(form[tally], "A count cannot be below 0.")
    return Adjust(player, values, add)


def _read_cards(form: Any, deck: Deck) -> Cards:
    try:
        cards = parse_hand(form.hand.data or "", deck)
    except Refusal as error:
        refuse(form.hand, str(error))
        return ()
    if len(cards) < HAND_SIZE:
        refuse(form.hand, f"A hand at a table needs all {HAND_SIZE} cards; that makes {len(cards)}.")
    return cards
