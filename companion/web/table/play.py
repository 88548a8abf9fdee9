"""The address that a game is played or watched at."""

from flask import Response, g, request

from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.rules.table import Table
from companion.store.browsers import add_to_list
from companion.web.support.browser import personal
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.pages import game_page, table_url
from companion.web.table.recording import as_seen, refused, send, send_first
from companion.web.table.screens import screens_of
from companion.web.table.taps import TapForm
from companion.web.table.watched import note_watched

blueprint = personal("play")


@blueprint.route("/games/<id>", methods=["GET", "POST"])
def table(id: str) -> Response:
    game = services().library.find(id)
    screens = screens_of(game.replay)
    if request.method == "POST":
        form = TapForm[Table]()
        try:
            seen = as_seen(game, form)
            if first := screens.before_tap(seen):
                game, seen = send_first(game, form, first), seen.plus([first])
            entry = form.entry(seen)
            game = send(game, form, entry)
            return see_other(table_url(game, **screens.after_tap(entry, game.replay.table)))
        except Refusal as error:
            game = refused(game, form, error)
    else:
        add_to_list(services().database, g.browser, id)
    return screens.table_page(game, _chosen_seat(game))


@blueprint.get("/watch/<token>")
def watch(token: str) -> Response:
    game = services().library.find(token, watching=True)
    return note_watched(screens_of(game.replay).table_page(game, None), game)


@blueprint.get("/games/<id>/rules")
def rules(id: str) -> Response:
    """The rules as one of the table's screens, so that reading them never gives up its page."""
    game = services().library.find(id)
    screens = screens_of(game.replay)
    return game_page(screens.template("rules"), game, **screens.rules_context())


def _chosen_seat(game: Game[Table]) -> int | None:
    seat = request.args.get("player", type=int)
    return seat if seat in range(len(game.replay.table.setup.players)) else None
