"""Which screen a La Petite Fleur table shows, and what goes on it."""

from typing import NamedTuple

from flask import Response, request

from companion.play.game import Game
from companion.play.outcome import settled
from companion.rules.fleur.knowing import known_tallies
from companion.rules.fleur.moves import Buy, Coin, Event, Invite, Placement, Trade
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import TALLIES, Friend, Tallies
from companion.rules.fleur.table import FleurTable
from companion.web.fleur.charts import track
from companion.web.fleur.counts import TalliesForm
from companion.web.fleur.standings import standings
from companion.web.table.pages import game_page, watching

_CHEAPEST_FRIEND = Friend("", (("wild", 1),), Tallies())
_BRIEFLY = {"once-per-round": "Once a round", "too-few-coins": "Too few Coins", "too-few-cards": "No cards"}


class Barrier(NamedTuple):
    brief: str = ""
    text: str = ""


def screen(game: Game[FleurTable], chosen: int | None) -> Response:
    table = game.replay.table
    shown = tracked(table.setup)
    if chosen is None and settled(game):
        return game_page("fleur/result.html", game, standings=standings(game.replay, settled=True))
    if request.args.get("view") == "now" and shown and not table.over:
        return game_page("fleur/now.html", game, standings=standings(game.replay, settled=False))
    if not watching() and (not shown or (table.over and chosen is None)):
        return game_page("fleur/count.html", game, form=TalliesForm.at(table).fresh(game.replay))
    steps = game.replay.steps
    just_ended = bool(steps) and steps[-1].round < table.round
    last = game.replay.log.entries[-1] if game.version else None
    seat, known = table.next if chosen is None else chosen, known_tallies(game.replay)
    return game_page(
        "fleur/board.html",
        game,
        shown=shown,
        seat=seat,
        known=known,
        untracked=any(not known[at].issuperset(shown) for at in table.order),
        away_names=[table.setup.names[at] for at in table.away],
        ended=summaries(game.replay)[-2] if just_ended else None,
        rolled=last.gain if isinstance(last, Event) else None,
        track=track({at: table.seats[at].tallies.friendship for at in table.order}),
        barriers={} if seat is None or watching() else _barriers(table, seat, known[seat]),
    )


def _barriers(table: FleurTable, seat: int, known: frozenset[str]) -> dict[str, Barrier]:
    """Why a player cannot use each place, judged by the least that it could cost."""
    probes: dict[str, Placement] = {
        "flower": Buy(seat, "face-up"),
        "wild": Buy(seat, "wild"),
        "trade": Trade(seat, 0),
        "friend": Invite(seat, _CHEAPEST_FRIEND),
        "event": Event(seat, "coins-2"),
    }
    barriers = {"turn": Barrier("", " ".join(objection.text for objection in table.objections(Coin(seat))))}
    sure = _BRIEFLY.keys() - {f"too-few-{tally}" for tally in TALLIES if tally not in known}
    for place, probe in probes.items():
        found = (Barrier(_BRIEFLY[each.code], each.text) for each in table.objections(probe) if each.code in sure)
        barriers[place] = next(found, Barrier())
    return barriers
