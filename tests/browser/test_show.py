"""The sheaf on the seventh card, the result's build-up, and the picture that Share sends."""

import struct

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import (
    at_version,
    back,
    control,
    double_tap,
    double_tap_to_leave,
    faults,
    pick,
    tap,
    until_gone,
)
from tests.support.games import BEST, END, POPPIES, hand, sheaf
from tests.support.server import HOME_NETWORK, Server

SEVEN_KINDS = "rose poppy daisy ivy primrose violet cornflower"
# Animations follow the document's own clock. This holds each at its start, so that a test can set the moment.
HOLD = """const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  animation.pause();
  return animation;
};"""
SHOWING = """(all) => all.map((element) => {
  for (; element; element = element.parentElement) if (getComputedStyle(element).opacity < 0.9) return false;
  return true;
})"""
LIT = "(all) => all.flatMap((glow, at) => (getComputedStyle(glow).fillOpacity > 0.5 ? [at] : []))"
UNCOVERED = """(line) => {
  const { left, top, bottom } = line.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => line.contains(document.elementFromPoint(left + 60, y)));
}"""
# Keeps the SVG that is painted and what is handed to the share sheet.
SHARE_SHEET = """const serialize = XMLSerializer.prototype.serializeToString;
XMLSerializer.prototype.serializeToString = function (svg) {
  window.words = [...svg.querySelectorAll("text")].map((text) => text.textContent.trim());
  return (window.traced = serialize.call(this, svg));
};
navigator.canShare = () => true;
navigator.share = async (data) => (window.shared = [Object.keys(data), data.files[0].type]);"""


def held(phone, url, **options):
    page = phone(**options)
    page.add_init_script(HOLD)
    page.goto(url)
    return page


def move_to(page, ms):
    page.evaluate("(ms) => document.getAnimations().forEach((animation) => (animation.currentTime = ms))", ms)


def showing(page, selector):
    return page.locator(selector).evaluate_all(SHOWING)


def playing(page):
    return page.evaluate("document.getAnimations().some(({ id }) => id === 'show')")


@pytest.mark.journey
@pytest.mark.parametrize("seats", [0, 3, 8], ids=["scorer", "table", "full-table"])
def test_the_seventh_card_shows_the_sheaf_its_total_its_first_combo_and_next_at_once(server, phone, seats):
    page = held(phone, server.create(sheaf(seats=seats))["url"] if seats else f"{server.url}/sheaf")
    pick(page, SEVEN_KINDS)
    page.clock.run_for(500)
    first = page.locator(".made > li").first
    expect(first).to_have_text("+7 Seven different flowers")
    assert (first.evaluate(UNCOVERED), showing(page, ".prize, .made > li")[:3]) == (True, [True, True, False])
    expect(page.locator("#sheaf")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".prize, #total")).to_have_text(["21", "21"])
    tap(page, "Next")
    expect(page.locator("#total")).to_have_text("0")
    expect(control(page, "Add Rose")).to_be_visible()


def test_each_combo_is_in_view_and_lights_its_own_flowers_as_it_arrives_and_when_it_is_tapped(server, phone):
    page = held(phone, server.create(sheaf(seats=5))["url"])
    pick(page, POPPIES)
    page.clock.run_for(500)
    lit = []
    for at, line in enumerate(page.locator(".made .combo").all()):
        move_to(page, 950 + 700 * at)
        assert (line.evaluate(UNCOVERED), showing(page, ".made .combo").count(True)) == (True, at + 1)
        lit.append(page.locator(".bloom > circle").evaluate_all(LIT))
    assert lit[:5] == [[0, 4, 5, 6], [0, 1], [2, 3], [0, 1, 2, 3], [5]]
    tap(page, page.locator("#sheaf"))
    tap(page, page.get_by_text("A second pair"))
    move_to(page, 900)
    assert (page.locator(".bloom > circle").evaluate_all(LIT), all(showing(page, ".made .combo"))) == ([2, 3], True)


