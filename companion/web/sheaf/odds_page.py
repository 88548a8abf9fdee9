"""The exact odds of the served deck, and which of its flowers decide the winner."""

from functools import lru_cache
from threading import Lock

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.formats.deckfile import beside_standard, standard_deck
from companion.formats.limits import Refusal
from companion.lab import reports, strength
from companion.lab.odds import odds
from companion.lab.simulation import simulate
from companion.rules.sheaf.deck import Deck, Flower, Reading
from companion.web.sheaf.picker import picker_form
from companion.web.support.charts import histogram
from companion.web.support.services import services

blueprint = Blueprint("odds", __name__)

# The page gives the answer of `companion analyze --simulate 2000`, so the players and the seed are its defaults.
GAMES, PLAYERS, SEED = 2000, 4, 1
_simulating = Lock()


@blueprint.get("/rules/sheaf/odds")
def deck_odds() -> ResponseReturnValue:
    form, deck = picker_form(), services().deck
    reading = Reading() if form.errors else Reading(form.partial.data, form.repeat.data)
    decks = [odds(each, reading) for each in beside_standard(deck)]
    shares = reports.score_shares(decks)
    # The lock makes requests that arrive together wait for one simulation.
    with _simulating:
        answer, decides = _strength(deck, reading)
    page = render_template(
        "sheaf/odds.html",
        form=form,
        reading=reading,
        decks=decks,
        reports=reports,
        shares=shares,
        answer=answer,
        decides=decides,
        chart=histogram(shares),
    )
    return page, 400 if form.errors else 200


@lru_cache(maxsize=8)
def _strength(deck: Deck, reading: Reading) -> tuple[list[str], dict[Flower, float]]:
    try:
        runs = [simulate(each, reading, GAMES, PLAYERS, SEED) for each in beside_standard(deck)]
    except Refusal as error:
        return [f"No games can be simulated. {error}"], {}
    return strength.answer(runs, strength.changes(deck, standard_deck())), strength.decisive_first(runs[0])
