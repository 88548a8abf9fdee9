"""A rematch's Characters. The rulebook deals them afresh, so the table confirms or changes the last game's."""

from dataclasses import replace

from flask import Response, request

from companion.formats.limits import Refusal
from companion.rules.fleur.table import FleurTable
from companion.web.fleur.forms import chosen_likes, likes_field
from companion.web.support import responses
from companion.web.support.browser import personal
from companion.web.support.forms import PageForm, Values, stop_if_refused, with_fields
from companion.web.support.responses import explain, see_other
from companion.web.table.following import rematches, under_way
from companion.web.table.pages import find_game, table_url
from companion.web.table.rematch import rematch

blueprint = personal("characters")

_BEGUN = "Another phone has begun the rematch, with other Characters. Join it, and change its set-up if they are wrong."


@blueprint.route("/games/<id>/characters", methods=["GET", "POST"])
def page(id: str) -> Response:
    old = find_game(id, FleurTable)
    setup, game = old.replay.table.next_game, under_way(rematches(id))
    last_time: Values = {f"likes_{seat}": player.likes for seat, player in enumerate(setup.players)}
    form_class = with_fields(PageForm, {name: likes_field() for name in last_time})
    if request.method != "POST":
        if game:
            return see_other(table_url(game))
        form = form_class(last_time)
    else:
        form = form_class()
        form.validate()
        try:
            players = tuple(replace(own, likes=chosen_likes(form, seat)) for seat, own in enumerate(setup.players))
            stop_if_refused(form)
            game = rematch(old, replace(setup, players=players))
            if game.replay.start.players == players:
                return see_other(table_url(game))
            raise Refusal(_BEGUN)
        except Refusal as error:
            explain(error)
    begun = table_url(game) if game and not form.errors else None
    return responses.page("fleur/characters.html", form=form, setup=setup, back=table_url(old), begun=begun)
