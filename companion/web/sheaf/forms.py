"""Sheaf's fields: its set-up, and a hand in a correction."""

from wtforms import Form, StringField

from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.typed import parse_hand
from companion.rules.sheaf.deck import HAND_SIZE, PARTIAL, REPEAT, Reading, hand_text
from companion.rules.sheaf.table import SheafSetup
from companion.rules.table import Setup
from companion.web.support.forms import Choice, FormFields, Values, refuse
from companion.web.table.move_forms import Editor
from companion.web.table.setup_forms import SetupForm


class RulingsForm(Form):
    partial = Choice("Which combos score", PARTIAL, default=Reading().partial)
    repeat = Choice("How often they score", REPEAT, default=Reading().repeat)


class SheafSetupForm(SetupForm, RulingsForm):
    template = "sheaf/setup.html"
    own = ("partial", "repeat")


class HandEditor(Editor):
    template = "sheaf/edit_hand.html"

    def fields(self) -> FormFields:
        return {"hand": StringField("Cards", default="")}

    def values(self, stored: Json, setup: Setup) -> Values:
        assert isinstance(setup, SheafSetup)
        return {"hand": hand_text(tuple(setup.deck.by_id[id] for id in stored["cards"]))}

    def stored(self, form: Form, setup: Setup) -> Json:
        assert isinstance(setup, SheafSetup)
        try:
            cards = parse_hand(form["hand"].data or "", setup.deck)
        except Refusal as error:
            refuse(form["hand"], str(error))
            return {}
        if len(cards) < HAND_SIZE:
            refuse(form["hand"], f"A hand at a table needs all {HAND_SIZE} cards; that makes {len(cards)}.")
        return {"cards": [card.id for card in cards]}
