import pytest

from companion.rules.fleur.final import CharacterBonus, Majority, OnTheTrack
from tests.support import games
from tests.support.games import FINISH, RULEBOOK, counted, fleur, played, state, totals


def lines(result, seat):
    return [(line["points"], line["text"]) for line in result["players"][seat]["score"]["lines"]]


def test_the_rulebooks_poppy_and_ronan():
    result = state(games.RULEBOOK)
    assert lines(result, 0) == [
        (9, "Friendship on the track"),
        (1, "3 Nuts & Trees symbols; 1 more would make it +3"),
        (2, "Most Coins (5)"),
        (0, "Not the most Flower cards (1; Ronan has 2)"),
    ]
    assert lines(result, 1)[1][0] == 3
    assert (totals(result), result["winners"]) == ([12, 15], [1])


@pytest.mark.parametrize(("matching", "bonus"), list(enumerate([0, 0, 1, 1, 3, 3, 7, 7, 7])))
def test_the_character_bonus(matching, bonus):
    assert lines(state(fleur(counted(0, matching=matching))), 0)[1][0] == bonus


def test_garden_friends_break_a_tie():
    result = state(games.TIEBREAK)
    assert (totals(result), result["winners"]) == ([14, 14], [1])
    assert (2, "Most Coins (4, shared with Ronan)") in lines(result, 0)
    assert played(games.TIEBREAK).table.tiebreaks == [
        "Poppy and Ronan tie on 14. Garden Friends decide: Ronan has 4 and Poppy has 3."
    ]


def test_players_equal_on_both_share_a_place():
    file = fleur(counted(0, friendship=10), counted(1, friendship=10), counted(3, friends=1), FINISH, seats=4)
    assert [player["place"] for player in state(file)["players"]] == [1, 1, 4, 3]
    assert played(file).table.verdict == "Poppy and Ronan share the win"
    assert "(our ruling)" in played(file).table.tiebreaks[1]


def test_a_tie_at_zero_pays():
    assert lines(state(fleur()), 0)[3] == (2, "Nobody has any Flower cards, so everyone has the most")


def test_every_line_carries_its_figures_as_data():
    assert [line.about for line in played(RULEBOOK).table.scores[0].lines] == [
        OnTheTrack(9),
        CharacterBonus("nut", 3),
        Majority("coins", 5, 5, (0,)),
        Majority("cards", 1, 2, (1,)),
    ]
