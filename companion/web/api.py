"""The JSON API, and the other answers that are read by programs: the poll and the health check."""

from collections.abc import Callable
from typing import NoReturn

from flask import Blueprint, Response, request, url_for

from companion.formats.dates import played
from companion.formats.fields import Value
from companion.formats.gamefile import game_text, read_game
from companion.formats.limits import UserError
from companion.formats.states import write_state
from companion.play.game import Game
from companion.play.importing import uid_for
from companion.play.record import Tap, record
from companion.rules.table import Table
from companion.store.games import newest
from companion.web.support.responses import as_json, json_body
from companion.web.support.services import services, start_game
from companion.web.table.rematches import news_tag, rematches

blueprint = Blueprint("api", __name__)


@blueprint.post("/api/v1/games")
def create() -> Response:
    file = read_game(json_body(), services().deck)
    # Two programs may well open with the same moves, so a file with neither uid nor date matches no game.
    known = file.replay.version and (file.uid or file.created)
    game = start_game(file._replace(uid=uid_for(services().library, file) if known else None))
    links = {
        "id": game.id,
        "url": url_for("play.table", id=game.id, _external=True),
        "watch_url": url_for("play.watch", token=game.row.watch, _external=True),
    }
    response = _tagged(as_json(links | write_state(game.replay), 201), game.tag)
    response.location = url_for(".state", id=game.id)
    return response


@blueprint.get("/api/v1/games/<id>")
def state(id: str) -> Response:
    library = services().library
    head = library.head(id)
    return _unless_unchanged(library.tag(head), lambda: _state(library.load(head)))


@blueprint.get("/api/v1/games/<id>/export")
def export(id: str) -> Response:
    game = services().library.find(id)
    response = Response(game_text(game.file), mimetype="application/json")
    name = f"{game.replay.start.game}-{played(game.row.date).day}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post("/api/v1/games/<id>/entries")
def add_entry(id: str) -> Response:
    library = services().library
    head = library.head(id)
    fields = Value(json_body(), "Request").fields(("version", "etag", "key", "force", "entry"))
    force = "force" in fields and fields["force"].flag()
    etag = fields["etag"].text() if "etag" in fields else None
    tap = Tap(Value(fields["entry"].raw, "Entry"), fields["version"].integer(), fields["key"].text(), force, etag)
    return _state(record(library, library.load(head), tap))


@blueprint.post("/api/v1/games/<id>/sheet")
def earlier_pad(id: str) -> NoReturn:
    """Asks a score pad that was opened before format 4 to reload, which migrates its sheet."""
    raise UserError("Reload this page, then save again. The app has been updated, and the sheet is safe on this phone.")


@blueprint.get("/<any(games, watch):prefix>/<token>/pulse")
def pulse(prefix: str, token: str) -> Response:
    """Answers an open page's poll: 304 unless there is news. A finished game's page also asks about a rematch."""
    library = services().library
    head = library.head(token, watching=prefix == "watch")
    tag = news_tag(library.tag(head), rematches(head.id) if "rematch" in request.args else [])
    return _unless_unchanged(tag, lambda: _tagged(as_json(head.version), tag))


@blueprint.get("/healthz")
def health() -> Response:
    newest(services().database, limit=1)
    return Response("ok\n", mimetype="text/plain")


def _unless_unchanged(tag: str, answer: Callable[[], Response]) -> Response:
    if request.if_none_match.contains_weak(tag):
        return _tagged(Response(status=304), tag)
    return answer()


def _state(game: Game[Table]) -> Response:
    return _tagged(as_json(write_state(game.replay)), game.tag)


def _tagged(response: Response, tag: str) -> Response:
    # The tag is weak, so that compression leaves it alone.
    response.headers["ETag"] = f'W/"{tag}"'
    return response
