"""The printout of a whole game or of one round."""

from flask import Response, request

from companion.formats.limits import UserError
from companion.play.game import Game
from companion.rules import story
from companion.rules.table import Table
from companion.rules.timeline import timeline
from companion.rules.words import counted
from companion.web.support.browser import browser_blueprint
from companion.web.support.services import services
from companion.web.table.pages import game_page
from companion.web.table.screens import screens_of
from companion.web.table.view import log_line, notes

blueprint = browser_blueprint("printout")


@blueprint.get("/<any(games, watch):prefix>/<token>/print")
def page(prefix: str, token: str) -> Response:
    return printout(services().library.find(token, watching=prefix == "watch"), back=".")


def printout(game: Game[Table], back: str) -> Response:
    """Renders the printout that the address asks for. Its links are relative, so that it holds no secret one."""
    replay, screens = game.replay, screens_of(game.replay)
    only, played = request.args.get("round", type=int), timeline(replay).last
    # A round in play is left out while it has nothing in it, but its address still answers.
    rounds = played if replay.table.over else replay.table.round
    if request.args.get("round") and only not in range(1, rounds + 1):
        raise UserError(f"There is no such round to print: this game has {counted(rounds, 'round')}.")
    every_move, full = request.args.get("moves") == "1", request.args.get("full") == "1"
    log = story.by_round(replay) if every_move else {}
    numbers = [only] if only else range(1, played + 1)
    screen = {
        "only": only,
        "played": played,
        "full": full,
        "every_move": every_move,
        "log": [[log_line(number, line) for line in log[number]] for number in numbers if number in log],
        "notes": notes(replay) if every_move else [],
        "setup_changed": replay.log.setup_changed,
    }
    links = {"back": back, "print": "?"}
    view = screens.print_view(game, only, full)
    return game_page(screens.template("print"), game, view=view, links=links, screen=screen)
