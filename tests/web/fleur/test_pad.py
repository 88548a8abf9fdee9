"""The score pad, without JavaScript."""

import pytest

from companion.store.database import Database, Unavailable
from tests.support import games
from tests.support.games import counted, fleur

FIGURES = {"name_0": "Poppy", "name_1": "Ronan", "coins_0": 4, "coins_1": 4, "cards_0": 1, "cards_1": 1}
TIED = FIGURES | {"friendship_0": 10, "friendship_1": 9, "matching_0": 1, "matching_1": 2}


def stored(visitor):
    return len(visitor.open("/past").page.select("article"))


def test_taps_and_typing_are_scored_from_the_address_and_store_nothing(visitor, other):
    visitor.open("/").tap("Score a finished game")
    assert (visitor.url, visitor.all(".verdict")) == ("/fleur", ["Enter everyone's figures."])
    visitor.tap("Player 1: 1 Coin less", name_0="Poppy").tap("Poppy: 1 Friendship more").tap("Player 2: 1 Coin more")
    assert [visitor.value(name) for name in ("friendship_0", "coins_0", "coins_1")] == ["1", "0", "1"]
    visitor.tap("Work it out", name_3="Iris", matching_3=6)
    assert other.open(visitor.url).all(".verdict, .totals") == [
        "Iris wins with 9 points!",
        "Iris: 9 · Player 2: 4 · Poppy: 3",
    ]
    assert "Not the most Coins (0; Player 2 has 1)" in other.text
    assert (visitor.tap("Clear").value("name_3"), visitor.value("matching_3"), stored(visitor)) == ("Iris", "", 0)


def test_a_tie_asks_for_garden_friends_and_one_tap_keeps_the_game_once(visitor):
    visitor.open("/fleur").tap("Work it out", **TIED)
    assert "Poppy and Ronan tie on 14. Enter their Garden Friends" in visitor.text
    assert "Garden Friends break it" in visitor.tap("Keep this game").text
    keep = visitor.prepare("Keep this game", friends_0=3, friends_1=4)
    assert keep().url == keep().url
    assert "Garden Friends decide: Ronan has 4 and Poppy has 3." in visitor.text
    assert (visitor.tap("Rematch").value("name_1"), stored(visitor)) == ("Ronan", 1)


def test_keeping_refuses_bad_figures_takes_a_blank_as_the_0_that_it_showed_and_queries_a_low_track(visitor):
    visitor.open("/fleur").tap("Keep this game", **FIGURES, friendship_0=-3, friendship_1="nine", coins_2=1)
    assert visitor.all("#friendship_0-error") == ["Enter a whole number from 0 to 999."]
    assert (visitor.value("friendship_1"), len(visitor.all("#name_2-error"))) == ("nine", 1)
    visitor.tap("Keep this game", friendship_0=9, friendship_1="", coins_2="")
    assert "Nobody has 10 Friendship" in visitor.text
    assert games.totals(visitor.tap("Record anyway").state) == [13, 4]


@pytest.mark.parametrize("figure", ["1000", "-1", "2.5", "<b>"])
def test_a_figure_that_cannot_be_read_names_no_winner(visitor, figure):
    visitor.open(f"/fleur?friendship_0=10&coins_1={figure}")
    assert (visitor.status, visitor.value("coins_1"), "wins" in visitor.text) == (400, figure, False)


def test_the_earlier_address_leads_to_the_pad_and_still_takes_its_form(visitor):
    assert visitor.open("/new/score").url == "/fleur"
    form = TIED | {"csrf_token": visitor.value("csrf_token"), "key": "k", "friends_0": 1, "friends_1": 2}
    assert "enter the number, even if it is 0" in visitor.client.post("/new/score", data=form | {"coins_0": ""}).text
    visitor.open(visitor.client.post("/new/score", data=form).location)
    assert visitor.state["winners"] == [1]


def test_it_scores_with_the_database_away(visitor, monkeypatch):
    def away(_):
        raise Unavailable("away")

    monkeypatch.setattr(Database, "prepare", away)
    visitor.open("/fleur").tap("Player 2: 1 Friendship more")
    assert (visitor.all(".verdict"), "Keep this game" in visitor.text) == (["Player 2 wins with 5 points!"], False)


def test_a_tables_count_from_the_pad_needs_garden_friends_only_in_a_tie(visitor):
    table = visitor.sit_down(fleur(counted(0, friendship=10), mode="track")).url
    form = {"csrf_token": visitor.value("csrf_token"), "key": "k", "version": 1, "from_pad": 1, "friendship_0": 10}
    assert "Garden Friends break it" in visitor.client.post(f"{table}/count", data=form | {"friendship_1": 10}).text
    visitor.client.post(f"{table}/count", data=form | {"coins_1": 3})
    assert ("Poppy wins!" in visitor.open(table).text, games.totals(visitor.state)) == (True, [12, 4])
