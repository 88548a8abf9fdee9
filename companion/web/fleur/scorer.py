"""Score a finished game: the final count of one that was played without the app. Its address holds every figure.

An address with figures opens on its result. `show=count` keeps to the questions, and `show=ask` is "Who won?".
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, g, render_template, request, url_for

from companion.formats.jsontext import Json
from companion.play.game import Game
from companion.rules.fleur.counting import final_count
from companion.rules.fleur.questions import about_friendship, questions
from companion.rules.fleur.rulebook import MAX_TALLY, TALLIES
from companion.rules.fleur.table import FleurSetup
from companion.rules.replay import replay
from companion.rules.table import Player, Table
from companion.store.database import Unavailable
from companion.web.fleur.final_count import Count, count_screen, entered
from companion.web.fleur.forms import tally_fields
from companion.web.fleur.view import standings
from companion.web.support import responses
from companion.web.support.browser import identify
from companion.web.support.clock import today
from companion.web.support.forms import Day, InvalidForm, add_error, raise_if_invalid, with_fields
from companion.web.support.responses import Notice, Submission, see_other
from companion.web.table.pad import blank_sheet
from companion.web.table.setup_forms import NamesForm
from companion.web.table.setups import create_game, last_game, suggested_names

blueprint = Blueprint("scorer", __name__)

_FEWEST, _MOST = FleurSetup.seats[0], FleurSetup.seats[-1]
CountForm = with_fields(
    NamesForm.for_seats(_MOST), tally_fields(range(_MOST)) | {"played": Day("Date played, if not today")}
)
_FIGURES = [f"{tally}_{seat}" for seat in range(_MOST) for tally in TALLIES]
_FIELDS = [*(f"name_{seat}" for seat in range(_MOST)), *_FIGURES, "played"]
# "Yes, that is right" leads to the result, and "Correct the count" to the questions. The keys are their values.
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
    form, show = CountForm({}), request.args.get("show")
    form.process(request.args if request.args else None, data=names)
    form.validate()
    count, is_readable = _count(form), not form.errors
    has_figures = any(entered(form, seat) for seat in form.seats)
    counting = show == "count" or not (show == "ask" or has_figures)
    notice, offer_sure = None, False
    try:
        raise_if_invalid(form)
        if show == "ask":
            count.ask_unanswered()
            count.ask_about_ties()
            offer_sure = True
            _ask_about_friendship(count)
        elif not counting and count.undecided:
            count.ask_about_ties()
    except InvalidForm as error:
        # A question about the figures is no error of the address.
        text = f"{error.field.label.text}: {error.field.errors[0]}"
        notice = Notice.of(error)._replace(text=text, status=200 if is_readable else 400)
    return _render(form, notice, counting, offer_sure, known_names)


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


def address_for(game: Game[Table]) -> str:
    """Returns the address of an empty count for that game's players."""
    return url_for("fleur.scorer.page", **_names(game))


def offline_page() -> str:
    """Renders the page for use without a server. Its script reads the figures from the address."""
    return render_template("fleur/scorer.html", **_context(CountForm({})), counting=True, shell=True)


def _names(game: Game[Table] | None) -> dict[str, Any]:
    names = game.replay.table.next_game.names[:_MOST] if game else ()
    return {f"name_{seat}": name for seat, name in enumerate(names)}


def _query(values: Mapping[str, str]) -> dict[str, Any]:
    # The first name is always given, since with no query at all the page would offer the last game's names.
    return {name: values.get(name) or ("" if name == "name_0" else None) for name in _FIELDS}


def _render(
    form: NamesForm,
    notice: Notice | None,
    counting: bool = False,
    offer_sure: bool = False,
    known_names: Sequence[str] = (),
) -> Response:
    """Renders the result or, while `counting` or if a figure has an error, the questions."""
    counting |= bool(form.errors.keys() - {"played"})
    view = None if counting else _result(_count(form))
    return responses.page(
        "fleur/scorer.html",
        notice,
        **_context(form, offer_sure and counting),
        view=view,
        names=view["names"] if view else (),
        counting=counting,
        known_names=known_names,
        keeps="browser" in g,
    )


def _context(form: NamesForm, offer_sure: bool = False) -> dict[str, object]:
    count = _count(form)
    typed = {seat: (form.name(seat).data or "").strip() for seat in form.seats}
    names = {seat: form.name(seat).value or str(form.name(seat).label.text) for seat in form.seats}
    screen = count_screen(count, names, table=None) | {
        "unused": [seat for seat in form.seats[_FEWEST:] if not typed[seat] and seat not in count.seats],
        "left_out": [name for seat, name in typed.items() if name and seat not in count.seats],
        "sure": "shown" if offer_sure else "hidden",
    }
    return {
        "sheet": blank_sheet(FleurSetup((), mode="score")),
        "form": form,
        "screen": screen,
        "cleared": url_for("fleur.scorer.page", **_query({f"name_{seat}": name for seat, name in typed.items()})),
    }


def _result(count: Count) -> Json:
    start, day = replay(count.table.setup), count.form["played"]
    game = start.plus([final_count(start, count.figures)])
    return standings(game, str(day.data if day.data and not day.errors else today()), settled=True)


def _count(form: NamesForm) -> Count:
    """Counts the seats that have figures. A name alone is left over from another game, unless two players need it."""
    played = [seat for seat in form.seats if entered(form, seat)]
    others = [seat for seat in form.seats if seat not in played]
    named_first = sorted(others, key=lambda seat: not form.name(seat).value)
    seats = sorted(played + named_first[: max(_FEWEST - len(played), 0)])
    players = tuple(Player(form.name(seat).value or str(form.name(seat).label.text)) for seat in seats)
    return Count(form, FleurSetup(players, mode="score").start(), seats)


def _ask_for_players(count: Count) -> None:
    for seat in count.seats:
        if not entered(count.form, seat):
            add_error(count.form[f"friendship_{seat}"], "Enter this player's figures, or clear their name.")
    raise_if_invalid(count.form)


def _ask_about_friendship(count: Count) -> None:
    for at, name in enumerate(count.table.setup.names):
        for question in about_friendship(name, count.figures[at]["friendship"]):
            add_error(count.field("friendship", at), question.text)
    raise_if_invalid(count.form)


def _keep() -> Response:
    """Stores the count as a finished game."""
    identify()
    form = CountForm()
    form.validate()
    count = _count(form)
    post = Submission()
    with post:
        # If a name has no figures, it is unclear which of the seats without figures played.
        if any(form.name(seat).value for seat in form.seats if seat not in count.seats):
            _ask_for_players(count)
        for seat in form.seats:
            if seat not in count.seats:
                form.name(seat).value = ""
            elif entered(form, seat) and not form.name(seat).value:
                add_error(form.name(seat), "Enter this player's name, or clear their figures.")
        start = replay(form.setup(FleurSetup((), mode="score")))
        count.ask_about_ties()
        game = start.plus([final_count(start, count.figures)])
        day = form["played"].data
        return create_game(game, form, questions(start, game), str(day) if day and day != today() else None)
    return _render(form, post.notice)
