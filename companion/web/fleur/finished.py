"""Scoring a game that was played without the app."""

from flask import Response, request

from companion.formats.limits import Refusal
from companion.rules.fleur.counting import final_count
from companion.rules.fleur.doubts import doubts
from companion.rules.fleur.rulebook import TALLIES
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.replay import Replay, replay
from companion.web.fleur.forms import read_figures, tally_fields
from companion.web.support.browser import personal
from companion.web.support.forms import refuse, with_fields
from companion.web.support.responses import explain, page
from companion.web.support.services import services
from companion.web.table.setup_forms import NamesForm
from companion.web.table.setups import begin, last_game, new_form

blueprint = personal("finished")

_SEATS = FleurSetup.seats[-1]
FinishedForm = with_fields(NamesForm.for_seats(_SEATS), tally_fields(range(_SEATS)))


@blueprint.route("/new/score", methods=["GET", "POST"])
def score() -> Response:
    last = last_game()
    again = request.args.get("again")
    form = new_form(FinishedForm, services().library.find(again) if again else last)
    if request.method == "POST":
        form.validate()
        try:
            game = _counted(form)
            return begin(game, form, doubts(game.at(0), game))
        except Refusal as error:
            explain(error)
    return page("fleur/score_finished.html", form=form, last=last)


def _counted(form: NamesForm) -> Replay[FleurTable]:
    taken = form.taken_seats(FleurSetup.seats[0])
    # Figures without a name would otherwise be dropped without a word.
    for seat in form.seats:
        if seat not in taken and any(form[f"{tally}_{seat}"].data is not None for tally in TALLIES):
            refuse(form.name(seat), "Enter this player's name, or clear their figures.")
    figures = read_figures(form, taken, friends_on_ties=True)
    start = replay(form.setup(FleurSetup((), mode="score")))
    return start.plus([final_count(start, figures)])
