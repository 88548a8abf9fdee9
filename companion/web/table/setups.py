"""Starting a game, and correcting its set-up."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from typing import TypeVar

from flask import Response, g, request

from companion.formats.gamefile import GameFile, game_text
from companion.formats.limits import Refusal
from companion.formats.text import name_key
from companion.play.game import Game
from companion.rules.log import SetupChange
from companion.rules.replay import Replay, replay
from companion.rules.seating import Seats
from companion.rules.table import COLOURS, Objection, Setup, Table
from companion.store.database import now
from companion.store.games import newest
from companion.store.tokens import new_token
from companion.web.support.browser import personal
from companion.web.support.forms import Values
from companion.web.support.responses import explain, page, see_other
from companion.web.support.services import derived_id, services, start_game
from companion.web.table.pages import game_page, table_url
from companion.web.table.recording import as_seen, refused, send
from companion.web.table.screens import screens_named, screens_of
from companion.web.table.setup_forms import NamesForm, shared_pawns

blueprint = personal("setups")

N = TypeVar("N", bound=NamesForm)


@blueprint.route("/new/<kind>", methods=["GET", "POST"])
def new(kind: str) -> Response:
    screens, last = screens_named(kind), last_game()
    blank = screens.blank_setup()
    form = new_form(screens.setup_form(blank).for_seats(blank.seats[-1]), last)
    if request.method == "POST":
        form.validate()
        try:
            setup = form.setup(blank)
            return begin(replay(setup), form, shared_pawns(setup.players))
        except Refusal as error:
            explain(error)
    return page("table/new.html", form=form, screens=screens, last=last)


@blueprint.route("/games/<id>/setup", methods=["GET", "POST"])
def correct(id: str) -> Response:
    game = services().library.find(id)
    setup, reseating, shuffled = game.replay.table.setup, None, False
    form = screens_of(game.replay).setup_form(setup).for_seats(len(setup.players), setup.late).opened(game.replay)
    if request.method == "POST":
        try:
            seen = as_seen(game, form)
            after = form.setup(seen.table.setup)
            reseating, shuffled = _reseating(seen.table, after, form), bool(_moved_names(seen.table.setup, after))
            if reseating and "instead" in request.form:
                send(game, form, reseating)
            else:
                send(game, form, _change(seen.table.setup, after, form), _doubts)
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page("table/correct_setup.html", game, form=form, reseating=reseating, shuffled=shuffled)


def last_game() -> Game[Table] | None:
    library = services().library
    return next(library.each(newest(library.database, g.browser, 1)), None)


def new_form(form_class: type[N], like: Game[Table] | None) -> N:
    """As it was sent, or else offering the names and pawns of those who last sat at another game."""
    if request.method == "POST":
        return form_class()
    offered: Values = {}
    if like:
        setup = like.replay.table.next_game
        values = screens_of(like.replay).setup_form(setup).values(setup)
        offered = {name: value for name, value in values.items() if name.startswith(("name_", "colour_"))}
    spare = (colour for colour in COLOURS if colour not in offered.values())
    return form_class(
        {f"colour_{seat}": next(spare) for seat in form_class.seats if f"colour_{seat}" not in offered} | offered
    )


def begin(game: Replay[Table], form: NamesForm, doubts: Iterable[Objection]) -> Response:
    """The same form sent twice names the same game."""
    form.ask([*(flag.objection for flag in game.flags), *doubts])
    id = derived_id(g.browser, form.key.data or new_token(), game_text(GameFile(game, None, [None] * game.version)))
    return see_other(table_url(start_game(GameFile(game, None, [now()] * game.version), id)))


def _doubts(before: Replay[Table], after: Replay[Table]) -> Iterator[Objection]:
    old, new = before.table.setup, after.table.setup
    for seat, was in _moved_names(old, new).items():
        # Before any move there is nothing to hand over, if the rest of the player went along with the name.
        if before.steps or (new.players[seat].likes, new.colours[seat]) != (old.players[was].likes, old.colours[was]):
            yield Objection(f"moved-name-{was}", f"{new.names[seat]} would get {old.names[seat]}'s pawn and points.")
    if [player.colour for player in new.players] != [player.colour for player in old.players]:
        already = {doubt.code for doubt in shared_pawns(old.players[seat] for seat in before.table.order)}
        yield from (d for d in shared_pawns(new.players[seat] for seat in after.table.order) if d.code not in already)


def _moved_names(before: Setup, after: Setup) -> dict[int, int]:
    """Each seat that is given another seat's name, with that other seat."""
    was = {name_key(name): seat for seat, name in enumerate(before.names)}
    now = ((seat, was.get(name_key(name), seat)) for seat, name in enumerate(after.names))
    return {seat: other for seat, other in now if other != seat}


def _reseating(table: Table, after: Setup, form: NamesForm) -> Seats | None:
    """The change of seats that the form amounts to, if it only shuffles the names of those at the table."""
    before = table.setup
    moved = _moved_names(before, after)
    order = tuple(moved.get(seat, seat) for seat in table.order)
    unmoved = tuple((before if seat in moved else after).players[seat] for seat in range(len(after.players)))
    nothing_else = form.values(replace(after, players=unmoved, first=before.first)) == form.values(before)
    return Seats(order) if nothing_else and order != table.order and sorted(order) == sorted(table.order) else None


def _change(before: Setup, after: Setup, form: NamesForm) -> SetupChange | None:
    if form.values(after) == form.values(before):
        return None
    names = (field.name for field in fields(after))
    return SetupChange({name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)})
