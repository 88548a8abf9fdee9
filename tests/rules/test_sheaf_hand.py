import random

import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.typed import parse_hand
from companion.lab.odds import all_hands
from companion.rules.sheaf import advice
from companion.rules.sheaf.combos import some
from companion.rules.sheaf.deck import READINGS, Reading
from companion.rules.sheaf.hand import Combo, Variety, hand_total, score_hand
from companion.rules.sheaf.rows import rows_of

DECK = standard_deck()


def score(text, reading=READINGS[0]):
    return score_hand(DECK, parse_hand(text, DECK), reading)


@pytest.mark.parametrize(
    ("hand", "totals"),
    [
        ("4 Poppy, Violet, Primrose, Cornflower", [24] * 6),
        ("2 Rose, Daisy, Ivy, Foxglove, Columbine, Hawthorn", [29] * 6),
        ("4 Ivy, 3 Violet", [2] * 6),
        ("7 Ivy", [1] * 6),
        ("4 Rose, 2 Daisy, Ivy", [10, 14, 10, 14, 10, 14]),
        ("Cornflower, Poppy, Cowslip, Primrose, Foxglove, 2 Ivy", [13, 13, 11, 11, 9, 9]),
        ("6 Poppy, Primrose", [13, 15, 13, 15, 13, 13]),
    ],
)
def test_known_hands_under_all_six_readings(hand, totals):
    assert [score(hand, reading).total for reading in READINGS] == totals


@pytest.mark.parametrize(
    ("reading", "expected"), list(zip(READINGS, [250_019, 261_092, 244_171, 254_815, 211_304, 214_223], strict=True))
)
def test_the_sum_over_every_hand(reading, expected):
    rows = rows_of(DECK)
    hands = [hand for hand, _ in all_hands(rows)]
    totals = [hand_total(DECK, rows.unpack(hand), reading) for hand in hands]
    assert (len(hands), sum(totals)) == (29_914, expected)
    assert totals == [rows.total(hand, reading) for hand in hands]
    # Explaining is slow, so every hand is explained only where the browser's scorer is compared with it.
    assert totals[::29] == [score_hand(DECK, rows.unpack(hand), reading).total for hand in hands[::29]]


def test_every_point_names_its_cards_and_every_miss_its_reason():
    result = score("foxglove, ivy, rose")
    assert [(line.points, line.text) for line in result.lines] == [
        (3, "Three different flowers: Rose, Ivy, Foxglove"),
        (2, "Foxglove: A Foxglove with an Ivy"),
    ]
    assert [missed.text for missed in result.missed[:2]] == ["One more Rose for +2", "One more Rose for +3"]
    assert not result.complete


def test_every_line_and_miss_carries_its_cards_as_data():
    rose, ivy = DECK.by_id["rose"], DECK.by_id["ivy"]
    assert [line.about for line in score("4 rose", Reading(repeat="sets")).lines] == [
        Variety((rose,)),
        Combo(rose, rose.milestones[0], 1),
        Combo(rose, rose.milestones[0], 2),
    ]
    assert score("ivy").missed_combos == (Combo(ivy, ivy.milestones[0], missing=(("rose", 2),)),)


def test_a_milestone_held_back_by_a_ruling_says_so():
    missed = [missed.text for missed in score("cornflower, poppy", Reading("in-order")).missed]
    assert "A Poppy, for your Cornflower: your house rule gives its +1 only with the combos before it" in missed


def test_advice_offers_only_cards_that_the_deck_can_supply():
    cards = parse_hand("2 rose, daisy, ivy, foxglove, columbine, cowslip", DECK)
    assert advice.best_swaps(DECK, cards, Reading())[0].text == "Swap Cowslip for Hawthorn: +5, making 29."
    out_of_cowslips = parse_hand("4 cowslip, 3 corncockle", DECK)
    assert {swap.take.id for swap in advice.best_swaps(DECK, out_of_cowslips, Reading())} == {"primrose", "rose"}


def test_a_ruling_is_mentioned_only_where_it_changes_the_score():
    assert advice.other_rulings(DECK, parse_hand("7 ivy", DECK), Reading()) == []
    assert advice.other_rulings(DECK, parse_hand("4 rose, 2 daisy, ivy", DECK), Reading()) == [
        "If a flower's combos score again for each further set of cards, this hand scores 14."
    ]


@pytest.mark.parametrize(
    ("hand", "reading", "named"),
    [
        ("7 ivy", Reading(), []),
        ("4 rose, 2 daisy, ivy", Reading(), ["Our ruling: a combo made twice scores only once."]),
        ("cornflower, poppy", Reading(), ["Our ruling: every combo that you make scores."]),
        ("7 ivy", Reading("none"), ["House rule: a flower's combos count only if you make them all."]),
    ],
)
def test_a_page_names_a_ruling_that_is_not_the_default_or_decides_the_score(hand, reading, named):
    assert advice.rulings_named(DECK, reading, [parse_hand(hand, DECK)]) == named


def test_the_table_of_swaps_has_a_row_for_each_flower_that_would_gain():
    def rows(hand):
        swaps = advice.swap_for_each_flower(DECK, score(hand).cards, Reading())
        return [(take.id, give.id, total, gain) for give, take, total, gain in swaps]

    assert rows("2 rose, ivy, poppy, violet, cowslip, daisy")[:3] == [
        ("foxglove", "poppy", 20, 7),
        ("primrose", "cowslip", 19, 6),
        ("cornflower", "cowslip", 19, 6),
    ]
    assert rows("2 rose, ivy") == rows("2 rose, daisy, ivy, foxglove, columbine, hawthorn") == []


@pytest.mark.parametrize("reading", READINGS, ids=" ".join)
def test_the_table_of_swaps_agrees_with_every_single_swap(reading):
    chance, pile = random.Random(34), [flower for flower in DECK.flowers for _ in range(flower.copies)]
    for _ in range(60):
        cards = tuple(chance.sample(pile, 7))
        now = score_hand(DECK, cards, reading).total
        totals = {
            (take, cards[at]): score_hand(DECK, (*cards[:at], take, *cards[at + 1 :]), reading).total
            for take in DECK.flowers
            for at in range(7)
            if cards.count(take) < take.copies
        }
        best = {take: max(total for (each, _), total in totals.items() if each is take) for take, _ in totals}
        swaps = advice.swap_for_each_flower(DECK, cards, reading)
        assert {swap.take: swap.total for swap in swaps} == {take: most for take, most in best.items() if most > now}
        assert all(totals[swap.take, swap.give] == swap.total == now + swap.gain for swap in swaps)
        assert [swap.total for swap in swaps] == sorted((most for most in best.values() if most > now), reverse=True)


def test_pairs_are_said_and_drawn_as_pairs():
    lines = score("4 poppy").groups[0].score.lines
    assert [(line.text, len(line.about.cards)) for line in lines] == [
        ("A pair of Poppies", 2),
        ("A second pair of Poppies", 2),
        ("Both pairs of Poppies", 4),
    ]


@pytest.mark.parametrize(
    ("name", "two"),
    [
        ("Ivy", "Ivies"),
        ("Comfrey", "Comfreys"),
        ("Iris", "Irises"),
        ("Vetch", "Vetches"),
        ("Rose", "Roses"),
        ("菊", "菊"),
    ],
)
def test_a_revised_decks_flowers_are_counted_in_english(name, two):
    assert some(DECK.flowers[0]._replace(name=name), 2) == f"two {two}"
