"""Sitting out a round of Sheaf, which is our ruling."""

import pytest

from tests.support.games import (
    BEST,
    END,
    FINISH,
    POPPIES,
    amend,
    batch,
    flags,
    hand,
    move,
    played,
    seats,
    sheaf,
    sit_out,
    state,
)


def three(*entries):
    return sheaf(*entries, seats=3)


def totals(file):
    return [player["total"] for player in state(file)["players"]]


def test_no_hand_is_asked_for_and_the_player_stays_for_the_next_round_and_the_rematch():
    round = [hand(0, BEST), sit_out(1), hand(2, POPPIES)]
    assert (played(three(*round, END)).table.missing, flags(three(*round, END))) == ([1, 2, 0], [])
    table = played(three(*round, FINISH)).table
    assert (table.next_game.names, table.took_part, table.absence(1)) == (("Poppy", "Ronan", "Iris"), [0, 1, 2], "")


def test_their_turns_are_passed_over_and_the_rotation_is_unchanged():
    assert state(three(sit_out(0)))["next"] == 1
    assert state(three(sit_out(1), move("draw", 0)))["next"] == 2
    assert flags(three(sit_out(1), move("draw", 0), move("draw", 1))) == [(3, "out-of-turn")]
    assert state(three(sit_out(0), hand(1, BEST), hand(2, POPPIES), END))["next"] == 1


def test_it_takes_back_a_hand_and_a_later_hand_takes_it_back():
    assert totals(three(hand(0, BEST), sit_out(0))) == [0, 0, 0]
    assert flags(three(sit_out(0), hand(0, BEST), sit_out(1))) == []
    assert totals(three(sit_out(0), hand(0, BEST))) == [29, 0, 0]


def test_it_may_be_batched_or_amended_and_corrects_a_result():
    both = [hand(0, BEST), hand(1, POPPIES)]
    assert flags(three(*both, batch(sit_out(2), FINISH))) == []
    assert totals(three(*both, END, amend(1, sit_out(0)))) == [0, 24, 0]
    corrected = three(*both, hand(2, "ivy " * 7), FINISH, sit_out(0))
    assert (state(corrected)["winners"], flags(corrected)) == ([1], [])


def test_it_is_no_move_of_ones_own():
    assert played(three(sit_out(2), seats(0, 1))).table.never_played == {2}


@pytest.mark.parametrize(
    ("entries", "codes"),
    [
        ([sit_out(0), sit_out(1)], ["too-few-players"]),
        ([sit_out(0), sit_out(0)], []),
        ([seats(0, 1), sit_out(2)], ["away"]),
        ([sit_out(0), seats(0, 1), sit_out(2)], ["away", "too-few-players"]),
    ],
)
def test_its_objections(entries, codes):
    assert [code for _, code in flags(three(*entries))] == codes
