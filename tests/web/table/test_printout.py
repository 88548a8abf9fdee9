import pytest

from tests.support import games


def test_a_game_leads_with_its_winner_and_has_each_rounds_rolls_friends_and_closing_tallies(visitor):
    visitor.sit_down(games.TRACKED).tap("Print")
    assert visitor.all(".paper h3")[0] == "Ronan wins with 15 points!"
    first = ".rounds tbody tr:first-child"
    assert visitor.all(f"{first} .doings") == ["Event +2 Friendship+2 Trading 3", "Event +3 cards+3 Invited Lamb"]
    assert visitor.all(f"{first} .closing b") == [*"20300", *"24210"]
    assert len(visitor.page.select(".race g")) == 2


def test_a_round_has_who_started_the_placements_in_order_and_the_gains(visitor):
    visitor.sit_down(games.TRACKED).tap("Print").tap("Round 1")
    assert visitor.all(".verdict") == ["Poppy started this round"]
    assert visitor.all(".turns:first-of-type .placements b") == ["Event", "Lamb", "Coin"]
    assert visitor.all(".turns:first-of-type dl > :first-child b") == ["+2", "+2", "+2", "+1"]


def test_one_round_prints_alone_in_mid_game(visitor):
    visitor.sit_down(games.CORRECTED).tap("Print").tap("Round 2").tap("List every move")
    assert (len(visitor.all(".turns")), len(visitor.all(".noted li"))) == (2, 7)
    assert "this game has 3 rounds" in visitor.open(visitor.url.replace("round=2", "round=9")).text


def test_a_night_of_sheaf_draws_every_hand_and_explains_them_when_asked_or_for_one_round(visitor):
    visitor.sit_down(games.SHEAF_TABLE).tap("Print")
    assert (visitor.all(".night td > b"), len(visitor.all(".night .cards i"))) == (["24", "24", "29", "13"], 28)
    assert visitor.all(".combos") == []
    assert visitor.tap("Full breakdowns").all("h4 .sum") == ["29", "24", "24", "13"]
    assert "+4 Both pairs of Poppies" in visitor.tap("Full breakdowns").tap("Round 1").text


@pytest.mark.parametrize(("game", "holds"), [("fleur", "6 symbols: +7"), ("sheaf", "+2 A pair of Roses")])
def test_a_blank_sheet_is_reached_from_the_rules_and_leads_back(visitor, game, holds):
    visitor.open(f"/rules/{game}").tap("Blank score sheet")
    assert (visitor.url.partition("?")[0], holds in visitor.text) == (f"/print/{game}", True)
    assert visitor.tap("Back").url == f"/rules/{game}"
    assert visitor.open("/print/chess").status == 404
