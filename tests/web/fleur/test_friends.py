import pytest

from tests.support.games import LAMB, coin, counted, fleur, invite, move

READY = fleur(counted(0, cards=9))


def enter_hedgehog(visitor):
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite", name="Hedgehog", symbol_nut=2, reward_coins=1)
    visitor.tap("Record anyway")


def test_a_friend_is_remembered_for_this_browsers_later_games_only(visitor, other):
    enter_hedgehog(visitor)
    visitor.sit_down(READY).tap("Garden Friend").tap("Hedgehog")
    assert visitor.entries[-1] == invite(0, {"nut": 2}, coins=1) | {"name": "Hedgehog"}
    assert len(visitor.open("/friends").all("a.friend")) == 1
    assert "Hedgehog" not in other.sit_down(READY).tap("Garden Friend").text


def test_a_remembered_friend_is_corrected_and_forgotten(visitor):
    enter_hedgehog(visitor)
    visitor.open("/friends").tap("Hedgehog").tap("Save", symbol_nut=3, reward_friendship=7)
    assert "3 Nuts & Trees; +7 Friendship and +1 Coin" in visitor.all("a.friend")[0]
    assert visitor.tap("Hedgehog").tap("Yes, forget it").all("a.friend") == []


def test_a_friend_needs_a_symbol_and_the_form_keeps_the_rest(visitor):
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite", name="Robin", reward_cards=2)
    assert ("at least one" in visitor.text, visitor.value("name")) == (True, "Robin")
    assert visitor.tap("Invite", symbol_wild=1).tap("Record anyway").entries[-1]["reward"] == {"cards": 2}


def test_symbols_that_leave_one_friend_in_the_list_invite_that_friend(visitor):
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite", symbol_grass=3)
    assert (visitor.entries[-1], visitor.open("/friends").all("a.friend")) == (move("invite", 0, **LAMB), [])


def test_symbols_that_two_friends_show_ask_which(visitor):
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite", symbol_grass=3, reward_friendship=3)
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite", symbol_grass=3)
    assert ("2 Garden Friends show those symbols" in visitor.text, len(visitor.entries)) == (True, 1)


def test_a_friend_with_no_friendship_is_asked_about_along_with_any_objection(visitor):
    visitor.sit_down(fleur()).tap("Garden Friend").tap("Invite", symbol_nut=1)
    assert all(part in visitor.all("#notice")[0] for part in ("Poppy has 0 cards", "gives no Friendship"))
    assert visitor.open("/friends").all("a.friend") == []
    assert visitor.sit_down(READY).post(invite(0, {"nut": 1})).status_code == 200


def test_every_phone_is_offered_the_creators_friends_and_those_invited_also_in_a_rematch(visitor, other):
    enter_hedgehog(visitor)
    table = visitor.open("/new/fleur").tap("Start", likes_0="nut", likes_1="nut").url
    visitor.meanwhile(counted(0, cards=1), invite(0, {"wild": 1}, friendship=1) | {"name": "Owl"})
    assert other.open(table).tap("Garden Friend").all(".known bdi") == ["Owl", "Hedgehog", "Lamb"]
    assert other.open("/past").tap("Rematch").tap("Start").tap("Garden Friend").all(".known bdi") == [
        "Hedgehog",
        "Lamb",
    ]


@pytest.mark.parametrize("cards", [3, 2])
@pytest.mark.parametrize(
    ("answer", "recorded", "remembered"),
    [("It is Lamb", move("invite", 0, **LAMB), 0), ("It is another", invite(0, {"grass": 3}, friendship=2), 1)],
)
def test_lamb_entered_without_its_cards_is_asked_about_once(visitor, cards, answer, recorded, remembered):
    visitor.sit_down(fleur(counted(0, cards=cards))).tap("Garden Friend").tap(
        "Invite", symbol_grass=3, reward_friendship=2
    )
    assert visitor.all("#notice p") == ["Lamb shows those symbols and gives +2 Friendship and +2 cards."]
    visitor.tap(answer)
    if cards == 2:
        assert "Poppy has 2 cards" in visitor.all("#notice p")[0]
        visitor.tap("Record anyway")
    assert (visitor.entries[-1], len(visitor.open("/friends").all("a.friend"))) == (recorded, remembered)


def test_a_remembered_friends_symbols_and_reward_make_no_nameless_copy(visitor):
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite", symbol_grass=3, reward_friendship=2, reward_cards=2)
    assert (visitor.entries[-1], visitor.open("/friends").all("a.friend")) == (move("invite", 0, **LAMB), [])


def test_a_correction_to_a_remembered_friends_symbols_and_reward_names_it(visitor):
    visitor.sit_down(fleur(coin(0))).tap("Log").tap("Poppy took").tap("Garden Friend")
    visitor.tap("Save the correction", symbol_grass=3, reward_friendship=2, reward_cards=2)
    assert visitor.entries[-1]["with"] == move("invite", 0, **LAMB)


def test_invite_is_the_only_button_that_records_a_new_friend(visitor):
    visitor.sit_down(READY).tap("Garden Friend")
    assert visitor.all("#new-friend button:not([type=button], [form])") == ["Invite"]
