"""Past games and their results, importing one, erasing one, and the host's list of them all."""

import hmac
from functools import partial

from flask import Response, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired

from companion.formats.gamefile import game_text
from companion.formats.limits import Refusal
from companion.formats.spreadsheet import results_csv
from companion.formats.text import is_read_as_1252
from companion.play.importing import already_here, first_imported, read_upload
from companion.play.library import NotFound
from companion.play.listing import Listed, by_date, listed
from companion.play.overview import finished, summaries
from companion.store import browsers
from companion.store.games import made_by, results
from companion.store.tokens import TOKEN, host_tokens, new_token
from companion.web.support.browser import personal
from companion.web.support.clock import table_time, zone
from companion.web.support.errors import status_of
from companion.web.support.forms import PageForm, refuse
from companion.web.support.responses import see_other
from companion.web.support.services import derived_id, services, start_game
from companion.web.table.pages import table_url
from companion.web.table.printout import printout

blueprint = personal("past")

_PAGE = 50


class ImportForm(PageForm):
    file = FileField("Game file", [FileRequired("Choose a game file first.")])


@blueprint.route("/past", methods=["GET", "POST"])
def own_games() -> ResponseReturnValue:
    form, code = ImportForm(), 400 if request.method == "POST" else 200
    if request.method == "POST" and form.validate():
        try:
            return _import(form.file.data.read(), form.key.data or new_token())
        except Refusal as error:
            refuse(form.file, f"{error} Nothing was imported.")
            code = status_of(error)
    removed = request.args.get("removed", "")
    created = browsers.created(services().database, g.browser)
    return _list(g.browser, form=form, created=created, removed=TOKEN.fullmatch(removed) and removed), code


def _import(data: bytes, key: str) -> Response:
    file = read_upload(data, services().deck)
    library, origin = services().library, derived_id(g.browser, key, game_text(file))
    known = already_here(library, g.browser, file)
    # A second tap on Import finds the game that the first made.
    how = known.how if known and not made_by(library.database, origin) else "new"
    if known and known.how != "differs":
        game = known.game
    else:
        game = start_game(file._replace(created=file.created or first_imported(library, file) or table_time()), origin)
    return see_other(table_url(game, imported=how, at=game.version, read_as="1252" if is_read_as_1252(data) else None))


@blueprint.get("/past/results.csv")
@blueprint.get("/host/<token>/results.csv")
def spreadsheet(token: str | None = None) -> Response:
    if token:
        _check_host(token)
    found = finished(services().library, None if token else g.browser, lambda _: None, zone())
    response = Response(results_csv(found), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="results.csv")
    return response


@blueprint.get("/host/<token>")
def all_games(token: str) -> str:
    _check_host(token)
    return _list(None, host=token)


@blueprint.get("/host/<token>/print/<id>")
def host_printout(token: str, id: str) -> Response:
    _check_host(token)
    return printout(services().library.find(id), back="..")


@blueprint.post("/games/<id>/remove")
def remove(id: str) -> ResponseReturnValue:
    _remove_with_copies(services().library.head(id).id)
    return see_other(url_for(".own_games", removed=id))


@blueprint.route("/games/<id>/erase", methods=["GET", "POST"])
@blueprint.route("/host/<token>/erase/<id>", methods=["GET", "POST"])
def erase(id: str, token: str | None = None) -> ResponseReturnValue:
    back = partial(url_for, ".all_games", token=token) if token else partial(url_for, ".own_games")
    if token:
        _check_host(token)
    library = services().library
    try:
        head = library.head(id)
    except NotFound:
        # A second tap on Erase finds it gone.
        return see_other(back(erased=1 if request.method == "POST" else None))
    if not token and id not in browsers.created(services().database, g.browser):
        abort(403)
    if request.method != "POST":
        return render_template("site/erase.html", games=summaries(library, [head]), back=back())
    _remove_with_copies(id)
    library.erase(id)
    return see_other(back(erased=1))


def _remove_with_copies(id: str) -> None:
    """A copy that stayed on this browser's list would take the game's place there."""
    database = services().database
    copies = [copy for row in listed(database, g.browser) if row.head.id == id for copy in row.copies]
    for each in (id, *copies):
        browsers.remove_from_list(database, g.browser, each)


def _check_host(token: str) -> None:
    if not any(hmac.compare_digest(token.encode(), known.encode()) for known in host_tokens(services().database)):
        abort(404)


def _list(browser: str | None, **context: object) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    # The host sees every copy of a game, since each can be erased.
    database = services().database
    rows = listed(database, browser) if browser else [Listed(*row) for row in results(database, None)]
    heads = [row.head for row in by_date(rows, zone())[(page - 1) * _PAGE :]]
    games = list(summaries(services().library, heads[:_PAGE]))
    return render_template("site/past.html", games=games, page=page, more=len(heads) > _PAGE, **context)
