"""What only a real browser can show of dates and restored games."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from companion.store import games
from companion.store.database import Database
from tests.support.browser import Answers, at_version, centre, control, correcting, faults, tap
from tests.support.games import END, TRACKED, added, coin, event, fleur

MORE = correcting("Poppy", "more")


def restorable(server, game, folder):
    """Backs up now, and gives what takes the game back to that."""

    def run(command):
        subprocess.run([sys.executable, "-m", "companion", command, folder / "saved.json"], env=server.env, check=True)

    def turn_back(*entries):
        database = Database(f"sqlite:///{server.env['COMPANION_DATA_DIR']}/companion.db")
        games.erase(database, game["id"])
        database.close()
        run("restore")
        server.record(game, *entries)

    run("backup")
    return turn_back


def without_news(phone, game):
    """From its very first poll, or one could find the game erased and leave the table."""
    page = phone()
    page.route("**/pulse", lambda route: route.fulfill(status=304))
    page.goto(game["url"])
    return page


def test_a_phone_that_saw_another_log_of_the_same_length_moves_on(server, phone, tmp_path):
    game = server.create(fleur())
    turn_back = restorable(server, game, tmp_path)
    server.record(game, coin(0))
    page = without_news(phone, game)
    turn_back(event(0, "cards-3"))
    page.unroute("**/pulse")
    expect(page.locator("#latest")).to_contain_text("3 cards")


def test_its_taps_are_listed_and_recorded_only_when_asked(server, phone, tmp_path):
    game = server.create(fleur(mode="track"))
    turn_back = restorable(server, game, tmp_path)
    page = without_news(phone, game)
    tap(page, *MORE)
    at_version(page, 1)
    answers = Answers(page)
    tap(page, *MORE * 2)
    turn_back(END)
    answers.let_through()
    expect(page.locator("#unsaved li")).to_have_text(["Poppy gained 1 Friendship (×2)."])
    assert server.entries(game) == [END]
    tap(page, "Record them")
    at_version(page, 3)
    assert server.entries(game) == [END, *[added(0, friendship=1)] * 2]


def test_a_game_is_dated_by_the_phone_that_starts_it(server, phone):
    page = phone(f"{server.url}/new/sheaf", timezone_id="Asia/Kathmandu")
    page.fill("[name=name_0]", "Poppy")
    page.fill("[name=name_1]", "Ronan")
    tap(page, "Start")
    at_version(page, 0)
    _, file = server.request("GET", f"/api/v1/games/{page.url.rpartition('/')[2]}/export")
    assert file["created"].endswith("+05:45")


def test_the_final_counts_date_survives_a_reload_and_is_kept_with_the_game(server, phone):
    page = phone(f"{server.url}/fleur?name_0=Poppy&name_1=Ronan&friendship_0=10")
    page.get_by_label("Date played").fill("2025-12-31")
    page.reload()
    tap(page, "Keep this game")
    at_version(page, 1)
    page.goto(f"{server.url}/past")
    expect(page.locator("a.entry small")).to_have_text("Poppy wins with 14 31 December 2025")


def bring_in(page, server, file):
    page.goto(f"{server.url}/past")
    control(page, "Import a game file").tap()
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(file).encode()})
    page.get_by_role("button", name="Import", exact=True).tap()
    page.wait_for_selector("#imported")


@pytest.mark.journey
def test_importing_twice_says_so(server, phone):
    # A result's parts overlap while it builds up, which the layout check would take for a fault.
    page = phone(reduced_motion="reduce")
    for said in ("The game was imported.", "This game is already here"):
        bring_in(page, server, TRACKED)
        expect(page.get_by_text(said)).to_be_in_viewport()
    assert faults(page) == []


@pytest.mark.parametrize("seats", [3, 4])
def test_what_an_import_did_leaves_the_moves_where_they_will_be(server, phone, seats):
    page = phone()
    for entries in ([coin(0)], [coin(0), event(1, "cards-3")]):
        bring_in(page, server, fleur(*entries, seats=seats, created="2026-03-14T20:30:00-06:00"))
    expect(page.get_by_text("has been brought up to date")).to_be_in_viewport()
    button = page.locator("#moves [value=coin]")
    before = centre(button)
    tap(page, button)
    at_version(page, 3)
    assert centre(button) == before
    expect(page.locator("#imported")).to_have_count(0)
    expect(page.locator("#latest")).to_be_visible()
