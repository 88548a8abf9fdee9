"""The printout of a whole game or of one round."""

from flask import Response, request

from companion.formats.jsontext import Json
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

_MOST_PAGES = 100


@blueprint.get("/<any(games, watch):prefix>/<token>/print")
def page(prefix: str, token: str) -> Response:
    return printout(services().library.find(token, watching=prefix == "watch"), back=".")


def printout(game: Game[Table], back: str) -> Response:
    """Renders the printout that the address asks for. Its links are relative, so that it holds no secret one."""
    replay, screens = game.replay, screens_of(game.replay)
    asked, played = request.args.get("round"), timeline(replay).last
    # A round in play is left out while it has nothing in it, but its address still answers.
    rounds = played if replay.table.over else replay.table.round
    alone = _rounds_asked(asked, rounds, played)
    every_move, full = request.args.get("moves") == "1", request.args.get("full") == "1"
    log = story.by_round(replay) if every_move else {}
    common = {
        "played": played,
        "full": full,
        "every_move": every_move,
        "notes": notes(replay) if every_move else [],
        "setup_changed": replay.log.setup_changed,
    }

    def page_of(only: int | None) -> Json:
        numbers = [only] if only else range(1, played + 1)
        lines = [[log_line(number, line) for line in log[number]] for number in numbers if number in log]
        return common | {"only": only, "log": lines}

    pages = list(map(page_of, alone)) or [page_of(None)]
    screen = pages[0] | {"pages": pages, "every_round": asked == "all", "offers_every_round": 1 < played <= _MOST_PAGES}
    links = {"back": back, "print": "?"}
    view = screens.print_view(game, alone, full)
    return game_page(screens.template("print"), game, view=view, links=links, screen=screen)


def _rounds_asked(asked: str | None, rounds: int, played: int) -> list[int]:
    """Returns the rounds that get a page of their own. There are none in a printout of the whole game."""
    if asked == "all" and played > _MOST_PAGES:
        raise UserError(f"Up to {_MOST_PAGES} rounds are printed at once, and this game has {played:,}.")
    if asked == "all":
        return list(range(1, played + 1))
    only = request.args.get("round", 0, type=int)
    if asked and only not in range(1, rounds + 1):
        raise UserError(f"There is no such round to print: this game has {counted(rounds, 'round')}.")
    return [only] if asked else []
