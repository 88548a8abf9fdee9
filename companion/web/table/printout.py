"""The printout of a whole game or of one round."""

from urllib.parse import urlencode

from flask import Response, request

from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.play.outcome import settled
from companion.rules import story
from companion.rules.table import Table
from companion.rules.timeline import timeline
from companion.rules.words import counted
from companion.web.support.browser import personal
from companion.web.support.services import services
from companion.web.table.pages import game_page
from companion.web.table.screens import screens_of

blueprint = personal("printout")


@blueprint.get("/<any(games, watch):prefix>/<token>/print")
def page(prefix: str, token: str) -> Response:
    return printout(services().library.find(token, watching=prefix == "watch"), back=".")


def printout(game: Game[Table], back: str) -> Response:
    """`back` is relative, so that the page holds no secret link."""
    table, screens = game.replay.table, screens_of(game.replay)
    played = range(1, timeline(game.replay).last + 1)
    only = request.args.get("round", type=int)
    # A round in play is left out while it has nothing in it, but its address still answers.
    rounds = len(played) if table.over else table.round
    if request.args.get("round") and only not in range(1, rounds + 1):
        raise Refusal(f"There is no such round to print: this game has {counted(rounds, 'round')}.")
    return game_page(
        screens.template("print"),
        game,
        back=back,
        only=only,
        choosing=_choosing,
        numbers=[only] if only else played,
        played=played,
        every_move=request.args.get("moves") == "1",
        told=story.by_round(game.replay),
        settled=settled(game),
        created=game.row.created,
        **screens.printout(game),
    )


def _choosing(**changes: object) -> str:
    """This printout's address with other choices, relative like `back`."""
    return "?" + urlencode({name: value for name, value in (request.args.to_dict() | changes).items() if value})
