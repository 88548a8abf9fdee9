"""The card picker that the scorer and the Sheaf table share."""

from functools import lru_cache
from typing import NamedTuple

from flask import request
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from wtforms import StringField

from companion.formats.limits import Refusal
from companion.formats.spelling import ARTICLES, COUNT_WORDS, spellings
from companion.formats.typed import checked, hand_address, parse_hand
from companion.lab.odds import odds
from companion.rules.sheaf.advice import BEST_FEW
from companion.rules.sheaf.combos import combos_of, plural, some
from companion.rules.sheaf.deck import FLOWER_POINT, HAND_SIZE, PARTIAL, READINGS, REPEAT, Cards, Deck, Flower, Reading
from companion.rules.sheaf.hand import HandScore, score_hand
from companion.web.sheaf.forms import RulingsForm
from companion.web.support.assets import files
from companion.web.support.forms import Number
from companion.web.support.markup import picture


class PickerForm(RulingsForm):
    """Read from the address. `add` and `drop` are taps made without JavaScript."""

    hand = StringField("Type or paste a hand", default="")
    # The hand before it was cleared or typed over.
    was = StringField(default="")
    add = StringField()
    drop = Number("Card", HAND_SIZE - 1)


class Picked(NamedTuple):
    deck: Deck
    score: HandScore
    # Why the last tap was refused.
    message: str = ""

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
    return Picked(deck, score_hand(deck, cards, reading), message)


def earlier_hand(form: PickerForm, deck: Deck) -> Cards:
    try:
        return parse_hand(form.was.data or "", deck)
    except Refusal:
        return ()


@lru_cache(maxsize=32)
def deck_data(deck: Deck, teaching: bool = False) -> Markup:
    """All that static/js/sheaf/sheaf.js knows about the deck. Only the scorer teaches, so only it gets the odds."""
    index = {flower.id: at for at, flower in enumerate(deck.flowers)}
    flowers = [
        {
            "id": flower.id,
            "name": flower.name,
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
    data: dict[str, object] = {
        "flowers": flowers,
        "handSize": HAND_SIZE,
        "flowerPoint": FLOWER_POINT,
        "spellings": {word: index[flower.id] for word, flower in spellings(deck).items()},
        "counts": COUNT_WORDS,
        "articles": ARTICLES,
    }
    if teaching:
        data |= {
            "bestFew": BEST_FEW,
            "readings": [reading._asdict() for reading in READINGS],
            "partial": PARTIAL,
            "repeat": REPEAT,
            "odds": {" ".join(reading): odds(deck, reading).distribution for reading in READINGS},
        }
    return htmlsafe_json_dumps(data, separators=(",", ":"))


def flower_picture(flower: Flower) -> Markup:
    """A flower without a picture of its own gets the plain one."""
    return picture(f"f-{flower.id}" if f'id="f-{flower.id}"'.encode() in files()["pictures.svg"] else "f-plain")
