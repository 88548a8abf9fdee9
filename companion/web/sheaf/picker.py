"""The card picker that the scorer and the Sheaf table share."""

from functools import lru_cache
from typing import NamedTuple

from flask import request
from wtforms import StringField

from companion.formats.deckfile import deck_title, is_standard
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.spelling import ARTICLES, COUNT_WORDS, spellings
from companion.formats.typed import checked, hand_address, parse_hand
from companion.rules.sheaf.combos import combos_of, plural, some
from companion.rules.sheaf.deck import FLOWER_POINT, HAND_SIZE, READINGS, RULINGS, Cards, Deck, Reading
from companion.rules.sheaf.hand import HandScore, score_hand
from companion.web.sheaf.drawing import best_total, initials
from companion.web.sheaf.forms import RulingsForm
from companion.web.support.forms import Number
from companion.web.support.services import services


class PickerForm(RulingsForm):
    """Read from the address. `add`, `drop` and `change` are taps made without JavaScript."""

    hand = StringField("Type or paste a hand", default="")
    # The hand before it was cleared or typed over.
    was = StringField(default="")
    add = StringField()
    drop = Number("Card", HAND_SIZE - 1)
    change = StringField()


class Picked(NamedTuple):
    deck: Deck
    score: HandScore
    # Why the last tap was refused.
    message: str = ""
    # Whether the hand is shown as its sheaf, with the flowers folded away.
    gathered: bool = False

    @property
    def address(self) -> str:
        return hand_address(self.score.cards)


def picker_form() -> PickerForm:
    given = request.args.copy()
    for name in [name for name, value in given.items() if not value]:
        del given[name]
    form = PickerForm(given)
    form.validate()
    return form


def pick(form: PickerForm, deck: Deck, reading: Reading, otherwise: Cards = ()) -> Picked:
    """The hand in the address after any tap. A hand that cannot be read leaves its reason on the field."""
    try:
        cards = parse_hand(form.hand.data or "", deck) if "hand" in request.args else otherwise
    except Refusal as error:
        form.hand.errors = [str(error)]
        cards = earlier_hand(form, deck)
    message = ""
    try:
        cards = checked(cards + parse_hand(form.add.data or "", deck))
    except Refusal as error:
        message = str(error)
    cards = tuple(card for slot, card in enumerate(cards) if slot != form.drop.data)
    gathered = len(cards) == HAND_SIZE and not message and not form.change.data
    return Picked(deck, score_hand(deck, cards, reading), message, gathered)


def earlier_hand(form: PickerForm, deck: Deck) -> Cards:
    try:
        return parse_hand(form.was.data or "", deck)
    except Refusal:
        return ()


def unpicked() -> tuple[PickerForm, Picked]:
    """An empty picker, for a script to fill."""
    return PickerForm(), Picked(services().deck, score_hand(services().deck, (), Reading()))


def deck_data(deck: Deck) -> Json:
    """All that static/js/sheaf/sheaf.js knows about the deck."""
    return _deck_data(deck, tuple((" ".join(reading), best_total(deck, reading)) for reading in READINGS))


@lru_cache(maxsize=32)
def _deck_data(deck: Deck, best: tuple[tuple[str, int | None], ...]) -> Json:
    index = {flower.id: at for at, flower in enumerate(deck.flowers)}
    flowers = [
        {
            "id": flower.id,
            "name": flower.name,
            "initials": initials(deck)[flower.id],
            "copies": flower.copies,
            "one": some(flower, 1),
            "plural": plural(flower),
            "milestones": [
                {
                    "needs": [(index[id], count) for id, count in combo.milestone.needs],
                    "points": combo.milestone.points,
                    "words": combo.words(deck),
                    "cards": [index[id] for id, _ in combo.cards],
                }
                for combo in combos_of(flower)
            ],
        }
        for flower in deck.flowers
    ]
    return {
        "revised": "" if is_standard(deck) else deck_title(deck),
        "flowers": flowers,
        "handSize": HAND_SIZE,
        "flowerPoint": FLOWER_POINT,
        "spellings": {word: index[flower.id] for word, flower in spellings(deck).items()},
        "counts": COUNT_WORDS,
        "articles": ARTICLES,
        "rulings": {name: list(choices.items()) for name, choices in RULINGS.items()},
        "best": dict(best),
    }
