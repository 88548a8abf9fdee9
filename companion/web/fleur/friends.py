"""Inviting a Garden Friend, and correcting or forgetting the remembered ones."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from flask import Response, g, render_template, request, url_for
from wtforms import Form, StringField

from companion.formats.fields import Value
from companion.formats.fleur import read_friend, write_friend
from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.text import name_key
from companion.play import friends
from companion.rules.fleur.moves import Invite
from companion.rules.fleur.questions import about_friend
from companion.rules.fleur.rulebook import LAMB, Friend, Tallies, gains
from companion.rules.fleur.table import FleurTable
from companion.rules.table import Objection, Setup
from companion.rules.words import capitalised
from companion.store.browsers import forget
from companion.store.database import Unavailable
from companion.web.fleur.forms import FriendEditor
from companion.web.support.browser import browser_blueprint
from companion.web.support.forms import PageForm, raise_if_invalid, with_fields
from companion.web.support.markup import came_from
from companion.web.support.responses import Submission, page, see_other
from companion.web.support.services import services
from companion.web.table.forms import MoveForm
from companion.web.table.pages import find_game, game_page, table_url
from companion.web.table.recording import MoveSubmission

blueprint = browser_blueprint("friends")

_EDITOR = FriendEditor()


class _Invitation(MoveForm[FleurTable]):
    # The id of a remembered Friend.
    friend = StringField()


InviteForm = with_fields(_Invitation, _EDITOR.fields())
FriendForm = with_fields(PageForm, _EDITOR.fields())


@blueprint.route("/games/<id>/invite/<int(max=99):seat>", methods=["GET", "POST"])
def invite(id: str, seat: int) -> Response:
    game, database = find_game(id, FleurTable, seat), services().database
    known = friends.at_the_table(database, g.browser, game)
    form = InviteForm.for_request(game.replay)
    post, fuller = MoveSubmission(game, form), None
    if request.method == "POST":
        with post:
            post.game_as_seen()
            friend = known.get(form.friend.data) if form.friend.data else _meant(_entered(form), known.values())
            if not friend:
                raise UserError("That Garden Friend is no longer remembered. Tap its symbols to enter it.")
            fuller = _fuller(friend, known.values())
            if fuller and "instead" in request.form:
                # The form becomes that Friend's card, so that a further question cannot lose the answer.
                friend = fuller
                for name, value in _EDITOR.values(write_friend(friend)).items():
                    form.overwrite(name, value)
            elif fuller:
                text = f"{capitalised(fuller.label)} shows those symbols and gives {gains(fuller.reward)}."
                form.ask([Objection("known-friend", text)])
            questions = [] if friend in known.values() else list(about_friend(friend))
            post.record(Invite(seat, friend), lambda _before, _after: questions)
            # The move is on disk, so the page must not say that it failed.
            with suppress(Unavailable):
                friends.remember(database, g.browser, friend)
            return post.redirect(table_url(game))
    if fuller and post.asks("known-friend"):
        post.offer(f"It is {fuller.name or 'that Friend'}", "It is another Friend")
    names = post.game.replay.table.setup.names
    told = {id: Invite(seat, friend).describe(names) for id, friend in known.items()}
    return game_page("fleur/invite.html", post.game, post.notice, form=form, seat=seat, known=known, told=told)


@blueprint.get("/friends")
def remembered() -> str:
    return render_template("fleur/friends.html", known=friends.remembered(services().database, g.browser))


@blueprint.route("/friends/<id>", methods=["GET", "POST"])
def correct(id: str) -> Response:
    database, back = services().database, url_for(".remembered", back=came_from())
    friend = friends.remembered(database, g.browser).get(id)
    if not friend:
        # A second tap on Save or Forget finds it gone.
        return see_other(back)
    if "forget" in request.form:
        forget(database, g.browser, id)
        return see_other(back)
    form = FriendForm() if request.method == "POST" else FriendForm(_EDITOR.values(write_friend(friend)))
    post = Submission()
    if request.method == "POST":
        with post:
            form.validate()
            corrected = _entered(form)
            form.ask(list(about_friend(corrected)) if friend.reward.friendship else [])
            friends.remember(database, g.browser, corrected, instead_of=id)
            return see_other(back)
    return page("fleur/friend.html", post.notice, form=form)


class InvitationEditor(FriendEditor):
    """Edits an invitation in the log. The symbols and reward of a remembered Friend also bring its name."""

    def stored(self, form: Form, setup: Setup | None = None) -> Json:
        entered = _entered(form)
        known = [*friends.remembered(services().database, g.browser).values(), LAMB]
        return write_friend(_meant(entered, known) if any(entered.reward) else entered)


def _meant(entered: Friend, known: Iterable[Friend]) -> Friend:
    """Finds the remembered Friend with these symbols and reward. With no reward, the symbols must match only one."""
    alike = _alike(entered, known)
    if any(entered.reward):
        same = (friend for friend in alike if friend.reward == entered.reward)
        return max(same, key=lambda friend: bool(friend.name), default=entered)
    if len(alike) > 1:
        raise UserError(
            f"{len(alike)} Garden Friends show those symbols. Tap the right one, or enter the card's reward."
        )
    return alike[0] if alike else entered


def _fuller(entered: Friend, known: Collection[Friend]) -> Friend | None:
    """Finds a remembered Friend that differs from this one only by also giving Coins or cards."""
    if entered in known:
        return None
    fuller = (friend for friend in _alike(entered, known) if friend.reward != entered.reward)
    return next((friend for friend in fuller if entered.reward == Tallies(friend.reward.friendship)), None)


def _alike(entered: Friend, known: Iterable[Friend]) -> list[Friend]:
    """Lists the remembered Friends that have a reward, these symbols, and any name that was entered."""
    return [
        friend
        for friend in known
        if friend.symbols == entered.symbols
        and any(friend.reward)
        and name_key(entered.name) in ("", name_key(friend.name))
    ]


def _entered(form: Form) -> Friend:
    stored = _EDITOR.stored(form)
    raise_if_invalid(form)
    return read_friend(Value(stored, "This Friend").fields())
