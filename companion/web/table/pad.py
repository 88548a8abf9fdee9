"""The score pad's page, and what a table's page brings for it. static/js/pad/sheet.js describes a sheet."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, abort, render_template

from companion.formats.entries import write_entry
from companion.formats.jsontext import Json
from companion.formats.setups import write_players, write_setup
from companion.play.game import Game
from companion.rules import story
from companion.rules.moves import EndRound, Finish, PlayerMove
from companion.rules.replay import Replay
from companion.rules.seating import Seats
from companion.rules.table import COLOURS, Setup, Table
from companion.web.table.screens import Pad, all_screens, screens_named

blueprint = Blueprint("pad", __name__)


@blueprint.get("/pad/<name>")
def page(name: str) -> str:
    screens = screens_named(name)
    if not screens.pad:
        abort(404)
    return render_template("site/pad.html", screens=screens, sheet=blank_sheet(screens.blank_setup()))


def pad_of(setup: Setup) -> Pad[Any]:
    return all_screens()[setup.game].pad or abort(404)


def blank_sheet(setup: Setup) -> Json:
    """Returns a new sheet's `setup` and `rulebook`."""
    return _setup_and_rulebook(pad_of(setup).sheet_setup(setup))


@blueprint.app_template_global()
def blank_sheets() -> list[Json]:
    """Returns a blank sheet for each rulebook that Restore may find in a file."""
    with_pads = [(screens.pad, screens.blank_setup()) for screens in all_screens().values() if screens.pad]
    return [blank_sheet(setup) for pad, blank in with_pads for setup in pad.known_setups(blank)]


def _setup_and_rulebook(setup: Setup) -> Json:
    written = write_setup(setup)
    rulebook = {
        "title": setup.title,
        "most": setup.seats[-1],
        "colours": COLOURS,
        "scoring": pad_of(setup).scoring(setup),
        "deck": written.pop("deck", None),
    }
    return {"setup": written, "rulebook": rulebook}


def table_as_sheet(game: Game[Table]) -> Json:
    """Writes the table as a sheet. Each page carries it, so that the pad can start with nothing to fetch."""
    replay, table = game.replay, game.replay.table
    own = pad_of(replay.start).to_sheet(game)
    entries = [*_corrected_setup(replay), *_with_newcomers(replay, own.pop("entries"))]
    # The entries leave out turns, which decide who starts after a change of seats, and whether a leaver played.
    played = [seat for seat in range(len(table.setup.players)) if seat not in table.yet_to_play]
    seating = {"starters": _starters(replay), "heir": table.seating.next_first, "played": played}
    handover = {"id": game.id, "tag": game.tag, "version": game.version, "inherited": len(entries)}
    return _setup_and_rulebook(replay.start) | {
        "uid": game.row.uid,
        "created": game.row.created,
        "entries": entries,
        "from": handover | seating | own | {"told": story.latest(replay)},
    }


def _corrected_setup(game: Replay[Table]) -> list[Json]:
    """Returns one entry for all changes to the set-up, if there are any. Newcomers arrive by later entries."""
    corrected = pad_of(game.start).sheet_setup(game.table.setup)
    changes: Json = {"created": date} if (date := game.log.corrected_date) else {}
    if corrected != game.start:
        start, now = write_setup(game.start), write_setup(corrected)
        now["players"] = now["players"][: len(game.start.players)]
        changes |= {name: value for name, value in now.items() if value != start[name]}
    return [{"type": "setup", **changes}] if changes else []


def _with_newcomers(game: Replay[Table], entries: list[Json]) -> Iterator[Json]:
    """Rewrites the entries so that each newcomer has their corrected name, and is seated before any move of theirs."""
    setup, seats = game.table.setup, len(game.start.players)
    newcomers, early = list(setup.players[seats:]), _moves_before_joining(game)
    if early:
        for seat, player in enumerate(newcomers, seats):
            yield write_entry(Seats((setup.first, seat), (player,)), setup.game)
        yield write_entry(Seats(tuple(range(seats))), setup.game)
    for entry in entries:
        arriving = [newcomers.pop(0) for _ in entry.pop("new", ())]
        yield entry | ({"new": write_players(arriving)} if arriving and not early else {})


def _moves_before_joining(game: Replay[Table]) -> bool:
    """Whether an amendment has given someone a move from before they joined."""
    seats = len(game.start.players)
    for step in game.steps:
        if isinstance(step.move, Seats):
            seats += len(step.move.new)
        elif isinstance(step.move, PlayerMove) and step.move.player >= seats:
            return True
    return False


def _starters(game: Replay[Table]) -> dict[int, int]:
    """Returns who started each round, by its number."""
    closings = (at for at, step in enumerate(game.steps) if isinstance(step.move, EndRound | Finish))
    earlier = {game.steps[at].round: game.before(at).first for at in closings}
    return earlier | {game.table.round_of(EndRound()): game.table.first}
