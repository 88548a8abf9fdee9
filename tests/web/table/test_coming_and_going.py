"""What the pages make of players who sit out, join late, or never played at all."""

import pytest

from tests.support.games import BEST, END, FINISH, POPPIES, coin, counted, fleur, hand, move, seats, sheaf

LOW = "ivy ivy ivy violet cowslip cowslip primrose"
ROUND = [hand(0, POPPIES), hand(1, BEST), hand(2, LOW)]


def hands(visitor):
    return [player["total"] for player in visitor.state["players"]], visitor.state["flags"]


@pytest.mark.parametrize(("button", "typed"), [("Iris returns", {}), ("Join", {"name_0": "Gran"})])
def test_whoever_comes_once_every_hand_is_in_is_offered_the_next_round(visitor, button, typed):
    file = sheaf(*ROUND, END, seats(0, 1), *ROUND[:2], seats=3)
    visitor.sit_down(file).tap("Who is playing").tap(button, **typed)
    assert visitor.all("#notice p")[0].startswith("Every hand of round 2 is in.")
    answer = visitor.prepare("Start round 3 first")
    state = answer() and answer().state
    assert (state["round"], len(state["order"]), state["version"], state["flags"]) == (3, 3, 9, [])
    state = visitor.sit_down(file).tap("Who is playing").tap(button, **typed).tap("Play round 2").state
    assert (state["round"], len(state["order"])) == (2, 3)


@pytest.mark.parametrize("later", [[END], [FINISH], []], ids=["past", "finished", "in play"])
def test_an_away_cell_takes_a_hand_and_draws_no_flag(visitor, later):
    visitor.sit_down(sheaf(*ROUND, END, seats(0, 1), *ROUND[:2], *later, seats=3)).tap("Standings")
    visitor.tap("Iris, round 2: Away").tap("Use these cards", hand=LOW).tap("Save and add up")
    if not later:
        visitor.tap("Only this hand")
    assert (hands(visitor), visitor.state["order"]) == (([48, 58, 22], []), [0, 1])


@pytest.mark.parametrize("left", [[END, seats(0, 1)], [seats(0, 1), END]], ids=["this round", "an earlier round"])
def test_a_hand_in_a_leavers_away_cell_offers_her_return(visitor, left):
    visitor.sit_down(sheaf(*ROUND, *left, *ROUND[:2], seats=3)).tap("Standings")
    visitor.tap("Iris, round 2: Away").tap("Use these cards", hand=LOW).tap("Save and add up")
    assert visitor.all("#notice p")[0].startswith("Iris left in round")
    answer = visitor.prepare("Iris returns")
    answer(), answer()
    assert (hands(visitor), visitor.entries[-2:]) == (([48, 58, 22], []), [seats(0, 1, 2), hand(2, LOW)])
    assert "Iris" in visitor.tap("Another round").all("#players a")


def test_correcting_a_leavers_hand_breaks_no_rule(visitor):
    visitor.sit_down(sheaf(hand(2, "ivy " * 7), seats(0, 1), seats=3)).tap("Standings").tap("Iris, round 1")
    visitor.tap("Correct this hand").tap("Use these cards", hand=LOW).tap("Replace Iris's hand")
    assert hands(visitor) == ([0, 0, 11], [])


@pytest.mark.parametrize(("moved", "to"), [("Poppy held", 1), ("Ronan held", 0)])
def test_a_hand_moved_to_a_player_who_has_one_offers_to_swap_the_two(visitor, moved, to):
    visitor.sit_down(sheaf(*ROUND[:2], END)).tap("Log").tap(moved).tap("Save the correction", player=to)
    assert "has a hand in round 1 already" in visitor.all("#notice p")[0]
    assert hands(visitor.tap("Swap the two hands")) == ([29, 24], [])
    assert hands(visitor.tap("Undo")) == ([24, 29], [])


def test_a_second_hand_put_into_the_log_is_asked_about(visitor):
    visitor.sit_down(sheaf(*ROUND[:2], END)).tap("Log").tap("Poppy held").tap("Add before")
    visitor.tap("Save the correction", player=1, hand=LOW)
    assert (visitor.status, "Swap the two" in visitor.text) == (422, False)


