from collections import Counter

from companion.rules.fleur.rulebook import EVENT_FACES
from companion.web.fleur.forms import FleurTapForm
from tests.support import games
from tests.support.games import END, added, coin, counted, event, fleur, move

FOUR = {f"name_{seat}": games.NAMES[seat] for seat in range(4)} | {
    f"likes_{seat}": games.LIKES[seat] for seat in range(4)
}


def test_a_four_player_game_from_home_to_the_printout(visitor):
    visitor.open("/").tap("Track a game").tap("Start", **FOUR, first=1)
    assert "Ronan's turn" in visitor.text
    for round in (1, 2):
        for _ in range(4):
            visitor.tap("+3 cards")
        visitor.tap("Garden Friend").tap("Lamb")
        visitor.tap("Garden Friend").tap("Invite", symbol_grass=2, reward_friendship=9 if round == 1 else 1)
        for button in ("Face-up Wild" if round == 1 else "Coin", "4", "Coin", "Flower", "Coin", "Skip this turn"):
            visitor.tap(button)
        assert ("This is the last round!" in visitor.text) == (round == 2)
        visitor.tap(f"End round {round}")
        if round == 1:
            assert visitor.all("#latest > span") == [
                "Round 1 is over. Take your Helpers back, and refill the face-up Flowers and Friends to 6."
                " Iris starts, with the token."
            ]
    assert visitor.all("h1") == ["Final count"]
    assert "wins" not in visitor.text
    visitor.tap("Who won?")
    assert visitor.all(".winner h2") == ["Iris wins!"]
    assert "5 Grass & Leaves symbols; 1 more would make it +7" in visitor.text
    assert visitor.state["flags"] == []
    assert "Iris wins! with" in visitor.tap("Print").text


def test_an_objection_stops_a_move_until_it_is_recorded_anyway(visitor):
    visitor.sit_down(fleur(counted(0, coins=1))).tap("Wild")
    assert (visitor.status, visitor.all("#notice p")) == (422, ["Poppy has 1 Coin; a Wild Flower costs 2."])
    assert visitor.state["version"] == 1
    assert "1 flag" in visitor.tap("Record anyway").text
    assert visitor.entries[-1] == move("buy", 0, card="wild")


def test_a_place_that_cannot_be_used_says_why(visitor):
    visitor.sit_down(fleur(event(0, "coins-2"), coin(1)))
    assert visitor.all(".barred :is(.title, small)") == [
        *("Trading Post", "No cards", "Event", "Once a round", "Garden Friend", "No cards")
    ]
    assert visitor.sit_down(fleur(counted(0, coins=1, cards=1))).all(".barred .title") == ["Face-up Wild"]


def test_a_move_for_someone_who_is_not_next(visitor):
    visitor.sit_down(fleur()).open(visitor.page.select(".turn a")[1]["href"])
    assert "It is Poppy's turn, not Ronan's." in visitor.text
    assert visitor.tap("Coin").tap("Record anyway").entries == [coin(1)]


def test_sending_roll_for_me_again_does_not_roll_again(visitor):
    roll = visitor.sit_down(fleur()).prepare("Roll for me")
    assert [roll().status for _ in range(6)] == [200] * 6
    assert [entry["type"] for entry in visitor.entries] == ["event"]


def test_the_app_rolls_every_face_about_equally(make_app):
    app, faces = make_app(secret_key="seed"), Counter()
    for key in range(1200):
        with app.test_request_context(method="POST", data={"key": key, "player": 0, "do": "roll"}):
            faces[FleurTapForm().stored_entry(None)["face"]] += 1
    assert faces.keys() == EVENT_FACES.keys()
    assert all(160 < count < 240 for count in faces.values()), faces


def test_two_people_tapping_end_round_advance_it_once(visitor, other):
    visitor.sit_down(fleur(added(0, friendship=1), mode="track"))
    other.open(visitor.url)
    visitor.tap("End round 1")
    other.tap("End round 1")
    assert other.status == 409
    assert "The end of the round was just recorded on another phone" in other.text
    assert visitor.state["round"] == 2


def test_a_page_reached_by_back_cannot_record_a_second_move(visitor):
    visitor.sit_down(fleur())
    first, second = visitor.prepare("Coin"), visitor.prepare("Wild")
    assert (first().status, second().status, visitor.entries) == (200, 409, [coin(0)])


def test_tracking_only_friendship(visitor):
    visitor.sit_down(fleur(mode="track")).tap("End round 1")
    assert "Nothing was recorded in round 1" in visitor.text
    visitor.tap("Record anyway").tap("Ronan: 1 Friendship more").tap("Poppy: 1 Friendship less")
    assert visitor.entries == [END, added(1, friendship=1), added(0, friendship=-1)]


def test_undo_and_redo_work_after_the_end(visitor):
    visitor.sit_down(games.TRACKED)
    assert "Ronan wins!" in visitor.text
    assert "End round 3" in visitor.tap("Undo").text
    assert "Ronan wins!" in visitor.tap("Redo").text


def test_home_offers_the_game_after_a_restart(visitor, make_app):
    table = visitor.sit_down(fleur()).tap("Coin").url
    visitor.client.application = make_app()
    assert visitor.open("/").tap("Resume").url == table
    assert "Poppy took 2 Coins" in visitor.text


def test_the_flower_button_stands_for_the_row_or_the_deck(visitor):
    visitor.sit_down(fleur()).tap("Flower")
    assert (visitor.entries, visitor.all("#latest")) == (
        [move("buy", 0, card="face-up")],
        ["Last: Poppy bought a Flower."],
    )


def test_a_page_from_an_earlier_release_can_still_buy_from_the_deck(visitor):
    visitor.sit_down(fleur()).control("Flower")["value"] = "buy:deck"
    assert visitor.tap("Flower").entries == [move("buy", 0, card="deck")]


def test_the_end_of_a_round_shows_the_gains_until_the_next_move_which_is_already_on_offer(visitor):
    visitor.sit_down(fleur(*games.TRACKED["entries"][:6])).tap("End round 1")
    assert [gain.split()[0] for gain in visitor.all("#seat-1 .gained")] == ["+2", "−2", "+3"]
    assert visitor.tap("Coin").all(".gained") == []


def test_the_die_shows_the_face_that_was_stored_and_goes_with_an_undo(visitor):
    visitor.sit_down(fleur()).tap("Roll for me")
    tally, number = visitor.entries[0]["face"].split("-")
    assert (visitor.all(".die.thrown"), visitor.page.select_one(".die use")["href"].endswith(tally)) == (
        [f"+{number}"],
        True,
    )
    assert visitor.tap("Undo").all(".die") == []
