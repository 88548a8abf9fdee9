"""Slips of the finger, Back and reload put no wrong figure in, and lose nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import at_version, back, centre, control, double_tap, double_tap_to_leave, pause, pick, tap
from tests.support.games import BEST, END, LAMB, POPPIES, added, coin, counted, fleur, hand, move, sheaf

FIGURES = {"name_0": "Poppy", "name_1": "Ronan"} | {
    f"{tally}_{seat}": figure
    for tally, figure in (("friendship", "10"), ("coins", "4"), ("cards", "1"), ("matching", "0"))
    for seat in (0, 1)
}


def field(page, name):
    return page.locator(f"[name={name}]")


def fill(page, values):
    for name, value in values.items():
        field(page, name).fill(value)


def games_listed(page, server):
    page.goto(f"{server.url}/past")
    return page.locator("article").count()


def test_symbols_survive_a_reload_and_invite_the_friend_that_the_list_shows(server, phone):
    game = server.create(fleur(counted(0, cards=3)))
    page = phone(game["url"])
    tap(page, page.locator("#friend"), *["Add Grass"] * 3)
    page.reload()
    expect(page.locator(".shows [href$='#grass']")).to_have_count(3)
    control(page, "Invite").tap()
    at_version(page, 2)
    assert server.entries(game)[-1] == move("invite", 0, **LAMB)


def test_undo_takes_back_a_card_and_then_says_whose_hand_it_undid(server, phone):
    game = server.create(sheaf(hand(0, POPPIES)))
    page = phone(game["url"])
    pick(page, "rose ivy")
    double_tap(page, control(page, "Undo"))
    expect(page.locator("#held, #message")).to_have_text(["1 of 7 cards", "Took back Ivy."])
    tap(page, "Remove Rose", "Undo")
    expect(page.locator("#message")).to_have_text("Put back Rose.")
    page.reload()
    tap(page, "Undo")
    expect(page.locator("#held")).to_have_text("0 of 7 cards")
    assert server.state(game)["version"] == 1
    tap(page, "Undo")
    expect(page.locator("#taken-back")).to_have_text("Poppy's hand was undone.")
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("accident", ["mend the other hand", "reload"])
def test_a_hand_refused_for_a_third_hawthorn_is_kept(server, phone, accident):
    page = phone(server.create(sheaf(hand(0, "hawthorn " * 2 + "violet " * 5)))["url"])
    pick(page, BEST)
    tap(page, page.locator("#next"))
    page.locator("#notice").wait_for()
    if accident == "reload":
        page.reload()
    else:
        tap(page, "Poppy")
        expect(page.locator(".tray h2")).to_contain_text("Poppy's")
        tap(page, "Change a card", "Remove Hawthorn", "Add Violet", "Replace")
        at_version(page, 2)
    expect(page.locator(".tray h2, #total")).to_have_text(["RRonan's hand", "29"])


def test_back_after_another_round_does_not_bring_old_cards(server, phone):
    page = phone(server.url)
    page.goto(server.create(sheaf(hand(0, POPPIES)))["url"])
    pick(page, "rose rose")
    picking = page.url
    pick(page, BEST.removeprefix("rose rose"))
    tap(page, page.locator("#next"), "Another round")
    at_version(page, 3)
    page.go_back()
    expect(page.locator("h1")).to_have_text("Petal Companion")
    page.goto(picking)
    expect(page.locator("h1, #held")).to_have_text(["Round 2", "0 of 7 cards"])


@pytest.mark.journey
def test_an_earlier_rounds_hand_is_corrected_with_the_picker(server, phone):
    game = server.create(games.SHEAF_TABLE)
    page = phone(game["url"])
    tap(page, "Ronan, round 1", "Correct this hand")
    tap(page, "Remove Hawthorn", "Add Cowslip", "Replace Ronan's hand")
    expect(page.locator("#standing-1 td")).to_contain_text(["24†", "13", "37"])


def test_a_catch_up_comes_back_whole_and_marked_but_not_once_the_game_has_moved_on(server, phone):
    game = server.create(fleur())
    page = phone(game["url"])
    tap(page, "Menu", "Fix something", "Catch up")
    fill(page, {"round": "3", "coins_0": "7"})
    field(page, "turn").select_option("1")
    page.get_by_label("2 Helpers").tap()
    page.reload()
    assert [field(page, name).input_value() for name in ("round", "turn", "coins_0")] == ["3", "1", "7"]
    expect(page.get_by_label("2 Helpers")).to_be_checked()
    expect(page.locator(".kept")).to_contain_text("not recorded yet")
    expect(field(page, "coins_0")).to_have_class("unsaved")
    control(page, "Back to the table").tap()
    tap(page, "Event", "+3 cards")
    at_version(page, 1)
    tap(page, "Menu", "Fix something", "Catch up")
    expect(field(page, "coins_0")).to_have_value("2")
    expect(page.locator(".kept")).to_have_count(0)


def test_a_kept_count_can_be_cleared_and_does_not_outlive_a_tap_on_plus(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(f"{game['url']}/count")
    for forget in (lambda: tap(page, "Clear"), lambda: server.record(game, added(1, friendship=1))):
        field(page, "friendship_0").fill("7")
        page.reload()
        expect(field(page, "friendship_0")).to_have_value("7")
        forget()
        page.goto(f"{game['url']}/count")
        expect(field(page, "friendship_0")).to_have_value("0")


def test_a_count_left_open_while_play_goes_on_does_not_come_back(server, phone):
    game = server.create(fleur())
    page = phone(f"{game['url']}/count")
    field(page, "coins_0").fill("7")
    server.record(game, coin(0))
    at_version(page, 1)
    page.reload()
    expect(field(page, "coins_0")).to_have_value("4")


@pytest.mark.journey
def test_a_finished_game_survives_a_reload_and_is_stored_once(server, phone):
    page = phone(server.url)
    tap(page, "Score a finished game")
    fill(page, FIGURES)
    page.reload()
    tap(page, "Who won?")
    expect(page.locator("[data-tally=friends] .error")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Petal Companion")
    page.go_forward()
    expect(field(page, "name_1")).to_have_value("Ronan")
    fill(page, {"friends_0": "3", "friends_1": "4"})
    tap(page, "Who won?")
    double_tap_to_leave(page, control(page, "Keep this game"))
    # The count names its winner too, so only the version shows that the stored game has opened.
    at_version(page, 1)
    expect(page.locator("#winner h2")).to_have_text("Ronan wins!")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Petal Companion")
    tap(page, "Score a finished game")
    expect(field(page, "name_1")).to_have_value("Ronan")
    expect(field(page, "coins_0")).to_have_value("")
    assert games_listed(page, server) == 1


def test_set_up_shows_its_refusals_and_back_from_the_table_passes_it_by(server, phone):
    page = phone(server.url)
    tap(page, "Track a game")
    fill(page, {"name_0": "Poppy", "name_1": "Ronan", "name_3": "Iris"})
    for seat in (0, 1):
        page.locator(f"[name=likes_{seat}][value=nut]").tap()
    field(page, "colour_1").select_option("red")
    start = page.get_by_role("button", name="Start")
    tap(page, start)
    expect(page.locator("#likes_3-error")).to_be_in_viewport()
    page.locator("[name=likes_3][value=nut]").tap()
    tap(page, start, "Cancel")
    expect(page.locator("#notice")).to_have_count(0)
    tap(page, start, "Record anyway")
    at_version(page, 0)
    page.go_back()
    expect(page.locator("h1")).to_have_text("Petal Companion")
    assert games_listed(page, server) == 1


def test_back_closes_a_sheet_and_returns_from_the_rules(server, phone):
    page = phone(server.url)
    page.goto(server.create(fleur())["url"])
    for sheet in ("Event", "Menu"):
        tap(page, sheet)
        page.wait_for_function("() => history.state.covered")
        back(page)
        expect(page.locator(".panel[open]")).to_have_count(0)
    for taps, leave in ((["Rules"], page.go_back), (["Fix something", "Remembered"], lambda: tap(page, "Back"))):
        tap(page, "Menu", *taps)
        page.wait_for_url(re.compile("back="))
        leave()
        expect(page.locator("#turn")).to_be_visible()
    tap(page, "Event", "+3 Coins")
    page.wait_for_function("() => !history.state.covered")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Petal Companion")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_tap_on_remove_removes_one_game(server, phone, scripts):
    page = phone(java_script_enabled=scripts)
    for _ in range(4):
        page.goto(server.create(sheaf())["url"])
    page.goto(f"{server.url}/past")
    remove = page.get_by_role("button", name="Hide")
    remove.nth(1).click(trial=True)
    # The guard is an animation, whose clock must stand still or a busy machine outlasts it.
    tools = page.context.new_cdp_session(page)
    tools.send("Animation.enable")
    tools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    remove.nth(1).click()
    page.wait_for_url("**removed=*")
    # The next page has drawn, and the second half of the tap finds another game's button under it.
    assert (
        remove.first.evaluate("""(button) => {
      document.getAnimations().forEach((animation) => { animation.pause(); animation.currentTime = 400; });
      return getComputedStyle(button).pointerEvents;
    }""")
        == "none"
    )
    page.mouse.click(*centre(remove.first))
    assert games_listed(page, server) == 3


def test_a_tap_that_crosses_another_phones_move_is_told(server, phone):
    game = server.create(fleur())
    page = phone(game["url"])
    pause(page)
    server.record(game, coin(0))
    for _ in range(100):
        if page.locator("body.settling").count():
            break
        page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_timeout(100)
    page.touchscreen.tap(*centre(page.locator("#coin")))
    expect(page.locator("#notice")).to_contain_text("Yours was not recorded")
    assert server.entries(game) == [coin(0)]


def test_a_track_only_table_goes_on_to_the_rounds_end_after_a_count_of_nine(server, phone):
    game = server.create(fleur(counted(0, friendship=10), mode="track"))
    server.record(game, END, games.batch(counted(0, friendship=9), added(1, friendship=0)))
    page = phone(game["url"])
    tap(page, "Poppy: Correct")
    double_tap(page, control(page, "Poppy: 1 Friendship more"), 0)
    at_version(page, 5)
    expect(page.locator(".banner")).to_have_text("This is the last round!")


def test_a_question_that_moves_the_buttons_does_not_put_another_under_a_tapping_finger(server, phone):
    game = server.create(fleur())
    page = phone(f"{game['url']}/players/0")
    pause(page)
    spot = centre(control(page, "Matching symbols: 1 more"))
    page.touchscreen.tap(*spot)
    page.clock.run_for(300)
    page.locator("#notice").wait_for()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "shield"


@pytest.mark.journey
def test_the_log_tells_a_changed_an_added_and_a_struck_move_apart(server, phone):
    page = phone(server.create(fleur(games.event(0, "coins-2")))["url"] + "/log")
    tap(page, "Poppy rolled", page.get_by_label("+3 cards"), "Save the correction")
    tap(page, "Poppy rolled +3", "Add after", "Coin")
    expect(page.locator("h2")).to_have_text("The forgotten move: Coin")
    tap(page, page.get_by_label("Ronan"), "Save the correction", "Poppy rolled +3", "Strike it out")
    expect(page.locator(".log small:not(.error)")).to_have_text(["Struck out.", "Put in later."])


def test_the_scorer_keeps_typing_through_a_ruling_and_a_visit_to_the_rules(server, phone):
    page = phone(f"{server.url}/sheaf?hand=6+poppy,primrose")
    field(page, "hand").last.fill("4 roses and")
    control(page, "House rules").tap()
    page.get_by_label("combos score again").tap()
    for leave in ("Back", "Score a hand"):
        page.locator("#rules").tap()
        page.wait_for_url("**/rules/**")
        control(page, leave).tap()
        expect(page.locator("#total")).to_have_text("15")
        expect(page.locator("#hand")).to_have_value("4 roses and")


@pytest.mark.parametrize("width", [320, 360])
def test_the_scorers_refusal_covers_no_control(server, phone, width):
    page = phone(f"{server.url}/sheaf?hand={BEST}", viewport={"width": width, "height": 600})
    tap(page, "Change a card", "Add Ivy")
    message, clear, slots = (page.locator(id).bounding_box() for id in ("#message", "#clear", "#slots"))
    assert message["x"] + message["width"] <= clear["x"]
    assert message["y"] + message["height"] <= slots["y"] + 1
