"""No tap is dropped, and none is guessed at."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import Answers, at_version, control, correcting, pause, paused, pick, tap
from tests.support.games import BEST, END, LAMB, UNDO, added, coin, counted, fleur, hand, move, sheaf

MORE = correcting("Poppy", "more")
# The controls, or the title, that the mark lies over.
COVERED = """() => {
  const mark = document.getElementById("connection").getBoundingClientRect();
  const title = new Range();
  title.selectNodeContents(document.getElementById("title"));
  const controls = [...document.querySelectorAll("#page :is(a, button, summary, input)")];
  return [title, ...controls.filter((control) => control.checkVisibility())].filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return left < mark.right - 1 && right > mark.left + 1 && top < mark.bottom - 1 && bottom > mark.top + 1;
  }).map((each) => each.outerHTML ?? "The title");
}"""


def listed(page):
    return page.locator("#unsaved ul:not(.theirs) li")


def offline_while(page, taps, other_phone):
    """The clock stands still, so that a busy machine cannot turn this stumble into an outage."""
    with paused(page):
        answers = Answers(page)
        tap(page, *taps)
        other_phone()
        answers.let_through()


@pytest.mark.parametrize(("choice", "friendship"), [("Record them", 3), ("Discard", 0)])
def test_taps_overtaken_by_the_rounds_end_stay_listed_through_a_reload(server, phone, choice, friendship):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    offline_while(page, MORE * 3, lambda: server.record(game, END))
    for _ in range(2):
        expect(page.locator("#unsaved li")).to_have_text(["Poppy gained 1 Friendship (×3).", "The round ended."])
        expect(page.locator(".figure b").first).to_have_text("0")
        page.reload()
    tap(page, choice)
    page.wait_for_function("() => localStorage.length === 0")
    expect(page.locator("#unsaved")).to_have_count(0)
    assert server.entries(game) == [END, *[added(0, friendship=1)] * friendship]


def test_the_list_needs_nothing_that_is_fetched_after_the_page(server, phone):
    game, page = server.create(fleur(mode="track")), phone()
    loaded = "() => document.readyState === 'complete'"
    page.route("**/*.js", lambda route: route.abort() if page.evaluate(loaded) else route.continue_())
    page.goto(game["url"])
    offline_while(page, MORE, lambda: server.record(game, END))
    expect(listed(page)).to_have_text(["Poppy gained 1 Friendship."])


def test_if_the_list_cannot_be_loaded_the_table_is_plain_forms_and_holds_no_tap(server, phone):
    game, page = server.create(fleur(mode="track")), phone()
    page.route("**/conflicts.js", lambda route: route.abort())
    page.goto(game["url"])
    server.record(game, END)
    tap(page, *MORE[:-1])
    expect(page.locator("#notice")).to_contain_text("Yours was not recorded")
    assert page.evaluate("localStorage.length") == 0


def test_a_tap_and_its_undo_cancel_each_other(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    taps = [*correcting("Ronan", "more"), *MORE, "Undo"]
    offline_while(page, taps, lambda: server.record(game, END))
    expect(listed(page)).to_have_text(["Ronan gained 1 Friendship."])
    tap(page, "Record them")
    page.wait_for_function("() => localStorage.length === 0")
    assert server.entries(game) == [END, added(1, friendship=1)]


def test_a_held_correction_names_its_move(server, phone):
    game = server.create(fleur(coin(0)))
    page = phone(f"{game['url']}/log/1/0")
    offline_while(page, ["Strike it out"], lambda: server.record(game, coin(1)))
    expect(listed(page)).to_have_text(["Striking out: Poppy took 2 Coins."])


def test_a_round_that_both_phones_ended_is_not_ended_twice(server, phone):
    game = server.create(fleur(added(1, friendship=1), mode="track"))
    page = phone(game["url"])
    offline_while(page, [*MORE, "End round", *correcting("Ronan", "more")], lambda: server.record(game, END))
    tap(page, "Record them")
    expect(listed(page)).to_contain_text(["meant for round 1, and the game is in round 2", "Ronan gained"])
    tap(page, "Leave out: The round ended", "Record them")
    at_version(page, 4)
    assert server.entries(game)[1:] == [END, added(0, friendship=1), added(1, friendship=1)]


@pytest.mark.journey
def test_the_loser_of_a_race_is_asked_before_a_move_is_recorded_out_of_turn(server, phone):
    game = server.create(fleur(counted(0, cards=3)))
    page = phone(game["url"])
    tap(page, page.locator("#friend"))
    control(page, "Lamb").wait_for()
    server.record(game, coin(0))
    tap(page, "Lamb")
    expect(page.locator("#unsaved li")).to_contain_text(["Poppy invited Lamb", "Poppy took 2 Coins."])
    tap(page, "Record them")
    expect(page.locator("#unsaved li")).to_contain_text(["It is Ronan's turn, not Poppy's.", "Poppy took 2 Coins."])
    tap(page, "Record them anyway")
    at_version(page, 3)
    assert server.entries(game)[-1] == move("invite", 0, **LAMB)


def test_a_tap_behind_a_lost_answer_is_not_carried_past_another_phones_move(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    page.route(game["url"], lambda route: (route.fetch(), route.abort()))
    tap(page, *MORE * 2)
    expect(page.locator("#connection")).to_contain_text("Not saved yet")
    while not server.state(game)["version"]:
        page.clock.run_for(50)
    server.record(game, END)
    page.unroute_all(behavior="ignoreErrors")
    expect(listed(page)).to_have_text(["Poppy gained 1 Friendship."])
    assert server.entries(game) == [added(0, friendship=1), END]


def test_a_late_undo_and_a_late_hand_that_breaks_a_rule_are_listed(server, phone):
    game = server.create(sheaf(hand(0, "hawthorn " * 2 + "violet " * 5), seats=3))
    page = phone(game["url"])
    pick(page, BEST)
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        tap(page, page.locator("#next"))
    page.context.set_offline(False)
    expect(listed(page)).to_contain_text(["Ronan held 2 Rose"])
    tap(page, "Record them anyway")
    at_version(page, 2)
    page.context.set_offline(True)
    control(page, "Undo").tap()
    expect(page.locator("#connection")).to_have_text("Not saved yet: An undo.")
    server.record(game, UNDO)
    page.context.set_offline(False)
    expect(listed(page)).to_contain_text(["never sent again"])
    expect(control(page, "Record them")).to_have_count(0)


def test_the_outbox_of_an_earlier_release_is_still_sent(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    fields = {"csrf_token": page.locator("[name=csrf_token]").first.input_value(), "version": "0"}
    old = [
        {"key": key, "url": game["url"], "label": MORE[1], "repeats": True}
        | {"fields": fields | {"key": key, "do": "add:0:friendship:1"}}
        for key in "ab"
    ]
    page.evaluate("(taps) => localStorage.setItem(`outbox:${location.pathname}`, taps)", json.dumps(old))
    page.reload()
    at_version(page, 2)
    assert server.state(game)["players"][0]["friendship"] == 2


@pytest.mark.parametrize("width", [320, 740])
def test_the_mark_covers_neither_the_round_nor_a_control_and_moves_none(server, phone, width):
    flagged = server.create(fleur(coin(1), seats=4))["url"]
    screens = [
        (flagged, "#coin"),
        (f"{flagged}/players/0", "#steps button"),
        (server.create(fleur(mode="track"))["url"], "#moves button"),
        (server.create(sheaf(move("draw", 0)))["url"], "#draw"),
        (server.create(sheaf(hand(0, BEST)))["url"], "#undo"),
    ]
    for url, selector in screens:
        page = phone(url, viewport={"width": width, "height": 600})
        pause(page)
        Answers(page)
        button = page.locator(selector).first
        before = button.bounding_box()
        button.tap()
        page.clock.run_for(1000)
        expect(page.locator("#connection")).to_contain_text("Not saved yet")
        expect(page.locator("#connection")).to_be_in_viewport(ratio=0.99)
        assert (page.evaluate(COVERED), button.bounding_box()) == ([], before), url
        page.context.close()
