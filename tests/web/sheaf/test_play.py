from tests.support.games import BEST, END, FINISH, POPPIES, SHEAF_TABLE, UNDO, amend, batch, hand, move, seats, sheaf


def test_hands_are_picked_card_by_card_without_javascript(visitor):
    visitor.sit_down(sheaf())
    for name in ("Rose",) * 7:
        visitor.tap(f"Add {name}")
    visitor.tap("Next: Ronan").tap("Use these cards", hand=POPPIES).tap("Save and add up")
    assert visitor.all("#grid small:first-child, #grid bdi, #grid .sum") == ["1st", "Ronan", "24", "2nd", "Poppy", "3"]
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


def test_a_correction_overtaken_by_the_next_round_still_goes_to_its_own(visitor):
    visitor.sit_down(sheaf(hand(0, POPPIES), hand(1, BEST))).tap("Ronan, round 1").tap("Correct this hand")
    visitor.tap("Use these cards", hand="7 ivy").meanwhile(END)
    assert "Saving now corrects round 1." in visitor.tap("Replace").text
    assert visitor.tap("Replace").entries[-1] == amend(2, hand(1, "ivy " * 7))


def test_tracked_turns_fill_the_discard_area_and_call_the_score(visitor):
    visitor.sit_down(sheaf()).tap("Track turns").tap("Swap")
    assert "Poppy must draw" in visitor.text
    visitor.tap("Draw").tap("Swap")
    assert visitor.entries == [move("draw", 0), move("swap", 1)]
    for _ in range(9):
        visitor.tap("Draw")
    assert "10 of 10" in visitor.text
    assert "Poppy's hand" in visitor.tap("Time to score").text


def correct(visitor, seat, round):
    links = visitor.open(visitor.url.partition("?")[0] + "?view=standings").page.select(f"#standing-{seat} a.button")
    visitor.open(next(link["href"] for link in links if f"round {round}" in link.text))
    return visitor.tap("Correct this hand") if visitor.all(".one-hand") else visitor


def cells(visitor, seat):
    return [cell.partition(": ")[2] for cell in visitor.all(f"#standing-{seat} td:not(.sum)")]


def test_every_hand_of_every_round_has_its_own_correction(visitor):
    correct(visitor.sit_down(SHEAF_TABLE), 0, 1)
    assert visitor.all("h1, #total") == ["Correcting round 1", "24"]
    visitor.tap("Use these cards", hand="7 poppies").tap("Replace Poppy's hand")
    assert cells(visitor, 0) == ["9†, Corrected", "24"]
    correct(visitor, 0, 2).tap("Use these cards", hand="7 daisies").tap("Replace")
    assert (cells(visitor, 0), visitor.state["over"]) == (["9†, Corrected", "1†, Corrected"], True)
    assert visitor.tap("Print").all(".night .drawn") == ["29", "13", "9 †", "1 †"]
    assert "Replaced later in the round." in visitor.tap("List every move").text


def test_a_hand_that_a_round_ended_without_is_put_in(visitor):
    correct(visitor.sit_down(sheaf(hand(0, POPPIES), END)), 1, 1).tap("Use these cards", hand=BEST).tap("Save")
    assert (visitor.entries[-1], visitor.state["flags"]) == (amend(2, batch(hand(1, BEST), END)), [])


def test_a_corrected_hand_is_asked_about_a_third_hawthorn_and_its_flag_shows_on_the_result(visitor):
    correct(visitor.sit_down(SHEAF_TABLE), 0, 1).tap("Use these cards", hand="2 hawthorn, 5 violet").tap("Replace")
    assert visitor.status == 422
    assert visitor.tap("Record anyway").all("#grid .mark") == ["!", "†"]
    assert "would make 3" in visitor.tap("Ronan, round 1").all(".one-hand .error")[0]


