"""Starting a game, correcting its set-up, and a rematch."""

from collections.abc import Callable
from dataclasses import fields, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.formats.gamefile import GameFile, game_text
from companion.formats.limits import Refusal
from companion.play.library import NotFound
from companion.play.record import Objected
from companion.rules.fleur.counting import final_count
from companion.rules.fleur.table import FleurSetup
from companion.rules.log import Entry, SetupChange
from companion.rules.replay import Replay, replay
from companion.rules.sheaf.table import SheafSetup
from companion.store.database import now
from companion.store.games import newest
from companion.store.tokens import new_token
from companion.web.counts import read_figures, tally_form, unnamed_rows
from companion.web.errors import status_of
from companion.web.forms import MoveForm, PageForm
from companion.web.moves import Incomplete, MovePage, Notice, find_game, render_table
from companion.web.services import derived_id, services, start_game
from companion.web.setup_forms import form_values, kind_of, read_form, setup_form, taken_seats

blueprint = Blueprint("setups", __name__)

# A phone that taps Rematch joins one that is under way, unless it has lain untouched for this long.
_SAME_REMATCH = timedelta(hours=1)


@blueprint.route("/new/<any(fleur, sheaf):kind>", methods=["GET", "POST"])
def new(kind: str) -> ResponseReturnValue:
    blank = FleurSetup(()) if kind == "fleur" else SheafSetup((), deck=services().deck)
    form = _new_form(setup_form(PageForm, kind, blank.seats[-1]))
    return _start(form, lambda: replay(read_form(form, blank)), "new.html", kind=kind, title=blank.title)


@blueprint.route("/new/score", methods=["GET", "POST"])
def score_finished() -> ResponseReturnValue:
    seats = FleurSetup.seats[-1]
    form = _new_form(tally_form(setup_form(PageForm, "score", seats), seats))

    def counted() -> Replay[Any]:
        taken = taken_seats(form, FleurSetup.seats[0])
        unnamed_rows(form, taken)
        figures = read_figures(form, taken, friends_on_ties=True)
        start = replay(read_form(form, FleurSetup((), mode="score")))
        game = start.plus([final_count(start, figures)])
        if game.flags and not form.force.data:
            raise Objected([flag.objection for flag in game.flags])
        return game

    return _start(form, counted, "fleur/score_finished.html")


def _new_form(form_class: Any) -> Any:
    """A fresh form offers the names last used."""
    if request.method == "POST":
        return form_class()
    library, offered = services().library, {}
    for game in library.each(newest(library.database, g.browser, 1)):
        values = form_values(game.replay.table.setup)
        offered = {name: value for name, value in values.items() if name.startswith(("name_", "colour_"))}
    return form_class(formdata=None, data=offered)


def _start(form: Any, build: Callable[[], Replay[Any]], template: str, **context: Any) -> ResponseReturnValue:
    status = 200
    if request.method == "POST":
        form.validate()
        try:
            game = build()
            file = GameFile(game, None, [None] * game.version)
            # The same form sent twice names the same game.
            id = derived_id(g.browser, form.key.data or new_token(), game_text(file))
            return redirect(f"/games/{start_game(file._replace(times=[now()] * game.version), id).id}", 303)
        except Incomplete:
            g.notice, status = Notice("Nearly there: see the marked fields."), 400
        except Refusal as error:
            g.notice, status = Notice(str(error), isinstance(error, Objected)), status_of(error)
    return render_template(template, form=form, **context), status


class SetupPage(MovePage):
    def form_class(self) -> Any:
        setup = self.game.replay.table.setup
        return setup_form(MoveForm, kind_of(setup), len(setup.players))

    def defaults(self, replay: Replay[Any]) -> dict[str, Any]:
        same_kind = kind_of(replay.table.setup) == kind_of(self.game.replay.table.setup)
        return form_values(replay.table.setup) if same_kind else {}

    def entry(self, seen: Replay[Any], form: Any) -> Entry | None:
        before = seen.table.setup
        after = read_form(form, before)
        if form_values(after) == form_values(before):
            return None
        names = (field.name for field in fields(after))
        return SetupChange(
            {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
        )

    def render(self, form: Any) -> str:
        return render_table("correct_setup.html", self.game, form=form, kind=kind_of(self.game.replay.table.setup))


@blueprint.route("/games/<id>/setup", methods=["GET", "POST"])
def correct(id: str) -> ResponseReturnValue:
    return SetupPage(find_game(id)).respond()


@blueprint.post("/games/<id>/rematch")
def rematch(id: str) -> ResponseReturnValue:
    setup = find_game(id).replay.table.setup
    if kind_of(setup) == "score":
        form = tally_form(setup_form(PageForm, "score", FleurSetup.seats[-1]), FleurSetup.seats[-1])
        return render_template("fleur/score_finished.html", form=form(formdata=None, data=form_values(setup)))
    if isinstance(setup, SheafSetup):
        setup = replace(setup, deck=services().deck)
    new_id = derived_id("rematch", id)
    try:
        shared = find_game(new_id)
        if (
            shared.replay.table.over
            or datetime.fromisoformat(shared.row.updated).astimezone(UTC) < datetime.now(UTC) - _SAME_REMATCH
        ):
            new_id = derived_id("rematch", id, g.browser, PageForm().key.data or new_token())
    except NotFound:
        pass
    return redirect(f"/games/{start_game(GameFile(replay(setup)), new_id).id}", 303)
