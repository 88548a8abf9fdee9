"""The score pad's page, and a table's way to the pad and back. The pad's scripts draw every screen from a sheet."""

from collections.abc import Iterator
from dataclasses import replace

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.formats.entries import read_entry
from companion.formats.fields import Fields, Value
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_ENTRIES, TooLarge
from companion.formats.seats import check_seats
from companion.formats.setups import write_setup
from companion.play.game import Game
from companion.play.record import Stale, record_together, withdrawals
from companion.rules import story
from companion.rules.log import Entry
from companion.rules.moves import Move
from companion.rules.replay import T
from companion.rules.table import COLOURS, Setup, Table
from companion.rules.words import capitalised
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.screens import all_screens, screens_named, screens_of

blueprint = Blueprint("pad", __name__)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(colours=COLOURS))


@blueprint.get("/pad/<name>")
def page(name: str) -> str:
    screens = screens_named(name)
    if not screens.has_pad:
        abort(404)
    setup = screens.blank_setup()
    form = screens.setup_form(setup).for_seats(setup.seats[-1])({})
    return render_template("pad/page.html", screens=screens, form=form, sheet=heading(setup))


def heading(setup: Setup) -> Json:
    """The part of a sheet that play does not change. static/js/pad/sheet.js describes the rest."""
    return write_setup(setup) | {
        "title": setup.title,
        "most": setup.seats[-1],
        **all_screens()[setup.game].on_pad(setup),
    }


def sheet_of(game: Game[Table]) -> Json:
    """What a table's page brings along, so that the pad can start from it with nothing to fetch."""
    table = game.replay.table
    top = heading(table.setup)
    players = [own | {"colour": colour} for own, colour in zip(top["players"], table.setup.colours, strict=True)]
    return top | {
        **screens_of(game.replay).on_sheet(game),
        "players": players,
        "order": table.order,
        "left": {seat: capitalised(table.attendance(seat)) for seat in table.leavers},
        "told": story.latest(game.replay),
        "version": game.version,
        "saveAt": url_for("api.add_sheet", id=game.id),
    }


@blueprint.get("/games/<id>/pad")
def earlier_address(id: str) -> Response:
    """The second release kept a table's own pad here, and had it read typed hands."""
    return see_other(url_for("play.table", id=id, hand=request.args.get("hand")))


def save(game: Game[T], sent: Value) -> Game[T]:
    """Adds all of a sheet's moves or, if the game no longer stands where the sheet began, none."""
    fields = sent.fields(("id", "revision", "version", "standing", "withdrawn", "entries"))
    prefix, screens, moves = f"{fields['id'].text()}.", screens_of(game.replay), _moves(fields, game)
    withdrawn, since = {key.text() for key in fields["withdrawn"].items()}, fields["version"].integer()

    def entries_for(before: Game[T]) -> Iterator[Entry]:
        # A tap that the pad left out, or an earlier save of this sheet, may have landed with its answer lost.
        taken_back = withdrawals(before, since, lambda key: key in withdrawn or key.startswith(prefix))
        seen = before.replay.plus(taken_back)
        if _standing(replace(before, replay=seen)) != fields["standing"].raw:
            raise Stale("The game has moved on since this sheet began.")
        yield from taken_back
        for move in moves:
            check_seats(move, seen.table.setup.players)
            yield from (entries := screens.from_sheet(move, seen))
            seen = seen.plus(entries)

    return record_together(services().library, game, f"{prefix}{fields['revision'].integer()}", entries_for)


def _moves(fields: Fields, game: Game[Table]) -> list[Move]:
    if len(items := fields["entries"].items("Entry {}")) > MAX_ENTRIES:
        raise TooLarge(f"A game takes up to {MAX_ENTRIES:,} entries, and this sheet has {len(items):,}.")
    seats, moves = len(game.replay.table.setup.players), []
    for item in items:
        move, _ = read_entry(item, game.replay.start, seats)
        if not isinstance(move, Move):
            item.refuse("a sheet holds only moves.")
        moves.append(move)
    return moves


def _standing(game: Game[Table]) -> Json:
    """As `standing` in static/js/pad/sheet.js gives it."""
    table, play = game.replay.table, screens_of(game.replay).on_sheet(game)
    place = {"round": len(play["rounds"]), "over": table.over, "order": list(table.order)}
    return place | {"rulings": write_setup(table.setup)["rulings"], "points": list(play["points"])}
