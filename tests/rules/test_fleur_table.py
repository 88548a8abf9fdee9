import pytest

from tests.support import games
from tests.support.games import END, FINISH, LAMB, added, coin, counted, event, flags, fleur, invite, move, state

TALLIES = ("friendship", "coins", "cards", "friends", "matching")
ROUND = [coin(0), coin(1)] * 3


def tallies(file, seat=0):
    return tuple(state(file)["players"][seat][name] for name in TALLIES)


@pytest.mark.parametrize(
    ("placement", "after"),
    [
        (coin(0), (0, 4, 3, 0, 0)),
        (move("skip", 0), (0, 2, 3, 0, 0)),
        (move("buy", 0, card="face-up"), (0, 1, 4, 0, 0)),
        (move("buy", 0, card="deck"), (0, 1, 4, 0, 0)),
        (move("buy", 0, card="wild"), (0, 0, 4, 0, 0)),
        (event(0, "friendship-1"), (1, 2, 3, 0, 0)),
        (event(0, "friendship-2"), (2, 2, 3, 0, 0)),
        (event(0, "coins-2"), (0, 4, 3, 0, 0)),
        (event(0, "coins-3"), (0, 5, 3, 0, 0)),
        (event(0, "cards-2"), (0, 2, 5, 0, 0)),
        (event(0, "cards-3"), (0, 2, 6, 0, 0)),
        (move("trade", 0, drawn=0), (0, 2, 2, 0, 0)),
        (move("invite", 0, **LAMB), (2, 2, 2, 1, 0)),
        (invite(0, {"nut": 2, "wild": 1}, coins=1), (0, 3, 0, 1, 2)),
    ],
)
def test_a_placement_costs_a_helper_and_its_price(placement, after):
    file = fleur(counted(0, cards=3), placement)
    assert (tallies(file), state(file)["players"][0]["helpers"], flags(file)) == (after, 2, [])


def test_wild_symbols_match_only_by_the_tables_ruling():
    assert tallies(fleur(invite(0, {"nut": 2, "wild": 1}), rulings={"wild_matches": True}))[4] == 3


@pytest.mark.parametrize(
    ("entries", "codes"),
    [
        ([coin(1)], ["out-of-turn"]),
        ([*ROUND, coin(0)], ["no-helpers"]),
        ([event(0, "coins-2"), coin(1), event(0, "coins-2")], ["once-per-round"]),
        ([counted(0, coins=1), move("buy", 0, card="wild")], ["too-few-coins"]),
        ([move("invite", 0, **LAMB)], ["too-few-cards"]),
        ([move("trade", 0, drawn=0), move("trade", 0, drawn=1)], ["out-of-turn", "once-per-round", "too-few-cards"]),
        ([coin(0), END], ["helpers-left"]),
        ([coin(0), FINISH], ["helpers-left", "below-ten"]),
        ([END], []),
        ([event(0, "coins-2"), END, coin(1), event(0, "coins-2")], []),
        ([counted(0, friendship=10), END, coin(0)], ["game-over"]),
        ([FINISH, FINISH], ["game-over", "below-ten"]),
        ([FINISH, counted(0, coins=9)], []),
    ],
)
def test_objections_come_in_order(entries, codes):
    assert [code for entry, code in flags(fleur(*entries)) if entry == len(entries)] == codes


def test_an_objection_is_a_whole_sentence():
    flag = state(fleur(coin(0), counted(1, coins=1), move("buy", 1, card="wild")))["flags"][0]
    assert flag["text"] == "Ronan has 1 Coin; a Wild Flower costs 2."


def test_what_cannot_be_paid_is_paid_down_to_zero_before_the_gain():
    assert tallies(fleur(counted(0, cards=1), move("invite", 0, **LAMB))) == (2, 2, 2, 1, 0)


def test_tallies_stay_between_0_and_999():
    assert tallies(fleur(counted(0, coins=999), coin(0), added(0, friendship=-5)))[:2] == (0, 999)


def test_the_turn_passes_to_the_nearest_seat_with_a_helper():
    assert state(fleur(seats=3, first=2))["next"] == 2
    assert state(fleur(coin(1), coin(1), coin(1), coin(0), seats=3))["next"] == 2
    assert state(fleur(*ROUND))["next"] is None
    assert state(fleur(END, END, seats=3, first=2))["next"] == 1


def test_ten_ends_the_game_only_when_the_round_ends():
    assert not state(fleur(counted(0, friendship=10), *ROUND))["over"]
    assert not state(fleur(counted(0, friendship=9, matching=6), END, added(0, friendship=1)))["over"]
    ended = state(fleur(END, counted(0, friendship=10), END))
    assert (ended["over"], ended["round"], ended["next"], ended["winners"]) == (True, 2, None, [0])


def test_a_recount_reopens_and_closes_a_game_that_the_track_ended():
    entries = [counted(0, friendship=10), END, counted(0, friendship=9)]
    opened = state(fleur(*entries))
    assert (opened["over"], opened["round"], opened["next"]) == (False, 2, 1)
    assert state(fleur(*entries, counted(1, friendship=10)))["over"]
    assert not state(fleur(*entries, coin(1), counted(1, friendship=10)))["over"]
    assert state(fleur(counted(0, friendship=10), FINISH, counted(0, friendship=9)))["over"]


def test_a_placement_after_the_end_belongs_to_the_next_round():
    file = fleur(counted(0, friendship=10), END, coin(1), coin(0))
    assert (state(file)["round"], state(file)["over"], flags(file)) == (2, False, [(3, "game-over")])


def test_a_tracked_game():
    result = state(games.TRACKED)
    assert [[line["points"] for line in player["score"]["lines"]] for player in result["players"]] == [
        [9, 1, 2, 2],
        [10, 3, 0, 2],
    ]
    assert (result["round"], result["winners"], result["flags"]) == (3, [1], [])
