"""The rules pages, and the odds of the served deck."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from companion.formats.deckfile import is_standard, standard_deck
from companion.lab import reports
from companion.lab.odds import odds
from companion.rules.sheaf.deck import Reading
from companion.rules.sheaf.hand import milestone_label
from companion.web.charts import histogram
from companion.web.picker import picker_form
from companion.web.services import services

blueprint = Blueprint("rulebooks", __name__)


@blueprint.get("/rules")
def index() -> ResponseReturnValue:
    return redirect("/rules/fleur")


@blueprint.get("/rules/fleur")
def fleur() -> str:
    return render_template("fleur/rules.html")


@blueprint.get("/rules/sheaf")
def sheaf() -> str:
    deck = services().deck
    return render_template("sheaf/rules.html", deck=deck, standard=is_standard(deck), label=milestone_label)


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
