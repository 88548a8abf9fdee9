"""Only what the browser calls a click is a tap."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import at_version, centre, control, pick, tap
from tests.support.games import BEST, added, coin, fleur, hand, sheaf

pytestmark = pytest.mark.journey


def touch(page, *steps):
    """Each step is what the fingers do, and the spot of each that it is about, by the finger's number."""
    tools = page.context.new_cdp_session(page)
    for kind, fingers in steps:
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        tools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_two_fingers_on_two_places_record_no_move(server, phone):
    game = server.create(fleur())
    page = phone(game["url"])
    first, second = ({finger: centre(page.locator(place))} for finger, place in enumerate(("#flower", "#coin")))
    touch(page, ("Start", first), ("Start", first | second), ("End", first), ("End", second))
    tap(page, page.locator("#coin"))
    expect(page.locator("#latest")).to_contain_text("took 2 Coins")
    page.wait_for_function("() => localStorage.length === 0")
    assert server.entries(game) == [coin(0)]


def test_two_fingers_on_two_flowers_pick_no_card(server, phone):
    page = phone(f"{server.url}/sheaf")
    first, second = ({finger: centre(control(page, name))} for finger, name in enumerate(("Add Rose", "Add Ivy")))
    touch(page, ("Start", first), ("Start", first | second), ("End", first), ("End", second))
    pick(page, "poppy")
    expect(page.locator("#hand")).to_have_value("Poppy")


def test_scrolling_from_a_flower_does_not_pick_it(server, phone):
    page = phone(f"{server.url}/sheaf?hand=rose,ivy,foxglove")
    x, y = centre(control(page, "Add Cowslip"))
    touch(page, ("Start", {0: (x, y)}), *(("Move", {0: (x, y - 8 * step)}) for step in range(1, 8)), ("End", {}))
    page.wait_for_function("() => scrollY > 0")
    expect(page.locator("#held")).to_have_text("3 of 7 cards")


def test_a_touch_that_gives_no_click_picks_no_card(server, phone):
    """These are the events of a touch that stops a scroll, which cannot be timed against a real one."""
    page = phone(f"{server.url}/sheaf?hand=rose")
    for event in ("pointerdown", "touchstart", "pointerup", "touchend"):
        control(page, "Add Ivy").dispatch_event(event)
    expect(page.locator("#held")).to_have_text("1 of 7 cards")


def test_every_kind_of_table_plays_without_request_submit(server, phone):
    """Safari has it only from version 16."""
    page = phone()
    page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    cards = [f"[name=add][value={card}]" for card in BEST.split()]
    for file, selectors, entry in (
        (fleur(), ["#coin"], coin(0)),
        (fleur(mode="track"), ["#seat-1 .figure", "[value='add:1:friendship:1']"], added(1, friendship=1)),
        (sheaf(), [*cards, "#next"], hand(0, BEST)),
    ):
        game = server.create(file)
        page.goto(game["url"])
        expect(page.locator("html.js")).to_have_count(1)
        tap(page, *map(page.locator, selectors))
        at_version(page, 1)
        assert server.entries(game) == [entry]