def test_a_double_tap_on_the_seventh_card_opens_nothing_that_comes_under_the_finger(server, phone):
    page = phone(f"{server.url}/sheaf?hand=6+ivy")
    double_tap(page, control(page, "Add Hawthorn"))
    assert (page.locator(".shield").count(), page.locator("details[open], dialog").count()) == (1, 0)


def test_the_next_hand_opens_at_the_top(server, phone):
    page = phone(server.create(sheaf())["url"])
    pick(page, BEST)
    page.evaluate("scrollTo(0, 300)")
    tap(page, "Next")
    expect(page.locator("#total")).to_have_text("0")
    assert page.evaluate("scrollY") == 0


def test_another_phones_hand_does_not_fold_the_flowers_away_from_a_change(server, phone):
    game = server.create(sheaf(hand(0, BEST), seats=3))
    page = phone(f"{game['url']}?player=0")
    tap(page, "Change a card")
    server.record(game, hand(1, POPPIES))
    at_version(page, 2)
    expect(page.locator("#message")).to_have_text("Tap one of your cards to take it out.")
    expect(control(page, "Remove Rose")).to_be_focused()


def at_the_final_count(server):
    file = games.six_rounds()
    game = server.create(file | {"entries": file["entries"][:77]})
    server.record(game, END)
    return game


@pytest.mark.journey
def test_a_result_builds_up_to_its_winner_once_on_a_watching_screen_too(server, phone):
    game = at_the_final_count(server)
    player, watcher = held(phone, game["url"]), held(phone, game["watch_url"])
    tap(player, "Who won?")
    for page in (player, watcher):
        expect(page.locator(".winner h2")).to_have_text("Ronan wins!")
        move_to(page, 800)
        rows = page.locator(".glance bdi").all()
        in_view = [row.inner_text() for row in sorted(rows, key=lambda row: row.bounding_box()["y"])]
        assert (in_view, any(showing(page, ".winner h2, .sum"))) == (games.NAMES[:4], False)
        widths = page.locator("[data-seat='1'] rect").evaluate_all(
            "all => all.map((one) => one.getBoundingClientRect().width)"
        )
        assert [width > 5 for width in widths] == [True, False, False, False]
        move_to(page, 2850)
        assert (showing(page, ".winner h2"), all(showing(page, ".glance .sum"))) == ([False], True)
    tap(player, player.locator("h1"))
    assert (playing(player), showing(player, ".winner h2")) == (False, [True])
    for name in ("Share", "Print", "Rematch"):
        expect(control(player, name)).to_be_in_viewport(ratio=0.99)
    watcher.reload()
    assert not playing(watcher)
    tap(player, "Menu", "Fix something", "Log", "Back to the table")
    expect(player.locator("#winner")).to_be_visible()
    assert not playing(player)


def test_reduced_motion_shows_everything_at_once(server, phone):
    page = held(phone, server.create(games.TRACKED)["url"], reduced_motion="reduce")
    assert (playing(page), page.locator(".suspense").count()) == (False, 0)
    page.goto(f"{server.url}/sheaf")
    pick(page, BEST)
    assert not playing(page)


@pytest.mark.parametrize(
    ("file", "query", "words"),
    [
        (games.TRACKED, "", ["La Petite Fleur, 4 July 2026", "Ronan", "wins!", "with 15 points", "Poppy", "14"]),
        (games.SHEAF_TABLE, "", ["Sheaf, 4 July 2026", "Poppy", "wins!", "Everyone's best sheaf", "Ronan", "29"]),
        (games.SHEAF_TABLE, "?view=cell&seat=0&deal=1", ["Poppy", "24", "4 Poppies, Violet, Primrose, Cornflower"]),
    ],
    ids=["fleur", "sheaf", "one-sheaf"],
)
def test_share_sends_one_picture_and_no_link(server, phone, file, query, words):
    game = server.create(file | {"created": "2026-07-04"})
    page = phone()
    page.add_init_script(SHARE_SHEET)
    page.goto(game["url"] + query)
    control(page, "Share").tap()
    assert page.wait_for_function("() => window.shared").json_value() == [["files"], "image/png"]
    assert set(words) <= set(page.evaluate("words"))
    assert [secret for secret in (game["id"], str(server.port) + "/") if secret in page.evaluate("traced")] == []


