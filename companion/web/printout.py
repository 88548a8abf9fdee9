"""The printout of a whole game or of one round."""

from typing import Any

from flask import Blueprint, request

from companion.formats.limits import Refusal
from companion.play.outcome import settled
from companion.rules import story
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.table import FleurTable
from companion.rules.words import counted
from companion.web.charts import friendship_chart
from companion.web.moves import render_table
from companion.web.services import services

blueprint = Blueprint("printout", __name__)


@blueprint.get("/<any(games, watch):door>/<token>/print")
def page(door: str, token: str) -> str:
    game = services().library.find(token, watching=door == "watch")
    table = game.replay.table
    numbers = range(1, table.round + 1)
    only = request.args.get("round", type=int)
    if request.args.get("round") and only not in numbers:
        raise Refusal(f"There is no such round to print: this game has {counted(table.round, 'round')}.")
    context: dict[str, Any] = {
        "only": only,
        "numbers": [only] if only else numbers,
        "every_move": request.args.get("moves") == "1",
        "told": story.by_round(game.replay),
        "settled": settled(game),
        "created": game.row.created,
        "setup_changed": table.setup != game.replay.start,
    }
    if isinstance(table, FleurTable):
        rounds = summaries(game.replay)
        closing = [[player.tallies.friendship for player in round.players] for round in rounds]
        chart = friendship_chart([[0] * len(table.seats), *closing])
        context |= {"rounds": rounds, "shown": tracked(table.setup), "chart": chart}
    return render_table(f"{table.setup.game}/print.html", game, **context)
