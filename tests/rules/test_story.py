"""The log says only what happened."""

import pytest

from companion.rules import story
from companion.rules.fleur.counting import known_figures
from companion.rules.fleur.rounds import summaries
from tests.support.games import BEGIN, END, UNDO, added, amend, batch, coin, counted, event, fleur, move, played, state

ROLL, REROLL = event(0, "coins-2"), event(0, "cards-3")


def lines(*entries, round=1):
    return [(told.text, told.correction) for told in story.by_round(played(fleur(*entries)))[round]]


def mode(name):
    return {"type": "setup", "mode": name}


@pytest.mark.parametrize("steps", [[amend(1, REROLL)], []], ids=["one after the other", "at once"])
def test_a_move_added_beside_a_changed_one_is_not_its_correction(steps):
    assert lines(ROLL, *steps, amend(1, batch(coin(1), REROLL))) == [
        ("Ronan took 2 Coins.", "Put in later."),
        ("Poppy rolled +3 cards.", "Corrected from: Poppy rolled +2 Coins."),
    ]


def test_either_of_a_pair_shows_as_struck():
    pair = [ROLL, amend(1, REROLL), amend(1, batch(REROLL, coin(1)))]
    assert lines(*pair, amend(1, coin(1))) == [
        ("Poppy rolled +2 Coins.", "Struck out."),
        ("Ronan took 2 Coins.", "Put in later."),
    ]
    assert lines(*pair, amend(1, REROLL))[1] == ("Ronan took 2 Coins.", "Put in later, then struck out.")


def test_a_struck_line_of_a_catch_up_stays_in_its_round_and_can_be_put_back():
    whole = [END, move("skip", 1), move("skip", 0), counted(0, coins=7)]
    struck = [batch(*whole), amend(1, batch(*whole[:2], whole[3]))]
    assert lines(*struck, round=2) == [
        ("Ronan's turn was not recorded.", ""),
        ("Poppy's turn was not recorded.", "Struck out."),
        ("Poppy counted 7 Coins.", ""),
    ]
    assert [note for _, note in lines(*struck, amend(1, batch(*whole)), round=2)] == [""] * 3


def test_a_step_is_told_as_the_change_that_it_made():
    game = fleur(added(0, friendship=-1), added(0, coins=-5))
    assert [text for text, _ in lines(*game["entries"])] == ["Poppy stayed on 0 Friendship.", "Poppy lost 2 Coins."]
    assert story.latest(played(fleur(added(0, friendship=-1)))) == "Poppy stayed on 0 Friendship."


def test_an_undone_correction_names_its_move():
    assert "Poppy's Event" in story.latest(played(fleur(ROLL, amend(1, None), UNDO)))


def test_only_the_rounds_that_a_catch_up_passes_over_are_not_recorded():
    whole_round = [coin(0), coin(1)] * 3
    for before, recorded in (([coin(0)], [False, False, True]), (whole_round, [True, False, True])):
        rounds = summaries(played(fleur(*before, batch(END, END, counted(0, friendship=4)))))
        assert [bool(round.players[0].known) for round in rounds] == recorded
    assert summaries(played(fleur(batch(*whole_round, END, coin(1)))))[0].players[0].known


def test_begin_round_keeps_a_reopened_game_open_to_the_end_of_the_round():
    reopened = [counted(0, friendship=10), END, counted(0, friendship=9)]
    assert state(fleur(*reopened, added(0, friendship=1)))["over"]
    result = state(fleur(*reopened, batch(BEGIN, added(0, friendship=1))))
    assert (result["over"], result["round"], result["next"], result["flags"]) == (False, 2, 1, [])


@pytest.mark.parametrize(
    ("entries", "known"),
    [
        ([counted(0, coins=5), coin(0), mode("track")], {"friendship"}),
        ([mode("track"), counted(0, coins=5)], {"friendship", "coins"}),
        ([mode("track"), counted(0, coins=5), added(1, friendship=1)], {"friendship"}),
        ([mode("track"), END, mode("helpers"), counted(0, cards=0), coin(1)], {"friendship", "cards"}),
        ([coin(0), mode("track"), mode("helpers")], {"friendship", "coins", "cards", "friends", "matching"}),
    ],
)
def test_a_tally_is_known_only_while_it_is_tracked_or_until_play_goes_on_after_its_count(entries, known):
    assert known_figures(played(fleur(*entries)))[0].keys() == known
