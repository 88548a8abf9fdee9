"""No tap is dropped, and none is guessed at."""

import json
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser import Answers, at_version, control, correcting, pick, tap
from tests.support.games import BEST, END, LAMB, POPPIES, UNDO, added, coin, counted, fleur, hand, move, sheaf

MORE = correcting("Poppy", "more")
# The controls that the mark lies over.
COVERED = """() => {
  const mark = document.getElementById("connection").getBoundingClientRect();
  return [...document.querySelectorAll("#page :is(a, button, summary, input)")].filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const across = left < mark.right - 1 && right > mark.left + 1;
    return control.checkVisibility() && across && top < mark.bottom - 1 && bottom > mark.top + 1;
  }).map(({ outerHTML }) => outerHTML);
}"""


def listed(page):
    return page.locator("#unsaved ul:not(.theirs) li")


def offline_while(page, taps, other_phone):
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
    page.route("**/unsaved.js", lambda route: route.abort())
    page.goto(game["url"])
    server.record(game, END)
    tap(page, *MORE[:-1])
    expect(page.locator("#notice")).to_contain_text("Yours was not recorded")
    assert page.evaluate("localStorage.length") == 0


def test_an_undo_is_listed_but_never_sent_again(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    offline_while(page, [*MORE, "Undo"], lambda: server.record(game, END))
    expect(listed(page)).to_contain_text(["Poppy gained 1", "never sent again"])
    tap(page, "Record them")
    page.wait_for_function("() => localStorage.length === 0")
    assert server.entries(game) == [END, added(0, friendship=1)]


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
    page.locator("body.has-pad").wait_for()
    page.context.set_offline(True)
    for cards in (BEST, POPPIES.replace("violet", "ivy")):
        pick(page, cards)
        tap(page, page.locator("#next"))
        expect(page.locator("#slots [data-card]")).to_have_count(0)
    page.context.set_offline(False)
    expect(listed(page)).to_contain_text(["Ronan held 2 Rose"])
    at_version(page, 2)
    tap(page, "Record them anyway")
    at_version(page, 3)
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
def test_the_mark_covers_no_control_and_moves_none(server, phone, width):
    flagged = server.create(fleur(coin(1), seats=4))["url"]
    screens = [
        (flagged, "#coin"),
        (f"{flagged}/players/0", "#steps button"),
        (server.create(fleur(mode="track"))["url"], "#moves button"),
        (server.create(sheaf(move("draw", 0)))["url"], "#draw"),
    ]
    for url, selector in screens:
        page = phone(url, viewport={"width": width, "height": 600})
        Answers(page)
        button = page.locator(selector).first
        before = button.bounding_box()
        button.tap()
        page.clock.run_for(1000)
        expect(page.locator("#connection")).to_contain_text("Not saved yet")
        expect(page.locator("#connection")).to_be_in_viewport(ratio=0.99)
        assert (page.evaluate(COVERED), button.bounding_box()) == ([], before), url
        page.context.close()


# Notes each tap as it enters the outbox, and each that the list is told to discard.
WITNESS = """{
  const note = (name, taps) => sessionStorage.setItem(name, JSON.stringify({
    ...JSON.parse(sessionStorage.getItem(name)), ...Object.fromEntries(taps.map((tap) => [tap.key, tap.told])),
  }));
  const store = Storage.prototype.setItem;
  Storage.prototype.setItem = function (name, value) {
    if (name.startsWith("outbox:")) note("made", JSON.parse(value));
    store.call(this, name, value);
  };
  window.outbox = () => JSON.parse(localStorage.getItem(`outbox:${location.pathname}`)) ?? [];
  const discarding = () => note("discarded", outbox().filter((tap) => tap.held));
  addEventListener("click", ({ target }) => target.textContent === "Discard" && discarding(), true);
}"""
# Presses a button if a finger could, and says whether it did.
PRESS = """([selector, at]) => {
  const live = (one) => !one.matches(":disabled, [aria-disabled]") && getComputedStyle(one).pointerEvents !== "none";
  const buttons = [...document.querySelectorAll(selector)].filter(live);
  buttons[at % buttons.length]?.click();
  return buttons.length > 0;
}"""


@pytest.mark.parametrize("mode", ["track", "helpers"])
def test_every_tap_of_two_phones_on_a_bad_network_is_stored_once_listed_or_discarded(server, phone, mode):
    """The seed gives the taps and the faults. However they interleave, the accounts must balance."""
    chance, game = random.Random(mode), server.create(fleur(counted(0, coins=50), counted(1, coins=50), mode=mode))
    phones, network, presses = [phone(), phone()], {}, 0
    moves = "#steps :is([value$=':1'], [value$='cards:2:event'])" if mode == "track" else "#coin, #flower, .grand"

    def carry(route):
        fault = network[route.request.frame.page] if route.request.resource_type == "fetch" else "sound"
        if fault == "answers lost":
            route.fetch()
        route.continue_() if fault == "sound" else route.abort()

    for page in phones:
        network[page] = "sound"
        page.add_init_script(WITNESS)
        page.route("**/games/**", carry)
        page.goto(game["url"])
    for _ in range(90):
        page, roll, at = chance.choice(phones), chance.random(), chance.randrange(6)
        if roll < 0.2:
            network[page] = chance.choice(["sound", "sound", "cut off", "answers lost"])
        elif roll < 0.26:
            page.reload()
        elif roll < 0.4:
            page.evaluate(PRESS, ["#unsaved .pair button", at])
        else:
            presses += page.evaluate(PRESS, [moves, at])
        page.clock.run_for(chance.choice([0, 30, 460]) if mode == "track" else 460)
    network.update(dict.fromkeys(phones, "sound"))

    made, unrecorded = {}, {}
    for page in phones:
        page.wait_for_function("() => outbox().every((tap) => tap.held)")
        made |= page.evaluate("JSON.parse(sessionStorage.made)")
        unrecorded |= page.evaluate("JSON.parse(sessionStorage.discarded ?? '{}')")
        for each in page.evaluate("outbox()"):
            expect(listed(page).filter(has_text=each["told"].rstrip(".")).first).to_be_visible()
            unrecorded[each["key"]] = each["told"]
    stored = server.keys(game)[2:]
    assert (len(made), Counter(made.keys())) == (presses, Counter([*stored, *unrecorded]))
    assert stored and unrecorded
