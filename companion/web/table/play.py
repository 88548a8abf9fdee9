"""The addresses that a game is played, watched and shared at."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from flask import Response, g, request, url_for

from companion.play.damage import Damaged
from companion.play.game import Game
from companion.play.library import NotFound
from companion.rules import story
from companion.rules.table import Table
from companion.store.browsers import add_to_list
from companion.store.tokens import TOKEN
from companion.web.support.browser import browser_blueprint, set_cookie
from companion.web.support.clock import zone
from companion.web.support.links import link_for_phones
from companion.web.support.responses import as_json
from companion.web.support.services import services
from companion.web.table.pages import game_page, table_url
from companion.web.table.screens import screens_of

blueprint = browser_blueprint("play")

# Watched games have a cookie of their own, since a browser's list of games gives the playing links.
_WATCHED_COOKIE = "companion-watched"
_WATCHED_LIFETIME = timedelta(days=30)
_MOST_WATCHED = 2
_MOST_ENTRIES_LISTED = 8


@blueprint.route("/games/<id>", methods=["GET", "POST"])
def table(id: str) -> Response:
    game = services().library.find(id)
    if request.method != "POST":
        add_to_list(services().database, g.browser, id)
    return _table_page(game)


@blueprint.get("/watch/<token>")
def watch(token: str) -> Response:
    game = services().library.find(token, watching=True)
    response = _table_page(game)
    latest_first = list(dict.fromkeys([game.row.watch, *_watched_tokens()]))
    set_cookie(response, _WATCHED_COOKIE, ".".join(latest_first[:_MOST_WATCHED]), _WATCHED_LIFETIME)
    return response


def _table_page(game: Game[Table]) -> Response:
    """Answers at a game's address. The phones at a table ask for the same page within a second, so they share it."""
    render = partial(screens_of(game.replay).table_page, game)
    # A finished game's page offers any rematch, which begins and ends with no change to this game.
    if request.method != "GET" or request.form or game.replay.table.over:
        return render()
    return services().pages.page((game.row, game.tag, request.url, zone()), render)


def watched_games() -> list[Game[Table]]:
    """Returns the games that this browser has watched, the latest first."""
    found = []
    for token in _watched_tokens():
        with suppress(NotFound, Damaged):
            found.append(services().library.find(token, watching=True))
    return found


def _watched_tokens() -> list[str]:
    tokens = request.cookies.get(_WATCHED_COOKIE, "").split(".")[:_MOST_WATCHED]
    return [token for token in tokens if TOKEN.fullmatch(token)]


@blueprint.get("/games/<id>/share")
def share(id: str) -> Response:
    game = services().library.find(id)
    play_link = link_for_phones(table_url(game))
    watch_link = link_for_phones(url_for(".watch", token=game.row.watch))
    return game_page("table/share.html", game, play_link=play_link, watch_link=watch_link)


@blueprint.get("/games/<id>/rules")
def rules(id: str) -> Response:
    """Shows the rules as one of the table's screens, so that reading them never leaves the open page."""
    game = services().library.find(id)
    return game_page(screens_of(game.replay).template("rules"), game)


@blueprint.get("/games/<id>/since/<int:version>")
def since(id: str, version: int) -> Response:
    """Tells a phone whose taps were refused what was recorded instead: the latest entries after that version."""
    game = services().library.find(id)
    replay = game.replay.at(max(version, game.version - _MOST_ENTRIES_LISTED))
    left_out, sentences = max(replay.version - version, 0), []
    for entry in game.replay.log.entries[replay.version :]:
        replay = replay.plus([entry])
        sentences.append(story.latest(replay))
    return as_json({"version": game.version, "etag": game.tag, "earlier": left_out, "told": sentences})
