"""The final count at /fleur, without JavaScript."""

import pytest

from companion.store.database import Database, Unavailable
from tests.support import games
from tests.support.games import counted, fleur

FIGURES = {"name_0": "Poppy", "name_1": "Ronan", "coins_0": 4, "coins_1": 4, "cards_0": 1, "cards_1": 1}
TIED = FIGURES | {"friendship_0": 10, "friendship_1": 9, "matching_0": 1, "matching_1": 2}


NOTHING = {f"{tally}_0": 0 for tally in ("friendship", "coins", "cards", "matching")}


def stored(visitor):
    return len(visitor.open("/past").page.select("article"))


def announced(visitor):
    winner = " ".join(visitor.all("#outcome:not([hidden]) #winner :is(h2, p)"))
    return [winner, *visitor.all("#outcome .tie")] if winner else []


def test_taps_and_typing_are_kept_in_the_address_and_name_no_winner_until_asked(visitor, other):
    visitor.open("/").tap("Score a finished game")
    assert (visitor.url, visitor.all("h1")) == ("/fleur", ["Final count"])
    visitor.tap("Player 1: 1 Coin less", name_0="Poppy").tap("Poppy: 1 Friendship more").tap("Player 2: 1 Coin more")
    assert [visitor.value(name) for name in ("friendship_0", "coins_0", "coins_1")] == ["1", "0", "1"]
    assert "wins" not in other.open(visitor.url).text
    visitor.tap("Who won?", name_3="Iris", matching_3=6)
    assert (visitor.status, "wins" in visitor.text, len(visitor.all("#cards_0-error"))) == (200, False, 1)
    assert announced(other.open(visitor.tap("Who won?", cards_1=0, friendship_1=0, friendship_3=0).url)) == [
        "Iris wins! with 9 points"
    ]
    assert "Not the most Coins (0; Player 2 has 1)" in other.text
    assert (announced(other.tap("Correct the count")), other.value("matching_3")) == ([], "6")
    assert (visitor.tap("Clear").value("name_3"), visitor.value("matching_3"), stored(visitor)) == ("Iris", "", 0)


def test_an_address_with_figures_opens_on_its_result_with_blanks_as_0(visitor):
    assert announced(visitor.open("/fleur?name_0=Isla&friendship_0=3")) == ["Isla wins! with 7 points"]
    assert announced(visitor.open("/fleur?friendship_1=89")) == ["Player 2 wins! with 93 points"]


def test_a_friendship_far_beyond_the_track_draws_a_question(visitor):
    visitor.open("/fleur").tap("Who won?", **TIED | {"friendship_1": 89})
    assert (announced(visitor), visitor.all("#friendship_1-error, [data-sure]:not([hidden])")) == (
        [],
        ["Ronan has 89 Friendship, far beyond the end of the track. Is that right?", "Yes, that is right"],
    )
    assert announced(visitor.tap("Yes, that is right")) == ["Ronan wins! with 94 points"]


@pytest.mark.parametrize("seats", [(0, 1, 2), (1, 2, 0)])
def test_a_name_with_no_figures_is_left_out_of_the_result_and_of_the_game(visitor, seats):
    one, two, spare = seats
    figures = {f"{tally}_{one}": 10 for tally in ("friendship", "coins", "cards", "matching")}
    visitor.open("/fleur").tap("Who won?", **figures, **{f"name_{one}": "Isla", f"name_{two}": "Theo"})
    assert visitor.all(f"#friendship_{two}-error") == ["Enter this player's Friendship, even if it is 0."]
    assert visitor.tap("Keep this game", **{f"name_{spare}": "Gran"}).status == 400
    visitor.tap("Who won?", **{f"friendship_{two}": 0})
    assert announced(visitor) == ["Isla wins! with 21 points", "Gran has no figures, and is left out."]
    assert [player["name"] for player in visitor.tap("Keep this game").state["players"]] == ["Isla", "Theo"]


