"""People come and go."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import at_version, centre, control, double_tap, pause, pick, tap
from tests.support.games import BEST, POPPIES, TRACKED, coin, fleur, seats, sheaf


@pytest.mark.journey
def test_a_fleur_game_with_a_leaver_and_a_newcomer(server, phone):
    game = server.create(fleur(seats=3))
    page, watcher = phone(game["url"]), phone(game["watch_url"])
    version = 0

    def play(*moves):
        nonlocal version
        for taps in moves:
            tap(page, *taps)
            at_version(page, version := version + 1)

    take = [page.locator("#coin")]
    play(
        take,
        take,
        ["Event", "+3 cards"],
        take,
        [page.locator("#flower")],
        ["Menu", "Fix something", "Who is playing", "Iris leaves"],
    )
    expect(watcher.locator("#tallies")).to_contain_text("Away: Iris")
    play(take, take, ["End round 1"])
    play(take)
    tap(page, "Menu", "Fix something", "Who is playing")
    page.get_by_label("Name").fill("Gran")
    play([page.get_by_label("Flowers"), "Join the game"], *[take] * 5, ["End round 2"])
    expect(page.locator("#turn")).to_contain_text("Gran's turn")
    state = server.state(game)
    assert ([player["coins"] for player in state["players"]], state["flags"]) == ([14, 11, 2, 2], [])
    tap(page, "Menu", "Stop and score")
    page.locator("[name=friendship_3]").fill("10")
    play(["Who won?"])
    expect(watcher.locator(".winner h2, .absence")).to_have_text(["Gran wins!", "Joined in round 2", "Left in round 1"])


def test_a_sheaf_night_with_a_player_sitting_out(server, phone):
    game = server.create(sheaf(seats=3))
    page = phone(game["url"])

    def hands(*named):
        for name, cards in named:
            expect(page.locator(".tray h2")).to_contain_text(name)
            pick(page, cards)
            tap(page, page.locator("#next"))

    tap(page, "Menu", "Fix something", "Who is playing", "Ronan leaves")
    hands(("Poppy", POPPIES), ("Iris", BEST))
    tap(page, "Another round")
    at_version(page, 4)
    tap(page, "Menu", "Fix something", "Who is playing", "Ronan returns")
    hands(("Iris", "ivy " * 7), ("Poppy", POPPIES), ("Ronan", "daisy " * 7))
    tap(page, "Finish")
    expect(page.locator("#grid td")).to_contain_text(["24", "24", "48", "29", "1", "30", "Away", "1", "1"])
    assert server.state(game)["flags"] == []


def test_a_double_tap_moves_one_player_and_undo_takes_it_back(server, phone):
    game = server.create(fleur(seats=4))
    page = phone(f"{game['url']}/seats")
    double_tap(page, control(page, "Theo moves up"), 250)
    at_version(page, 1)
    tap(page, "Back to the table", "Undo")
    expect(page.locator("#latest")).to_contain_text("This was undone: The order is now Poppy, Ronan, Theo and Iris.")
    assert server.entries(game)[:-1] == [seats(0, 1, 3, 2)]


def test_swapped_names_become_a_change_of_seats(server, phone):
    game = server.create(fleur(coin(0), seats=3))
    page = phone(f"{game['url']}/setup")
    page.get_by_label("Player 1").fill("Ronan")
    page.get_by_label("Player 2").fill("Poppy")
    tap(page, "Save", "They only sit differently")
    at_version(page, 2)
    assert server.entries(game)[-1] == seats(1, 0, 2)


@pytest.mark.journey
def test_a_rematch_reaches_the_other_phone_and_the_watcher(server, phone):
    game = server.create(TRACKED)
    one, two, watcher = phone(game["url"]), phone(game["url"]), phone(game["watch_url"])
    # Time stands still, so that the second half of a double tap can wait for the new table, however busy the machine.
    pause(one)
    tap(one, "Rematch")
    spot = centre(control(one, "Start"))
    tap(one, "Start")
    expect(one.locator(".js .fleur-table")).to_be_visible()
    one.touchscreen.tap(*spot)
    tap(two, "Join it")
    tap(watcher, "Watch it")
    for page in (one, two, watcher):
        at_version(page, 0)
    assert (one.url == two.url, "/watch/" in watcher.url) == (True, True)
    expect(one.locator(".panel[open]")).to_have_count(0)
