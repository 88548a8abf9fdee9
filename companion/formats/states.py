"""A game's state as JSON."""

from typing import Any

from companion.formats.jsontext import Json
from companion.formats.scores import write_hand, write_score
from companion.rules.fleur.table import FleurTable
from companion.rules.replay import Replay
from companion.rules.sheaf.table import SheafTable


def write_state(game: Replay[Any]) -> Json:
    table = game.table
    sheaf = isinstance(table, SheafTable)
    return {
        "game": table.setup.game,
        "version": game.version,
        "round": table.round,
        "next": table.next,
        "over": table.over,
        "winners": list(table.winners),
        **({"discards": table.deal.discards} if sheaf else {}),
        "flags": [
            {"entry": number, "code": objection.code, "text": objection.text} for number, _, objection in game.flags
        ],
        "players": [
            {
                "name": name,
                "place": table.places[seat],
                **(_sheaf(table, seat) if sheaf else _fleur(table, seat)),
            }
            for seat, name in enumerate(table.setup.names)
        ],
    }


def _fleur(table: FleurTable, seat: int) -> Json:
    own = table.seats[seat]
    return {**own.tallies._asdict(), "helpers": own.helpers, "score": write_score(table.scores[seat])}


def _sheaf(table: SheafTable, seat: int) -> Json:
    hand = table.deal.hands[seat]
    score = write_hand(table.setup.score(hand)) if hand else None
    return {"hand": score and score["cards"], "score": score, "total": table.totals[seat]}
