from companion.formats.games import FORMATS
from companion.rules.fleur.moves import Adjust, Event, Invite
from companion.rules.fleur.rounds import summaries
from companion.rules.fleur.sources import explained
from companion.rules.timeline import timeline
from tests.support import games
from tests.support.games import END, FINISH, LAMB, added, amend, batch, coin, counted, event, fleur, move, played, state
from tests.support.random_games import for_random_games


def parts(file, seat=0):
    return [(part["points"], part["text"]) for part in state(file)["players"][seat]["score"]["lines"][0]["parts"]]


@for_random_games(kinds=["fleur"])
def test_the_parts_add_up_and_name_every_friend_that_gave_any(file):
    game, written = played(file), state(file)
    for seat, (player, score) in enumerate(zip(written["players"], explained(game), strict=True)):
        track, bonus, *_ = player["score"]["lines"]
        assert sum(part["points"] for part in track["parts"]) == track["points"] == player["friendship"]
        assert all(part["points"] for part in track["parts"])
        assert sum(line.points for line in score.lines[1].about.sources) == player["matching"]
        assert [line.points for line in score.lines] == [line.points for line in game.table.scores[seat].lines]
        gave = []
        for index, step in enumerate(game.steps):
            if isinstance(step.move, Invite) and step.move.player == seat:
                before, after = game.before(index).seats[seat].tallies, step.table.seats[seat].tallies
                friend = step.move.friend
                text = f"{friend.name or f'A Friend with {friend.shows}'} in round {step.round}"
                if after.friendship > before.friendship:
                    gave.append({"points": after.friendship - before.friendship, "text": text})
                assert after.matching == before.matching or text in bonus["text"]
        assert [part for part in track["parts"] if part["text"].startswith(("Friend ", "A Friend with"))] == gave


@for_random_games(300, kinds=["fleur"])
def test_each_roll_and_each_gain_is_a_part_of_its_own_through_corrections_and_batches(file):
    game, names = played(file), {"event": "Event die", "friend": "A Garden Friend"}
    expected = [[] for _ in game.table.seats]
    for index, ((_, _, _, own, _, table), round) in enumerate(zip(game.steps, timeline(game).rounds, strict=True)):
        if source := "event" if isinstance(own, Event) else isinstance(own, Adjust) and own.source:
            before, after = (each.seats[own.player].tallies.friendship for each in (game.before(index), table))
            expected[own.player] += [(after - before, f"{names[source]} in round {round}")] * (after > before)
    for own, player in zip(expected, state(file)["players"], strict=True):
        told = [(part["points"], part["text"]) for part in player["score"]["lines"][0]["parts"]]
        assert [part for part in told if part[1].startswith(tuple(names.values()))] == own
        assert sum(points for points, _ in told) == player["friendship"]


def test_every_friend_and_roll_has_its_round():
    assert parts(games.TRACKED) == [
        (2, "Lamb in round 1"),
        (2, "A Friend with 2 Nuts & Trees in round 2"),
        (1, "Event die in round 2"),
        (2, "A Friend with 1 Flower, 1 Nuts & Trees in round 3"),
        (2, "Event die in round 3"),
    ]


def test_a_rounds_steps_are_one_part_and_a_recount_is_its_difference():
    up, down = added(0, friendship=1), added(0, friendship=-1)
    file = fleur(down, up, up, up, down, END, up, down, END, counted(0, friendship=7), down, END, mode="track")
    file["entries"].append(batch(counted(0, friendship=5), FINISH))
    assert parts(file) == [
        (2, "Added in round 1"),
        (5, "Recount to 7 in round 3"),
        (-1, "Taken off in round 3"),
        (-1, "Recount to 5 at the end"),
    ]
    assert parts(file, 1) == []


def test_a_correction_changes_what_a_later_recount_made():
    entries = [event(0, "coins-2"), counted(0, friendship=2)]
    assert parts(fleur(*entries)) == [(2, "Recount to 2 in round 1")]
    assert parts(fleur(*entries, amend(1, event(0, "friendship-2")))) == [(2, "Event die in round 1")]


def test_a_game_that_was_only_counted_gets_no_round_friend_or_roll():
    assert parts(games.RULEBOOK) == [(9, "Counted at the table")]
    bonus = state(games.RULEBOOK)["players"][1]["score"]["lines"][1]
    assert bonus == {"points": 3, "text": "4 Berry & Fruit symbols; 2 more would make it +7"}


def test_the_character_bonus_names_its_friends_and_replay_prints_the_same():
    file = fleur(move("invite", 2, **LAMB), counted(2, matching=4), seats=3)
    text = "4 Grass & Leaves symbols (Lamb in round 1: 3; Recount to 4 in round 1: 1); 2 more would make it +7"
    assert state(file)["players"][2]["score"]["lines"][1]["text"] == text
    printed = "\n".join(FORMATS["fleur"].report(played(file)))
    assert f"     +2  Friendship on the track\n         +2  Lamb in round 1\n     +3  {text}" in printed


def test_a_round_knows_what_was_gained_only_where_both_its_ends_were_recorded():
    first, second, *_ = summaries(played(games.TRACKED))
    assert first.players[0].gained == {"friendship": 2, "coins": 2, "cards": 2, "friends": 1, "matching": 0}
    assert (second.players[0].gained["coins"], len(second.players[0].placements)) == (-1, 3)
    caught_up = played(fleur(batch(END, counted(0, friendship=4)), coin(1), END, event(0, "friendship-1")))
    assert [round.players[0].gained.get("friendship") for round in summaries(caught_up)] == [None, None, 1]
