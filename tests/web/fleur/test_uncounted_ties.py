"""Garden Friends that nobody counted break no tie, and no page names a winner until they are counted."""

import random
import re
from collections import Counter

import pytest

from companion.formats.games import FORMATS
from tests.support import games
from tests.support.games import END, FINISH, UNCOUNTED_TIE, added, amend, batch, counted, fleur, gained, invite, seats

CROWNING = re.compile(r"\bwins\b|share the win")
TIED = [counted(0, friendship=10), counted(1, friendship=10)]
TO_TRACK, TO_HELPERS = ({"type": "setup", "mode": mode} for mode in ("track", "helpers"))
FRIEND = invite(0, {"wild": 1})
EVEN = batch(*(counted(seat, coins=0, cards=0, matching=0) for seat in (0, 1)))


@pytest.mark.parametrize(
    ("mode", "entries", "places"),
    [
        ("helpers", [FRIEND], (1, 2)),
        ("track", [TO_HELPERS, FRIEND], (1, 2)),
        ("track", [FRIEND], (1, 1)),
        ("track", [added(0, friendship=1), TO_HELPERS, FRIEND], (1, 1)),
        ("helpers", [FRIEND, TO_TRACK, added(0, friendship=1)], (1, 1)),
        ("track", [counted(0, friends=1)], (1, 1)),
        ("score", [counted(0, friends=1)], (1, 1)),
        ("track", [counted(0, friends=1), counted(1, friends=0), added(0, friendship=1)], (1, 2)),
        ("track", [added(0, friends=1), added(1, friends=2)], (2, 1)),
        ("track", [counted(0, friends=1), counted(1, friends=2), amend(2, None)], (1, 1)),
    ],
)
def test_friends_break_a_tie_only_if_they_were_tracked_or_entered(mode, entries, places):
    table = games.played(fleur(*entries, *TIED, EVEN, FINISH, mode=mode)).table
    assert (table.places, table.undecided) == (places, places == (1, 1))


def test_one_uncounted_player_leaves_the_whole_tie_in_one_place_and_a_lower_tie_hides_no_winner():
    lower = [counted(1, friendship=5, friends=1), counted(2, friendship=5, friends=2), counted(3, friendship=5)]
    table = games.played(fleur(counted(0, friendship=10), *lower, FINISH, seats=4, mode="track")).table
    assert (table.places, table.verdict) == ((1, 2, 2, 2), "Poppy wins")


def test_replay_names_no_winner_before_the_final_count():
    report = " ".join(FORMATS["fleur"].report(games.played(fleur(added(0, friendship=10), END, mode="track"))))
    assert (CROWNING.search(report), "Nobody has won until the final count" in report) == (None, True)


def test_the_pages_ask_for_the_count_and_offer_the_recorded_number(visitor):
    table, state = visitor.sit_down(UNCOUNTED_TIE).url, visitor.state
    assert (state["winners"], [player["place"] for player in state["players"]]) == ([0, 1], [1, 1])
    assert "A tie on 14: count the Garden Friends" in visitor.open("/past").text
    assert visitor.open("/history").all("tr")[1:] == ["Poppy10 14.014", "Ronan10 14.014"]
    assert visitor.client.get("/past/results.csv").text.count(",14,1,no,") == 2
    visitor.open(table).tap("Count their Garden Friends")
    assert (visitor.value("friends_0"), visitor.value("friends_1")) == ("2", "1")
    assert visitor.all(".question h2")[0] == "Count your Garden Friends"
    assert visitor.tap("Who won?").all(".winner h2") == ["Poppy wins!"]
    assert ",Poppy,14,1,yes," in visitor.client.get("/past/results.csv").text


def test_a_recorded_number_is_never_sent_unseen(visitor):
    played = [gained(0, "friend", friendship=5), gained(0, "friend", friendship=5), added(1, friendship=10), END]
    visitor.sit_down(fleur(*played, mode="track"))
    assert visitor.value("friends_0") == ""
    visitor.tap("Who won?", coins_0=0, cards_0=0, matching_0=0)
    assert (visitor.state["version"], visitor.value("friends_0"), visitor.value("friends_1")) == (4, "2", "0")


def test_no_friends_is_not_offered_to_a_player_who_has_their_symbols(visitor):
    visitor.sit_down(fleur(gained(0, "friend", friendship=1), *TIED, added(0, friendship=1), END, mode="track"))
    visitor.tap("Who won?", coins_0=0, cards_0=0, matching_1=3)
    assert (visitor.value("friends_0"), visitor.value("friends_1")) == ("1", "")


def test_friends_that_were_counted_before_play_went_on_are_counted_again(visitor):
    later = [gained(0, "friend", friendship=5), gained(0, "friend", friendship=5), END]
    visitor.sit_down(fleur(counted(0, friends=1), *later, mode="track"))
    assert visitor.all("[data-tally=friends]:not([hidden]) .row:not([hidden]) bdi") == ["Poppy"]
    assert visitor.tap("Who won?", coins_0=0, cards_0=0, matching_0=0).state["players"][0]["friends"] == 3


def corrected_game(chance):
    """A quickly tracked game with close scores, its count and some corrections; and the Friends that were counted."""
    players = range(chance.randint(2, 4))
    entries = [gained(seat, "friend", friendship=chance.randint(4, 5)) for seat in players]
    order = list(players)[: -1 if len(players) > 2 and chance.random() < 0.3 else None]
    friends = {seat: chance.randrange(3) for seat in players if chance.random() < 0.5}
    counts = [counted(seat, coins=0, cards=0, matching=0) for seat in order]
    entries += [seats(*order), batch(*counts, *(counted(seat, friends=n) for seat, n in friends.items()), FINISH)]
    for seat in chance.choices(players, k=chance.randint(1, 3)):
        other = gained(seat, "friend", friendship=chance.choice([4, 5, 5] if seat in order else [8, 9]))
        entries.append(chance.choice([amend(seat + 1, other), added(seat, friendship=chance.choice([-1, 1]))]))
    return fleur(*entries, seats=len(players), mode="track"), friends


def test_no_page_of_a_random_corrected_game_names_a_winner_whom_a_missing_count_could_unseat(visitor):
    seen = Counter()
    for seed in range(60):
        file, friends = corrected_game(random.Random(seed))
        missing = [seat for seat in range(len(file["players"])) if seat not in friends]
        # The missing counts could all be 0, or any one of them could be the highest.
        fillings = [[counted(seat, friends=9 * (seat == most)) for seat in missing] for most in (None, *missing)]
        possible = {games.played(file | {"entries": file["entries"] + each}).table.verdict for each in fillings}
        visitor.client.delete_cookie("companion")
        table = visitor.sit_down(file).url
        texts = [visitor.open(path).text for path in (table, f"{table}/print", visitor.game["watch_url"], "/past")]
        texts.append(" ".join(FORMATS["fleur"].report(games.played(file))))
        won = ",yes," in visitor.client.get("/past/results.csv").text
        if len(possible) == 1:
            (verdict,) = possible
            assert (won, all(verdict in text for text in texts)) == (True, True), seed
        else:
            assert (won, any(map(CROWNING.search, texts))) == (False, False), seed
        seen.update(undecided=len(possible) > 1, tiebreak="Friends decide:" in texts[0], decided=len(possible) == 1)
    assert min(seen.values()) >= 3, seen
