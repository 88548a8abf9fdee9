import pytest

from tests.support.games import BEST, END, FINISH, POPPIES, SHEAF_TABLE, flags, hand, move, played, sheaf, state

TEN_DRAWS = [move("draw", turn % 2) for turn in range(10)]
BOTH = [hand(0, POPPIES), hand(1, BEST)]
TWO_HAWTHORNS = "hawthorn hawthorn ivy ivy ivy violet violet"


def test_rounds_add_up():
    result = state(SHEAF_TABLE)
    assert [deal.points for deal in played(SHEAF_TABLE).table.deals] == [(24, 29), (24, 13)]
    assert [player["total"] for player in result["players"]] == [48, 42]
    assert (result["winners"], result["round"], result["flags"]) == ([0], 2, [])


def test_only_draws_fill_the_discard_area():
    result = state(sheaf(move("draw", 0), move("swap", 1), seats=3))
    assert (result["discards"], result["next"], result["players"][0]["hand"]) == (1, 2, None)
    assert state(sheaf(*TEN_DRAWS))["next"] is None
    assert state(sheaf(*BOTH, END))["next"] == 1


@pytest.mark.parametrize(
    ("entries", "codes"),
    [
        ([move("swap", 1)], ["must-draw", "out-of-turn"]),
        ([*TEN_DRAWS, move("draw", 1)], ["game-over"]),
        ([*BOTH, move("draw", 0)], ["game-over"]),
        ([*BOTH, FINISH, END], ["game-over"]),
        ([*BOTH, FINISH, hand(0, POPPIES)], []),
        ([hand(0, POPPIES), FINISH], ["hands-missing"]),
        ([hand(0, TWO_HAWTHORNS), hand(1, BEST)], ["too-many-copies"]),
        ([hand(0, TWO_HAWTHORNS), hand(0, BEST)], []),
        ([hand(0, TWO_HAWTHORNS), END, hand(1, BEST)], []),
    ],
)
def test_objections(entries, codes):
    assert [code for entry, code in flags(sheaf(*entries)) if entry == len(entries)] == codes


def test_a_third_hawthorn_names_who_holds_the_others_until_it_is_put_right():
    entries = [hand(0, TWO_HAWTHORNS), hand(1, BEST)]
    assert "Poppy holds 2" in state(sheaf(*entries, END))["flags"][0]["text"]
    assert flags(sheaf(*entries, hand(0, POPPIES))) == []


def test_after_the_finish_a_hand_corrects_and_any_other_move_carries_on():
    corrected = state(sheaf(*BOTH, FINISH, hand(0, BEST)))
    assert (corrected["over"], corrected["winners"]) == (True, [0, 1])
    assert not state(sheaf(*BOTH, FINISH, move("draw", 0)))["over"]


def test_correcting_one_ruling_keeps_the_other():
    entries = [hand(0, "poppy " * 6 + "primrose"), {"type": "setup", "rulings": {"partial": "in-order"}}]
    assert state(sheaf(*entries, rulings={"repeat": "sets"}))["players"][0]["total"] == 15
