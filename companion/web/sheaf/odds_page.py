"""The exact odds of the served deck."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.formats.deckfile import is_standard, standard_deck
from companion.lab import reports
from companion.lab.odds import odds
from companion.rules.sheaf.deck import Reading
from companion.web.sheaf.picker import picker_form
from companion.web.support.charts import histogram
from companion.web.support.services import services

blueprint = Blueprint("odds", __name__)


@blueprint.get("/rules/sheaf/odds")
def deck_odds() -> ResponseReturnValue:
    form, deck = picker_form(), services().deck
    reading = Reading() if form.errors else Reading(form.partial.data, form.repeat.data)
    decks = [odds(each, reading) for each in ([deck] if is_standard(deck) else [deck, standard_deck()])]
    shares = reports.score_shares(decks)
    page = render_template(
        "sheaf/odds.html",
        form=form,
        reading=reading,
        decks=decks,
        reports=reports,
        shares=shares,
        chart=histogram(shares),
    )
    return page, 400 if form.errors else 200
