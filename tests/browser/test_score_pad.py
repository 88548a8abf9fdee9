"""A whole evening on one phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import executable
from tests.support import games, sheets
from tests.support.browser import (
    PHONE,
    UPDATED,
    back,
    control,
    correcting,
    double_tap,
    double_tap_to_leave,
    from_menu,
    pick,
    printed,
    tap,
)
from tests.support.games import BEST, POPPIES
from tests.support.server import SITE, write_site
from tests.support.sheets import THIRD, kept, stored

STORE = "([name, text]) => localStorage.setItem(name, text)"
WEEK_MS = 7 * 24 * 3600 * 1000


def start(page, tile, *names):
    tap(page, tile)
    page.locator("#set-up").wait_for()
    for seat, name in enumerate(names):
        page.get_by_label(f"Player {seat + 1}").fill(name)
    for seat in range(page.locator(".seat:has([name^=name_]:not(:placeholder-shown)) .tiles").count()):
        page.locator(f"[name=likes_{seat}][value=nut]").check()
    tap(page, "Start")


def enter(page, *hands):
    for cards in hands:
        pick(page, cards)
        expect(page.locator("#breakdown")).to_contain_text("different flowers")
        tap(page, page.locator("#next"))


def exported(page):
    with page.expect_download() as download:
        from_menu(page, "Export")
    return json.loads(download.value.path().read_text())


@pytest.mark.journey
def test_an_evening_of_both_games_outlasts_the_host_the_browser_and_a_week(browser, host, tmp_path):
    def restarted():
        options = {"executable_path": executable("chromium-headless-shell"), **PHONE}
        context = browser.browser_type.launch_persistent_context(tmp_path / "phone", **options)
        context.clock.install()
        context.on("weberror", lambda error: errors.append(error.error))
        context.pages[0].goto(host.url + SITE)
        return context.pages[0]

    errors = []
    page = restarted()
    page.wait_for_function("() => navigator.serviceWorker.controller")
    start(page, "Start a table", "Poppy", "Ronan", "Iris")
    host.stop()
    enter(page, POPPIES, BEST, THIRD)
    tap(page, "Another round", "Sits out: Ronan")
    enter(page, POPPIES)
    from_menu(page, "Home")
    start(page, "Track a game")
    tap(page, "Poppy: Event die", "+2 Friendship", "Ronan: Garden Friend", "+5", "End round 1")
    expect(page.locator("#latest")).to_contain_text("Ronan starts")
    page.context.close()

    page = restarted()
    page.clock.fast_forward(WEEK_MS)
    tap(
        page,
        "La Petite Fleur Poppy, Ronan and Iris Round 2",
        "Ronan: Garden Friend",
        "+4",
        *correcting("Ronan", "more"),
    )
    expect(page.locator("#news")).to_contain_text("This is the last round!")
    tap(page, "End round 2", "Poppy: 1 Coin more")
    page.reload()
    for button in ("Poppy: 1 card more", "Iris: 1 matching symbol more"):
        tap(page, "Who won?", button)
    tap(page, "Who won?")
    expect(page.locator("#winner")).to_contain_text("Ronan wins! with 10 points")
    expect(page.locator("#explained-1 .parts li")).to_contain_text(
        ["in round 1 +5", "in round 2 +4", "Added in round 2"]
    )
    assert games.totals(games.state(exported(page))) == [6, 10, 0]
    tap(page, "Share")
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 1080)
    tap(page, "Close", "Print")
    assert len(printed(page)) == 1
    tap(page, "Back to the game")
    from_menu(page, "Home")

    tap(page, "Sheaf Poppy, Ronan and Iris Round 2")
    enter(page, BEST)
    tap(page, "Finish")
    expect(page.locator("#grid .sum")).to_have_text(["48", "35", "24"])
    tap(page, "Iris, round 1", "Correct this hand", "Remove Primrose", "Add Rose", "Replace Iris's hand")
    expect(page.locator("#winner")).to_contain_text("Poppy wins! with 48 points")
    file = exported(page)
    assert ([player["total"] for player in games.state(file)["players"]], games.flags(file)) == ([48, 24, 30], [])
    tap(page, "Rematch")
    expect(page.locator(".tray h2")).to_contain_text("Poppy's hand")
    from_menu(page, "Home")
    expect(page.locator(".entry")).to_contain_text(["Round 1", "Ronan wins with 10", "Poppy wins with 48"])
    page.context.close()
    assert errors == []


def test_a_game_keeps_its_deck_and_rulings_through_an_update_of_the_site(host, phone, tmp_path):
    page = phone(host.url + SITE)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    tap(page, "Start a table")
    control(page, "House rules").tap()
    page.locator("[name=repeat][value=sets]").check()
    back(page)
    start(page, "Start a table", "Poppy", "Ronan")
    address = page.url
    write_site(tmp_path)
    page.evaluate(UPDATED)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(address)
    enter(page, BEST, "rose rose rose rose daisy daisy ivy")
    expect(page.locator("#grid .sum")).to_have_text(["24", "14"])
    expect(page.locator("h1")).to_contain_text("Revised deck")
    page.goto(host.url + SITE)
    start(page, "Start a table")
    pick(page, BEST)
    expect(page.locator("#total")).to_have_text("29")


def test_set_up_refuses_by_the_field_and_keeps_what_was_typed(server, phone):
    page = phone(f"{server.url}/pad/fleur")
    for fields, at, refusal in (
        ({"name_0": "D'Arcy"}, "name_1", "needs at least 2 players"),
        ({"name_1": " d’arcy"}, "name_1", "Two players are called d’arcy"),
        ({"name_1": "W" * 41}, "name_1", "this one has 41"),
        ({"name_1": "<b>Bo</b>"}, "likes_0", "Choose the symbol"),
    ):
        for name, text in fields.items():
            page.locator(f"[name={name}]").fill(text)
        page.reload()
        tap(page, "Start")
        expect(page.locator(f"#{at}-error")).to_contain_text(refusal)
        expect(page.locator(".error")).to_be_in_viewport()
    for seat in (0, 1):
        page.locator(f"[name=likes_{seat}][value=nut]").check()
    double_tap(page, control(page, "Start"))
    expect(page.locator(".player bdi")).to_have_text(["D'Arcy", "<b>Bo</b>"])
    assert len(stored(page)) == 1


def test_it_asks_about_too_many_copies_and_missing_hands_and_undo_takes_each_back(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "sheaf", [sheets.hand(1, 0, BEST)]))
    from_menu(page, "Standings")
    tap(page, "Finish")
    expect(page.locator("#notice")).to_contain_text("At least two play each round")
    tap(page, "OK", "Enter the missing hands")
    enter(page, "hawthorn hawthorn ivy ivy ivy ivy ivy")
    expect(page.locator("#notice")).to_contain_text("The deck has 2 Hawthorn cards and Poppy holds 1, so Ronan's hand")
    tap(page, "Record anyway")
    from_menu(page, "Standings")
    expect(page.locator(".flagged")).to_have_count(1)
    tap(page, "Another round")
    expect(page.locator("#notice")).to_contain_text("No hand is entered for Iris.")
    tap(page, "Sit them out")
    from_menu(page, "Standings")
    tap(page, "Finish")
    expect(page.locator("#grid tbody th bdi")).to_have_text(["Poppy", "Ronan", "Iris"])
    tap(page, "Undo", "Undo", "Undo")
    expect(page.locator("#taken-back")).to_contain_text("Ronan's hand was undone.")
    expect(page.locator(".tray h2")).to_contain_text("Ronan's hand")


def test_picked_cards_outlast_a_reload_go_to_the_right_name_and_never_to_a_later_round(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "sheaf", seats=2))
    pick(page, "rose rose")
    page.reload()
    tap(page, "Ronan")
    address = page.url
    enter(page, BEST.removeprefix("rose rose"))
    expect(page.locator("#held")).to_have_text("0 of 7 cards")
    enter(page, POPPIES)
    tap(page, "Another round")
    page.goto(address)
    expect(page.locator("h1, #held")).to_have_text(["Round 2", "0 of 7 cards"])


def test_a_count_comes_back_after_its_undo_but_not_once_the_track_has_moved(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "fleur", [sheets.add(0, 5, "friend")], seats=2))
    from_menu(page, "Stop and score")
    tap(page, "Poppy: 1 Friendship more", "Back to the game", "Poppy: Garden Friend", "+5", "End round")
    expect(page.locator("[name=friendship_0]")).to_have_value("10")
    for name in ("coins_0", "cards_0", "matching_0"):
        page.locator(f"[name={name}]").fill("3")
    tap(page, "Who won?", "Undo")
    expect(page.locator("[name=matching_0]")).to_have_value("3")


def test_a_second_tab_follows_and_a_tap_on_a_stale_screen_is_not_recorded(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "fleur"))
    other = page.context.new_page()
    other.goto(page.url)
    double_tap(other, control(other, "End round 1"))
    expect(page.locator("h1")).to_have_text("Round 2")
    ((name, text),) = stored(page).items()
    page.evaluate(STORE, [name, text.replace('"key":"', '"key":"other')])
    tap(page, "End round 2")
    expect(page.locator("#notice")).to_contain_text("changed in another tab")
    expect(page.locator("h1")).to_have_text("Round 2")


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError'); } })",
    ],
    ids=["full", "blocked"],
)
def test_with_no_storage_the_pad_says_so_and_goes_on(server, phone, refusal):
    page = phone()
    page.add_init_script(refusal)
    page.goto(f"{server.url}/pad/sheaf")
    for seat in (0, 1):
        page.locator(f"[name=name_{seat}]").fill(games.NAMES[seat])
    tap(page, "Start")
    for cards in (POPPIES, BEST):
        expect(page.locator(".banner")).to_contain_text("not storing the game")
        for card in cards.split():
            page.locator(f"[name=add][value={card}]").tap()
        tap(page, page.locator("#next"))
    tap(page, "Finish")
    assert games.state(exported(page))["winners"] == [1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"entries"', '"entries'),
        ('"version":2', '"version":3'),
        ('"hand"', '"x"'),
        ('"game":"sheaf"', '"game":"whist"'),
    ],
)
def test_a_sheet_that_cannot_be_read_is_kept_and_named_and_the_rest_work(host, phone, old, new):
    page, site = phone(), host.url + SITE.rstrip("/")
    kept(page, site, "sheaf", sheets.night())
    ((name, sound),) = stored(page).items()
    page.evaluate(STORE, [name, text := sound.replace(old, new)])
    kept(page, site, "sheaf")
    page.goto(f"{site}/")
    expect(page.locator(".entry")).to_contain_text(["Resume", re.compile(r"Sheaf\s+It cannot be read.*20\d\d")])
    control(page, "It cannot be read").tap()
    with page.expect_download() as download:
        tap(page, "Export")
    assert download.value.path().read_text() == text
    tap(page, "Erase for good")
    expect(page.locator(".entry")).to_have_count(1)


def test_erase_asks_first(server, phone):
    page = phone()
    page.goto(address := kept(page, server.url, "fleur"))
    from_menu(page, "Erase")
    tap(page, "Keep it")
    from_menu(page, "Erase")
    tap(page, "Erase for good")
    page.wait_for_url(f"{server.url}/")
    page.goto(address)
    expect(page.locator("main")).to_contain_text("not on this phone")


def test_the_static_count_outlasts_its_back_arrow_and_is_kept_as_a_game(host, phone):
    page = phone(host.url + SITE)
    tap(page, "Score a finished game", "Player 1: 1 Friendship more", "Home", "Score a finished game")
    expect(page.locator("[name=friendship_0]")).to_have_value("1")
    for name, text in {
        "name_0": "Isla",
        "friendship_1": "0",
        "coins_0": "1",
        "cards_0": "1",
        "matching_0": "0",
    }.items():
        page.locator(f"[name={name}]").fill(text)
    tap(page, "Who won?", "Keep this game")
    expect(page.locator("#name_1-error")).to_be_in_viewport()
    page.locator("[name=name_1]").fill("Theo")
    tap(page, "Who won?", "Keep this game")
    page.wait_for_url("**/pad/fleur/**")
    assert games.totals(games.state(exported(page))) == [5, 0]
    from_menu(page, "Home")
    expect(page.locator(".entry")).to_contain_text("Isla wins with 5")
    tap(page, "Score a finished game")
    expect(page.locator("[name=friendship_0]")).to_have_value("")


@pytest.mark.parametrize(
    ("game", "taps", "seats"),
    [("fleur", sheets.seven_rounds(), 4), ("sheaf", sheets.night(3, 2), 3)],
    ids=["fleur", "sheaf"],
)
def test_a_game_reads_the_same_on_the_pad_and_once_one_tap_has_moved_it_to_the_server(server, phone, game, taps, seats):
    def read(result, printout):
        found = []
        for address, parts in (
            (result, "main > :not(.links):visible"),
            (printout, ".paper"),
            (f"{printout}&round=2", ".paper"),
        ):
            page.goto(address)
            found.append("".join("".join(page.locator(parts).all_inner_texts()).split()))
            assert parts != ".paper" or [len(printed(page, paper)) for paper in ("A4", "Letter")] == [1, 1]
        return found

    page = phone(reduced_motion="reduce")
    address = kept(page, server.url, game, taps, seats)
    on_the_pad = read(address, f"{address}&view=print")
    page.goto(f"{server.url}/past")
    double_tap_to_leave(page, control(page, "Move to the server"))
    expect(page.locator("article")).to_contain_text(["Hide"])
    table = server.url + page.locator("article .entry").get_attribute("href")
    assert (read(table, f"{table}/print?"), stored(page)) == (on_the_pad, {})


def test_the_no_connection_page_offers_the_pad_and_this_phones_games(laptop, phone):
    page = phone(laptop.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    laptop.stop()
    page.reload()
    start(page, "Start a table", "Poppy", "Ronan")
    enter(page, BEST)
    from_menu(page, "Home")
    expect(page.locator("h1")).to_have_text("No connection")
    tap(page, "Resume")
    expect(page.locator(".tray h2")).to_contain_text("Ronan's hand")
