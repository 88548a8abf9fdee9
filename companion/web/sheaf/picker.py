"""The card picker that the scorer and a Sheaf table share. Without JavaScript, each tap on it is a GET."""

from flask import request
from wtforms import StringField

from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.typed import checked, parse_hand
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck, Reading
from companion.web.sheaf.forms import RulingsForm
from companion.web.sheaf.hands import explained_hand
from companion.web.support.forms import Number


class PickerForm(RulingsForm):
    hand = StringField("Type or paste a hand", default="")
    # The hand before it was cleared or typed over.
    was = StringField(default="")
    # These three are taps: on a flower, on a slot, and on "Change a card".
    add = StringField()
    drop = Number("Card", HAND_SIZE - 1)
    change = StringField()


def picker_form() -> PickerForm:
    """Reads and validates the address, in which an empty value counts as none."""
    given = request.args.copy()
    for name in [name for name, value in given.items() if not value]:
        del given[name]
    form = PickerForm(given)
    form.validate()
    return form


def picker_view(form: PickerForm, deck: Deck, reading: Reading, default: Cards = ()) -> Json:
    """Applies any tap to the hand in the address, or to the `default`. A hand that cannot be read gets an error."""
    try:
        cards = parse_hand(form.hand.data or "", deck) if "hand" in request.args else default
    except UserError as error:
        form.hand.errors = [str(error)]
        cards = earlier_hand(form, deck)
    message = ""
    try:
        cards = checked(cards + parse_hand(form.add.data or "", deck))
    except UserError as error:
        message = str(error)
    cards = tuple(card for slot, card in enumerate(cards) if slot != form.drop.data)
    return {
        "hand": explained_hand(deck, reading, cards),
        "message": message,
        "gathered": len(cards) == HAND_SIZE and not message and not form.change.data,
        "typed": {"id": "hand", "value": form.hand.data if form.hand.errors else "", "errors": list(form.hand.errors)},
    }


def earlier_hand(form: PickerForm, deck: Deck) -> Cards:
    try:
        return parse_hand(form.was.data or "", deck)
    except UserError:
        return ()
