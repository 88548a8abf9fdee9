"""The score pad, for a game that was played without the app. Its address holds all that is on it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Blueprint, Response, g, render_template, request, url_for
from wtforms import Form

from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.rules.fleur.counting import final_count, known_figures
from companion.rules.fleur.doubts import doubts
from companion.rules.fleur.final import tied_seats
from companion.rules.fleur.rulebook import CHARACTER_BONUS, MAJORITY_BONUS, MAX_TALLY, TALLIES, TALLY_NAMES, Tallies
from companion.rules.fleur.table import FleurSetup, FleurTable, Seat
from companion.rules.replay import Replay, replay
from companion.rules.scoring import Score
from companion.rules.table import Player, Table
from companion.rules.words import listed
from companion.store.database import Unavailable
from companion.web.fleur.forms import read_figures, tally_fields
from companion.web.support import responses
from companion.web.support.browser import identify
from companion.web.support.clock import today
from companion.web.support.forms import Day, Incomplete, refuse, with_fields
from companion.web.support.responses import explain, see_other
from companion.web.support.services import services
from companion.web.table.setup_forms import NamesForm
from companion.web.table.setups import begin, last_game

blueprint = Blueprint("pad", __name__)

_FEWEST, _MOST = FleurSetup.seats[0], FleurSetup.seats[-1]
PadForm = with_fields(
    NamesForm.for_seats(_MOST), tally_fields(range(_MOST)) | {"played": Day("Date played, if not today")}
)
_FIELDS = [f"{field}_{seat}" for seat in range(_MOST) for field in ("name", *TALLIES)]
# All that static/js/fleur/final.js knows of the rulebook.
NUMBERS = {"ladder": CHARACTER_BONUS, "majority": MAJORITY_BONUS, "most": MAX_TALLY, "names": TALLY_NAMES}


class Count(NamedTuple):
    """The pad's figures as a finished table, a blank being 0. static/js/fleur/final.js works out the same."""

    # The pad's seat for each of the table's.
    seats: list[int]
    table: FleurTable
    ties: list[str]
    # Whether the win rests on Garden Friends that have not been entered.
    undecided: bool

    def score_of(self, seat: int) -> Score | None:
        return self.table.scores[self.seats.index(seat)] if seat in self.seats else None


@blueprint.get("/fleur")
def page() -> Response:
    names: Mapping[str, str] = {}
    # The pad needs no database; only keeping a game does.
    with suppress(Unavailable):
        identify()
        names = {} if request.args else _names(last_game())
    form = PadForm({})
    form.process(request.args if request.args else None, data=names)
    if not form.validate():
        explain(Incomplete(form))
    return _shown(form)


@blueprint.post("/fleur")
def tap() -> Response:
    """Keeps the game or, without JavaScript, takes a tap on − or +."""
    if "do" not in request.form:
        return _keep(blank=0)
    entered: dict[str, Any] = {name: request.form.get(name) or None for name in (*_FIELDS, "played")}
    # With no query at all, the page would offer the last game's names.
    entered["name_0"] = entered["name_0"] or ""
    field, _, by = request.form["do"].partition(":")
    if field not in _FIELDS or field.startswith("name") or by not in ("1", "-1"):
        return see_other(url_for(".page", _anchor="outcome", **entered))
    with suppress(ValueError):
        entered[field] = str(min(max(int(entered[field] or 0) + int(by), 0), MAX_TALLY))
    return see_other(url_for(".page", _anchor=f"pad-{field[-1]}", **entered))


@blueprint.route("/new/score", methods=["GET", "POST"])
def earlier_address() -> Response:
    """For bookmarks, and for a form that is still open. There a blank was never shown as 0."""
    if request.method == "POST":
        return _keep(blank=None)
    again = request.args.get("again")
    return see_other(address_for(services().library.find(again) if again else None))


def address_for(game: Game[Table] | None) -> str:
    return url_for("fleur.pad.page", **_names(game))


def shell() -> str:
    """The page for where there is no server. Its script reads the figures from the address."""
    return render_template(
        "fleur/pad.html", form=PadForm({}), seats=range(_FEWEST), count=None, numbers=NUMBERS, shell=True
    )


def known_fields(game: Replay[FleurTable]) -> dict[str, int]:
    """What a table's own pad starts from."""
    return {f"{tally}_{seat}": own[tally] for seat, own in enumerate(known_figures(game)) for tally in own}


def _names(game: Game[Table] | None) -> dict[str, Any]:
    names = game.replay.table.next_game.names[:_MOST] if game else ()
    return {f"name_{seat}": name for seat, name in enumerate(names)}


def _shown(form: NamesForm) -> Response:
    names = {f"name_{seat}": form.name(seat).data or "" for seat in _seats(form)}
    context = {"seats": _seats(form), "names": names, "count": _count(form), "keeps": "browser" in g}
    return responses.page("fleur/pad.html", form=form, numbers=NUMBERS, **context)


def _figures(form: Form, seat: int) -> dict[str, int]:
    fields = ((tally, form[f"{tally}_{seat}"]) for tally in TALLIES)
    return {tally: field.data for tally, field in fields if field.data in range(MAX_TALLY + 1)}


def _seats(form: NamesForm) -> list[int]:
    return [
        seat for seat in form.seats if seat < _FEWEST or (form.name(seat).data or "").strip() or _figures(form, seat)
    ]


def _count(form: NamesForm) -> Count | None:
    seats = _seats(form)
    figures = [_figures(form, seat) for seat in seats]
    typed = (form[name] for name in _FIELDS if not name.startswith("name"))
    if not any(figures) or any(field.errors and "".join(field.raw_data or ()).strip() for field in typed):
        return None
    players = tuple(Player(form.name(seat).value or str(form.name(seat).label.text)) for seat in seats)
    table = FleurTable(FleurSetup(players), tuple(Seat(Tallies(**own)) for own in figures), ending="finish")
    ties, undecided = [], False
    for tied, text in zip(tied_seats(table.totals), table.tiebreaks, strict=True):
        if any("friends" not in figures[at] for at in tied):
            total, names = table.totals[tied[0]], listed(players[at].name for at in tied)
            text = f"{names} tie on {total}. Enter their Garden Friends, which break a tie."
            undecided |= total == max(table.totals)
        ties.append(text)
    return Count(seats, table, ties, undecided)


def _keep(blank: int | None) -> Response:
    identify()
    form = PadForm()
    form.validate()
    try:
        game = _counted(form, blank)
        day = form["played"].data
        return begin(game, form, doubts(game.at(0), game), str(day) if day and day != today() else None)
    except Refusal as error:
        explain(error)
    return _shown(form)


def _counted(form: NamesForm, blank: int | None) -> Replay[FleurTable]:
    taken = form.taken_seats(_FEWEST)
    # Figures without a name would otherwise be dropped without a word.
    for seat in form.seats:
        if seat not in taken and _figures(form, seat):
            refuse(form.name(seat), "Enter this player's name, or clear their figures.")
    figures = read_figures(form, taken, friends_on_ties=True, blank=blank)
    start = replay(form.setup(FleurSetup((), mode="score")))
    return start.plus([final_count(start, figures)])
