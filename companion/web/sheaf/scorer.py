"""The hand scorer, as a page and in the API."""

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.formats.fields import Value
from companion.formats.typed import hand_address, parse_hand
from companion.lab.odds import score_report
from companion.rules.sheaf.deck import RULINGS, Reading
from companion.rules.sheaf.hand import score_hand
from companion.web.sheaf.picker import Picked, PickerForm, deck_data, earlier_hand, pick, picker_form, unpicked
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
    picked = pick(form, services().deck, reading)
    refused = bool(form.errors or picked.message)
    if not refused and ("add" in request.args or "drop" in request.args):
        return see_other(url_for(".page", hand=picked.address, partial=reading.partial, repeat=reading.repeat))
    return _render(form, picked), 400 if refused else 200


@blueprint.get("/api/v1/sheaf/score")
def api_score() -> Response:
    deck, query = services().deck, request.args
    rulings = {name: Value(query[name], name).choice(options) for name, options in RULINGS.items() if query.get(name)}
    return as_json(score_report(deck, score_hand(deck, parse_hand(query.get("hand", ""), deck), Reading(**rulings))))


def shell() -> str:
    """The page that the service worker keeps. Its script reads the hand from the address."""
    return _render(*unpicked(), shell=True)


def _render(form: PickerForm, picked: Picked, shell: bool = False) -> str:
    cleared = "" if picked.score.cards else hand_address(earlier_hand(form, picked.deck))
    return render_template(
        "sheaf/scorer.html", form=form, picked=picked, cleared=cleared, shell=shell, deck_data=deck_data(picked.deck)
    )
