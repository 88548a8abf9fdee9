"""Scoring a game that was played without the app."""

from flask import Response, request

from companion.formats.limits import Refusal
from companion.play.record import Objected
from companion.rules.fleur.counting import final_count
from companion.rules.fleur.rulebook import TALLIES
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.replay import Replay, replay
from companion.web.fleur.forms import read_figures, tally_fields
from companion.web.support.browser import personal
from companion.web.support.forms import refuse, with_fields
from companion.web.support.responses import page
from companion.web.table.setup_forms import NamesForm
from companion.web.table.setups import begin, new_form, not_begun

blueprint = personal("finished")

_SEATS = FleurSetup.seats[-1]
FinishedForm = with_fields(NamesForm.for_seats(_SEATS), tally_fields(range(_SEATS)))


@blueprint.route("/new/score", methods=["GET", "POST"])
def score() -> Response:
    form = new_form(FinishedForm)
    if request.method == "POST":
        form.validate()
        try:
            return begin(_counted(form), form)
        except Refusal as error:
            not_begun(error)
    return page("fleur/score_finished.html", form=form)


def with_names(setup: FleurSetup) -> Response:
    return page("fleur/score_finished.html", form=FinishedForm(NamesForm.values(setup)))


def _counted(form: NamesForm) -> Replay[FleurTable]:
    taken = form.taken_seats(FleurSetup.seats[0])
    # Figures without a name would otherwise be dropped without a word.
    for seat in form.seats:
        if seat not in taken and any(form[f"{tally}_{seat}"].data is not None for tally in TALLIES):
            refuse(form.name(seat), "Enter this player's name, or clear their figures.")
    figures = read_figures(form, taken, friends_on_ties=True)
    start = replay(form.setup(FleurSetup((), mode="score")))
    game = start.plus([final_count(start, figures)])
    if game.flags and not form.force.data:
        raise Objected([flag.objection for flag in game.flags])
    return game
