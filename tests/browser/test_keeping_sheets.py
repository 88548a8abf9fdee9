"""The phone holds a sheet's only copy, so a crash, a full store or an upgrade must not lose it."""

import json
import os
import re
import signal
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.browser import executable
from tests.support import games, sheets
from tests.support.browser import PHONE, control, from_menu, tap
from tests.support.server import wait_for
from tests.support.sheets import add, kept, stored

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-3-schema-0005"
FILL = "(texts) => Object.entries(texts).forEach((pair) => localStorage.setItem(...pair))"
FILL_THE_REST = """() => {
  for (let size = 2 ** 22, at = 0; size >= 1; at++) {
    try { localStorage.setItem(`other ${at}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
# Asked after the page's own writes, so it is answered once they are done.
COPIES = """() => new Promise((resolve) => {
  indexedDB.open("pad:/").onsuccess = ({ target: { result: database } }) => {
    database.transaction("texts").objectStore("texts").getAll().onsuccess = ({ target }) => resolve(target.result);
    database.close();
  };
})"""


def copies(page):
    return {copy["name"]: copy["text"] for copy in page.evaluate(COPIES) if copy["name"].startswith("sheet:")}


def five_taps(page):
    for _ in range(5):
        tap(page, "Poppy: Garden Friend", "+1")
    assert wait_for(lambda: copies(page) == stored(page))


def test_a_killed_browser_reopens_with_every_tap(browser, server, tmp_path):
    def started():
        options = {"executable_path": executable("chromium-headless-shell"), **PHONE}
        context = browser.browser_type.launch_persistent_context(tmp_path, **options)
        context.clock.install()
        return context.pages[0]

    page = started()
    page.goto(address := kept(page, server.url, "fleur", seats=2))
    five_taps(page)
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    with page.context.expect_event("close"):
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
    page = started()
    page.goto(address)
    expect(page.locator(".figure b")).to_have_text(["5", "0"])
    page.context.close()


@pytest.mark.parametrize("lost", ["the last taps", "everything"])
def test_the_longer_log_wins_at_load(server, phone, lost):
    page = phone()
    page.goto(kept(page, server.url, "fleur", [add(1, 2, "friend")], seats=2))
    earlier = stored(page)
    five_taps(page)
    page.evaluate(FILL, earlier) if lost == "the last taps" else page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".figure b")).to_have_text(["5", "2"])


def test_an_erased_game_does_not_come_back_from_its_copy(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "fleur"))
    five_taps(page)
    # The page is left before its database answers.
    page.evaluate("() => { indexedDB.open = () => ({}); }")
    from_menu(page, "Erase")
    tap(page, "Erase for good")
    page.wait_for_url(f"{server.url}/")
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('sheet:'))")
    assert (copies(page), page.locator(".entry").count()) == ({}, 0)


@pytest.mark.parametrize("database", ["undefined", "{ open: () => ({}) }"], ids=["missing", "silent"])
def test_the_pad_goes_on_without_its_database(server, phone, database):
    page = phone()
    page.add_init_script(f"Object.defineProperty(window, 'indexedDB', {{ value: {database} }})")
    page.goto(kept(page, server.url, "fleur", seats=2))
    tap(page, "Poppy: Garden Friend", "+1")
    page.reload()
    expect(page.locator(".figure b")).to_have_text(["1", "0"])


def test_the_first_game_asks_for_persistent_storage(server, phone):
    page = phone()
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto(f"{server.url}/pad/sheaf")
    for seat in (0, 1):
        page.locator(f"[name=name_{seat}]").fill(games.NAMES[seat])
    assert not page.evaluate("window.asked")
    tap(page, "Start")
    assert page.evaluate("window.asked")


def test_a_sheet_grows_with_its_moves_and_500_games_fit(server, phone):
    page = phone()
    for game, taps in (("fleur", sheets.seven_rounds()[:-1]), ("sheaf", sheets.night(4, 5)[:-1])):
        kept(page, server.url, game, taps, seats=4)
    # Chromium holds 5 MiB of names and texts.
    assert [500 * len(name + text) < 4 * 2**20 for name, text in stored(page).items()] == [True, True]


def test_home_lists_the_latest_games_and_the_rest_on_request(host, phone):
    page, site = phone(), f"{host.url}/our/games"
    for _ in range(13):
        kept(page, site, "sheaf", sheets.night())
    page.goto(f"{site}/")
    expect(page.locator(".entry")).to_have_count(10)
    control(page, "Show older games (3)").tap()
    expect(page.locator(".entry")).to_have_count(13)


def test_the_last_releases_sheets_migrate_on_a_phone_whose_storage_is_full(server, phone):
    storage, expected = (json.loads((FIXTURE / name).read_bytes()) for name in ("local-storage.json", "expected.json"))
    page = phone(f"{server.url}/healthz")
    page.evaluate(FILL, storage)
    page.evaluate(FILL_THE_REST)
    page.goto(f"{server.url}/past")
    expect(page.locator("article")).to_have_count(len(expected["sheets"]))
    for id, then in expected["sheets"].items():
        expect(page.locator(f"[href$='{id}']")).to_contain_text(then["verdict"] or "Round")
    assert {json.loads(text)["version"] for text in stored(page).values()} == {2}


def test_a_move_whose_answer_was_lost_and_an_undo_leave_one_game_without_the_undone_tap(server, phone):
    page = phone()
    address = kept(page, server.url, "fleur", [add(0, 2, "friend"), add(1, 3, "friend")], seats=2)
    page.goto(f"{server.url}/past")
    page.route("**/sheets", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "Move to the server")
    expect(page.locator("#notice")).to_contain_text("safe on this phone")
    page.goto(address)
    tap(page, "Undo")
    page.goto(f"{server.url}/past")
    tap(page, "Move to the server")
    expect(page.locator("article")).to_have_text([re.compile("Hide")])
    tap(page, "La Petite Fleur")
    expect(page.locator(".figure b")).to_have_text(["2", "0"])


def test_the_sheets_of_format_4_open(server, phone):
    page = phone(f"{server.url}/past")
    page.evaluate(FILL, json.loads((FIXTURE.with_name("format-4-schema-0008") / "local-storage.json").read_bytes()))
    page.reload()
    expect(page.locator("[data-sheets] .entry")).to_contain_text(["Poppy wins with 35", "Gran wins with 12"])
