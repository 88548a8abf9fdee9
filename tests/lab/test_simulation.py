from math import comb

import pytest

from companion.formats.deckfile import parse_deck, standard_deck, standard_text
from companion.formats.limits import UserError
from companion.lab.simulation import Ratio, play_games, simulate
from companion.lab.strength import answer, changes
from companion.rules.sheaf.deck import Reading, over_supply
from companion.rules.sheaf.rows import rows_of

DECK = standard_deck()


def test_the_same_seed_plays_the_same_games():
    first, again, another = (simulate(DECK, Reading(), 30, 3, seed) for seed in (7, 7, 8))
    assert first == again
    assert first.score != another.score


def test_the_answer_stays_short_when_every_flower_has_changed():
    _, changed, _ = answer([simulate(DECK, Reading(), 30, 4, 1)], DECK.by_id)
    assert changed.count(" decides ") == 3


def test_eight_players_end_with_legal_hands():
    rows = rows_of(DECK)
    for game in play_games(DECK, Reading(), 30, 8, 1):
        hands = [rows.unpack(hand) for hand in game.hands]
        assert [len(hand) for hand in hands] == [7] * 8
        assert not over_supply(card for hand in hands for card in hand)
        assert game.turns >= 10


def test_greedy_play_gives_the_known_figures():
    run = simulate(DECK, Reading(), 2000, 4, 1)
    assert (run.score.value, run.turns.value) == pytest.approx((23.1, 19.6), abs=0.2)
    assert (run.ties.value, run.holders[DECK.by_id["hawthorn"]][1].value) == pytest.approx((0.19, 0.69), abs=0.03)
    assert sum(seat.value for seat in run.seats) == pytest.approx(1)


@pytest.mark.parametrize(("points", "share"), [(0, "0.0%"), (2, "13.8%"), (99, "46.2%")])
def test_hawthorn_decides_more_games_the_more_it_is_worth(points, share):
    deck = parse_deck(standard_text().replace("points = 5", f"points = {points}").encode())
    assert f"{simulate(deck, Reading(), 2000, 4, 1).decides[deck.by_id['hawthorn']].value:.1%}" == share


def test_a_share_has_wilsons_interval():
    half, never = Ratio(), Ratio()
    for game in range(100):
        half.add(game % 2)
        never.add(0)
    assert half.share() == pytest.approx((0.5, 0.404, 0.596), abs=0.001)
    assert never.share() == pytest.approx((0, 0, 0.037), abs=0.001)


def test_a_deck_too_small_for_the_table_is_refused():
    with pytest.raises(UserError, match="2 players need 24 cards"):
        simulate(parse_deck(b'flowers = [{ id = "oak", copies = 23 }]'), Reading(), 1, 2, 1)


def test_a_seed_plays_the_games_that_it_played_in_the_first_release():
    assert [(game.totals, game.turns) for game in play_games(DECK, Reading(), 2, 3, 7)] == [
        ([17, 19, 18], 11),
        ([29, 24, 25], 21),
    ]


def test_a_flower_is_dealt_as_often_as_the_deck_says():
    hands, _ = simulate(DECK, Reading(), 500, 4, 1).dealt[DECK.by_id["hawthorn"]]
    assert hands / 2000 == pytest.approx(1 - comb(64, 7) / comb(66, 7), abs=0.02)


@pytest.mark.parametrize(
    ("old", "new", "sentences"),
    [
        ("copies = 2", "copies = 3", ["Hawthorn: 3 cards, was 2."]),
        (
            "{ rose = 2 }, points = 2",
            "{ rose = 3 }, points = 4",
            ["Rose: 4 points for 3 Roses, was 2 points for 2 Roses."],
        ),
        ("{ needs = { poppy = 2 }, points = 2 },", "", ["Poppy: drops 2 points for 2 Poppies."]),
        ("hawthorn", "may", ["Hawthorn: new, 2 cards.", "Hawthorn: taken out."]),
        ('note = "all three"', 'note = "trio"', []),
    ],
)
def test_what_a_revised_deck_changes(old, new, sentences):
    assert list(changes(parse_deck(standard_text().replace(old, new).encode()), DECK).values()) == sentences
