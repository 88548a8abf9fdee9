"""Several phones, double taps and bad connections."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import at_version, control, correcting, double_tap, tap
from tests.support.games import END, added, coin, counted, event, fleur
from tests.support.server import Server


def coins(server, game):
    return [player["coins"] for player in server.state(game)["players"]]


@pytest.mark.journey
def test_two_phones_stay_in_step_through_a_race_a_double_tap_and_a_dropped_connection(server, phone):
    game = server.create(fleur(coin(0)))
    one, two, watcher = phone(game["url"]), phone(game["url"]), phone(game["watch_url"])

    tap(two, "Event")
    tap(one, one.locator("#coin"))
    expect(two.locator("#latest")).to_contain_text("Ronan took 2 Coins")
    tap(two, "+3 Coins")
    expect(two.locator("#unsaved li")).to_have_text(["Ronan rolled +3 Coins.", "Ronan took 2 Coins."])
    tap(two, "Discard")
    assert coins(server, game) == [4, 4]

    double_tap(one, one.locator("#coin"))
    at_version(two, 3)
    assert coins(server, game) == [6, 4]

    one.context.set_offline(True)
    tap(one, one.locator("#coin"))
    expect(one.locator("#connection")).to_contain_text("Not saved yet: Ronan took 2 Coins.")
    assert coins(server, game) == [6, 4]
    one.context.set_offline(False)
    for page in (one, two, watcher):
        at_version(page, 4)
    expect(one.locator("#connection")).to_be_empty()
    assert coins(server, game) == [6, 6]


def test_a_tap_whose_answer_was_lost_is_sent_again_after_a_reload_and_counts_once(server, phone):
    game = server.create(fleur())
    page, keys = phone(game["url"]), set()
    page.on("request", lambda request: request.method == "POST" and keys.add(request.post_data_json["key"]))
    page.route(game["url"], lambda route: (route.fetch(), route.abort()))
    tap(page, page.locator("#coin"))
    expect(page.locator("#connection")).to_contain_text("Not saved yet")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    page.wait_for_function("() => localStorage.length === 0")
    assert (coins(server, game), len(keys)) == ([4, 2], 1)
    expect(page.locator("#notice")).to_have_count(0)


def test_taps_outlast_a_restart_of_the_server_and_a_closed_tab(tmp_path, phone):
    with Server(tmp_path) as server:
        game = server.create(fleur(mode="track"))
        page = phone(game["url"])
        server.stop()
        tap(page, *correcting("Ronan", "more", "more", "more"))
        expect(page.locator("#connection")).to_contain_text("Not saved yet: Ronan gained 1 Friendship (×3).")
        context = page.context
        page.close()
        server.start()
        page = context.new_page()
        page.goto(game["url"])
        at_version(page, 3)
        assert server.state(game)["players"][1]["friendship"] == 3


@pytest.mark.journey
def test_two_quick_taps_on_plus_add_two(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    tap(page, "Poppy: Correct")
    for number, gap in enumerate((0, 120), 1):
        double_tap(page, control(page, "Poppy: 1 Friendship more"), gap)
        at_version(page, 2 * number)
    assert server.state(game)["players"][0]["friendship"] == 4


def test_end_round_queues_behind_taps_still_on_their_way(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    page.context.set_offline(True)
    tap(page, *correcting("Poppy", "more", "more"), "Ronan: Garden Friend", "+1", "End round 1")
    page.context.set_offline(False)
    expect(page.locator("#latest")).to_contain_text("Round 1 is over")
    assert [player["friendship"] for player in server.state(game)["players"]] == [2, 1]


def test_queued_taps_that_lose_a_race_are_listed_and_never_doubled(server, phone):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    page.context.set_offline(True)
    tap(page, *[*correcting("Ronan", "more"), *correcting("Poppy", "more")] * 2)
    server.record(game, added(0, friendship=2))
    page.context.set_offline(False)
    expect(page.locator("#unsaved li").first).to_have_text("Poppy gained 1 Friendship (×2).")
    assert [player["friendship"] for player in server.state(game)["players"]] == [2, 2]


def test_a_typed_count_survives_leaving_and_is_told_when_another_phone_confirms(server, phone):
    game = server.create(fleur(counted(0, friendship=10)))
    server.record(game, END)
    one, two = phone(game["url"]), phone(game["url"])
    two.locator("[name=coins_1]").fill("8")
    tap(two, "Menu", "Fix something", "Log and corrections")
    expect(two.locator("h1")).to_have_text("Log")
    for leave in (two.go_back, two.reload):
        leave()
        expect(two.locator("[name=coins_1]")).to_have_value("8")
    tap(one, "Who won?")
    tap(two, "Another phone has moved the game on")
    expect(two.locator(".winner h2")).to_have_text("Poppy wins!")


def test_record_anyway_sends_the_edited_form_and_enter_does_not_force(server, phone):
    game = server.create(fleur())
    page = phone(f"{game['url']}/count")
    page.locator("[name=friendship_0]").fill("21")
    tap(page, "Who won?")
    expect(page.locator("#notice")).to_contain_text("far beyond the end of the track")
    page.locator("[name=friendship_1]").fill("8")
    page.locator("[name=friendship_1]").press("Enter")
    expect(page.locator("[name=coins_0]")).to_be_focused()
    page.locator("[name=coins_0]").fill("5")
    control(page, "Record anyway").tap()
    expect(page.locator(".winner")).to_contain_text("Poppy wins! with 25 points")
    assert [player["friendship"] for player in server.state(game)["players"]] == [21, 8]
    assert coins(server, game) == [5, 2]


def test_back_without_a_connection_arrives_when_it_returns_and_history_stays_short(server, phone):
    page = phone(server.create(fleur(counted(0, cards=3), counted(1, cards=3)))["url"])
    before = page.evaluate("history.length")
    for version in (3, 4):
        tap(page, page.locator("#friend"), "Lamb")
        at_version(page, version)
    tap(page, page.locator("#friend"), "Add Wild")
    assert page.evaluate("history.length") == before + 1
    page.context.set_offline(True)
    page.go_back()
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator("#turn")).to_contain_text("Poppy's turn")
    expect(page.locator("#connection")).to_be_empty()


def test_a_double_tap_on_a_location_does_not_pick_from_its_sheet(server, phone):
    game = server.create(fleur(counted(0, cards=3)))
    page = phone(game["url"])
    double_tap(page, control(page, "Trading Post"))
    tap(page, "Close")
    double_tap(page, page.locator("#friend"))
    expect(control(page, "Lamb")).to_be_visible()
    assert server.state(game)["version"] == 1


def test_news_does_not_disturb_a_form_being_filled_in(server, phone):
    game = server.create(fleur())
    page = phone(f"{game['url']}/players/0")
    tap(page, "Type a recount")
    page.locator("[name=coins_0]").fill("17")
    server.record(game, counted(1, coins=9))
    at_version(page, 1)
    expect(page.locator("[name=coins_0]")).to_be_focused()
    control(page, "Save the recount").tap()
    at_version(page, 2)
    assert coins(server, game) == [17, 9]


def test_a_phone_that_slept_rests_then_catches_up_and_cannot_drag_the_game_back(server, phone):
    game = server.create(fleur())
    page, polls = phone(), []
    # The page is hidden from the start, so that no poll is under way when the clock jumps.
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.goto(game["url"])
    page.on("request", lambda request: request.resource_type == "fetch" and polls.append(request.url))
    server.record(game, END, event(1, "coins-3"))
    page.clock.run_for(10_000)
    assert polls == []
    tap(page, page.locator("#coin"))
    expect(page.locator("#unsaved .theirs li")).to_have_text(["The round ended.", "Ronan rolled +3 Coins."])
    assert coins(server, game) == [2, 5]

    server.record(game, coin(0))
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    at_version(page, 3)
    page.clock.fast_forward("30:00")
    expect(page.locator("#connection")).to_contain_text("Resting")
    server.record(game, coin(1))
    page.locator("h1").tap()
    at_version(page, 4)


@pytest.mark.parametrize("scorer", [False, True], ids=["table", "scorer"])
def test_the_screen_is_kept_awake(server, phone, scorer):
    page = phone()
    # As Safari does, it refuses a lock that no click has asked for.
    page.add_init_script("""addEventListener("click", () => (window.clicked = true), true);
      navigator.wakeLock.request = async (type) => {
        if (!window.clicked) throw new DOMException("No activation", "NotAllowedError");
        return (window.locked = type, { released: false });
      }""")
    page.goto(f"{server.url}/sheaf" if scorer else server.create(fleur())["url"])
    page.locator("h1").tap()
    assert page.wait_for_function("() => window.locked").json_value() == "screen"