def test_a_newcomer_to_fleur_is_told_that_she_starts_next_round(visitor):
    visitor.sit_down(fleur(coin(0), seats(0, 1, 2, Gran="nut")))
    assert visitor.all("#who-2 .helpers") == ["Next round"]
    assert visitor.open(f"{visitor.url}?player=2").all("#turn-barrier") == [
        "Gran came in during this round, and starts next round."
    ]


@pytest.mark.parametrize(
    "file",
    [fleur(coin(0), coin(1), move("skip", 2), seats=3), sheaf(*ROUND[:2], END, *ROUND[:2], seats=3)],
    ids=["fleur", "sheaf"],
)
def test_a_player_seated_by_mistake_is_taken_out_and_then_shown_nowhere(visitor, file):
    table = visitor.sit_down(file).tap("Change set-up").tap("Save", name_2="").url
    assert (visitor.entries[-1], len(visitor.state["players"])) == (seats(0, 1), 3)
    assert len(visitor.tap("Change set-up").page.select(".seat:not([hidden])")) == 2
    if file["game"] == "fleur":
        assert "Iris" not in visitor.open(f"{table}/count").text
        visitor.tap("Who won?", friendship_0=10, coins_1=0, cards_0=1)
    else:
        visitor.open(table).tap("Finish")
    for path in (table, f"{table}/print", f"{table}/print?round=1", "/past", "/history", "/past/results.csv"):
        page = visitor.open(path).page.get_text()
        assert ("Ronan" in page, "Iris" in page) == (True, False), path


@pytest.mark.parametrize(
    ("file", "typed", "message"),
    [
        (fleur(counted(2, cards=1), seats=3), {}, "Iris has played"),
        (fleur(seats=3), {"name_1": ""}, "at least 2 players"),
        (fleur(seats=3), {"name_0": "Pip"}, "Take a player out first"),
    ],
)
def test_a_name_that_cannot_be_cleared_says_why(visitor, file, typed, message):
    visitor.sit_down(file).tap("Change set-up").tap("Save", name_2="", **typed)
    assert (message in visitor.all("#name_2-error")[0], visitor.entries) == (True, file["entries"])


def test_a_player_seated_by_mistake_can_be_taken_out_after_a_count_that_gave_them_nothing(visitor):
    visitor.sit_down(fleur(counted(0, friendship=10), counted(1, friendship=4), END, seats=3, mode="track"))
    visitor.tap("Who won?", coins_0=1, cards_0=1, matching_0=0).tap("Change set-up").tap("Save", name_2="")
    assert "takes them out of its result" in visitor.all("#notice p")[0]
    assert visitor.tap("Record anyway").all(".glance bdi") == ["Poppy", "Ronan"]


def test_nobody_is_said_to_have_come_or_gone_in_a_round_that_was_not_played(visitor):
    visitor.sit_down(sheaf(*ROUND, END, seats(0, 1, 3, Gran=None), FINISH, seats=3))
    assert (visitor.all(".absence"), "Gran" in visitor.text) == (["Left after the last round"], False)
    visitor.sit_down(fleur(*[coin(0), coin(1)] * 3, END, seats(0, 1, 2, Gran="nut"))).tap("Stop and score")
    assert visitor.tap("Who won?").all(".absence") == ["Joined after the last round"]


def test_starting_the_next_round_first_keeps_a_returning_players_turn_to_start(visitor):
    visitor.sit_down(sheaf(*ROUND, END, seats(0, 1), *ROUND[:2], seats=3))
    visitor.tap("Who is playing").tap("Iris returns").tap("Start round 3 first")
    assert (visitor.state["next"], visitor.state["flags"], visitor.entries[-2:]) == (
        2,
        [],
        [END, seats(0, 1, 2) | {"first": 2}],
    )
    assert "Iris, round 2: Away" in visitor.tap("Standings").all("#grid td")
    refused = visitor.post(seats(0, 1) | {"first": 2})
    assert refused.json["error"]["text"].endswith("first: seat 2 is not in the order.")
