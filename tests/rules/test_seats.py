import pytest

from companion.formats.limits import UserError
from companion.rules import story
from companion.rules.fleur.counting import confirmed, final_count
from companion.rules.fleur.rounds import summaries
from tests.support.games import (
    BEST,
    COMING_AND_GOING,
    END,
    FINISH,
    POPPIES,
    REDO,
    UNDO,
    amend,
    batch,
    coin,
    counted,
    event,
    flags,
    fleur,
    hand,
    move,
    played,
    seats,
    sheaf,
    state,
    totals,
)


def column(result, name):
    return [player[name] for player in result["players"]]


def draw(player):
    return move("draw", player)


def test_a_leaver_and_a_newcomer():
    result = state(COMING_AND_GOING)
    assert (result["round"], result["order"], result["next"], result["flags"]) == (3, [0, 1, 3], 3, [])
    assert (column(result, "coins"), column(result, "helpers")) == ([14, 11, 2, 2], [3, 3, 0, 3])
    assert (totals(result), column(result, "place")) == ([2, 2, 0, 0], [1, 1, 3, 3])
    rounds = summaries(played(COMING_AND_GOING))
    assert [[own.present for own in round.players] for round in rounds[:2]] == [[1, 1, 1, 0], [1, 1, 0, 1]]


@pytest.mark.parametrize(("game", "turn"), [(fleur, coin), (sheaf, draw)])
@pytest.mark.parametrize(
    ("turns", "order", "next", "then_first"),
    [
        pytest.param([0], [0, 2, 1, 3], 1, 2, id="whoever was next stays next"),
        pytest.param([0], [3, 2, 0], 2, 3, id="the turn goes on in the old order"),
        pytest.param([0, 1], [0, 2, 3], 2, 2, id="the last to move leaves"),
        pytest.param([0], [3, 2, 1], 1, 1, id="the first player leaves after a turn"),
        pytest.param([], [3, 2, 1], 1, 3, id="the first player leaves before any turn"),
    ],
)
def test_turns_and_the_first_player_follow_the_order(game, turn, turns, order, next, then_first):
    entries = [*map(turn, turns), seats(*order)]
    assert state(game(*entries, seats=4))["next"] == next
    assert state(game(*entries, END, seats=4))["next"] == then_first


def test_after_the_kept_turn_play_follows_the_new_order():
    assert state(fleur(coin(0), seats(0, 2, 1, 3), coin(1), seats=4))["next"] == 3
    assert state(sheaf(draw(0), seats(0, 2, 1, 3), draw(1), seats=4))["next"] == 3


def test_when_the_heir_leaves_too_the_next_after_them_starts():
    assert state(fleur(coin(0), seats(1, 2, 3), seats(3, 2), END, seats=4))["next"] == 2


def test_with_nobody_of_the_old_order_left_the_first_of_the_new_stands_in():
    assert state(sheaf(draw(0), seats(3, 2, A=None, B=None)))["next"] == 3
    newcomers = seats(3, 2, A="nut", B="nut")
    assert [state(fleur(*more))["next"] for more in ([newcomers], [coin(0), newcomers], [coin(0), newcomers, END])] == [
        3,
        None,
        3,
    ]


def test_whoever_comes_after_the_first_placement_has_no_helpers_until_the_next_round():
    assert column(state(fleur(seats(0, 1), seats(0, 1, 2), seats=3)), "helpers") == [3, 3, 3]
    late = [coin(0), seats(0, 1), seats(0, 1, 2, 3, Gran="nut")]
    assert column(state(fleur(*late, seats=3)), "helpers") == [2, 3, 0, 0]
    assert column(state(fleur(*late, END, seats=3)), "helpers") == [3, 3, 3, 3]


def test_a_move_for_someone_away_is_flagged_counts_and_leaves_the_turn_alone():
    file = fleur(coin(0), seats(0, 1), event(2, "coins-3"), seats=3)
    assert (flags(file), column(state(file), "coins"), state(file)["next"]) == ([(3, "away")], [4, 2, 5], 1)
    file = sheaf(seats(0, 1), move("swap", 2), draw(2), hand(2, BEST), seats=3)
    assert flags(file) == [(2, "must-draw"), (2, "away"), (3, "away"), (4, "away")]
    assert (state(file)["next"], column(state(file), "total")) == (0, [0, 0, 29])


