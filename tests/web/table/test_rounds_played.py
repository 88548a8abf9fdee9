"""The log, the chart and the printouts tell only the rounds and turns that were played."""

import random
import re

import pytest

from companion.formats.games import FORMATS
from companion.rules import story
from companion.rules.moves import EndRound, Finish, PlayerMove
from tests.support import games
from tests.support.games import (
    BEST,
    END,
    FINISH,
    POPPIES,
    added,
    amend,
    batch,
    coin,
    counted,
    event,
    fleur,
    gained,
    hand,
    sheaf,
)
from tests.support.random_games import random_game
from tests.support.visitor import words

ROUND = [event(0, "friendship-2"), coin(1), *[coin(0), coin(1)] * 2]
COUNT = {"coins_0": 1, "cards_0": 1, "matching_0": 0}


def rounds(visitor):
    return visitor.all(".rounds tbody th")


@pytest.mark.parametrize("mode", ["helpers", "track"])
def test_a_stop_between_rounds_adds_no_round(visitor, mode):
    played = [gained(0, "friend", friendship=3), END, gained(1, "event", friendship=1), END]
    result = visitor.sit_down(fleur(*played, mode=mode)).tap("Stop and score").tap("Who won?", **COUNT).url
    assert "round 3" not in visitor.page.select_one(".race")["aria-label"]
    assert visitor.tap("Log").all("h2") == ["Round 2", "Round 1"]
    assert rounds(visitor.open(f"{result}/print?moves=1")) == ["Round 1", "Round 2"]
    assert "ound 3" not in visitor.text
    assert "this game has 2 rounds" in visitor.open(f"{result}/print?round=3").text
    assert "Round 3" not in "".join(FORMATS["fleur"].report(games.played(fleur(*visitor.open(result).entries))))


def test_a_bedtime_stop_breaks_no_rule_on_any_page_and_stays_a_flag_in_the_api(visitor):
    table = visitor.sit_down(fleur(*ROUND, END)).url
    assert visitor.post(FINISH).json["error"]["code"] == "below-ten"
    visitor.tap("Stop and score").tap("Who won?")
    assert [flag["code"] for flag in visitor.state["flags"]] == ["below-ten"]
    for path in ("", "/print?moves=1", "/print?round=1"):
        assert "Stopped after round 1." in visitor.open(table + path).text
    for path in ("", "/print?moves=1", "/print?round=1", "/log"):
        assert not re.search("broke a rule|Flagged|Nobody has 10| !", visitor.open(table + path).text)


def test_a_stop_that_takes_back_a_10_is_asked_about(visitor):
    visitor.sit_down(fleur(gained(0, "friend", friendship=5), gained(0, "friend", friendship=5), mode="track"))
    visitor.tap("Stop and score").tap("Who won?", **COUNT, friendship_0=9)
    assert visitor.all("#notice p") == [
        "Nobody has 10 Friendship in this count. If that is right, the game stops here."
    ]


def test_a_round_in_play_is_printed_once_it_has_something_in_it(visitor):
    table = visitor.sit_down(fleur(*ROUND, END)).url
    assert rounds(visitor.tap("Print")) == ["Round 1"]
    assert "Nothing has been recorded in this round." in visitor.open(f"{table}/print?round=2").text
    visitor.meanwhile(coin(1))
    assert rounds(visitor.open(f"{table}/print")) == ["Round 1", "Round 2 in play"]


def test_a_stop_in_mid_round_lists_no_turn_that_was_never_taken(visitor):
    result = visitor.sit_down(fleur(coin(0))).tap("Stop and score").tap("Who won?").url
    visitor.open(f"{result}/print?round=1&moves=1")
    assert (visitor.all(".placements li"), "recorded" in visitor.text) == (["Coin +2 Coins"], False)
    assert visitor.all(".verdict")[0].startswith("As play stopped in round 1")


def test_another_round_by_mistake_and_then_finish_leaves_no_round_and_no_flag(visitor):
    visitor.sit_down(sheaf(hand(0, POPPIES), hand(1, BEST))).tap("Another round").tap("Standings").tap("Finish")
    state = visitor.state
    assert (state["round"], state["winners"], state["flags"]) == (1, [1], [])
    assert not {"†", "!"} & set(visitor.tap("Print").all(".key")[0])
    assert visitor.tap("Back").tap("Undo").state["round"] == 2


def test_a_stored_game_keeps_its_empty_rounds_flag_but_does_not_show_that_round(visitor):
    visitor.sit_down(sheaf(hand(0, POPPIES), hand(1, BEST), END, FINISH))
    assert [flag["code"] for flag in visitor.state["flags"]] == ["hands-missing"]
    assert "Round 2" not in visitor.text + visitor.tap("Print").text
    assert visitor.all(".verdict") == ["Ronan wins with 29 points!"]


