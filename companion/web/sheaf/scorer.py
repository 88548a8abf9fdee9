"""The hand scorer, as a page and in the API."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.formats.fields import Value
from companion.formats.jsontext import Json
from companion.formats.typed import hand_address, parse_hand
from companion.lab.odds import score_report
from companion.rules.sheaf.deck import RULINGS, Reading
from companion.rules.sheaf.hand import score_hand
from companion.web.sheaf.hands import deck_view, explained_hand, scoring_data
from companion.web.sheaf.picker import PickerForm, earlier_hand, picker_form, picker_view
from companion.web.support.responses import as_json, see_other
from companion.web.support.services import services

blueprint = Blueprint("scorer", __name__)


@blueprint.get("/sheaf")
def page() -> ResponseReturnValue:
    form = picker_form()
    for ruling in (form.partial, form.repeat):
        if ruling.errors:
            ruling.data = ruling.default
    reading = Reading(form.partial.data, form.repeat.data)
    picker = picker_view(form, services().deck, reading)
    refused = bool(form.errors or picker["message"])
    if not refused and ("add" in request.args or "drop" in request.args):
        return see_other(
            url_for(".page", hand=",".join(picker["hand"]["cards"]), partial=reading.partial, repeat=reading.repeat)
        )
    return _render(form, picker, reading), 400 if refused else 200


@blueprint.get("/api/v1/sheaf/score")
def api_score() -> Response:
    deck, query = services().deck, request.args
    rulings = {name: Value(query[name], name).choice(options) for name, options in RULINGS.items() if query.get(name)}
    return as_json(score_report(deck, score_hand(deck, parse_hand(query.get("hand", ""), deck), Reading(**rulings))))


def offline_page() -> str:
    """Renders the page for use without a server. Its script reads the hand from the address."""
    empty = {"hand": explained_hand(services().deck, Reading(), ())}
    return _render(PickerForm(), empty, Reading(), shell=True)


def _render(form: PickerForm, picker: Json, reading: Reading, shell: bool = False) -> str:
    deck = services().deck
    return render_template(
        "sheaf/scorer.html",
        form=form,
        picker=picker,
        rulings=reading._asdict(),
        deck=deck_view(deck),
        scoring=scoring_data(deck),
        cleared="" if picker["hand"]["cards"] else hand_address(earlier_hand(form, deck)),
        shell=shell,
    )
