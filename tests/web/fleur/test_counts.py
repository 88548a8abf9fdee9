import pytest

from tests.support.games import BEGIN, END, added, amend, batch, coin, counted, fleur, seats


def test_plus_adds_and_a_recount_sets_only_what_differs(visitor):
    visitor.sit_down(fleur()).open(f"{visitor.url}/players/1").tap("Coins: 1 more").tap("Save the recount", cards_1=4)
    assert visitor.entries == [added(1, coins=1), counted(1, cards=4)]


def test_two_players_recount_at_once(visitor, other):
    table = visitor.sit_down(fleur()).url
    visitor.open(f"{table}/players/0")
    other.open(f"{table}/players/1").tap("Save the recount", coins_1=7)
    visitor.tap("Save the recount", coins_0=5)
    assert [player["coins"] for player in visitor.state["players"]] == [5, 7]


def test_catching_up_is_one_entry_that_one_undo_takes_back(visitor):
    visitor.sit_down(fleur(coin(0), seats=3)).tap("Catch up").tap("Catch up", round=3, turn=0, helpers=2, coins_2=9)
    state = visitor.state
    assert (state["version"], state["round"], state["next"], state["flags"]) == (2, 3, 0, [])
    assert (state["players"][0]["helpers"], state["players"][2]["coins"]) == (2, 9)
    assert "already been recorded" in visitor.tap("Catch up").tap("Catch up", round=2).text
    assert visitor.tap("Back to the table").tap("Undo").state["round"] == 1


def test_a_table_that_tracks_only_friendship_catches_up_without_skips(visitor):
    visitor.sit_down(fleur(mode="track")).tap("Catch up").tap("Catch up", round=3, friendship_0=4)
    assert visitor.entries[0]["moves"] == [END, END, counted(0, friendship=4)]


def test_each_untracked_question_is_asked_before_the_result_and_then_a_blank_is_0(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10), mode="track")).tap("End round 1")
    assert (visitor.value("friendship_0"), visitor.value("coins_0"), friends_asked(visitor)) == ("10", "", [])
    for tally, answer in (("coins", 2), ("cards", 0), ("matching", 2)):
        assert visitor.tap("Who won?").all(f"#{tally}_0-error") == ["Count these first. If nobody has any, enter 0."]
        visitor.page.find("input", attrs={"name": f"{tally}_0"})["value"] = answer
    assert "with 15 points" in visitor.tap("Who won?").text
    assert visitor.entries[-1] == batch(*(counted(at, coins=n, cards=0, matching=n) for at, n in enumerate((2, 0))))
    assert visitor.tap("Correct the count").value("coins_0") == "2"


