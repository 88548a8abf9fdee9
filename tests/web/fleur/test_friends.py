from tests.support.games import counted, fleur, invite

READY = fleur(counted(0, cards=9))


def enter_hedgehog(visitor):
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite this", name="Hedgehog", symbol_nut=2, reward_coins=1)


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
    visitor.sit_down(READY).tap("Garden Friend").tap("Invite this", name="Robin", reward_cards=2)
    assert ("at least one" in visitor.text, visitor.value("name")) == (True, "Robin")
    assert visitor.tap("Invite this", symbol_wild=1).entries[-1]["reward"] == {"cards": 2}
