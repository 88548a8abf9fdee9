"""Past games and their history, importing one, erasing one, and the host's list of them all."""

import hmac
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired

from companion.formats.gamefile import game_text, parse_game
from companion.formats.limits import Refusal
from companion.lab.history import history
from companion.play.library import NotFound
from companion.play.outcome import settled, status
from companion.store import browsers
from companion.store.games import newest
from companion.store.tokens import TOKEN, host_tokens, new_token
from companion.web.errors import status_of
from companion.web.forms import PageForm, refuse
from companion.web.moves import find_game
from companion.web.services import derived_id, services, start_game

blueprint = Blueprint("past", __name__)

_PAGE = 50


class ImportForm(PageForm):
    file = FileField("Game file", [FileRequired("Choose a game file first.")])


@blueprint.route("/past", methods=["GET", "POST"])
def own_games() -> ResponseReturnValue:
    form, code = ImportForm(), 400 if request.method == "POST" else 200
    if form.validate_on_submit():
        try:
            file = parse_game(form.file.data.read(), services().deck)
            id = derived_id(g.browser, form.key.data or new_token(), game_text(file))
            return redirect(f"/games/{start_game(file, id).id}", 303)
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


@blueprint.get("/history")
def own_history() -> str:
    games = services().library.each(newest(services().database, g.browser))
    return render_template("history.html", history=history(game.replay for game in games if settled(game)))


@blueprint.post("/games/<id>/remove")
def remove(id: str) -> ResponseReturnValue:
    browsers.remove_from_list(services().database, g.browser, services().library.head(id).id)
    return redirect(f"/past?removed={id}", 303)


@blueprint.route("/games/<id>/erase", methods=["GET", "POST"])
@blueprint.route("/host/<token>/erase/<id>", methods=["GET", "POST"])
def erase(id: str, token: str | None = None) -> ResponseReturnValue:
    back = f"/host/{token}" if token else "/past"
    if token:
        _check_host(token)
    try:
        game = find_game(id)
    except NotFound:
        # A second tap on Erase finds it gone.
        return redirect(back, 303)
    if not token and id not in browsers.created(services().database, g.browser):
        abort(403)
    if request.method != "POST":
        return render_template("erase.html", game=game, status=status, back=back)
    services().library.erase(id)
    return redirect(back, 303)


def _check_host(token: str) -> None:
    if not any(hmac.compare_digest(token.encode(), known.encode()) for known in host_tokens(services().database)):
        abort(404)


def _list(browser: str | None, **context: Any) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    heads = newest(services().database, browser, _PAGE + 1, (page - 1) * _PAGE)
    games = list(services().library.each(heads[:_PAGE]))
    return render_template("past.html", games=games, status=status, page=page, more=len(heads) > _PAGE, **context)
