"""Quick tracking, without JavaScript."""

import pytest

from companion.rules.fleur.rulebook import EVENT_FACES
from tests.support.games import BEGIN, END, QUICK, UNDO, added, amend, batch, counted, fleur, gained, seats, sheaf


def press(visitor, value, **more):
    """Sends a button by its value, since every player's sheet has a button of the same name."""
    assert visitor.page.find("button", value=value)
    fields = {name: visitor.value(name) for name in ("csrf_token", "key", "version")} | {"do": value} | more
    return visitor._arrive(visitor.client.post(visitor.url.partition("?")[0], data=fields, follow_redirects=True))


def test_every_face_and_every_friend_is_recorded_as_its_button_tells_it(visitor):
    visitor.sit_down(fleur(mode="track"))
    buttons = {each["value"]: each["data-told"] for each in visitor.page.select("#seat-1 .choices button")}
    for value, told in buttons.items():
        assert press(visitor, value, force="second-roll-1-1").all("#latest") == [f"Last: {told}"]
    faces = [{tally: n for tally, n in gives._asdict().items() if n} for gives in EVENT_FACES.values()]
    friends = [gained(1, "friend", friendship=points) for points in range(1, 10)]
    assert visitor.entries == [*(gained(1, "event", **face) for face in faces), *friends]


def test_roll_for_me_shows_its_die_and_rolls_once_however_often_it_is_sent(visitor):
    visitor.sit_down(fleur(mode="track"))
    for _ in range(2):
        press(visitor, "roll:1", key="one tap", version=0)
    ((entry,), (die,)) = visitor.entries, visitor.all(".die.thrown")
    assert (entry["player"], entry["source"], [f"+{n}" for n in entry["add"].values()]) == (1, "event", [die])


def test_a_gain_after_a_count_of_nine_begins_the_next_round(visitor):
    press(
        visitor.sit_down(fleur(counted(0, friendship=10), END, added(0, friendship=-1), mode="track")),
        "add:0:friendship:2:event",
    )
    assert (visitor.entries[-1], visitor.all("h1")) == (batch(BEGIN, gained(0, "event", friendship=2)), ["Round 2"])


@pytest.mark.parametrize(("value", "status"), [("add:0:friendship:1", 200), ("add:0:friendship:1:event", 422)])
def test_a_gain_that_is_recorded_a_round_late_is_asked_about(visitor, value, status):
    assert press(visitor.sit_down(fleur(END, mode="track")), value, tapped_in=1).status == status


def test_a_correction_keeps_or_changes_the_source_and_offers_no_placement(visitor):
    visitor.sit_down(fleur(gained(0, "event", friendship=2), mode="track")).tap("Log").tap("Poppy rolled")
    assert visitor.all("[aria-label='Kind of move'] a")[:4] == ["Event die", "Garden Friend", "− or +", "Recount"]
    visitor.tap("Save the correction", player=1).tap("Ronan rolled").tap("Garden Friend").tap("Save the correction")
    assert visitor.entries[1:] == [amend(1, gained(1, source, friendship=2)) for source in ("event", "friend")]
    visitor.tap("Ronan invited").tap("Add after").tap("Event die").tap("Save the correction", player=0)
    assert visitor.all("#detail-error") == ["Choose one."]
    visitor.tap("Save the correction", detail=3)
    assert visitor.entries[-1]["with"]["moves"][1] == gained(0, "event", coins=3)


def test_the_result_and_the_printouts_tell_each_roll_and_friend(visitor):
    assert visitor.sit_down(QUICK).all("#explained-0 .parts li") == [
        "A Garden Friend in round 2 +3",
        "Added in round 2 +1",
        "Event die in round 1 +2",
    ]
    assert visitor.tap("Print").all(".doings")[0] == "Event +3 Coins+3 Invited a Garden Friend +4 Friendship+4"
    assert visitor.tap("Round 1").all(".placements li") == [
        "Event Rolled +2 Friendship",
        "A Garden Friend +4 Friendship",
        "Event Rolled +3 Coins",
    ]
    assert visitor.tap("Round 2").all("dl div")[2:4] == ["With − and ++1 Friendship,", "Gained+4 Friendship,"]
    assert "Event die" not in visitor.open("/history").text


def test_the_printout_says_that_a_starter_who_left_after_a_gain_started(visitor):
    visitor.sit_down(fleur(gained(0, "friend", friendship=2), seats(1, 2), seats=3, mode="track")).tap("End round 1")
    assert "Ronan starts" in visitor.text
    assert [name for name in visitor.tap("Print round 1").all("h4") if "started" in name] == ["PPoppy started left"]


