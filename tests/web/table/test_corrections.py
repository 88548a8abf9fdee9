import pytest

from tests.support import games
from tests.support.games import END, UNDO, amend, batch, coin, event, fleur, hand, move


def test_round_one_is_fixed_in_round_three_and_the_printout_marks_it(visitor):
    visitor.sit_down(games.TRACKED).tap("Log").open(f"{visitor.url}/1/0").tap("Save", detail="coins-3")
    assert visitor.entries[-1] == amend(1, event(0, "coins-3"))
    assert "Flagged: Poppy has 0 cards; Lamb costs 3." in visitor.text
    log = visitor.url
    assert (visitor.tap("Print").all(".rounds tbody th")[0], visitor.all(".noted")) == ("Round 1 † !", [])
    assert "† Corrected from: Poppy rolled +3 cards." in visitor.tap("List every move").text
    assert "Flagged" not in visitor.open(log).tap("Undo").text


def test_a_move_is_struck_out_and_put_back(visitor):
    visitor.sit_down(fleur(coin(0))).tap("Log").tap("Poppy took").tap("Strike it out")
    assert visitor.all("s") == ["Poppy took 2 Coins."]
    assert visitor.tap("Poppy took").tap("Put back").state["players"][0]["coins"] == 4


@pytest.mark.parametrize(
    ("kind", "typed", "put_in"),
    [
        ("Coin", {"player": 0}, coin(0)),
        ("Flowers", {"player": 0, "detail": "wild"}, move("buy", 0, card="wild")),
        ("Trading Post", {"player": 0, "detail": 0}, move("trade", 0, drawn=0)),
        (
            "Garden Friend",
            {"player": 0, "symbol_nut": 1, "reward_friendship": 1},
            games.invite(0, {"nut": 1}, friendship=1),
        ),
        ("Recount", {"player": 1, "detail": "add", "coins": -1}, games.added(1, coins=-1)),
        ("End of round", {}, END),
    ],
)
def test_a_forgotten_move_is_put_in(visitor, kind, typed, put_in):
    visitor.sit_down(fleur(coin(1))).tap("Log").tap("Ronan took").tap("Add before").tap(kind).tap("Save", **typed)
    assert visitor.entries[-1] == amend(1, batch(put_in, coin(1)))


def test_one_part_of_a_batch_is_changed_alone(visitor):
    visitor.sit_down(fleur(batch(coin(0), move("skip", 1), coin(0)))).tap("Log").tap("not recorded").tap("Coin").tap(
        "Save"
    )
    assert visitor.entries[-1] == amend(1, batch(coin(0), coin(1), coin(0)))


def test_a_hand_from_an_earlier_round_is_retyped(visitor):
    visitor.sit_down(games.SHEAF_TABLE).open(f"{visitor.url}/log/3/0").tap("Save", hand="6 ivy")
    assert "needs all 7 cards" in visitor.text
    visitor.tap("Save", hand="7 daisies")
    assert visitor.entries[-1] == amend(3, hand(0, "daisy " * 7))
    assert visitor.state["winners"] == [1]


def test_correcting_a_move_that_was_just_undone_elsewhere_says_so(visitor):
    visitor.sit_down(fleur(coin(0))).tap("Log").tap("Poppy took").meanwhile(UNDO)
    assert "An undo was just recorded on another phone" in visitor.tap("Strike it out").text


def test_putting_back_the_original_keeps_a_move_added_beside_it(visitor):
    visitor.sit_down(fleur(event(0, "coins-2"))).tap("Log").tap("Poppy rolled").tap("Save", detail="cards-3")
    visitor.tap("Poppy rolled").tap("Add after").tap("Coin").tap("Save", player=1)
    assert "Put back" not in visitor.tap("Ronan took").text
    visitor.tap("Back to the log").tap("Poppy rolled").tap("Put back the original")
    assert visitor.entries[-1] == amend(1, batch(event(0, "coins-2"), coin(1)))


def test_a_correction_sent_again_finds_its_move_after_another_was_added_before_it(visitor):
    visitor.sit_down(fleur(event(1, "coins-2"))).tap("Log").tap("Ronan rolled")
    visitor.meanwhile(amend(1, batch(event(0, "cards-2"), event(1, "coins-2"))))
    assert visitor.tap("Save", detail="coins-3").status == 409
    assert visitor.tap("Save").entries[-1] == amend(1, batch(event(0, "cards-2"), event(1, "coins-3")))


def test_a_struck_line_of_a_catch_up_opens_itself(visitor):
    moves = [END, move("skip", 1), games.counted(0, coins=7)]
    visitor.sit_down(fleur(batch(*moves))).tap("Log").tap("Ronan's turn").tap("Strike it out").tap("Ronan's turn")
    assert visitor.all("s") == ["Ronan's turn was not recorded."]
    assert visitor.tap("Put back").entries[-1] == amend(1, batch(*moves))


def test_a_batch_that_is_full_takes_no_further_move(visitor):
    visitor.sit_down(fleur(batch(*[END] * 50))).tap("Log").tap("The round ended").tap("Add after").tap("Save")
    assert ("up to 50 moves" in visitor.text, len(visitor.entries)) == (True, 1)


def test_a_correction_sent_again_keeps_what_another_phone_corrected(visitor):
    visitor.sit_down(fleur(event(0, "coins-2"))).tap("Log").tap("Poppy rolled").meanwhile(amend(1, event(1, "coins-2")))
    assert visitor.tap("Save", detail="cards-3").tap("Save").entries[-1] == amend(1, event(1, "cards-3"))
