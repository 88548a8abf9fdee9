"""An Event roll or a Garden Friend, recorded as a gain with a `source`."""

import pytest

from companion.formats.gamefile import read_game, write_game
from companion.formats.games import FORMATS
from companion.formats.limits import UserError
from companion.rules import story
from companion.rules.fleur.counting import confirmed, known_figures
from companion.rules.fleur.rounds import summaries
from tests.support.games import (
    END,
    QUICK,
    UNDO,
    added,
    amend,
    batch,
    counted,
    event,
    fleur,
    gained,
    played,
    seats,
    state,
)

ROLL, FRIEND = gained(0, "event", friendship=2), gained(1, "friend", friendship=4)


def test_every_point_of_a_quickly_tracked_game_is_traced():
    result = state(QUICK)
    lines = [player["score"]["lines"] for player in result["players"]]
    assert (result["flags"], result["winners"]) == ([], [1])
    assert [[line["points"] for line in own] for own in lines] == [[6, 1, 2, 0], [10, 3, 0, 2]]
    assert [[(part["points"], part["text"]) for part in own[0]["parts"]] for own in lines] == [
        [(2, "Event die in round 1"), (3, "A Garden Friend in round 2"), (1, "Added in round 2")],
        [(4, "A Garden Friend in round 1"), (1, "Event die in round 2"), (5, "A Garden Friend in round 2")],
    ]


def test_the_log_and_replay_tell_each_roll_and_friend():
    game = played(QUICK)
    assert [line.text for line in story.by_round(game)[1][:3]] == [
        "Poppy rolled +2 Friendship.",
        "Ronan invited a Garden Friend (+4 Friendship).",
        "Ronan rolled +3 Coins.",
    ]
    assert story.latest(played(fleur(FRIEND, UNDO))) == "Ronan's Garden Friend was undone."
    report = list(FORMATS["fleur"].report(game))
    assert "  Ronan: 4 Friendship; Event +3 Coins; Invited a Garden Friend (+4 Friendship)" in report


def test_a_gain_takes_no_turn_tracks_no_tally_and_confirms_no_count():
    rolls = [gained(0, "event", coins=3)] * 4
    game = played(fleur(*rolls, FRIEND, mode="track"))
    assert (game.flags, game.table.next, game.table.seats[0].helpers) == ((), 0, 3)
    assert known_figures(game) == [{"friendship": 0}, {"friendship": 4}]
    assert not confirmed(played(fleur(counted(0, friendship=10), END, batch(ROLL, FRIEND), mode="track")))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (gained(0, "event", friendship=3), r"Entry 1, add: the Event die gives \+1 Friendship, .* or \+3 cards"),
        (gained(0, "event", friendship=1, coins=2), "the Event die gives"),
        (gained(0, "event", coins=-2), "the Event die gives"),
        (gained(0, "friend", friendship=0), r"\+1 Friendship to \+9 Friendship alone"),
        (gained(0, "friend", friendship=10), "alone"),
        (gained(0, "friend", friendship=2, friends=1), "alone"),
        (gained(0, "trade", cards=2), "“trade” is not one of event or friend"),
        (counted(0, friendship=2) | {"source": "event"}, "only “add” has a source"),
    ],
)
def test_a_gain_that_its_source_cannot_give_is_refused(entry, message):
    with pytest.raises(UserError, match=message):
        played(fleur(entry))


@pytest.mark.parametrize(
    "entries",
    [[ROLL, UNDO], [batch(END, FRIEND)], [END, amend(1, ROLL)], [END, amend(1, batch(ROLL, END)), UNDO]],
)
def test_a_source_is_read_under_any_format_and_written_as_format_4(entries):
    for said in (1, 2, 3, 4):
        written = write_game(read_game(fleur(*entries, format=said)))
        assert (written["format"], written["entries"]) == (4, entries)


@pytest.mark.parametrize(
    ("before", "starters"),
    [
        ([ROLL], [0, 1]),
        ([FRIEND], [0, 1]),
        ([added(0, friendship=2)], [1, 2]),
        ([ROLL, UNDO], [1, 2]),
        ([ROLL, END, END, END], [0, 1, 2, 1, 2]),
    ],
)
def test_a_starter_who_leaves_after_a_gain_has_started_that_round(before, starters):
    left = played(fleur(*before, seats(1, 2), seats=3, mode="track"))
    assert left.table.next == 1
    game = played(fleur(*before, seats(1, 2), END, seats=3, mode="track"))
    assert [round.first for round in summaries(game)] == starters


def test_history_counts_the_die_only_where_every_helper_was_tracked():
    entries = [event(0, "coins-2"), gained(1, "event", coins=3)]
    counts = [FORMATS["fleur"].counts(played(fleur(*entries, mode=mode))) for mode in ("helpers", "track")]
    assert counts == [{"coins-2": 1}, {}]
