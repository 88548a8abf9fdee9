"""Correcting a game's set-up."""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import date

from flask import Response, request

from companion.formats.dates import played
from companion.formats.text import name_key
from companion.play.game import Game
from companion.rules.log import SetupChange
from companion.rules.replay import Replay
from companion.rules.seating import Seats
from companion.rules.table import Objection, Setup, Table
from companion.web.support.browser import browser_blueprint
from companion.web.support.clock import zone
from companion.web.support.forms import Day, Values, add_error, raise_if_invalid, with_fields
from companion.web.support.services import services
from companion.web.table.pages import game_page, table_url
from companion.web.table.recording import MoveSubmission
from companion.web.table.screens import screens_of
from companion.web.table.setup_forms import NamesForm, shared_pawns
from companion.web.table.setups import suggested_names

blueprint = browser_blueprint("setup_changes")


@blueprint.route("/games/<id>/setup", methods=["GET", "POST"])
def correct(id: str) -> Response:
    game = services().library.find(id)
    form = _form_for(game)
    post, hint, instead = MoveSubmission(game, form), "", ""
    if request.method == "POST":
        with post:
            seen = post.game_as_seen()
            table, day = seen.table, _new_day(game, seen, form)
            leaving = _cleared(table, form)
            after = form.setup(table.setup)
            reseating = None if day else _reseating(table, after, form)
            if reseating:
                hint, instead = "Did they only change seats?", "They only sit differently"
            elif _moved_names(table.setup, after):
                hint = "If they only changed seats, use Who is playing, under Fix something."
            elif leaving:
                hint = "Record anyway takes them out of its result."

            if reseating and "instead" in request.form:
                post.record(reseating)
            elif leaving:
                post.record(_leaving(table, leaving, _change(table.setup, after, day, form), form))
            else:
                post.record(_change(table.setup, after, day, form), _questions)
            return post.redirect(table_url(game))
    post.offer(instead)
    screen = form.screen(game.replay.table.never_played) | {"known_names": suggested_names()}
    return game_page("table/shared/correct_setup.html", post.game, post.notice, form=form, screen=screen, hint=hint)


def _form_for(game: Game[Table]) -> NamesForm:
    """Builds the game's own set-up form, with a field for its date."""
    setup = game.replay.table.setup
    undated = screens_of(game.replay).setup_form(setup).for_seats(len(setup.players), setup.late)

    def defaults(replay: Replay[Table]) -> Values:
        return undated.defaults(replay) | {"played": _day_of(game, replay)}

    day = Day("Date played", stored=_day_of(game, game.replay))
    return with_fields(undated, {"played": day, "defaults": staticmethod(defaults)}).for_request(game.replay)


def _day_of(game: Game[Table], replay: Replay[Table]) -> date:
    return played(replay.log.corrected_date or game.row.created, zone()).day


def _new_day(game: Game[Table], seen: Replay[Table], form: NamesForm) -> str | None:
    day = form["played"].data
    return str(day) if day and day != _day_of(game, seen) else None


def _cleared(table: Table, form: NamesForm) -> list[int]:
    """Returns the seats whose names were cleared, and restores the names. A seat stays when its player leaves."""
    cleared = [seat for seat in form.seats if not (form.name(seat).value or form.name(seat).errors)]
    for seat in cleared:
        field, name = form.name(seat), table.setup.names[seat]
        field.value = name
        if seat not in table.yet_to_play:
            add_error(field, f"{name} has played, and so keeps a name. To let them leave, use Who is playing.")
        elif len(set(table.order) - set(cleared)) < table.setup.seats[0]:
            add_error(field, f"Enter a name: this game needs at least {table.setup.seats[0]} players.")
    return [seat for seat in cleared if seat in table.order]


def _leaving(table: Table, seats: list[int], other_changes: SetupChange | None, form: NamesForm) -> Seats:
    if other_changes:
        add_error(form.name(seats[0]), "Take a player out first, and then make the other changes.")
    raise_if_invalid(form)
    return Seats(tuple(seat for seat in table.order if seat not in seats))


def _questions(before: Replay[Table], after: Replay[Table]) -> Iterator[Objection]:
    old, new = before.table.setup, after.table.setup
    for seat, was in _moved_names(old, new).items():
        # Before any move there is nothing to hand over, if the rest of the player went along with the name.
        if before.steps or (new.players[seat].likes, new.colours[seat]) != (old.players[was].likes, old.colours[was]):
            yield Objection(f"moved-name-{was}", f"{new.names[seat]} would get {old.names[seat]}'s pawn and points.")
    if [player.colour for player in new.players] != [player.colour for player in old.players]:
        already = {question.code for question in shared_pawns(old.players[seat] for seat in before.table.order)}
        yield from (d for d in shared_pawns(new.players[seat] for seat in after.table.order) if d.code not in already)


def _moved_names(before: Setup, after: Setup) -> dict[int, int]:
    """Maps each seat that is given another seat's name to that other seat."""
    was = {name_key(name): seat for seat, name in enumerate(before.names)}
    now = ((seat, was.get(name_key(name), seat)) for seat, name in enumerate(after.names))
    return {seat: other for seat, other in now if other != seat}


def _reseating(table: Table, after: Setup, form: NamesForm) -> Seats | None:
    """Returns the change of seats that the form amounts to, if it only shuffles the names of those at the table."""
    before = table.setup
    moved = _moved_names(before, after)
    order = tuple(moved.get(seat, seat) for seat in table.order)
    in_old_seats = tuple((before if seat in moved else after).players[seat] for seat in range(len(after.players)))
    nothing_else = form.values(replace(after, players=in_old_seats, first=before.first)) == form.values(before)
    return Seats(order) if nothing_else and order != table.order and sorted(order) == sorted(table.order) else None


def _change(before: Setup, after: Setup, day: str | None, form: NamesForm) -> SetupChange | None:
    if form.values(after) == form.values(before):
        return SetupChange({}, day) if day else None
    names = (field.name for field in fields(after))
    changed = {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
    return SetupChange(changed, day)
