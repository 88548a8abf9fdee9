"""Which screen a La Petite Fleur table shows, and what goes on it."""

from collections.abc import Callable, Mapping
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached
from flask import Response, request
from markupsafe import Markup

from companion.play.game import Game
from companion.play.outcome import settled
from companion.rules.fleur.rounds import tracked
from companion.rules.fleur.table import FleurTable
from companion.web.fleur.ahead import Part, ahead, scene
from companion.web.fleur.counts import TalliesForm, count_page
from companion.web.fleur.standings import standings
from companion.web.support.markup import data
from companion.web.table.pages import game_page, watching


def screen(game: Game[FleurTable], chosen: int | None) -> Response:
    table = game.replay.table
    shown = tracked(table.setup)
    if chosen is None and settled(game):
        return game_page("fleur/result.html", game, standings=standings(game.replay, settled=True))
    if request.args.get("view") == "now" and shown and not table.over:
        return game_page("fleur/now.html", game, standings=standings(game.replay, settled=False))
    if not watching() and (not shown or (table.over and chosen is None)):
        return count_page(game, TalliesForm.at(table).fresh(game.replay))
    seat = table.next if chosen is None else chosen
    now = scene(game.replay, seat, watching(), thrown=request.args.get("rolled") == str(game.version - 1))
    return game_page(
        "fleur/board.html",
        game,
        shown=shown,
        seat=seat,
        away_names=[table.setup.names[at] for at in table.leavers],
        scene=now,
        ahead=None if watching() or table.over else partial(_ahead, game, seat, now),
    )


# Every phone at a table asks for the same page within a second or two.
@cached(LRUCache(48), key=lambda game, seat, *_: (game.head, seat, request.root_path), lock=Lock())
def _ahead(game: Game[FleurTable], seat: int | None, now: Mapping[str, Part], draw: Callable[[Part], str]) -> Markup:
    parts, taps = ahead(game.replay, seat, now)
    return data({"taps": taps, "parts": list(map(draw, parts))})
