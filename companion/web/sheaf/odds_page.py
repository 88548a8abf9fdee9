"""The exact odds of the served deck, and which of its flowers decide the winner."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from threading import Lock
from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.formats.deckfile import beside_standard, standard_deck
from companion.formats.limits import UserError
from companion.lab import reports, strength
from companion.lab.odds import odds
from companion.lab.simulation import simulate
from companion.rules.sheaf.combos import hand_words
from companion.rules.sheaf.deck import Deck, Flower, Reading
from companion.web.sheaf.picker import picker_form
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
        hand_words=hand_words,
        shares=shares,
        answer=answer,
        decides=decides,
        chart=_histogram(shares),
    )
    return page, 400 if form.errors else 200


@lru_cache(maxsize=8)
def _strength(deck: Deck, reading: Reading) -> tuple[list[str], dict[Flower, float]]:
    try:
        runs = [simulate(each, reading, GAMES, PLAYERS, SEED) for each in beside_standard(deck)]
    except UserError as error:
        return [f"No games can be simulated. {error}"], {}
    return strength.answer(runs, strength.changes(deck, standard_deck())), strength.decisive_first(runs[0])


class Tick(NamedTuple):
    at: float
    label: int


class Chart(NamedTuple):
    across: list[Tick]
    up: list[Tick]
    # One list of points for each deck.
    series: list[list[tuple[float, float]]]
    bar_width: float


def _histogram(shares: Mapping[int, Sequence[float]]) -> Chart:
    """Lays out a bar for each score and deck, in a drawing 340 wide. Heights are percentages of all deals."""
    lowest, span = min(shares), max(shares) - min(shares) + 1
    columns = len(shares[lowest])
    step = 300 / span
    every = max(ceil(max(map(max, shares.values())) * 100 / 5), 1)

    def y(percent: float) -> float:
        return round(150 - 142 * percent / (every * 5), 2)

    return Chart(
        [Tick(round(36 + (n + 0.5) * step, 1), lowest + n) for n in range(0, span, ceil(span / 8))],
        [Tick(y(level), level) for level in range(0, every * 5 + 1, every)],
        [
            [
                (round(36 + (total - lowest + 0.1 + 0.8 * column / columns) * step, 2), y(row[column] * 100))
                for total, row in shares.items()
            ]
            for column in range(columns)
        ],
        round(0.8 * step / columns, 2),
    )
