"""Starting a game, and correcting its set-up."""

from dataclasses import fields
from typing import TypeVar

from flask import Response, g, request

from companion.formats.gamefile import GameFile, game_text
from companion.formats.limits import Refusal
from companion.rules.log import SetupChange
from companion.rules.replay import Replay, replay
from companion.rules.table import Setup, Table
from companion.store.database import now
from companion.store.games import newest
from companion.store.tokens import new_token
from companion.web.support.browser import personal
from companion.web.support.forms import Incomplete, Values
from companion.web.support.responses import explain, page, see_other
from companion.web.support.services import derived_id, services, start_game
from companion.web.table.pages import game_page, table_url
from companion.web.table.recording import as_seen, refused, send
from companion.web.table.screens import screens_named, screens_of
from companion.web.table.setup_forms import NamesForm

blueprint = personal("setups")

N = TypeVar("N", bound=NamesForm)


@blueprint.route("/new/<kind>", methods=["GET", "POST"])
def new(kind: str) -> Response:
    screens = screens_named(kind)
    blank = screens.blank_setup()
    form = new_form(screens.setup_form(blank).for_seats(blank.seats[-1]))
    if request.method == "POST":
        form.validate()
        try:
            return begin(replay(form.setup(blank)), form)
        except Refusal as error:
            not_begun(error)
    return page("table/new.html", form=form, screens=screens)


@blueprint.route("/games/<id>/setup", methods=["GET", "POST"])
def correct(id: str) -> Response:
    game = services().library.find(id)
    setup = game.replay.table.setup
    form = screens_of(game.replay).setup_form(setup).for_seats(len(setup.players)).opened(game.replay)
    if request.method == "POST":
        try:
            send(game, form, _change(as_seen(game, form).table.setup, form))
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page("table/correct_setup.html", game, form=form)


def new_form(form_class: type[N]) -> N:
    """As it was sent, or else offering the names last used."""
    return form_class() if request.method == "POST" else form_class(_last_players())


def begin(game: Replay[Table], form: NamesForm) -> Response:
    """The same form sent twice names the same game."""
    id = derived_id(g.browser, form.key.data or new_token(), game_text(GameFile(game, None, [None] * game.version)))
    return see_other(table_url(start_game(GameFile(game, None, [now()] * game.version), id)))


def not_begun(error: Refusal) -> None:
    explain(error, "Nearly there: see the marked fields." if isinstance(error, Incomplete) else "")


def _last_players() -> Values:
    library = services().library
    for game in library.each(newest(library.database, g.browser, 1)):
        values = screens_of(game.replay).setup_form(game.replay.table.setup).offered(game.replay)
        return {name: value for name, value in values.items() if name.startswith(("name_", "colour_"))}
    return {}


def _change(before: Setup, form: NamesForm) -> SetupChange | None:
    after = form.setup(before)
    if form.values(after) == form.values(before):
        return None
    names = (field.name for field in fields(after))
    return SetupChange({name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)})
