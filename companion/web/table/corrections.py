"""The log, and changing, striking out or putting in a past move."""

from flask import Response, request, url_for

from companion.formats.jsontext import Json
from companion.rules import story
from companion.rules.amending import LineHistory, amendment, versions
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.seating import Seats
from companion.rules.table import Table
from companion.web.support.browser import browser_blueprint
from companion.web.support.forms import Choice, form_view
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.correction_forms import Conflict, CorrectionForm
from companion.web.table.pages import game_page, table_url
from companion.web.table.recording import MoveSubmission
from companion.web.table.screens import screens_of
from companion.web.table.view import correction_url, line_name, log_line

blueprint = browser_blueprint("corrections")

_PLACES = ("here", "before", "after")


@blueprint.route("/games/<id>/log", methods=["GET", "POST"])
def log(id: str) -> Response:
    """Lists every move by round. Undo and Redo post here, so that the player stays on this page."""
    game = services().library.find(id)
    form = screens_of(game.replay).tap_form()
    post = MoveSubmission(game, form)
    if request.method == "POST":
        with post:
            post.record(form.entry(post.game_as_seen()))
            return post.redirect(url_for(".log", id=id))
    screen = log_screen(post.game.replay, url_for(".log", id=id))
    return game_page("table/shared/log.html", post.game, post.notice, screen=screen)


def log_screen(game: Replay[Table], log_url: str) -> Json:
    rounds = [
        [log_line(round, line) | {"address": correction_url(log_url, line)} for line in lines]
        for round, lines in reversed(story.by_round(game).items())
    ]
    return {
        "rounds": rounds,
        "changed_ending": bool(story.changed_ending(game)),
        "setup_changed": game.log.setup_changed,
    }


@blueprint.route("/games/<id>/log/<int(max=9999):number>/<int(max=99):part>", methods=["GET", "POST"])
def amend(id: str, number: int, part: int) -> Response:
    """Changes or strikes out one move of the log, or adds a move beside it. It may be one part of a batch.

    `round` in the address means that the players came from that round's moves on the table, and go back there.
    """
    game, round = services().library.find(id), request.args.get("round", type=int)
    back = table_url(game, round=round) if round else url_for(".log", id=id)
    # The line is looked up in the log that the sender saw, so that a sender who lost a race is told so.
    sent_from = game.replay.at(request.form.get("version", game.version, type=int))
    line = _line_meant(sent_from, number, part)
    if not line:
        return see_other(back)

    table, corrections = game.replay.table, screens_of(game.replay).corrections
    kinds = corrections.kinds(table)
    listed = {name: each.format.label for name, each in kinds.items() if each.listed and (each.in_round or not round)}
    place, kind = request.args.get("place", ""), request.args.get("kind", "")
    if place not in _PLACES:
        place = "here"
    if kind not in kinds:
        adds_to_round = round and place != "here"
        kind = next(iter(listed)) if adds_to_round else corrections.kind_of(line.move or line.first, table.setup)
    form = CorrectionForm.of(kinds[kind], table.setup, line.id if place == "here" else None).for_request(game.replay)

    post, conflict = MoveSubmission(game, form), None
    if request.method == "POST":
        with post:
            seen = post.game_as_seen()
            moves = _moves_for(form, line, place, seen)
            conflict = _conflict(seen, number, line, place, moves)
            if conflict and conflict.entry and "instead" in request.form:
                post.record(conflict.entry)
            else:
                lines = versions(seen.log)[number]
                questions = [conflict.question] if conflict else []
                post.record(amendment(number, lines, lines.index(line), moves), lambda _before, _after: questions)
            return post.redirect(back)
    if conflict:
        post.offer(conflict.instead)

    detail = getattr(form, "detail", None)
    screen = _line_now(post.game.replay, number, line) | {
        "round": round,
        "place": place,
        "kind": kind,
        "kind_chosen": "kind" in request.args,
        "kinds": listed,
        "label": form.kind.label,
        "detail": {"label": detail.label.text, "choices": detail.choices()} if isinstance(detail, Choice) else None,
        "fields": form_view(form),
    }
    here = url_for(".amend", id=id, number=number, part=part, line=line_name(line.id), round=round)
    links = {"amend": here, "back": back}
    return game_page(form.editor.template, post.game, post.notice, form=form, screen=screen, links=links)


def _line_now(game: Replay[Table], number: int, line: LineHistory) -> Json:
    """Describes the line as it stands. It is empty if another phone has undone the line."""
    now = next((each for each in versions(game.log).get(number, []) if each.id == line.id), None)
    if not now:
        return {}
    rounds = story.by_round(game).items()
    told = (log_line(round, each) for round, lines in rounds for each in lines if each.line == line.id)
    return {"line": next(told, None), "stands": bool(now.move), "amended": now.move != now.first}


def _line_meant(game: Replay[Table], number: int, part: int) -> LineHistory | None:
    """Finds the line that the address names. A line's id holds even when another phone adds a move beside it."""
    lines = [line for line in versions(game.log).get(number, []) if not isinstance(line.first, Seats)]
    if "line" in request.args:
        return next((line for line in lines if line_name(line.id) == request.args["line"]), None)
    standing = [line for line in lines if line.move] or lines
    return standing[min(part, len(standing) - 1)] if standing else None


def _moves_for(form: CorrectionForm, line: LineHistory, place: str, seen: Replay[Table]) -> list[Move | None]:
    """Returns the moves that take the line's place. None stands for a move that is struck out."""
    if form.do.data in ("strike", "restore"):
        return [line.first if form.do.data == "restore" else None]
    moves: list[Move | None] = [] if place == "here" else [line.move]
    moves.insert(place == "after", form.move(seen.table.setup))
    return moves


def _conflict(
    seen: Replay[Table], number: int, line: LineHistory, place: str, moves: list[Move | None]
) -> Conflict | None:
    new = moves[-1 if place == "after" else 0]
    step = next((step for step in seen.steps if step.number == number and step.move is line.move), None)
    if not (new and step):
        return None
    round = step.table.round if place == "after" else step.round
    return screens_of(seen).corrections.conflict(seen, round, line.move if place == "here" else None, new)
