"""The final count of a game that was played without the app. Its address holds all that is on the page.

An address with figures opens on its result. `show=count` keeps to the questions, and `show=ask` is "Who won?".
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, g, render_template, request, url_for

from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.rules.fleur.counting import final_count
from companion.rules.fleur.questions import about_friendship, questions
from companion.rules.fleur.rulebook import MAX_TALLY, TALLIES
from companion.rules.fleur.table import FleurSetup
from companion.rules.replay import replay
from companion.rules.table import Player, Table
from companion.store.database import Unavailable
from companion.web.fleur.forms import tally_fields
from companion.web.fleur.questions import Count, entered
from companion.web.fleur.standings import standings
from companion.web.support import responses
from companion.web.support.browser import identify
from companion.web.support.clock import today, written
from companion.web.support.forms import Day, Incomplete, refuse, stop_if_refused, with_fields
from companion.web.support.responses import explain, see_other
from companion.web.table.pad import blank_sheet
from companion.web.table.setup_forms import NamesForm
from companion.web.table.setups import begin, last_game, suggested_names

blueprint = Blueprint("final_count", __name__)

_FEWEST, _MOST = FleurSetup.seats[0], FleurSetup.seats[-1]
CountForm = with_fields(
    NamesForm.for_seats(_MOST), tally_fields(range(_MOST)) | {"played": Day("Date played, if not today")}
)
_FIGURES = [f"{tally}_{seat}" for seat in range(_MOST) for tally in TALLIES]
_FIELDS = [*(f"name_{seat}" for seat in range(_MOST)), *_FIGURES, "played"]
# By a button's value: "Yes, that is right" leads to the result, and "Correct the count" to the questions.
_SHOWN_AFTER = {"sure": None, "correct": "count"}


@blueprint.get("/fleur")
def page() -> Response:
    names: Mapping[str, str] = {}
    known_names: Sequence[str] = ()
    # The count needs no database; only keeping a game does.
    with suppress(Unavailable):
        identify()
        known_names = suggested_names()
        names = {} if request.args else _names(last_game())
    form, show, questioned = CountForm({}), request.args.get("show"), False
    form.process(request.args if request.args else None, data=names)
    form.validate()
    count = _count(form)
    counting = show == "count" or not (show == "ask" or any(entered(form, seat) for seat in form.seats))
    unreadable = bool(form.errors)
    try:
        stop_if_refused(form)
        if show == "ask":
            count.ask_unanswered()
            count.ask_about_ties()
            questioned = True
            _ask_about_friendship(count)
        elif not counting and count.undecided:
            count.ask_about_ties()
    except Incomplete as error:
        explain(error, f"{error.field.label.text}: {error.field.errors[0]}", None if unreadable else 200)
    return _shown(form, counting, questioned, known_names)


@blueprint.post("/fleur")
def tap() -> Response:
    """Keeps the game or, without JavaScript, takes a tap on any of the form's other buttons."""
    if "do" not in request.form:
        return _keep()
    query = _query(request.form)
    field, _, by = request.form["do"].partition(":")
    if field not in _FIGURES or by not in ("1", "-1"):
        return see_other(url_for(".page", **query, show=_SHOWN_AFTER.get(field, "ask")))
    with suppress(ValueError):
        query[field] = min(max(int(query[field] or 0) + int(by), 0), MAX_TALLY)
    return see_other(url_for(".page", _anchor=f"ask-{field.partition('_')[0]}", **query, show="count"))


@blueprint.get("/new/score")
def alias() -> Response:
    """Redirects the count's other documented address."""
    return see_other(url_for(".page"))


def address_for(game: Game[Table] | None) -> str:
    return url_for("fleur.final_count.page", **_names(game))


def shell() -> str:
    """The page for where there is no server. Its script reads the figures from the address."""
    return render_template("fleur/final_count.html", **_context(CountForm({})), counting=True, shell=True)


def _names(game: Game[Table] | None) -> dict[str, Any]:
    names = game.replay.table.next_game.names[:_MOST] if game else ()
    return {f"name_{seat}": name for seat, name in enumerate(names)}


def _query(values: Mapping[str, str]) -> dict[str, Any]:
    # With no query at all, the page would offer the last game's names.
    return {name: values.get(name) or ("" if name == "name_0" else None) for name in _FIELDS}


def _shown(
    form: NamesForm, counting: bool = False, questioned: bool = False, known_names: Sequence[str] = ()
) -> Response:
    counting |= bool(form.errors.keys() - {"played"})
    context = _context(form) | ({} if counting else _result(_count(form)))
    return responses.page(
        "fleur/final_count.html",
        **context,
        counting=counting,
        questioned=questioned,
        known_names=known_names,
        keeps="browser" in g,
    )


def _context(form: NamesForm) -> dict[str, object]:
    count, names = _count(form), {seat: (form.name(seat).data or "").strip() for seat in form.seats}
    return {
        "sheet": blank_sheet(FleurSetup((), mode="score")),
        "form": form,
        "count": count,
        "rows": [seat for seat in form.seats if seat < _FEWEST or names[seat] or seat in count.seats],
        "left_out": [name for seat, name in names.items() if name and seat not in count.seats],
        "cleared": url_for("fleur.final_count.page", **_query({f"name_{seat}": names[seat] for seat in names})),
    }


def _result(count: Count) -> dict[str, object]:
    start, g.names = replay(count.table.setup), count.table.setup.names
    game = start.plus([final_count(start, count.figures)])
    day = count.form["played"]
    title = f"{FleurSetup.title}, {written(str(day.data if day.data and not day.errors else today()))}"
    return {"table": game.table, "standings": standings(game, settled=True), "picture_title": title}


def _count(form: NamesForm) -> Count:
    """Those with figures have played. A name alone is left over from another game, unless it must make up the two."""
    played = [seat for seat in form.seats if entered(form, seat)]
    spare = sorted((seat for seat in form.seats if seat not in played), key=lambda seat: not form.name(seat).value)
    seats = sorted([*played, *spare][: max(len(played), _FEWEST)])
    players = tuple(Player(form.name(seat).value or str(form.name(seat).label.text)) for seat in seats)
    return Count(form, FleurSetup(players, mode="score").start(), seats)


def _ask_for_players(count: Count) -> None:
    for seat in count.seats:
        if not entered(count.form, seat):
            refuse(count.form[f"friendship_{seat}"], "Enter this player's figures, or clear their name.")
    stop_if_refused(count.form)


def _ask_about_friendship(count: Count) -> None:
    for at, name in enumerate(count.table.setup.names):
        for question in about_friendship(name, count.figures[at]["friendship"]):
            refuse(count.field("friendship", at), question.text)
    stop_if_refused(count.form)


def _keep() -> Response:
    identify()
    form = CountForm()
    form.validate()
    count = _count(form)
    try:
        # With a name to spare, there is no telling who made up the two.
        if any(form.name(seat).value for seat in form.seats if seat not in count.seats):
            _ask_for_players(count)
        for seat in form.seats:
            if seat not in count.seats:
                form.name(seat).value = ""
            elif entered(form, seat) and not form.name(seat).value:
                refuse(form.name(seat), "Enter this player's name, or clear their figures.")
        start = replay(form.setup(FleurSetup((), mode="score")))
        count.ask_about_ties()
        game, day = start.plus([final_count(start, count.figures)]), form["played"].data
        return begin(game, form, questions(start, game), str(day) if day and day != today() else None)
    except Refusal as error:
        explain(error)
    return _shown(form)