def test_an_emptied_friendship_is_asked_for(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("Stop and score").tap("Who won?", friendship_0="")
    assert visitor.all("#friendship_0-error") == ["Enter this player's Friendship, even if it is 0."]


def friends_asked(visitor):
    return visitor.all("[data-tally=friends]:not([hidden]) .row:not([hidden]) bdi")


def test_a_player_who_left_is_asked_for_garden_friends_only_in_a_tie(visitor):
    visitor.sit_down(
        fleur(counted(1, friendship=11), counted(0, friendship=7), seats(0, 2), END, seats=3, mode="track")
    )
    assert visitor.all("[data-tally=coins] bdi") == ["Poppy", "Iris"]
    visitor.tap("Who won?", coins_0=1, cards_0=1, matching_0=0)
    assert (friends_asked(visitor), visitor.state["version"]) == (["Poppy", "Ronan"], 4)
    assert visitor.tap("Who won?", friends_0=3).all("#friends_1-error") == [
        "Poppy and Ronan tie on 11. Count their Garden Friends, even if there are 0."
    ]
    assert visitor.tap("Who won?", friends_1=4).all(".winner h2") == ["Ronan wins!"]


def test_a_tie_that_a_correction_makes_does_not_pass_uncounted_friends_off_as_0(visitor):
    visitor.sit_down(fleur(added(0, friendship=10), added(1, friendship=9), END, mode="track"))
    visitor.tap("Who won?", coins_0=0, cards_0=0, matching_0=0).meanwhile(amend(2, added(1, friendship=10)))
    assert "not all their Garden Friends, which break a tie, were counted" in visitor.open(visitor.url).text
    assert friends_asked(visitor.tap("Count their Garden Friends")) == ["Poppy", "Ronan"]
    assert visitor.tap("Who won?", friends_0=2, friends_1=3).all(".winner h2") == ["Ronan wins!"]


@pytest.mark.parametrize(
    ("path", "button", "more"),
    [("count", "Who won?", {}), ("catch-up", "Catch up", {"helpers": 3}), ("players/0", "Save", {})],
)
def test_a_friendship_far_beyond_the_track_is_asked_about_where_it_is_typed(visitor, path, button, more):
    table = visitor.sit_down(fleur(counted(1, friendship=30))).url
    visitor.open(f"{table}/{path}").tap(button, friendship_0=89, **more)
    assert visitor.all("#notice p") == ["Poppy has 89 Friendship, far beyond the end of the track. Is that right?"]
    assert visitor.tap("Record anyway").state["players"][0]["friendship"] == 89
    assert visitor.post(counted(1, friendship=99)).status_code == 200


def test_a_table_stops_tracking_with_its_figures_filled_in(visitor):
    visitor.sit_down(fleur(coin(0))).tap("Stop and score")
    assert visitor.value("coins_0") == "4"
    assert "Ronan wins!" in visitor.tap("Who won?", friendship_1=10).text
    assert visitor.state["flags"] == []


def test_no_winner_is_shown_anywhere_before_the_final_count(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).meanwhile(END)
    for url in (visitor.url, f"{visitor.url}/print", visitor.game["watch_url"], "/", "/past", "/history"):
        assert "wins" not in visitor.open(url).text.lower()


def test_the_loser_of_a_race_keeps_their_typing_and_the_winners_edit(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("Stop and score").meanwhile(counted(1, cards=6))
    visitor.tap("Who won?", coins_0=8)
    assert "Ronan's recount was just recorded on another phone" in visitor.text
    assert "Ronan counted 6 cards." in visitor.text
    players = visitor.tap("Who won?").state["players"]
    assert (players[0]["coins"], players[1]["cards"]) == (8, 6)


def test_a_count_that_finds_only_nine_opens_the_next_round(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("End round now").tap("Who won?", friendship_0=9)
    assert visitor.all("h1") == ["Round 2"]
    assert visitor.all(".banner") == ["Nobody has 10 now, so play goes on."]


def test_an_imported_game_with_uncounted_tallies_still_asks_for_them(visitor):
    assert visitor.sit_down(fleur(counted(0, friendship=10), END, mode="track")).all("h1") == ["Final count"]


def test_record_anyway_sends_what_the_form_shows(visitor):
    visitor.sit_down(fleur()).tap("Catch up").tap("Catch up", round=2, helpers=3, friendship_0=10).tap("Catch up")
    assert visitor.tap("Catch up", round=5, helpers=3).all("#notice p") == ["The game ended with round 2."]
    assert visitor.tap("Record anyway", coins_1=7).state["players"][1]["coins"] == 7
    assert "A catch-up was recorded." in visitor.tap("Log").text


def test_catching_up_asks_for_the_helpers_and_so_counts_two_missed_turns(visitor):
    visitor.sit_down(fleur()).tap("Catch up").tap("Catch up", coins_0=4, coins_1=4)
    assert (visitor.all("#helpers-error"), visitor.entries) == (
        ["Count the Helpers of the player whose turn it is."],
        [],
    )
    assert [player["helpers"] for player in visitor.tap("Catch up", helpers=2).state["players"]] == [2, 2]


def test_rounds_that_a_catch_up_passed_over_print_as_not_recorded(visitor):
    visitor.sit_down(fleur(mode="track")).tap("Catch up").tap("Catch up", round=3, friendship_0=4).tap("Print")
    assert visitor.all(".rounds .closing") == ["Not recorded"] * 4 + ["4 Friendship,", "0 Friendship,"]
    assert len(visitor.page.select("figure > svg polyline")[0]["points"].split()) == 2


def test_a_track_only_table_plays_on_to_the_rounds_end_after_a_count_of_nine(visitor):
    figures = {f"{tally}_{seat}": 2 for tally in ("coins", "cards", "friends", "matching") for seat in (0, 1)}
    visitor.sit_down(fleur(counted(0, friendship=10), mode="track")).tap("End round 1")
    visitor.tap("Who won?", friendship_0=9, **figures).tap("Poppy: 1 Friendship more")
    assert visitor.all("h1, .banner, #latest") == [
        "Round 2",
        "This is the last round!",
        "Last: Poppy gained 1 Friendship.",
    ]
    visitor.tap("Ronan: 1 Friendship more").tap("End round 2")
    assert visitor.entries[-3:] == [batch(BEGIN, added(0, friendship=1)), added(1, friendship=1), END]
    assert (visitor.value("friendship_0"), visitor.value("coins_0")) == ("10", "")
    assert visitor.tap("Who won?", **figures).tap("Print").all(".rounds tbody th") == ["Round 1", "Round 2"]


def test_switching_to_track_only_and_back(visitor):
    visitor.sit_down(fleur(coin(0))).tap("Change set-up").tap("Save", mode="track").tap("End round 1")
    assert (visitor.all("h1"), visitor.state["flags"]) == (["Round 2"], [])
    assert visitor.tap("Log").text.count("turn was not recorded") == 5
    visitor.tap("Back to the table").tap("Poppy: 1 Friendship more").tap("Change set-up").tap("Save", mode="helpers")
    assert visitor.all("#seat-0 .figures > span")[:2] == ["1 Friendship,", "?Not recorded: Coins,"]
    assert visitor.all(".barred") == []
    assert visitor.tap("Catch up").value("coins_0") == ""
    zeros = {f"{tally}_{seat}": 0 for tally in ("coins", "cards", "friends", "matching") for seat in (0, 1)}
    assert "?" not in visitor.tap("Catch up", helpers=3, **zeros).all("#tallies")[0]


def test_matching_symbols_with_no_friends_are_asked_about_once_and_only_on_pages(visitor):
    visitor.sit_down(fleur()).tap("Stop and score").tap("Who won?", friendship_0=10, matching_1=4)
    assert "Ronan has 4 matching symbols but no Garden Friends" in visitor.all("#notice")[0]
    assert friends_asked(visitor) == ["Ronan"]
    assert visitor.tap("Record anyway").tap("Correct the count").tap("Who won?", coins_0=3).status == 200
    assert visitor.post(counted(0, matching=3)).json["flags"] == []


def test_a_corrected_count_with_nobody_on_ten_is_asked_about(visitor):
    visitor.sit_down(fleur()).tap("Stop and score").tap("Who won?", friendship_0=10)
    assert (
        "Nobody has 10 Friendship in this count"
        in visitor.tap("Correct the count").tap("Who won?", friendship_0=1).text
    )
    assert visitor.tap("Record anyway").state["players"][0]["friendship"] == 1


def test_an_undo_on_a_count_or_result_says_what_it_undid(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("End round now").tap("Who won?")
    assert visitor.tap("Undo").all("#taken-back") == ["A count was undone."]


def test_a_catch_up_that_loses_a_race_keeps_the_helpers_with_their_player(visitor):
    visitor.sit_down(fleur()).tap("Catch up").meanwhile(coin(0))
    state = visitor.tap("Catch up", helpers=2).tap("Catch up").state
    assert (state["next"], [player["helpers"] for player in state["players"]]) == (0, [2, 2])


def test_record_anyway_answers_only_what_was_asked(visitor):
    visitor.sit_down(fleur()).tap("Stop and score").tap("Who won?", friendship_0=10, matching_0=3)
    assert "Ronan has 4 matching symbols" in visitor.tap("Record anyway", matching_0=0, matching_1=4).text
    assert visitor.tap("Record anyway").all(".winner h2") == ["Poppy wins!"]


def test_a_count_that_reopens_the_game_belongs_whole_to_the_round_that_ended(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("End round now")
    visitor.tap("Who won?", friendship_0=9, friendship_1=6).tap("Log")
    assert (visitor.all("h2"), visitor.state["round"]) == (["Round 1"], 2)
