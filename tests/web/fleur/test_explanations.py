from itertools import combinations, product
from math import dist

import pytest

from companion.web.fleur import charts
from tests.support import games
from tests.support.games import END, FINISH, added, counted, fleur, invite


def test_the_result_gives_every_players_sources_and_folds_what_was_missed(visitor):
    visitor.sit_down(games.TRACKED)
    assert visitor.all(".glance bdi, .glance .sum") == ["Ronan", "15", "Poppy", "14"]
    assert visitor.all("#explained-0 .parts li") == [
        "Lamb in round 1 +2",
        "in round 2 +2",
        "in round 3 +2",
        "Event die in rounds 2, 3 +1 +2",
    ]
    drawn = [friend["aria-label"] for friend in visitor.page.select("#explained-0 .parts [role=img]")]
    assert drawn == ["2 Nuts & Trees", "1 Flower, 1 Nuts & Trees"]
    assert visitor.all("#explained-1 .ladder [aria-current]") == ["4 symbols: +3"]
    zeros = [tag for tag in visitor.page.select(".said > b") if tag.text == "0"]
    assert zeros
    assert all(tag.find_parent("details") for tag in zeros)


def test_a_tie_for_the_win_is_explained_first_and_a_lower_one_in_its_place(visitor):
    assert "Garden Friends" in visitor.sit_down(games.TIEBREAK).all("#winner + .tie")[0]
    figures = [counted(seat, friendship=track, friends=seat) for seat, track in enumerate((12, 5, 5))]
    visitor.sit_down(fleur(*figures, FINISH, seats=3))
    assert (visitor.all(".tie"), "Garden Friends" in visitor.all("#explained-1 + p")[0]) == ([], True)


def test_a_game_that_was_only_counted_has_no_race_and_no_invented_source(visitor):
    visitor.sit_down(games.RULEBOOK)
    assert (visitor.all(".race"), visitor.all("#explained-0 .parts li")) == ([], ["Counted at the table +9"])


def test_if_it_ended_now_is_there_for_a_player_or_a_watcher_and_agrees_with_the_api(visitor, other):
    table = visitor.sit_down(games.CORRECTED).url
    other.open(visitor.game["watch_url"]).tap("If it ended now")
    totals = [str(total) for total in sorted(games.totals(visitor.state), reverse=True)]
    assert visitor.tap("If it ended now").all(".glance .sum") == other.all(".glance .sum") == totals
    assert visitor.all(".explained") == other.all(".explained")
    assert visitor.tap("Back to the table").url == table


def test_if_it_ended_now_gives_no_bonus_for_tallies_that_nobody_tracked(visitor):
    visitor.sit_down(fleur(added(0, friendship=2), added(0, friendship=1), mode="track")).tap("If it ended now")
    assert (visitor.all(".glance .sum"), visitor.all(".parts li")) == (["3", "0"], ["Added in round 1 +3"])


def test_if_it_ended_now_does_not_forestall_the_final_count(visitor):
    now = visitor.sit_down(fleur(counted(0, friendship=10))).tap("If it ended now").url
    visitor.post(END, force=True)
    assert (visitor.open(now).all(".glance"), bool(visitor.control("Who won?"))) == ([], True)


@pytest.mark.parametrize(
    ("symbols", "wild_matches", "named"),
    [
        ({"nut": 2, "wild": 1}, False, []),
        ({"nut": 1, "wild": 1}, False, ["Our ruling: no Character likes Wild symbols."]),
        ({"nut": 2}, True, ["House rule: every Character likes Wild symbols."]),
    ],
)
def test_the_wild_ruling_is_named_if_it_is_not_the_default_or_changes_a_score(visitor, symbols, wild_matches, named):
    visitor.sit_down(fleur(invite(0, symbols), FINISH, rulings={"wild_matches": wild_matches}))
    assert [text for text in visitor.all("main > p") if "Wild" in text] == named


def test_the_menu_keeps_the_ways_of_putting_things_right_together(visitor):
    assert visitor.sit_down(fleur()).all("#menu .panel-body > .choices > *, .fixes > summary") == [
        *("If it ended now", "Stop and score", "Add a phone", "Rules", "Print", "Export", "Fix something")
    ]
    assert {"Log and corrections", "Catch up", "Change set-up"} < set(visitor.all(".fixes a"))


def test_every_part_of_a_bar_has_its_points(visitor):
    count = [games.counted(0, friendship=9, matching=6, coins=5), games.counted(1, friendship=1, cards=1, matching=2)]
    visitor.sit_down(games.fleur(*count, games.FINISH))
    assert visitor.all(".segments text") == ["+9", "+7", "2", "1", "1", "2"]
    visitor.sit_down(games.fleur(*count, games.counted(0, friendship=89), games.FINISH))
    assert visitor.all(".added-up") == ["89 + 7 + 2", "1 + 1 + 2"]


def test_the_race_ends_with_the_bonuses_and_is_broken_where_rounds_were_not_recorded(visitor):
    behind = [games.gained(0, "friend", friendship=2), games.END, games.batch(games.END, games.END, games.END)]
    last_round = [games.counted(0, friendship=10), games.counted(1, friendship=9), games.END]
    count = games.batch(*(games.counted(seat, coins=seat, cards=seat, matching=6 * seat) for seat in (0, 1)))
    visitor.sit_down(games.fleur(*behind, *last_round, count, mode="track"))
    race = visitor.page.select_one(".race")
    assert race["aria-label"].split(". ")[2].strip() == "Ronan: 0 in round 1, 9 in round 5, and 20 with bonuses."
    assert [pawn["y"] for pawn in race.select(".piece")] == ["50.0%", "0.0%"]
    assert [len(line["points"].split()) for line in race.select(".runner-0 .colour")] == [2, 2]
    assert "A faint line crosses rounds that were missed or not recorded." in visitor.text


def test_no_pawn_on_the_track_hides_another():
    for spaces in product((0, 1, 5), repeat=4):
        pawns = charts.track(dict(enumerate(spaces)))["pawns"]
        assert min(dist((a["x"], a["y"]), (b["x"], b["y"])) for a, b in combinations(pawns, 2)) >= 23, spaces


def test_a_players_own_page_says_what_the_next_character_bonus_needs(visitor):
    visitor.sit_down(games.fleur(games.counted(0, matching=5, friends=2))).tap("Poppy")
    assert "5 Nuts & Trees symbols; 1 more would make it +7." in visitor.text


def test_round_1_says_what_to_do_on_a_turn(visitor):
    for mode, hint in (("helpers", "Put a Helper on a place"), ("track", "Take turns to place your 3 Helpers")):
        assert hint in visitor.sit_down(games.fleur(mode=mode)).text
        assert hint not in visitor.sit_down(games.fleur(games.END, mode=mode)).text
        assert "10 ends the game" in visitor.text
