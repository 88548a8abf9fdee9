"""The browser's scoring of a Sheaf hand against the Python's."""

import json
import zlib

import pytest

from companion.formats.deckfile import standard_deck
from companion.lab.odds import all_hands
from companion.rules.sheaf.deck import READINGS
from companion.rules.sheaf.hand import score_hand
from companion.rules.sheaf.rows import rows_of
from companion.web.sheaf.hands import explained_hand, scoring_data, scoring_rows
from tests.support.node import answer

DECK = standard_deck()


def in_python(cards, reading, in_full):
    score = score_hand(DECK, cards, reading)
    text = json.dumps(scoring_rows(score), separators=(",", ":"))
    explained = json.loads(json.dumps(explained_hand(DECK, reading, cards))) if in_full else None
    return [score.total, zlib.adler32(text.encode()), explained]


@pytest.mark.slow
@pytest.mark.parametrize("reading", READINGS, ids=" ".join)
def test_the_script_and_the_python_agree_on_every_hand(app, reading):
    rows = rows_of(DECK)
    hands = [hand for hand, _ in all_hands(rows)]
    counts = [[row.held(hand) for row in rows.rows] for hand in hands]
    with app.app_context():
        theirs = answer("hands", {"deck": scoring_data(DECK), "hands": counts, "reading": reading._asdict()})
        assert len(theirs) == 29_914
        for at, hand in enumerate(hands):
            assert theirs[at] == in_python(rows.unpack(hand), reading, at % 97 == 0)
