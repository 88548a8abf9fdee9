"""Sheaf as JSON and as text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from companion.formats.deckfile import deck_title, is_standard, read_deck, standard_deck, write_deck
from companion.formats.fields import Fields, Value
from companion.formats.game_format import DefaultDeck, GameFormat, Readers, outcome_line, standing_line
from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.moves import END_ROUND, FINISH, Detail, MoveFormat
from companion.formats.sheaf_scores import hand_lines, write_hand
from companion.formats.spelling import letters, spellings
from companion.formats.text import nearest, quoted
from companion.formats.typed import checked
from companion.rules.replay import Replay
from companion.rules.sheaf.deck import HAND_SIZE, PARTIAL, REPEAT, Deck, Flower, hand_text
from companion.rules.sheaf.moves import Draw, Hand, SheafMove, SitOut, Swap
from companion.rules.sheaf.table import SheafSetup, SheafTable
from companion.rules.table import Setup
from companion.rules.timeline import timeline


class CardsDetail(Detail):
    fields = ("cards",)

    def read(self, fields: Fields, start: Setup) -> Mapping[str, object]:
        assert isinstance(start, SheafSetup)
        given = fields["cards"]
        items = given.items()
        if len(items) != HAND_SIZE:
            given.refuse(f"a hand at a table needs {HAND_SIZE} cards, not {len(items)}.")
        cards = tuple(_read_card(item, start.deck) for item in items)
        try:
            return {"cards": checked(cards)}
        except UserError as error:
            given.refuse(str(error))

    def write(self, attributes: Json) -> Json:
        return {"cards": [card.id for card in attributes["cards"]]}


class SheafFormat(GameFormat[SheafTable]):
    setup = SheafSetup
    moves: Sequence[MoveFormat[SheafMove]] = (
        MoveFormat("draw", Draw, "Draw"),
        MoveFormat("swap", Swap, "Swap"),
        MoveFormat("hand", Hand, "Hand", CardsDetail()),
        MoveFormat("sit-out", SitOut, "Sits out"),
        END_ROUND,
        FINISH,
    )
    rulings: ClassVar[Readers] = {
        "partial": lambda value: value.choice(PARTIAL),
        "repeat": lambda value: value.choice(REPEAT),
    }
    fixed_fields = ("deck",)

    def read_fixed(self, fields: Fields, default_deck: DefaultDeck) -> Json:
        own = read_deck(Value(fields["deck"].raw, "Deck")) if "deck" in fields else None
        return {"deck": own or default_deck or standard_deck()}

    def write_fixed(self, attributes: Json) -> Json:
        return {"deck": write_deck(attributes["deck"])}

    def write_table(self, table: SheafTable) -> Json:
        return {"discards": table.deal.discards}

    def write_seat(self, table: SheafTable, seat: int) -> Json:
        hand = table.deal.hands[seat]
        score = write_hand(table.setup.score(hand)) if hand else None
        return {"hand": score and score["cards"], "score": score, "total": table.totals[seat]}

    def report(self, game: Replay[SheafTable]) -> Iterator[str]:
        table = game.table.up_to(timeline(game).last)
        if not is_standard(table.setup.deck):
            yield f"Played with the {deck_title(table.setup.deck)}, not the rulebook's."
        yield f"Rulings used: {table.setup.reading.text}."
        for number, deal in enumerate(table.deals, 1):
            yield f"Round {number}"
            for seat in table.took_part:
                name, hand = table.setup.names[seat], deal.hands[seat]
                if hand:
                    yield f"  {name}: {hand_text(hand.cards)} = {deal.points[seat]}"
                    yield from hand_lines(table.setup.score(hand), 4)
                else:
                    yield f"  {name}: {table.without_hand(number, seat).lower()}"
        yield outcome_line(game.table)
        yield from (standing_line(table, seat) for seat in table.ranking)


def _read_card(value: Value, deck: Deck) -> Flower:
    text = value.text()
    # A digit would be a count, and dropping it would misread the hand.
    has_digit = any(character.isdigit() for character in text)
    flower = deck.by_id.get(text)
    if not flower and not has_digit:
        flower = spellings(deck).get(letters(text))
    if not flower:
        near = nearest(text.lower(), deck.by_id)
        hint = f"; did you mean “{near}”?" if near else "."
        value.refuse(f"{quoted(text)} is not a flower in this deck{hint}")
    return flower
