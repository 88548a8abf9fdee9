import threading
from collections import Counter
from itertools import combinations

from companion.formats.deckfile import parse_deck, standard_deck
from companion.lab import odds as module
from companion.lab.odds import odds
from companion.rules.sheaf.deck import READINGS, Reading
from companion.rules.sheaf.hand import score_hand
from tests.support.games import BEST, LOWERED_HAWTHORN

SMALL = b"""flowers = [
  { id = "oak", copies = 6, milestones = [{ needs = { ash = 2 }, points = 3 }, { needs = { oak = 2 }, points = 1 }] },
  { id = "ash", copies = 4, milestones = [{ needs = { ash = 1, elm = 1 }, points = 5 }] },
  { id = "elm", copies = 2 },
]"""


def test_the_standard_deck():
    found = odds(standard_deck(), Reading())
    assert (found.hands, found.deals, round(found.mean, 3)) == (29_914, 778_789_440, 11.504)
    assert sum(found.distribution.values()) == found.deals
    assert (found.worst.total, found.worst.hands, found.best.total, found.best.hands) == (1, 2, 29, 1)
    assert [card.id for card in found.best.examples[0]] == BEST.split()


def test_the_odds_agree_with_dealing_every_hand_of_a_small_deck():
    deck = parse_deck(SMALL)
    deals = list(combinations([flower for flower in deck.flowers for _ in range(flower.copies)], 7))
    for reading in READINGS:
        assert odds(deck, reading).distribution == Counter(score_hand(deck, cards, reading).total for cards in deals)
    with_both = sum({"ash", "elm"} <= {card.id for card in cards} for cards in deals)
    assert odds(deck, Reading()).milestones[2].met == with_both


def test_requests_that_arrive_together_work_a_deck_out_once(monkeypatch):
    calls, real = [], module.all_hands
    monkeypatch.setattr(module, "all_hands", lambda rows: calls.append(rows) or real(rows))
    text = LOWERED_HAWTHORN.replace("copies = 9", "copies = 10").encode()
    threads = [threading.Thread(target=odds, args=(parse_deck(text), reading)) for reading in READINGS]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(calls) == 1
