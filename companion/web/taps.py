"""Moves that take one button. Its value names the move: `coin`, `event:coins-2`, `add:1:coins:-1`."""

from typing import Any

from wtforms import StringField

from companion.formats.entries import read_entry
from companion.formats.fields import Value
from companion.formats.limits import Refusal
from companion.formats.typed import parse_hand
from companion.play.record import Objected
from companion.rules.fleur.rulebook import EVENT_FACES
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry
from companion.rules.moves import EndRound
from companion.rules.replay import Replay
from companion.rules.sheaf.deck import HAND_SIZE
from companion.rules.sheaf.table import SheafSetup
from companion.rules.table import Objection
from companion.web.forms import MoveForm
from companion.web.services import derived_id

_DETAILS = {"buy": "card", "event": "face", "trade": "drawn"}
_OF_THE_TABLE = ("undo", "redo", "end-round", "finish")


class TapForm(MoveForm):
    do = StringField(default="")
    player = StringField()
    hand = StringField(default="")


def read_tap(seen: Replay[Any], form: TapForm) -> Entry:
    entry, _ = read_entry(Value(_as_json(seen, form), "This tap"), seen.start)
    if entry == EndRound() and not form.force.data and _nothing_recorded(seen):
        raise Objected([Objection("empty-round", f"Nothing was recorded in round {seen.table.round}. End it anyway?")])
    return entry


def _as_json(seen: Replay[Any], form: TapForm) -> dict[str, Any]:
    player = form.player.data
    match (form.do.data or "").split(":"):
        case [type] if type in _OF_THE_TABLE:
            return {"type": type}
        case ["roll"]:
            # Drawn from the tap's key, so that sending it again cannot roll again.
            roll = int(derived_id("roll", form.key.data or ""), 16) % len(EVENT_FACES)
            return {"type": "event", "player": player, "face": list(EVENT_FACES)[roll]}
        case ["add", seat, tally, step]:
            return {"type": "adjust", "player": seat, "add": {tally: step}}
        case ["hand"] if isinstance(seen.start, SheafSetup):
            cards = parse_hand(form.hand.data or "", seen.start.deck)
            if len(cards) < HAND_SIZE:
                raise Refusal(f"A hand at a table needs all {HAND_SIZE} cards; pick the rest first.")
            return {"type": "hand", "player": player, "cards": [card.id for card in cards]}
        case [type, detail] if type in _DETAILS:
            return {"type": type, "player": player, _DETAILS[type]: detail}
        case ["coin" | "skip" | "draw" | "swap" as type]:
            return {"type": type, "player": player}
    raise Refusal("That button is not part of this game. Reload the page and try again.")


def _nothing_recorded(seen: Replay[Any]) -> bool:
    table = seen.table
    untouched = not seen.steps or seen.steps[-1].round < table.round
    return isinstance(table, FleurTable) and not table.over and untouched
