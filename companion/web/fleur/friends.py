"""Inviting a Garden Friend, and correcting or forgetting the remembered ones."""

from contextlib import suppress

from flask import Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, StringField

from companion.formats.fields import Value
from companion.formats.fleur import read_friend, write_friend
from companion.formats.limits import Refusal
from companion.play import friends
from companion.rules.fleur.moves import Invite
from companion.rules.fleur.rulebook import LAMB, Friend
from companion.rules.fleur.table import FleurTable
from companion.store.browsers import forget
from companion.store.database import Unavailable
from companion.web.fleur.forms import FriendEditor
from companion.web.support.browser import personal
from companion.web.support.forms import Incomplete, PageForm, stop_if_refused, with_fields
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.pages import find_game, game_page, table_url
from companion.web.table.recording import MoveForm, as_seen, refused, send

blueprint = personal("friends")

_EDITOR = FriendEditor()


class _Invitation(MoveForm[FleurTable]):
    # The id of a remembered Friend.
    friend = StringField()


InviteForm = with_fields(_Invitation, _EDITOR.fields())
FriendForm = with_fields(PageForm, _EDITOR.fields())


@blueprint.route("/games/<id>/invite/<int(max=9):seat>", methods=["GET", "POST"])
def invite(id: str, seat: int) -> Response:
    game, database = find_game(id, FleurTable, seat), services().database
    known = friends.remembered(database, g.browser) | {friends.friend_id(LAMB): LAMB}
    form = InviteForm.opened(game.replay)
    if request.method == "POST":
        try:
            as_seen(game, form)
            friend = known.get(form.friend.data) if form.friend.data else _entered(form)
            if not friend:
                raise Refusal("That Garden Friend is no longer remembered. Tap its symbols to enter it.")
            send(game, form, Invite(seat, friend))
            # The move is on disk, so the page must not say that it failed.
            with suppress(Unavailable):
                friends.remember(database, g.browser, friend)
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page("fleur/invite.html", game, form=form, seat=seat, known=known)


@blueprint.get("/friends")
def remembered() -> str:
    return render_template("fleur/friends.html", known=friends.remembered(services().database, g.browser))


@blueprint.route("/friends/<id>", methods=["GET", "POST"])
def correct(id: str) -> ResponseReturnValue:
    database = services().database
    friend = friends.remembered(database, g.browser).get(id)
    if not friend:
        # A second tap on Save or Forget finds it gone.
        return see_other(url_for(".remembered"))
    if request.method != "POST":
        return render_template("fleur/friend.html", form=FriendForm(_EDITOR.values(write_friend(friend))))
    form = FriendForm()
    form.validate()
    try:
        if "forget" in request.form:
            forget(database, g.browser, id)
        else:
            friends.remember(database, g.browser, _entered(form), instead_of=id)
    except Incomplete:
        return render_template("fleur/friend.html", form=form), 400
    return see_other(url_for(".remembered"))


def _entered(form: Form) -> Friend:
    stored = _EDITOR.stored(form)
    stop_if_refused(form)
    return read_friend(Value(stored, "This Friend").fields())
