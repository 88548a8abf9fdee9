"""Inviting a Garden Friend, and correcting or forgetting the remembered ones."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from companion.formats.limits import MAX_SMALL_NUMBER, Refusal
from companion.play import friends
from companion.play.game import Game
from companion.rules.fleur.moves import Invite
from companion.rules.fleur.rulebook import LAMB, REWARDS, SYMBOLS, TALLY_NAMES, Friend, Tallies
from companion.rules.log import Entry
from companion.rules.replay import Replay
from companion.store.browsers import forget
from companion.store.database import Unavailable
from companion.web.forms import Choice, MoveForm, Name, Number, PageForm, refuse, with_fields
from companion.web.moves import Incomplete, MovePage, find_game, render_table
from companion.web.services import services

blueprint = Blueprint("friends", __name__)


def friend_fields() -> dict[str, Any]:
    values = range(MAX_SMALL_NUMBER + 1)
    return {
        **{f"symbol_{symbol}": Number(name, MAX_SMALL_NUMBER) for symbol, name in SYMBOLS.items()},
        **{f"reward_{tally}": Choice(f"{TALLY_NAMES[tally]} reward", values, default=0) for tally in REWARDS},
        "name": Name("Name (optional)"),
    }


InviteForm = with_fields(MoveForm, friend_fields() | {"friend": StringField()})
FriendForm = with_fields(PageForm, friend_fields())


def friend_values(friend: Friend) -> dict[str, Any]:
    symbols = {f"symbol_{symbol}": count for symbol, count in friend.symbols}
    return {"name": friend.name, **symbols, **{f"reward_{t}": getattr(friend.reward, t) for t in REWARDS}}


def read_friend(form: Any) -> Friend:
    symbols = tuple((symbol, count) for symbol in SYMBOLS if (count := form[f"symbol_{symbol}"].data))
    if not symbols:
        refuse(form.symbol_berry, "Tap each symbol on the card; a Garden Friend shows at least one.")
    if form.errors:
        raise Incomplete
    return Friend(form.name.value, symbols, Tallies(**{tally: form[f"reward_{tally}"].data for tally in REWARDS}))


class InvitePage(MovePage):
    def __init__(self, game: Game, seat: int) -> None:
        super().__init__(game)
        self.seat = seat
        self.known = friends.remembered(services().database, g.browser) | {friends.friend_id(LAMB): LAMB}

    def form_class(self) -> Any:
        return InviteForm

    def entry(self, seen: Replay[Any], form: Any) -> Entry:
        if not form.friend.data:
            return Invite(self.seat, read_friend(form))
        if form.friend.data not in self.known:
            raise Refusal("That Garden Friend is no longer remembered. Tap its symbols to enter it.")
        return Invite(self.seat, self.known[form.friend.data])

    def recorded(self, entry: Entry) -> str:
        if isinstance(entry, Invite):
            # The move is on disk, so the page must not say that it failed.
            with suppress(Unavailable):
                friends.remember(services().database, g.browser, entry.friend)
        return self.base

    def render(self, form: Any) -> str:
        return render_table("fleur/invite.html", self.game, form=form, seat=self.seat, known=self.known)


@blueprint.route("/games/<id>/invite/<int(max=9):seat>", methods=["GET", "POST"])
def invite(id: str, seat: int) -> ResponseReturnValue:
    return InvitePage(find_game(id, "fleur", seat), seat).respond()


@blueprint.get("/friends")
def remembered() -> str:
    return render_template("fleur/friends.html", known=friends.remembered(services().database, g.browser))


@blueprint.route("/friends/<id>", methods=["GET", "POST"])
def correct(id: str) -> ResponseReturnValue:
    database = services().database
    friend = friends.remembered(database, g.browser).get(id)
    if not friend:
        # A second tap on Save or Forget finds it gone.
        return redirect("/friends", 303)
    if request.method != "POST":
        return render_template("fleur/friend.html", form=FriendForm(formdata=None, data=friend_values(friend)))
    form = FriendForm()
    form.validate()
    try:
        if "forget" in request.form:
            forget(database, g.browser, id)
        else:
            friends.remember(database, g.browser, read_friend(form), instead_of=id)
    except Incomplete:
        return render_template("fleur/friend.html", form=form), 400
    return redirect("/friends", 303)