def test_an_amendment_may_give_a_move_to_someone_who_had_not_joined():
    result = state(fleur(coin(0), seats(0, 1, 2, Gran="nut"), amend(1, coin(2))))
    assert ([flag["text"] for flag in result["flags"]], column(result, "coins")) == (
        ["Gran had not joined yet."],
        [2, 2, 4],
    )


def test_a_player_who_is_away_ends_the_game_on_ten_and_can_win_it():
    result = state(fleur(counted(2, friendship=10, coins=9), seats(0, 1), END, seats=3))
    assert (result["winners"], totals(result)) == ([2], [4, 4, 10])


def test_those_at_the_table_confirm_the_final_count():
    game = played(fleur(counted(0, friendship=10), seats(0, 1), END, seats=3))
    count = final_count(game, [{}, {}, {}])
    assert ([move.player for move in count.moves], confirmed(game.plus([count]))) == ([0, 1], True)


def test_seats_neither_end_nor_reopen_a_game():
    for file in (fleur(counted(0, friendship=10), END, seats(1, 2), seats=3), sheaf(FINISH, seats(1, 2), seats=3)):
        assert (state(file)["over"], flags(file)[-1]) == (True, (len(file["entries"]), "game-over"))


def test_a_hand_entered_before_leaving_stands():
    file = sheaf(hand(2, "hawthorn " * 2 + "violet " * 5), seats(0, 1), hand(0, BEST), hand(1, POPPIES), END, seats=3)
    assert (flags(file), column(state(file), "total")) == ([(3, "too-many-copies")], [29, 24, 2])


def test_undo_takes_new_seats_away_and_a_set_up_covers_the_seats_there_were():
    joining = seats(0, 1, 2, Gran=None)
    assert [len(state(sheaf(joining, *more))["players"]) for more in ([], [UNDO], [UNDO, REDO])] == [3, 2, 3]
    two, three = ({"type": "setup", "players": [{"name": name} for name in names]} for names in ("AB", "XYZ"))
    assert column(state(sheaf(two, joining)), "name") == ["A", "B", "Gran"]
    assert column(state(sheaf(two, joining, three, seats(0, 3, Bo=None))), "name") == ["X", "Y", "Z", "Bo"]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([seats(0)], "takes 2 to 8 players, not 1"),
        ([seats(0, 0)], "names a seat twice"),
        ([seats(0, 2)], "Entry 1, order: there is no seat 2"),
        ([seats(0, 1, Gran=None)], "leaves out “Gran”"),
        ([seats(0, 2, POPPY=None)], "two players have the name"),
        ([seats(0, n, **{f"G{n}": None}) for n in range(2, 12)] + [seats(0, 1, Last=None)], "at most 12 seats"),
        ([seats(0, 2, Gran=None), UNDO, draw(2)], "Entry 3, player: there is no seat 2"),
        ([seats(0, 2, Gran=None), {"type": "setup", "first": 2}], "first: there is no seat 2"),
        ([seats(0, 2, Gran=None), {"type": "setup", "players": sheaf()["players"]}], "this game has 3 seats"),
        ([seats(1, 0), amend(1, None)], "change of seats, so it cannot be amended"),
        ([END, amend(1, seats(1, 0))], "“seats” is not one of"),
        ([batch(seats(1, 0))], "“seats” is not one of"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(entries, message):
    with pytest.raises(UserError, match=message):
        played(sheaf(*entries))


def test_the_log_says_who_came_and_went():
    game = played(sheaf(seats(0, 1), seats(0, 3, 1, Gran=None), seats(3, 0, 1), seats(3, 0, 1, 2), seats=3))
    assert [told.text for told in story.by_round(game)[1]] == [
        "Iris left.",
        "Gran joined. The order is now Poppy, Gran and Ronan.",
        "The order is now Gran, Poppy and Ronan.",
        "Iris came back. The order is now Gran, Poppy, Ronan and Iris.",
    ]
    assert story.latest(played(sheaf(seats(0, 1), UNDO, seats=3))) == "This was undone: Iris left."
