"""Sheaf's forms: its set-up, a tap, and a hand in a correction."""

from flask import request
from wtforms import Form, StringField

from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.typed import parse_hand
from companion.rules.log import Entry
from companion.rules.moves import Batch, EndRound, Finish
from companion.rules.replay import Replay
from companion.rules.sheaf.correcting import finished_sooner, past_hand
from companion.rules.sheaf.deck import HAND_SIZE, PARTIAL, REPEAT, Reading, hand_text
from companion.rules.sheaf.moves import Hand, SitOut
from companion.rules.sheaf.table import SheafSetup, SheafTable
from companion.rules.table import Setup
from companion.web.support.forms import Choice, FormFields, Values, add_error
from companion.web.table.correction_forms import Editor
from companion.web.table.forms import TapForm
from companion.web.table.setup_forms import SetupForm


class RulingsForm(Form):
    partial = Choice("Which combos score", PARTIAL, default=Reading().partial)
    repeat = Choice("How often they score", REPEAT, default=Reading().repeat)


class SheafSetupForm(SetupForm, RulingsForm):
    template = "sheaf/shared/setup.html"
    own = ("partial", "repeat")


def round_meant(seen: SheafTable) -> int:
    """Returns the round that the cards being picked belong to."""
    return max(request.args.get("round", seen.round, type=int), 1)


class SheafTapForm(TapForm[SheafTable]):
    """Adds the button `hand`, which saves the picker's cards."""

    hand = StringField(default="")

    def stored_entry(self, seen: Replay[SheafTable]) -> Json:
        if self.do.data != "hand":
            return super().stored_entry(seen)
        cards = parse_hand(self.hand.data or "", seen.table.setup.deck)
        if len(cards) < HAND_SIZE:
            raise UserError(f"A hand at a table needs all {HAND_SIZE} cards; pick the rest first.")
        return {"type": "hand", "player": self.player.data, "cards": [card.id for card in cards]}

    def entry(self, seen: Replay[SheafTable]) -> Entry | None:
        """Returns an amendment where the tap is about an earlier round."""
        entry, table = super().entry(seen), seen.table
        if isinstance(entry, Hand | SitOut):
            round = min(round_meant(table), table.round)
            return past_hand(seen, round, entry) if round < table.round or entry.player in table.away else entry
        if isinstance(entry, EndRound | Finish) and "instead" in request.form and table.missing:
            return Batch((*map(SitOut, table.missing), entry))
        if isinstance(entry, Finish):
            return finished_sooner(seen) or entry
        return entry

    def advice(self, seen: Replay[SheafTable], now: Replay[SheafTable]) -> str:
        """Warns where saving a hand again would no longer do what was meant."""
        before, after = seen.table, now.table
        seat, round = request.form.get("player", -1, type=int), round_meant(before)
        if self.do.data == "hand" and seat in range(min(len(before.deal.hands), len(after.deal.hands))):
            if round > min(before.round, after.round):
                outcome = f"saving now would enter these cards for round {after.round}"
                return f"Round {round} is no longer in play, so {outcome}."
            if after.deals[round - 1].hands[seat] != before.deals[round - 1].hands[seat]:
                return "Saving now would replace it. If these cards are someone else's, tap their name."
            if after.round > round:
                return f"Saving now corrects round {round}."
        return super().advice(seen, now)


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
        except UserError as error:
            add_error(form["hand"], str(error))
            return {}
        if len(cards) < HAND_SIZE:
            add_error(form["hand"], f"A hand at a table needs all {HAND_SIZE} cards; that makes {len(cards)}.")
        return {"cards": [card.id for card in cards]}
