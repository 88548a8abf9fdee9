import pytest

from tests.support import games
from tests.support.games import END, UNDO, coin, counted, fleur, seats, sheaf


def change(visitor, label, **typed):
    return visitor.tap("Who is playing").tap(label, **typed)


def test_leaving_and_returning_to_the_same_place(visitor):
    change(visitor.sit_down(fleur(counted(1, cards=1), coin(0), seats=4)), "Ronan leaves")
    assert ("Ronan left." in visitor.text, "Iris's turn" in visitor.text, "Away: Ronan" in visitor.text) == (True,) * 3
    assert change(visitor, "Ronan returns").state["order"] == [0, 1, 2, 3]
    assert visitor.tap("Undo").tap("Undo").state["next"] == 1


def test_joining_and_moving_up(visitor):
    change(visitor.sit_down(fleur()), "Join", name_0="Gran", likes_0="nut", after=0)
    gran = {"name": "Gran", "likes": "nut", "colour": "yellow"}
    assert visitor.entries == [seats(0, 2, 1) | {"new": [gran]}]
    assert change(visitor, "Gran moves up").tap("Ronan moves up").state["order"] == [2, 1, 0]
    assert (
        visitor.tap("Back to the table").tap("Change set-up").tap("Save", name_2="Nan").state["players"][2]["name"]
        == "Nan"
    )


def test_a_second_tap_on_join_seats_one_newcomer(visitor):
    join = visitor.sit_down(sheaf()).tap("Who is playing").prepare("Join", name_0="Gran")
    assert (join().status, join().status, visitor.entries) == (200, 200, [seats(0, 1, 2, Gran=None)])


@pytest.mark.parametrize(
    ("file", "label", "typed", "message"),
    [
        (fleur(), "Poppy leaves", {}, "at least 2 players"),
        (fleur(seats(0, 1, 2, 4, Gran="nut"), seats=4), "Theo returns", {}, "room for 4 players"),
        (fleur(), "Join", {"name_0": "Gran"}, "Choose the symbol"),
        (sheaf(), "Join", {"name_0": " "}, "Enter the new player's name"),
        (sheaf(seats(0, 1), seats=3), "Join", {"name_0": "iris"}, "tap Returns"),
    ],
)
def test_what_cannot_be_done_says_why(visitor, file, label, typed, message):
    assert message in change(visitor.sit_down(file), label, **typed).all("#notice")[0]
    assert visitor.entries == file["entries"]


def test_forms_opened_before_a_newcomer_came_or_was_undone_are_told_and_keep_their_typing(visitor):
    visitor.sit_down(fleur()).tap("Stop and score").meanwhile(seats(0, 1, 2, Gran="nut"), counted(2, coins=4))
    assert "The arrival of Gran was just recorded" in visitor.tap("Who won?", coins_0=7).text
    assert (visitor.value("coins_0"), visitor.value("coins_2")) == ("7", "4")
    visitor.meanwhile(UNDO, UNDO)
    assert (visitor.tap("Who won?").status, visitor.value("coins_0")) == (409, "7")


def test_swapped_names_are_asked_about(visitor):
    swapped = {"name_0": "Ronan", "name_1": "Poppy"}
    visitor.sit_down(fleur(coin(0), seats=3)).tap("Change set-up").tap("Save", **swapped)
    assert "Ronan would get Poppy's pawn and points." in visitor.all("#notice")[0]
    assert visitor.tap("They only sit differently").entries[-1] == seats(1, 0, 2)
    visitor.tap("Change set-up").tap("Save", **swapped).tap("Record anyway")
    assert [(player["name"], player["coins"]) for player in visitor.state["players"][:2]] == [
        ("Ronan", 4),
        ("Poppy", 2),
    ]


def test_swapped_names_are_asked_about_before_any_move_and_drop_no_other_change(visitor):
    swapped = {"name_0": "Ronan", "name_1": "Poppy"}
    visitor.sit_down(fleur(seats=3)).tap("Change set-up").tap("Save", **swapped, name_2="Isla")
    assert ("use Who is playing" in visitor.text, "only sit differently" in visitor.text) == (True, False)
    whole = {"likes_0": "berry", "likes_1": "nut", "colour_0": "blue", "colour_1": "red"}
    assert visitor.tap("Save", **whole).status == 200


def test_the_count_the_result_the_printout_history_and_a_rematch_follow(visitor):
    visitor.sit_down(games.COMING_AND_GOING).tap("Catch up")
    assert visitor.all("#turn option")[:-1] == ["Poppy", "Ronan", "Gran"]
    visitor.tap("Catch up", round=4, turn=1, helpers=3, coins_2="").tap("Stop and score")
    result = visitor.tap("Who won?", friendship_3=10, matching_2="").url
    assert visitor.all(".winner h2, .absence") == ["Gran wins!", "Joined in round 2", "Left in round 1"]
    assert visitor.state["flags"] == []
    assert visitor.tap("Print").all(".absence") == ["Joined in round 2", "Left in round 1"]
    assert visitor.tap("Round 2").all("h4 bdi") == ["Ronan", "Gran", "Poppy"]
    assert visitor.open("/history").all("section:first-of-type tr th[scope=row]")[0] == "Gran"
    assert [player["name"] for player in visitor.open(result).tap("Rematch").tap("Start").state["players"]] == [
        "Poppy",
        "Ronan",
        "Gran",
    ]


def test_the_api_checks_the_seats_after_the_key_and_the_version(visitor):
    joining = seats(0, 1, 2, Gran="nut")
    visitor.sit_down(fleur())
    assert [visitor.post(joining, version=0, key="a").json["order"] for _ in range(2)] == [[0, 1, 2]] * 2
    assert (visitor.post(joining, version=0).status_code, visitor.post(joining).status_code) == (409, 400)
    visitor.meanwhile(counted(2, coins=1), UNDO, UNDO)
    assert [visitor.post(coin(2), version=seen).status_code for seen in (1, 4)] == [409, 400]
    visitor.meanwhile(seats(1, 0), END)
