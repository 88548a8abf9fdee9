from tests.support.games import END, added, coin, counted, fleur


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


def test_untracked_figures_are_blank_and_required(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10), mode="track")).tap("End round 1")
    assert (visitor.value("friendship_0"), visitor.value("coins_0")) == ("10", "")
    assert "before bonuses" in visitor.text
    assert len(visitor.tap("Confirm").all(".error")) == 8
    figures = {f"{tally}_{seat}": 2 for tally in ("coins", "cards", "friends", "matching") for seat in (0, 1)}
    assert "with 15 points" in visitor.tap("Confirm", **figures).text
    assert visitor.tap("Correct the count").value("coins_0") == "2"


def test_a_table_stops_tracking_with_its_figures_filled_in(visitor):
    visitor.sit_down(fleur(coin(0))).tap("Stop and score")
    assert visitor.value("coins_0") == "4"
    assert "Ronan wins!" in visitor.tap("Confirm", friendship_1=10).text
    assert visitor.state["flags"] == []


def test_no_winner_is_shown_anywhere_before_the_final_count(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).meanwhile(END)
    for url in (visitor.url, f"{visitor.url}/print", visitor.game["watch_url"], "/", "/past", "/history"):
        assert "wins" not in visitor.open(url).text.lower()


def test_the_loser_of_a_race_keeps_their_typing_and_the_winners_edit(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("Stop and score").meanwhile(counted(1, cards=6))
    visitor.tap("Confirm", coins_0=8)
    assert "Ronan's recount was just recorded on another phone" in visitor.text
    assert "Ronan counted 6 cards." in visitor.text
    players = visitor.tap("Confirm").state["players"]
    assert (players[0]["coins"], players[1]["cards"]) == (8, 6)


def test_a_count_that_finds_only_nine_opens_the_next_round(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10))).tap("End round now").tap("Confirm", friendship_0=9)
    assert visitor.all("h1") == ["Round 2"]
    assert visitor.all(".banner") == ["Nobody has 10 now, so play goes on."]


def test_an_imported_game_with_uncounted_tallies_still_asks_for_them(visitor):
    assert visitor.sit_down(fleur(counted(0, friendship=10), END, mode="track")).all("h1") == ["Final count"]


def test_record_anyway_sends_what_the_form_shows(visitor):
    visitor.sit_down(fleur()).tap("Catch up").tap("Catch up", round=2, friendship_0=10).tap("Catch up")
    assert visitor.tap("Catch up", round=5).all("#notice p") == ["The game ended with round 2."]
    assert visitor.tap("Record anyway", coins_1=7).state["players"][1]["coins"] == 7
    assert "A catch-up was recorded." in visitor.tap("Log").text
