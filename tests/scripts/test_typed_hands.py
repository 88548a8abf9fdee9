"""The browser's reading of a typed hand against the Python's."""

import random

from companion.formats.deckfile import standard_deck
from companion.formats.limits import UserError
from companion.formats.typed import parse_hand
from companion.web.sheaf.hands import scoring_data
from tests.support.node import answer


def test_a_hand_that_the_browser_reads_is_read_as_the_python_reads_it():
    chance, deck = random.Random(3), standard_deck()
    words = ["rose", "Roses", "ivy", "prim", "prim rose", "ox-eye daisy", "Poppies", "popy", "é", "two", "a", "and"]
    words += [*"2210x×,,.-", "x2", "(2)"]
    texts = [chance.choice([" ", " ", ""]).join(chance.choices(words, k=chance.randint(1, 6))) for _ in range(6000)]
    usual = ["2 roses, ivy, daisy.", "four Ivies and a violet", "ivy x4 + 3x violet", "2 rose 3 ivy", "ivy (4)"]
    hands = answer("typed_hands", {"deck": scoring_data(deck), "texts": usual + texts})
    read = dict(zip(usual + texts, hands, strict=True))
    assert all(read[text] for text in usual)
    for text, ids in read.items():
        try:
            assert ids in (None, [card.id for card in parse_hand(text, deck)]), text
        except UserError as error:
            assert ids is None or "and that makes" in str(error), text
