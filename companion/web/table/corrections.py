"""The log, and changing, striking out or putting in a past move."""

from flask import Response, request, url_for

from companion.formats.entries import write_entry
from companion.formats.games import FORMATS
from companion.formats.limits import Refusal
from companion.rules import story
from companion.rules.log import Amend, SetupChange, Standing
from companion.rules.moves import as_one
from companion.rules.replay import Replay
from companion.rules.table import Table
from companion.web.support.browser import personal
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.move_forms import CorrectionForm
from companion.web.table.pages import game_page
from companion.web.table.recording import as_seen, refused, send
from companion.web.table.screens import screens_of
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
    entries = map(game.replay.log.entry, game.replay.log.standing)
    changed = any(isinstance(entry, SetupChange) for entry in entries)
    return game_page("table/log.html", game, rounds=story.by_round(game.replay), setup_changed=changed)


@blueprint.route("/games/<id>/log/<int(max=9999):number>/<int(max=99):part>", methods=["GET", "POST"])
def amend(id: str, number: int, part: int) -> Response:
    """One move of the log, which may be one part of a batch."""
    game = services().library.find(id)
    # A form is judged against the log that its sender saw, so that losing a race gets its message.
    sent_from = game.replay.at(request.form.get("version", game.version, type=int))
    standing = _standing(game.replay, number) or _standing(sent_from, number)
    if not standing:
        return see_other(url_for(".log", id=id))
    parts, setup = (standing.move or standing.original).parts, game.replay.table.setup
    move, kinds = parts[min(part, len(parts) - 1)], FORMATS[setup.game].by_name
    stored = write_entry(move, setup.game)
    place = place if (place := request.args.get("place", "")) in _PLACES else "here"
    kind = kinds.get(request.args.get("kind", ""), kinds[stored["type"]])
    form_class = CorrectionForm.of(kind, setup, screens_of(game.replay).editors)
    form = form_class.opened(game.replay, form_class.values(stored, setup) if place == "here" else {})
    if request.method == "POST":
        try:
            send(game, form, _amendment(as_seen(game, form), form, number, part, place))
            return see_other(url_for(".log", id=id))
        except Refusal as error:
            game = refused(game, form, error)
    context = {"standing": standing, "part": part, "move": move, "place": place, "places": _PLACES, "kinds": kinds}
    return game_page("table/amend.html", game, form=form, **context)


def _amendment(seen: Replay[Table], form: CorrectionForm, number: int, part: int, place: str) -> Amend | None:
    standing = _standing(seen, number)
    if not standing:
        raise Refusal("That move has been undone, so it cannot be changed.")
    if form.do.data == "restore":
        return Amend(number, standing.original)
    parts = list(standing.move.parts if standing.move else ())
    start = part + (place == "after")
    parts[start : start + (place == "here")] = [] if form.do.data == "strike" else [form.move(seen.table.setup)]
    amended = as_one(parts)
    return None if amended == standing.move else Amend(number, amended)


def _standing(game: Replay[Table], number: int) -> Standing | None:
    return next((move for move in game.log.moves() if move.number == number), None)