def test_a_tie_asks_for_garden_friends_and_one_tap_keeps_the_game_once(visitor):
    visitor.open("/fleur").tap("Who won?", **TIED)
    for _ in ("asked", "opened"):
        assert "Poppy and Ronan tie on 14. Count their Garden Friends" in visitor.all("#friends_0-error")[0]
        visitor.open(visitor.url.replace("&show=ask", ""))
    assert visitor.tap("Keep this game").status == 400
    keep = visitor.tap("Who won?", friends_0=3, friends_1=4).prepare("Keep this game")
    assert keep().url == keep().url
    assert "Garden Friends decide: Ronan has 4 and Poppy has 3." in visitor.text
    assert (visitor.tap("Rematch").value("name_1"), stored(visitor)) == ("Ronan", 1)


def test_keeping_refuses_bad_figures_takes_a_blank_as_the_0_that_it_showed_and_a_low_track_unasked(visitor):
    visitor.open("/fleur").tap("Keep this game", **FIGURES, friendship_0=-3, friendship_1="nine", coins_2=1)
    assert visitor.all("#friendship_0-error") == ["Enter a whole number from 0 to 999."]
    assert (visitor.value("friendship_1"), len(visitor.all("#name_2-error"))) == ("nine", 1)
    visitor.tap("Keep this game", friendship_0=9, friendship_1="", coins_2="")
    assert games.totals(visitor.state) == [13, 4]
    assert ("broke a rule" in visitor.text, "Stopped after" in visitor.text) == (False, False)


@pytest.mark.parametrize("figure", ["1000", "-1", "2.5", "<b>"])
def test_a_figure_that_cannot_be_read_names_no_winner(visitor, figure):
    visitor.open(f"/fleur?friendship_0=10&coins_1={figure}")
    assert (visitor.status, visitor.value("coins_1"), "wins" in visitor.text) == (400, figure, False)


def test_the_other_documented_address_leads_to_the_count(visitor):
    assert visitor.open("/new/score").url == "/fleur"


def test_it_scores_with_the_database_away(visitor, monkeypatch):
    def away(_):
        raise Unavailable("away")

    monkeypatch.setattr(Database, "prepare", away)
    visitor.open("/fleur").tap("Player 2: 1 Friendship more").tap("Who won?", **NOTHING)
    assert (announced(visitor), "Keep this game" in visitor.text) == (["Player 2 wins! with 5 points"], False)


def test_a_tables_count_needs_garden_friends_only_in_a_tie(visitor):
    table = visitor.sit_down(fleur(counted(0, friendship=10), mode="track")).url
    form = {"csrf_token": visitor.value("csrf_token"), "key": "k", "version": 1, "friendship_0": 10}
    form |= {"coins_0": 0, "cards_0": 0, "matching_0": 0, "friendship_1": 0}
    assert "Count their Garden Friends" in visitor.client.post(f"{table}/count", data=form | {"friendship_1": 10}).text
    visitor.client.post(f"{table}/count", data=form | {"coins_1": 3})
    assert ("Poppy wins!" in visitor.open(table).text, games.totals(visitor.state)) == (True, [12, 4])


def test_a_date_outlasts_correct_the_count_and_is_on_the_picture(visitor):
    visitor.open("/fleur").tap("Who won?", **FIGURES, friendship_0=10, friendship_1=5, matching_0=0)
    visitor.tap("Correct the count", played="2026-03-14").tap("Who won?", friendship_1=6)
    assert visitor.page.select_one("[data-share]")["data-share"] == "La Petite Fleur, 14 March 2026"
    assert visitor.client.get(f"{visitor.tap('Keep this game').api}/export").json["created"] == "2026-03-14"


def test_garden_friends_that_decided_a_tie_are_shown_though_other_questions_were_left_blank(visitor):
    visitor.open("/fleur?friendship_0=10&friendship_1=10&friends_0=2&friends_1=3").tap("Correct the count")
    assert visitor.all("[data-tally=friends]:not([hidden]) .row:not([hidden]) bdi") == ["Player 1", "Player 2"]
