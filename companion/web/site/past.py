"""Past games: the list, History, choosing between copies, erasing, and the host's list of every game."""

import hmac
from functools import partial

from flask import Response, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired

from companion.formats.limits import UserError
from companion.formats.results import results_csv
from companion.lab.history import history_of
from companion.play.library import NotFound
from companion.play.overview import by_date, finished, listed, summaries
from companion.store import browsers, games
from companion.store.tokens import TOKEN, host_tokens, new_token
from companion.web.site.receiving import import_file
from companion.web.support.browser import browser_blueprint
from companion.web.support.clock import zone
from companion.web.support.errors import status_of
from companion.web.support.forms import PageForm, add_error
from companion.web.support.responses import see_other
from companion.web.support.services import services
from companion.web.table.printout import printout

blueprint = browser_blueprint("past")

_PAGE = 50


class ImportForm(PageForm):
    file = FileField("Game file", [FileRequired("Choose a game file first.")])


@blueprint.route("/past", methods=["GET", "POST"])
def own_games() -> ResponseReturnValue:
    form, code = ImportForm(), 400 if request.method == "POST" else 200
    if request.method == "POST" and form.validate():
        try:
            return see_other(import_file(form.file.data.read(), form.key.data or new_token()))
        except UserError as error:
            add_error(form.file, f"{error} Nothing was imported.")
            code = status_of(error)
    removed = request.args.get("removed", "")
    created = browsers.created(services().database, g.browser)
    return _list(g.browser, form=form, created=created, removed=TOKEN.fullmatch(removed) and removed), code


@blueprint.get("/past/results.csv")
@blueprint.get("/host/<token>/results.csv")
def spreadsheet(token: str | None = None) -> Response:
    found = finished(services().library, list_owner(token), lambda _: None, zone())
    response = Response(results_csv(found), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="results.csv")
    return response


@blueprint.get("/host/<token>")
def all_games(token: str) -> str:
    return _list(list_owner(token), host=token)


@blueprint.get("/host/<token>/print/<id>")
def host_printout(token: str, id: str) -> Response:
    list_owner(token)
    return printout(services().library.find(id), back="..")


@blueprint.post("/games/<id>/remove")
def remove(id: str) -> ResponseReturnValue:
    browsers.remove_from_list(services().database, g.browser, services().library.head(id).id)
    return see_other(url_for(".own_games", removed=id))


@blueprint.route("/games/<id>/erase", methods=["GET", "POST"])
@blueprint.route("/host/<token>/erase/<id>", methods=["GET", "POST"])
def erase(id: str, token: str | None = None) -> ResponseReturnValue:
    back = partial(url_for, ".all_games", token=token) if token else partial(url_for, ".own_games")
    library, owner = services().library, list_owner(token)
    try:
        head = library.head(id)
    except NotFound:
        # A second tap on Erase finds it gone.
        return see_other(back(erased=1 if request.method == "POST" else None))
    if owner and id not in browsers.created(services().database, owner):
        abort(403)
    if request.method != "POST":
        return render_template("site/erase.html", games=summaries(library, [head]), back=back())
    library.erase(id)
    return see_other(back(erased=1))


def _list(browser: str | None, **context: object) -> str:
    page, library = min(max(request.args.get("page", 1, type=int), 1), 1_000_000), services().library
    rows = by_date(listed(library, browser), zone())[(page - 1) * _PAGE :]
    games = list(summaries(library, (row.head for row in rows[:_PAGE])))
    set_aside = {row.head.id: list(summaries(library, row.copies, with_latest=True)) for row in rows[:_PAGE]}
    return render_template(
        "site/past.html", games=games, copies=set_aside, page=page, more=len(rows) > _PAGE, **context
    )


@blueprint.get("/history")
def history() -> str:
    damaged: list[str] = []
    results = finished(services().library, g.browser, lambda game: damaged.append(game.name))
    return render_template("site/history.html", history=history_of(result for _, result in results), damaged=damaged)


@blueprint.route("/games/<id>/copies", methods=["GET", "POST"])
@blueprint.route("/host/<token>/copies/<id>", methods=["GET", "POST"])
def copies(id: str, token: str | None = None) -> ResponseReturnValue:
    """Asks which copy of a game counts. The form's `count` is the id of the one chosen, or else `both`."""
    library, owner = services().library, list_owner(token)
    rows = listed(library, owner, library.head(id).uid)
    heads = {head.id: head for row in rows for head in (row.head, *row.copies)}
    choice = request.form.get("count", "")
    # A second tap on Both finds no copies left.
    if id in heads and len(heads) > 1:
        if choice == "both":
            games.count_apart(library.database, id, new_token())
        elif choice in heads:
            games.count_instead(library.database, choice, list(heads))
        else:
            this, *others = summaries(library, [heads.pop(id), *heads.values()], with_latest=True)
            return render_template("site/copies.html", this=this, others=others, counted=rows[0].head.id)
    if token:
        return see_other(url_for(".all_games", token=token))
    return see_other(url_for("play.table", id=choice if choice in heads else id))


def list_owner(token: str | None) -> str | None:
    """Returns whose games to list: this browser's, or None for the host, who sees all. A wrong token is a 404."""
    if token is None:
        return str(g.browser)
    if not any(hmac.compare_digest(token.encode(), known.encode()) for known in host_tokens(services().database)):
        abort(404)
    return None
