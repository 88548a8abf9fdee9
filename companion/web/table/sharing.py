"""Joining a table, or watching it."""

from flask import Response, url_for

from companion.web.support.browser import personal
from companion.web.support.links import link_for_phones
from companion.web.support.services import services
from companion.web.table.pages import game_page, table_url

blueprint = personal("sharing")


@blueprint.get("/games/<id>/share")
def share(id: str) -> Response:
    game = services().library.find(id)
    play, watch = link_for_phones(table_url(game)), link_for_phones(url_for("play.watch", token=game.row.watch))
    return game_page("table/share.html", game, play_link=play, watch_link=watch)
