"""Sheaf's own moves, as JSON."""

from companion.formats.fields import Fields, Value
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.spelling import letters, spellings
from companion.formats.text import nearest, quoted
from companion.formats.typed import checked
from companion.rules.moves import PlayerMove
from companion.rules.sheaf.deck import HAND_SIZE, Deck, Flower
from companion.rules.sheaf.moves import Draw, Hand, Swap

# Each type of move, and its fields besides `type` and `player`.
MOVES = {"draw": (), "swap": (), "hand": ("cards",)}


def read_move(type: str, player: int, fields: Fields, deck: Deck) -> PlayerMove:
    if type != "hand":
        return Draw(player) if type == "draw" else Swap(player)
    given = fields["cards"]
    items = given.items()
    if len(items) != HAND_SIZE:
        given.refuse(f"a hand at a table needs {HAND_SIZE} cards, not {len(items)}.")
    cards = tuple(_read_card(item, deck) for item in items)
    try:
        return Hand(player, checked(cards))
    except Refusal as error:
        given.refuse(str(error))


def write_details(move: PlayerMove) -> Json:
    return {"cards": [card.id for card in move.cards]} if isinstance(move, Hand) else {}


def _read_card(value: Value, deck: Deck) -> Flower:
    text = value.text()
    # A digit would be a count, and dropping it would misread the hand.
    flower = deck.by_id.get(text) or (not any(map(str.isdigit, text)) and spellings(deck).get(letters(text)))
    if not flower:
        near = nearest(text.lower(), deck.by_id)
        value.refuse(f"{quoted(text)} is not a flower in this deck{f'; did you mean “{near}”?' if near else '.'}")
    return flower
