import pytest

from companion.formats.limits import UserError
from companion.rules import story
from companion.rules.fleur.moves import Coin
from companion.rules.fleur.rounds import summaries
from companion.rules.moves import UnknownMove
from companion.rules.sheaf.moves import Draw
from tests.support.games import (
    CORRECTED,
    END,
    LAMB,
    REDO,
    UNDO,
    added,
    amend,
    batch,
    coin,
    event,
    flags,
    fleur,
    invite,
    move,
    played,
    sheaf,
    state,
)


def coins(*entries):
    return [player["coins"] for player in state(fleur(*entries))["players"]]


def test_undo_and_redo_walk_back_and_forth():
    assert coins(coin(0), coin(1), UNDO, UNDO) == [2, 2]
    assert coins(coin(0), coin(1), UNDO, UNDO, REDO) == [4, 2]
    assert coins(batch(coin(0), coin(1)), UNDO) == [2, 2]


def test_a_correction_can_be_undone_and_a_struck_move_amended_again():
    assert coins(coin(0), amend(1, None)) == [2, 2]
    assert coins(coin(0), amend(1, None), UNDO) == [4, 2]
    assert coins(coin(0), amend(1, None), amend(1, added(1, coins=5))) == [2, 7]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([UNDO], "Entry 1: There is nothing to undo."),
        ([coin(0), UNDO, coin(0), REDO], "Entry 4: There is nothing to redo."),
        ([coin(0), amend(2, None)], "Entry 2: There is no move 2"),
        ([coin(0), UNDO, amend(1, None)], "Entry 3: Move 1 was undone"),
        ([coin(0), amend(1, None), amend(2, None)], "Entry 3: Entry 2 is not a move"),
        ([{"type": "setup"}], "Entry 1: it corrects nothing"),
    ],
)
def test_an_entry_with_nothing_to_act_on_is_refused(entries, message):
    with pytest.raises(UserError, match=message):
        played(fleur(*entries))


def test_a_corrected_roll_flags_the_later_move_that_no_longer_fits():
    result = state(CORRECTED)
    poppy = result["players"][0]
    assert flags(CORRECTED) == [(3, "too-few-cards")]
    assert (poppy["coins"], poppy["cards"], result["round"], result["next"], result["version"]) == (6, 1, 3, 0, 17)


def test_a_set_up_correction_counts_from_the_start():
    players = [{"name": "Pip", "likes": "grass"}, {"name": "Ronan", "likes": "berry"}]
    entries = [invite(0, {"grass": 2}), {"type": "setup", "players": players}]
    corrected, undone = (state(fleur(*entries, *more))["players"][0] for more in ([], [UNDO]))
    assert (corrected["name"], corrected["matching"], undone["name"], undone["matching"]) == ("Pip", 2, "Poppy", 0)


def test_the_story_marks_what_was_changed_put_in_or_struck():
    entries = [coin(0), coin(1), END, coin(1), amend(1, batch(coin(0), coin(1))), amend(2, coin(0)), amend(4, None)]
    rounds = story.by_round(played(fleur(*entries)))
    assert [(told.text, told.correction) for told in rounds[1][:3]] == [
        ("Poppy took 2 Coins.", ""),
        ("Ronan took 2 Coins.", "Put in later."),
        ("Poppy took 2 Coins.", "Corrected from: Ronan took 2 Coins."),
    ]
    assert [(told.number, told.struck) for told in rounds[2]] == [(4, True)]


def test_the_story_carries_each_move():
    game = played(fleur(event(0, "coins-2"), move("invite", 1, **LAMB), amend(1, event(0, "cards-3")), amend(2, None)))
    roll, struck = story.by_round(game)[1]
    assert (roll.move.face, struck.move.friend.name) == ("cards-3", "Lamb")
    assert roll.correction == "Corrected from: Poppy rolled +2 Coins."
    assert summaries(game)[0].players[0].faces == ["cards-3"]


@pytest.mark.parametrize(("file", "foreign"), [(fleur(), Draw(0)), (sheaf(), Coin(0))])
def test_a_move_that_the_game_does_not_know_is_an_error_and_ends_nothing(file, foreign):
    table = played(file).table
    for judge in (table.after, table.objections):
        with pytest.raises(UnknownMove, match="is not a move of"):
            judge(foreign)
