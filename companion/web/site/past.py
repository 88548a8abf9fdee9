"""Past games, importing one, erasing one, and the host's list of them all."""

import hmac

from flask import Response, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired

from companion.formats.gamefile import game_text, parse_game
from companion.formats.limits import Refusal
from companion.play.library import NotFound
from companion.play.outcome import status
from companion.store import browsers
from companion.store.games import newest
from companion.store.tokens import TOKEN, host_tokens, new_token
from companion.web.support.browser import personal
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
            file = parse_game(form.file.data.read(), services().deck)
            id = derived_id(g.browser, form.key.data or new_token(), game_text(file))
            return see_other(table_url(start_game(file, id)))
        except Refusal as error:
            refuse(form.file, f"{error} Nothing was imported.")
            code = status_of(error)
    removed = request.args.get("removed", "")
    created = browsers.created(services().database, g.browser)
    return _list(g.browser, form=form, created=created, removed=TOKEN.fullmatch(removed) and removed), code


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
    browsers.remove_from_list(services().database, g.browser, services().library.head(id).id)
    return see_other(url_for(".own_games", removed=id))


@blueprint.route("/games/<id>/erase", methods=["GET", "POST"])
@blueprint.route("/host/<token>/erase/<id>", methods=["GET", "POST"])
def erase(id: str, token: str | None = None) -> ResponseReturnValue:
    back = url_for(".all_games", token=token) if token else url_for(".own_games")
    if token:
        _check_host(token)
    try:
        game = services().library.find(id)
    except NotFound:
        # A second tap on Erase finds it gone.
        return see_other(back)
    if not token and id not in browsers.created(services().database, g.browser):
        abort(403)
    if request.method != "POST":
        return render_template("site/erase.html", game=game, status=status, back=back)
    services().library.erase(id)
    return see_other(back)


def _check_host(token: str) -> None:
    if not any(hmac.compare_digest(token.encode(), known.encode()) for known in host_tokens(services().database)):
        abort(404)


def _list(browser: str | None, **context: object) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    heads = newest(services().database, browser, _PAGE + 1, (page - 1) * _PAGE)
    games = list(services().library.each(heads[:_PAGE]))
    return render_template("site/past.html", games=games, status=status, page=page, more=len(heads) > _PAGE, **context)
