"""Sits out, at a table."""

import pytest

from tests.support.games import BEST, END, FINISH, POPPIES, amend, batch, hand, sheaf, sit_out

BOTH = [hand(0, BEST), hand(1, POPPIES)]


def test_sits_out_goes_on_to_the_next_hand_and_is_offered_only_while_two_would_play(visitor):
    visitor.sit_down(sheaf(seats=3)).tap("Sits out")
    assert (visitor.entries, visitor.all(".tray h2 bdi"), visitor.all(".sit-out")) == ([sit_out(0)], ["Ronan"], [])
    assert "Poppy, round 1: Sat out" in visitor.tap("Standings").text


@pytest.mark.parametrize(("button", "closing"), [("Another round", END), ("Finish", FINISH)])
def test_closing_a_round_with_hands_missing_offers_to_sit_them_out(visitor, button, closing):
    visitor.sit_down(sheaf(*BOTH, seats=4)).tap("Standings").tap(button).tap("Sit them out")
    assert (visitor.entries[2:], visitor.state["flags"]) == ([batch(sit_out(2), sit_out(3), closing)], [])
    paper = visitor.tap("Print").text
    assert ("Sat out" in paper, "No hand entered" in paper, "Left" in paper) == (True, False, False)


def test_it_is_not_offered_if_one_player_would_be_left(visitor):
    visitor.sit_down(sheaf(BOTH[0], seats=3)).tap("Standings").tap("Finish")
    assert visitor.all("#notice button") == ["Record anyway"]


def test_an_earlier_rounds_hand_can_be_made_a_sit_out(visitor):
    visitor.sit_down(sheaf(*BOTH, hand(2, "ivy " * 7), END, seats=3)).tap("Standings").tap("Iris, round 1")
    visitor.tap("Correct this hand").tap("Sits out")
    assert visitor.entries[-1] == amend(3, sit_out(2))