@pytest.mark.parametrize("friendship", [1, 5])
def test_a_whole_round_keeps_its_own_figures_through_a_catch_up(visitor, friendship):
    visitor.sit_down(fleur(*ROUND)).tap("Catch up").tap("Catch up", round=3, turn=0, helpers=3, friendship_0=friendship)
    assert (
        visitor.state["players"][0]["score"]["lines"][0]["parts"][-1]["text"] == f"Recount to {friendship} in round 3"
    )
    rows = [row.select(".closing") for row in visitor.tap("Print").page.select(".rounds tbody tr")]
    assert [{words(cell).partition(",")[0] for cell in row} for row in rows] == [
        {"2 Friendship", "0 Friendship"},
        {"Not recorded"},
        {f"{friendship} Friendship", "0 Friendship"},
    ]


def test_a_catch_up_past_a_tracked_ten_asks_and_then_reaches_the_round_that_was_entered(visitor):
    visitor.sit_down(fleur(added(0, friendship=10), mode="track")).tap("Catch up").tap(
        "Catch up", round=2, friendship_1=4
    )
    assert visitor.all("#notice p") == [
        "Someone had 10 Friendship in round 1, which ends the game. Did you play on anyway?"
    ]
    state = visitor.tap("Record anyway").state
    assert (state["round"], state["over"], state["players"][1]["friendship"]) == (2, False, 4)


@pytest.mark.parametrize("closing", [[], [END]], ids=["in play", "ended"])
def test_points_after_an_ending_that_a_correction_made_keep_their_round_and_are_marked(visitor, closing):
    rounds_played = [added(0, friendship=3), END] * 3
    visitor.sit_down(fleur(*rounds_played, added(1, friendship=2), *closing, mode="track"))
    visitor.meanwhile(amend(3, added(0, friendship=4)))
    assert visitor.state["players"][1]["score"]["lines"][0]["parts"] == [{"points": 2, "text": "Added in round 4"}]
    assert visitor.open(f"{visitor.url}/log").all(".log li")[0] == (
        "Ronan gained 2 Friendship.Flagged: The game ended with round 3. Change"
    )
    assert rounds(visitor.tap("Print"))[2:] == ["Round 3", "Round 4 !" + " in play" * (not closing)]


def test_a_step_after_the_end_still_corrects_the_last_round():
    file = fleur(added(0, friendship=10), END, added(1, friendship=1), amend(1, added(0, friendship=11)), mode="track")
    assert list(story.by_round(games.played(file))) == [1]


def test_a_correction_that_reopens_the_game_says_so_and_leaves_the_count_in_its_round(visitor):
    count = batch(counted(0, coins=1, cards=1, matching=0), counted(1, coins=0, cards=0, matching=0))
    visitor.sit_down(fleur(added(0, friendship=9), added(0, friendship=1), END, count, mode="track"))
    visitor.tap("Log").tap("Poppy gained 1 Friendship").tap("Strike it out")
    assert visitor.all(".banner, h2") == [
        "Last: A correction was recorded. With it, the game is no longer over, and goes on in round 2.",
        "Round 1",
    ]


def test_every_printed_round_holds_something_recorded_in_it_or_says_that_it_does_not(visitor):
    said = 0
    for seed in range(60):
        file = random_game(random.Random(seed))
        game, printout = games.played(file), f"{visitor.sit_down(file).url}/print"
        stops = {step.number for step in game.steps if isinstance(step.move, Finish)}
        told = story.by_round(game)
        offered = [chip for chip in visitor.open(printout).all(".chips a") if chip.startswith("Round")]
        assert offered == [f"Round {number}" for number in range(1, len(offered) + 1)]
        for number in range(1, len(offered) + 1):
            moves = [line for line in told.get(number, []) if isinstance(line.move, PlayerMove) and not line.struck]
            if any(line.move.is_play or line.number not in stops for line in moves):
                continue
            text, said = visitor.open(f"{printout}?round={number}").text, said + 1
            sayings = ("Nothing was recorded", "Nothing has been recorded", "No hand was entered", "still to come")
            only_counted = file["game"] == "fleur" and "Where each point came from" in text
            assert only_counted or any(each in text for each in sayings), (seed, number)
            assert number < len(offered) or number == 1 or EndRound() in [line.move for line in told[number]]
    assert said > 20


def test_a_final_count_fits_a_game_that_has_reached_its_limit_in_mid_round(visitor):
    visitor.sit_down(fleur(*[added(0, coins=1)] * 1999, coin(0))).tap("Stop and score").tap("Who won?", friendship_1=10)
    assert visitor.all(".winner h2") == ["Ronan wins!"]