def test_without_a_share_sheet_or_a_server_the_picture_is_shown_for_saving(tmp_path, phone):
    with Server(tmp_path) as server:
        page = phone(server.create(games.TRACKED)["url"].replace("127.0.0.1", HOME_NETWORK), reduced_motion="reduce")
        server.stop()
        until_gone(page)
        tap(page, "Share")
        with page.expect_download() as saved:
            tap(page, "Save the picture")
        png = saved.value.path().read_bytes()
        assert (png[1:4], struct.unpack(">I", png[16:20]), len(png) > 50_000) == (b"PNG", (1080,), True)
        assert [fault for fault in faults(page) if not fault.startswith("Overlap")] == []
        tap(page, "Close")
        expect(page.locator("dialog")).to_have_count(0)


def test_back_from_a_rematch_finds_the_result_and_not_its_form(server, phone):
    page = phone(server.create(games.TRACKED)["url"])
    tap(page, "Rematch")
    page.locator("[name=likes_0][value=grass]").tap()
    page.reload()
    double_tap_to_leave(page, control(page, "Start"))
    expect(page.locator("#matching-0")).to_contain_text("Grass")
    back(page)
    expect(page.locator("#rematch")).to_contain_text("A rematch has begun.")


ABOVE_THE_BAR = """(each) =>
  each.getBoundingClientRect().bottom <= document.querySelector(".onward").getBoundingClientRect().top + 1"""
NOTE_THE_PICTURE = """new MutationObserver(([{ addedNodes: [card] }]) => (window.pictured ??= card.textContent))
  .observe(document.body, { childList: true })"""


@pytest.mark.parametrize("where", ["scorer", "table"])
def test_once_a_good_hand_has_been_presented_all_its_combos_are_in_view(server, phone, where):
    page = phone(f"{server.url}/sheaf" if where == "scorer" else server.create(games.sheaf(seats=3))["url"])
    pick(page, games.BEST)
    bouquet = page.locator("#sheaf .bouquet")
    presented = bouquet.bounding_box()["height"]
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    assert presented > 2 * bouquet.bounding_box()["height"]
    assert page.locator(".made > li", has_text="Hawthorn").evaluate(ABOVE_THE_BAR)


def test_the_swaps_open_in_view_and_nothing_covers_them(server, phone):
    page = phone(f"{server.url}/sheaf?hand=2+rose,ivy,poppy,violet,cowslip,daisy")
    tap(page, "Could it have been better?")
    expect(page.locator("#advice p")).to_be_in_viewport()
    for part in page.locator("#advice tr, #advice p").all():
        part.tap(trial=True)
        assert part.evaluate(ABOVE_THE_BAR)


def test_a_shared_picture_has_every_winners_sheaf_its_deck_and_its_house_rule(server, phone):
    hands = [games.hand(seat, games.POPPIES) for seat in (0, 1)]
    file = games.sheaf(*hands, games.FINISH, deck=games.THISTLES, rulings={"repeat": "sets"})
    page = phone(server.create(file)["url"], reduced_motion="reduce")
    expect(page.locator("#winner .sheaf")).to_contain_text(["Poppy's sheaf", "Ronan's sheaf"])
    page.evaluate(NOTE_THE_PICTURE)
    page.locator("[data-share]").dispatch_event("click")
    expect(page.locator("dialog img")).to_be_visible()
    assert all(said in page.evaluate("pictured") for said in ("Thistle trial deck.", "House rule: a flower's combos"))


@pytest.mark.parametrize("path", ["/new/fleur", "/pad/fleur"])
def test_a_seat_is_emptied_with_one_tap_and_someone_else_starts(server, phone, path):
    page = phone(server.url + path)
    for seat, name in enumerate(games.NAMES[:3]):
        page.get_by_label(f"Player {seat + 1}").fill(name)
    for seat in (1, 2):
        page.locator(f"[name=likes_{seat}][value=nut]").check()
    control(page, "Remove from seat 1").tap()
    tap(page, "Start")
    expect(page.locator("#latest")).to_have_text("Ronan starts.")
