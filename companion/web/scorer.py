"""The Sheaf hand scorer."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.formats.typed import hand_address
from companion.lab.odds import odds
from companion.rules.sheaf import advice
from companion.rules.sheaf.deck import Reading
from companion.rules.sheaf.hand import score_hand
from companion.web.picker import Picked, PickerForm, deck_data, earlier_hand, pick, picker_form
from companion.web.services import services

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
        return redirect(f"/sheaf?hand={picked.address}&partial={reading.partial}&repeat={reading.repeat}", 303)
    return _render(form, picked), 400 if refused else 200


def shell() -> str:
    """The page that the service worker keeps. Its script reads the hand from the address."""
    deck = services().deck
    return _render(PickerForm(), Picked(deck, score_hand(deck, (), Reading())), shell=True)


def _render(form: PickerForm, picked: Picked, shell: bool = False) -> str:
    deck, score = picked.deck, picked.score
    lessons = advice.lessons(deck, score, odds(deck, score.reading).distribution)
    cleared = "" if score.cards else hand_address(earlier_hand(form, deck))
    return render_template(
        "sheaf/scorer.html",
        form=form,
        picked=picked,
        lessons=lessons,
        cleared=cleared,
        shell=shell,
        deck_data=deck_data(deck, teaching=True),
    )