def test_a_refused_hand_waits_while_the_other_is_mended(visitor):
    visitor.sit_down(sheaf(hand(0, "hawthorn " * 2 + "violet " * 5))).tap("Use these cards", hand=BEST).tap("Save")
    visitor.tap("Poppy, entered").tap("Remove Hawthorn").tap("Add Violet").tap("Replace Poppy's hand")
    assert (visitor.all(".tray h2, #total"), visitor.tap("Save").state["flags"]) == (["RRonan's hand", "29"], [])


def test_undo_takes_back_a_card_while_cards_are_picked_and_otherwise_says_what_it_undid(visitor):
    visitor.sit_down(sheaf(hand(0, POPPIES))).tap("Add Rose").tap("Add Ivy").tap("Undo")
    assert (visitor.value("hand"), visitor.state["version"]) == ("rose", 1)
    assert visitor.open(visitor.url.partition("?")[0]).tap("Undo").all(".banner") == ["Poppy's hand was undone."]


def test_cards_picked_for_a_round_do_not_come_back_once_it_has_ended(visitor):
    for closing, heading in ((END, "Round 2"), (FINISH, "Result")):
        picked = visitor.sit_down(sheaf(hand(0, POPPIES))).tap("Use these cards", hand=BEST).url
        visitor.tap("Save").meanwhile(closing)
        assert (visitor.open(picked).all("h1"), visitor.page.select("#slots [data-card]")) == ([heading], [])


def test_turn_tracking_stays_through_an_undo_and_a_draw_with_a_hand_in(visitor, other):
    other.open(visitor.sit_down(sheaf()).tap("Track turns").tap("Draw").tap("Undo").url.partition("?")[0])
    assert visitor.all("h2")[0] == other.all("h2")[0] == "Discard area: 0 of 10"
    assert "1 of 10" in visitor.sit_down(sheaf(hand(1, BEST))).tap("Track turns").tap("Draw").text


def test_a_player_who_sits_out_is_not_asked_for_a_hand(visitor):
    visitor.sit_down(sheaf(move("draw", 0), move("draw", 1), seats(0, 2), hand(0, POPPIES), seats=3))
    assert visitor.all("#players a") == ["Poppy, entered", "Iris"]
    visitor.tap("Use these cards", hand=BEST).tap("Save and add up").tap("Another round")
    assert (visitor.status, visitor.state["flags"]) == (200, [])
    assert (cells(visitor.tap("Standings"), 1), visitor.all(".absence")) == (["Away", "Away"], ["Left in round 1"])


def test_a_question_about_finishing_is_asked_on_the_standings(visitor):
    visitor.sit_down(sheaf(hand(0, POPPIES))).tap("Standings").tap("Another round")
    assert (visitor.status, len(visitor.all("#grid tbody tr"))) == (422, 2)
    assert "Ronan's hand" in visitor.tap("Record anyway").text


def test_a_cell_opens_its_hand_for_a_player_or_a_watcher_and_not_once_it_is_undone(visitor, other):
    cell = visitor.sit_down(sheaf(hand(0, POPPIES), hand(1, BEST))).tap("Ronan, round 1").url
    other.open(visitor.game["watch_url"]).tap("Ronan, round 1")
    assert visitor.all(".scored") == other.all(".scored")
    assert (other.all(".prize"), "Correct" in other.text, visitor.game["id"] in other.response.text) == (
        ["29"],
        False,
        False,
    )
    visitor.meanwhile(UNDO)
    assert cells(visitor.open(cell), 1) == ["Enter"]


def test_a_result_shows_the_winners_best_sheaf_and_then_everyones(visitor):
    visitor.sit_down(SHEAF_TABLE)
    assert (visitor.all(".winner .prize"), visitor.all(".gallery :is(.prize, figcaption)")) == (
        ["24"],
        ["24", "1st Poppy 48 in all 24 points", "29", "2nd Ronan 42 in all 29 points"],
    )
    assert visitor.sit_down(sheaf(FINISH)).all(".winner h2, .gallery") == ["Poppy and Ronan share the win!"]