def test_set_up_remembers_the_last_way_of_tracking_past_other_games(visitor):
    def chosen():
        return visitor.open("/new/fleur").page.select_one("[name=mode][checked]")["value"]

    assert chosen() == "helpers"
    visitor.tap("Start", name_0="Isla", name_1="Theo", likes_0="nut", likes_1="nut", mode="track")
    visitor.sit_down(sheaf()).sit_down(fleur(mode="score"))
    assert chosen() == "track"


@pytest.mark.parametrize("button", ["add:0:friendship:1:event", "roll:0"])
def test_a_second_event_roll_in_one_round_is_asked_about_on_pages_only(visitor, button):
    press(visitor.sit_down(fleur(gained(0, "event", coins=2), gained(1, "event", coins=2), mode="track")), button)
    assert visitor.all("#notice p") == [
        "Poppy has already rolled the Event die in round 1. Each player rolls it once a round."
    ]
    assert (visitor.state["version"], visitor.tap("Record anyway").state["version"]) == (2, 3)
    assert visitor.post(gained(0, "event", coins=2)).json["flags"] == []


def test_a_roll_is_not_asked_about_after_another_players_an_undone_one_or_last_rounds(visitor):
    roll = gained(0, "event", coins=2)
    visitor.sit_down(fleur(roll, END, gained(1, "event", coins=2), roll, UNDO, mode="track"))
    assert press(visitor, "add:0:friendship:1:event").all("#notice") == []


def test_a_correction_is_asked_about_only_if_it_gives_a_player_a_second_roll(visitor):
    table = visitor.sit_down(fleur(gained(0, "event", coins=2), gained(1, "event", coins=2), END, mode="track")).url
    assert visitor.open(f"{table}/log/2/0").tap("Save", detail=0).all("#notice") == []
    assert "Poppy has already rolled" in visitor.open(f"{table}/log/2/0").tap("Save", player=0).all("#notice")[0]


def moves_shown(visitor):
    return visitor.all("#round-moves h2, #round-moves .button .unseen")


def test_a_roll_of_round_1_is_given_to_the_right_player_from_round_3(visitor):
    visitor.sit_down(fleur(gained(0, "event", friendship=2), END, END, gained(1, "friend", friendship=1), mode="track"))
    assert moves_shown(visitor) == ["Moves of round 3", "Ronan invited a Garden Friend (+1 Friendship)."]
    visitor.tap("Show round 2").tap("Show round 1").tap("Poppy rolled").tap("Save the correction", player=1)
    assert moves_shown(visitor) == ["Back in round 1", "Ronan rolled +2 Friendship."]
    assert visitor.tap("Print").tap("Round 1").all(".verdict") == ["After round 1, Ronan leads with 2 Friendship †"]


@pytest.mark.parametrize(("round", "expected"), [(1, ["Added in round 1 +2"]), (2, ["Added in round 2 +2"])])
def test_add_puts_a_forgotten_move_into_the_round_on_show(visitor, round, expected):
    table = visitor.sit_down(fleur(END, gained(1, "event", coins=2), mode="track")).url
    visitor.open(f"{table}?round={round}").tap(f"Add a move to round {round}")
    assert visitor.all("[aria-label='Kind of move'] a") == ["Event die", "Garden Friend", "− or +"]
    visitor.tap("− or +").tap("Save the correction", player=0, detail=3)
    assert "Poppy gained 2 Friendship." in moves_shown(visitor)
    assert visitor.tap("If it ended now").all("#explained-0 .parts li") == expected


def test_a_move_that_is_struck_out_leaves_the_round_and_its_player_may_roll_again(visitor):
    visitor.sit_down(fleur(gained(0, "event", friendship=2), mode="track")).tap("Poppy rolled").tap("Strike it out")
    assert (moves_shown(visitor), visitor.page.select("[data-rolled]")) == (["Moves of round 1"], [])


def test_forgotten_steps_in_the_last_round_are_not_taken_for_the_final_count(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10), mode="track"))
    visitor.meanwhile(END, amend(2, batch(added(0, friendship=1), added(1, friendship=1), END)))
    assert visitor.open(visitor.url).all("h1") == ["Final count"]


def test_an_imported_count_that_a_correction_and_more_play_followed_names_no_winner(visitor):
    count = batch(*(counted(seat, coins=seat, cards=0, matching=0) for seat in (0, 1)))
    played_on = [amend(1, None), gained(1, "friend", friendship=9), added(1, friendship=1), END]
    assert visitor.sit_down(fleur(counted(0, friendship=10), END, count, *played_on, mode="track")).all("h1") == [
        "Final count"
    ]
