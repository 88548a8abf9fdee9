"""The log, and changing, striking out or putting in a past move."""

from functools import partial

from flask import Response, request, url_for

from companion.formats.limits import Refusal
from companion.rules import story
from companion.rules.amending import Version, amendment, versions
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.seating import Seats
from companion.rules.table import Table
from companion.web.support.browser import personal
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.move_forms import CorrectionForm
from companion.web.table.pages import game_page
from companion.web.table.recording import as_seen, refused, send
from companion.web.table.screens import Clash, screens_of
from companion.web.table.taps import TapForm

blueprint = personal("corrections")

_PLACES = {"here": "Change", "before": "Add before", "after": "Add after"}


@blueprint.route("/games/<id>/log", methods=["GET", "POST"])
def log(id: str) -> Response:
    game = services().library.find(id)
    if request.method == "POST":
        form = TapForm[Table]()
        try:
            send(game, form, form.entry(as_seen(game, form)))
            return see_other(url_for(".log", id=id))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page(
        "table/log.html", game, rounds=story.by_round(game.replay), ending=story.changed_ending(game.replay)
    )


@blueprint.route("/games/<id>/log/<int(max=9999):number>/<int(max=99):part>", methods=["GET", "POST"])
def amend(id: str, number: int, part: int) -> Response:
    """One move of the log, which may be one part of a batch."""
    game = services().library.find(id)
    # A form is judged against the log that its sender saw, so that losing a race gets its message.
    sent_from = game.replay.at(request.form.get("version", game.version, type=int))
    line = _line_meant(sent_from, number, part)
    if not line:
        return see_other(url_for(".log", id=id))
    table, screens = game.replay.table, screens_of(game.replay)
    kinds = screens.move_kinds()
    place = place if (place := request.args.get("place", "")) in _PLACES else "here"
    kind = kind if (kind := request.args.get("kind", "")) in kinds else screens.kind_of(line.move or line.first)
    changed = line.id if place == "here" else None
    form = CorrectionForm.of(kinds[kind], table.setup, screens.editors.get(kind), changed).opened(game.replay)
    clash = None
    if request.method == "POST":
        try:
            seen = as_seen(game, form)
            moves = _moves_for(form, line, place, seen)
            clash = _clash(seen, number, line, place, moves)
            if clash and clash.entry and "instead" in request.form:
                send(game, form, clash.entry)
            else:
                own, questions = versions(seen.log)[number], [clash.question] if clash else []
                send(game, form, amendment(number, own, own.index(line), moves), lambda _before, _after: questions)
            return see_other(url_for(".log", id=id))
        except Refusal as error:
            game = refused(game, form, error)
    lines = (told for round in story.by_round(game.replay).values() for told in round)
    told = next((told for told in lines if told.line == line.id), None)
    here = partial(url_for, ".amend", id=id, number=number, part=part, line=_name(line))
    offered = {name: each for name, each in kinds.items() if screens.offers(name, table)}
    context = {"told": told, "here": here, "place": place, "places": _PLACES, "kind": kind, "kinds": offered}
    now = next((each for each in versions(game.replay.log).get(number, []) if each.id == line.id), None)
    return game_page("table/amend.html", game, form=form, line=now, instead=clash and clash.instead, **context)


def _line_meant(game: Replay[Table], number: int, part: int) -> Version | None:
    """The log's links name their line, which stays the same when another phone adds a move beside it."""
    lines = [line for line in versions(game.log).get(number, []) if not isinstance(line.first, Seats)]
    if "line" in request.args:
        return next((line for line in lines if _name(line) == request.args["line"]), None)
    standing = [line for line in lines if line.move] or lines
    return standing[min(part, len(standing) - 1)] if standing else None


def _name(line: Version) -> str:
    return ".".join(map(str, line.id))


def _moves_for(form: CorrectionForm, line: Version, place: str, seen: Replay[Table]) -> list[Move | None]:
    """What takes the line's place."""
    if form.do.data in ("strike", "restore"):
        return [line.first if form.do.data == "restore" else None]
    moves: list[Move | None] = [] if place == "here" else [line.move]
    moves.insert(place == "after", form.move(seen.table.setup))
    return moves


def _clash(seen: Replay[Table], number: int, line: Version, place: str, moves: list[Move | None]) -> Clash | None:
    new = moves[-1 if place == "after" else 0]
    step = next((step for step in seen.steps if step.number == number and step.move is line.move), None)
    if not (new and step):
        return None
    round = step.table.round if place == "after" else step.round
    return screens_of(seen).clash(seen, round, line.move if place == "here" else None, new)
