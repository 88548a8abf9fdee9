from tests.support.games import BEST, END, POPPIES, hand, move, sheaf


def test_hands_are_picked_card_by_card_without_javascript(visitor):
    visitor.sit_down(sheaf())
    for name in ("Rose",) * 7:
        visitor.tap(f"Add {name}")
    visitor.tap("Next: Ronan").tap("Use these cards", hand=POPPIES).tap("Save and see standings")
    assert [row.split()[0::2] for row in visitor.all("summary .who:first-child")] == [["1stRRonan24"], ["2ndPPoppy3"]]
    assert "Ronan's hand" in visitor.tap("Another round").text


def test_a_third_hawthorn_names_the_holder_and_keeps_the_hand(visitor):
    visitor.sit_down(sheaf(hand(0, "hawthorn " * 2 + "violet " * 5))).tap("Use these cards", hand=BEST).tap("Save")
    assert "Poppy holds 2" in visitor.all("#notice")[0]
    assert visitor.all("#total") == ["29"]
    assert visitor.tap("Record anyway").state["flags"][0]["code"] == "too-many-copies"


def test_everyone_enters_their_own_hand_at_once(visitor, other):
    other.open(visitor.sit_down(sheaf()).url).tap("Ronan").tap("Use these cards", hand=BEST)
    visitor.tap("Use these cards", hand=POPPIES).tap("Next")
    assert other.tap("Next").all(".sum") == ["29", "24"]


def test_a_hand_picked_under_the_wrong_name_is_not_lost(visitor):
    visitor.sit_down(sheaf()).tap("Use these cards", hand=BEST).meanwhile(hand(0, POPPIES))
    assert "Poppy's hand was just recorded on another phone" in visitor.tap("Next").text
    assert "Saving now would replace it" in visitor.text
    assert visitor.control("Replace Poppy's hand")
    assert visitor.tap("Ronan").tap("Save").entries == [hand(0, POPPIES), hand(1, BEST)]


def test_a_correction_overtaken_by_the_next_round_says_where_it_would_go(visitor):
    visitor.sit_down(sheaf(hand(0, POPPIES), hand(1, BEST))).tap("Correct this hand").meanwhile(END)
    assert "would enter these cards for round 2. To correct round 1" in visitor.tap("Replace").text


def test_tracked_turns_fill_the_discard_area_and_call_the_score(visitor):
    visitor.sit_down(sheaf()).tap("Track turns").tap("Swap")
    assert "Poppy must draw" in visitor.text
    visitor.tap("Draw").tap("Swap")
    assert visitor.entries == [move("draw", 0), move("swap", 1)]
    for _ in range(9):
        visitor.tap("Draw")
    assert "10 of 10" in visitor.text
    assert "Poppy's hand" in visitor.tap("Time to score").text
