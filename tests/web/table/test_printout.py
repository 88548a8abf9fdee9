import pytest

from tests.support import games


def test_a_game_leads_with_its_winner_and_has_each_rounds_rolls_friends_and_closing_tallies(visitor):
    visitor.sit_down(games.TRACKED).tap("Print")
    assert visitor.all(".winner h2, .winner p") == ["Ronan wins!", "with 15 points"]
    first = ".rounds tbody tr:first-child"
    assert visitor.all(f"{first} .doings") == ["Event +2 Friendship+2 Trading 3", "Event +3 cards+3 Invited Lamb"]
    assert visitor.all(f"{first} .closing b") == [*"20300", *"24210"]
    assert len(visitor.page.select(".race g")) == 2


def test_a_round_has_how_things_stand_who_started_the_placements_in_order_and_the_gains(visitor):
    visitor.sit_down(games.TRACKED).tap("Print").tap("Round 1")
    assert visitor.all(".verdict, h4") == ["After round 1, everyone has 2 Friendship", "PPoppy started", "RRonan"]
    assert visitor.all(".turns:first-of-type .placements b") == ["Event", "Lamb", "Coin"]
    assert visitor.all(".turns:first-of-type dl > :first-child b") == ["+2", "+2", "+2", "+1"]


@pytest.mark.parametrize(
    ("file", "round", "headline"),
    [
        (games.TRACKED, 2, "After round 2, Ronan leads with 7 Friendship"),
        (games.fleur(games.event(0, "friendship-1")), 1, "So far in round 1, Poppy leads with 1 Friendship"),
        (games.five_seats(), 4, "After round 4, Poppy, Ronan and Iris lead with 5 Friendship †"),
        (games.SHEAF_TABLE, 1, "Ronan wins round 1 with 29 points!"),
        (
            games.sheaf(*(games.hand(seat, games.BEST) for seat in (0, 1))),
            1,
            "Poppy and Ronan share round 1 with 29 points!",
        ),
        (games.sheaf(games.hand(0, games.BEST)), 1, "Round 1 has hands still to come"),
        (games.sheaf(games.END), 1, "No hand was entered in round 1"),
    ],
)
def test_a_rounds_headline(visitor, file, round, headline):
    assert visitor.sit_down(file).tap("Print").tap(f"Round {round}").all(".verdict") == [headline]


def test_a_sheaf_round_has_its_own_places_and_the_totals_up_to_it(visitor):
    visitor.sit_down(games.night()).tap("Print").tap("Round 2")
    assert visitor.all("h4.ranked-by") == ["Places with rounds 1 to 2 added up", "Places in round 2 alone"]
    assert visitor.all("h4.who") == [
        "1st P Poppy 29",
        "2nd T Theo 26",
        "3rd R Ronan 24",
        "3rd W Wren 24",
        "5th I Iris 21",
    ]
    assert visitor.all(".running small") == ["1st", "1st", "3rd", "4th", "5th"]
    assert visitor.all(".running li > span > b") == ["53", "53", "50", "47", "45"]


def test_one_round_prints_alone_in_mid_game(visitor):
    visitor.sit_down(games.CORRECTED).tap("Print").tap("Round 2").tap("List every move")
    assert (len(visitor.all(".turns")), len(visitor.all(".noted li"))) == (2, 7)
    assert "this game has 3 rounds" in visitor.open(visitor.url.replace("round=2", "round=9")).text


def test_a_night_of_sheaf_draws_every_hand_and_explains_them_when_asked_or_for_one_round(visitor):
    visitor.sit_down(games.SHEAF_TABLE).tap("Print")
    assert (visitor.all(".night .prize"), len(visitor.all(".night .bloom"))) == (["24", "24", "29", "13"], 28)
    assert visitor.all(".combos") == []
    assert visitor.tap("Full breakdowns").all("h4 .sum") == ["29", "24", "24", "13"]
    assert "+4 Both pairs of Poppies" in visitor.tap("Full breakdowns").tap("Round 1").text


@pytest.mark.parametrize(("game", "holds"), [("fleur", "6 symbols: +7"), ("sheaf", "+2 A pair of Roses")])
def test_a_blank_sheet_is_reached_from_the_rules_and_leads_back(visitor, game, holds):
    visitor.open(f"/rules/{game}").tap("Blank score sheet")
    assert (visitor.url.partition("?")[0], holds in visitor.text) == (f"/print/{game}", True)
    assert visitor.tap("Back").url == f"/rules/{game}"
    assert visitor.open("/print/chess").status == 404


@pytest.mark.parametrize("file", [games.TRACKED, games.corrected_night()], ids=["fleur", "sheaf"])
def test_every_round_is_each_rounds_own_page_in_turn(visitor, file):
    address = visitor.sit_down(file).url + "/print"
    alone = [visitor.open(f"{address}?round={number}&moves=1").all(".paper > :not(.key)") for number in (1, 2, 3)]
    every = visitor.open(address).tap("Every round").tap("List every move").all(".paper > :not(.key)")
    assert every == [part for page in alone for part in page]


def test_more_rounds_than_anyone_would_print_are_refused(visitor):
    address = visitor.sit_down(games.fleur(*[games.END] * 101, mode="track")).url + "/print"
    assert "Every round" not in visitor.open(address).text
    assert "Up to 100 rounds are printed at once, and this game has 101." in visitor.open(f"{address}?round=all").text
