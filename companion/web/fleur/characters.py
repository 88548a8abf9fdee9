"""A rematch's Characters. The rulebook deals them afresh, so the table confirms or changes the last game's."""

from dataclasses import replace

from flask import Response, request

from companion.formats.limits import UserError
from companion.rules.fleur.table import FleurTable
from companion.web.fleur.forms import chosen_likes, likes_field
from companion.web.support import responses
from companion.web.support.browser import browser_blueprint
from companion.web.support.forms import PageForm, Values, form_view, raise_if_invalid, with_fields
from companion.web.support.markup import this_address
from companion.web.support.responses import Submission, see_other
from companion.web.table.pages import find_game, table_url
from companion.web.table.rematches import rematch_in_play, rematches
from companion.web.table.setups import rematch

blueprint = browser_blueprint("characters")

_BEGUN = "Another phone has begun the rematch, with other Characters. Join it, and change its set-up if they are wrong."


@blueprint.route("/games/<id>/characters", methods=["GET", "POST"])
def page(id: str) -> Response:
    old = find_game(id, FleurTable)
    setup, game = old.replay.table.next_game, rematch_in_play(rematches(id))
    last_time: Values = {f"likes_{seat}": player.likes for seat, player in enumerate(setup.players)}
    form_class = with_fields(PageForm, {name: likes_field() for name in last_time})
    form = form_class() if request.method == "POST" else form_class(last_time)
    post = Submission()
    if request.method == "POST":
        with post:
            form.validate()
            players = tuple(replace(own, likes=chosen_likes(form, seat)) for seat, own in enumerate(setup.players))
            raise_if_invalid(form)
            game = rematch(old, replace(setup, players=players))
            if game.replay.start.players != players:
                raise UserError(_BEGUN)
    if game and not post.notice:
        return see_other(table_url(game))

    fields = [field for name, field in form_view(form).items() if name in last_time]
    screen = {"names": setup.names, "colours": setup.colours, "fields": fields}
    begun = table_url(game) if game and not form.errors else None
    links = {"table": table_url(old), "rematch": this_address(), "begun": begun}
    return responses.page("fleur/shared/characters.html", post.notice, screen=screen, links=links)
