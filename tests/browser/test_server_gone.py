"""With the server gone, the open page goes on with the score pad, and saves its sheet to the table later."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import (
    at_version,
    back,
    centre,
    control,
    correcting,
    faults,
    from_menu,
    on_plain_http,
    paused,
    pick,
    tap,
    until_gone,
)
from tests.support.games import BEST, END, FINISH, POPPIES, UNDO, coin, counted, fleur, gained, hand, move, sheaf
from tests.support.server import HOME_NETWORK, wait_for
from tests.support.sheets import THIRD, stored
from tests.support.tour import AWKWARD_NAMES

GO_ON, SAVE = "Go on with the score pad", "Save to the table"
FULL = "() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }; }"


@pytest.fixture
def stranded(server, phone):
    """Opens a game on the home network, then cuts the phone off."""

    def open(file, path=""):
        page = on_plain_http(phone, game := server.create(file), path)
        page.context.set_offline(True)
        return game, page

    return open


def go_on(page):
    until_gone(page)
    tap(page, GO_ON)


def save(page):
    page.context.set_offline(False)
    tap(page, SAVE)
    page.locator("#page[data-version]").wait_for()


def lose_answers(page):
    """Each tap reaches the server, but nothing comes back."""
    page.context.set_offline(False)
    page.route(
        re.compile("/games/|/sheets"),
        lambda route: (
            route.fetch(url=route.request.url.replace(HOME_NETWORK, "127.0.0.1"), headers=sent(route)),
            route.abort(),
        ),
    )


def sent(route):
    return {name: value for name, value in route.request.all_headers().items() if name != "origin"}


def enter(page, *hands):
    for cards in hands:
        pick(page, cards)
        tap(page, page.locator("#next"))


def count(page, **figures):
    for name, figure in figures.items():
        page.locator(f"[name={name}]").fill(str(figure))
    tap(page, "Who won?")


def live(page):
    found = page.locator("#page :is(a, button, summary):not([aria-disabled], :disabled)").filter(visible=True)
    return found.evaluate_all("all => all.map((each) => each.ariaLabel ?? each.textContent)")


@pytest.mark.journey
def test_a_table_of_helpers_killed_in_round_1_plays_on_to_a_winner(laptop, phone):
    page = on_plain_http(phone, game := laptop.create(fleur(coin(0))))
    laptop.stop()
    tap(page, "Event", "+2 Friendship")
    until_gone(page)
    assert live(page) == [GO_ON]
    assert page.evaluate("document.documentElement.scrollHeight > innerHeight")
    tap(page, GO_ON)
    expect(page.locator(".figure b")).to_have_text(["0", "2"])
    for _ in range(2):
        tap(page, "Ronan: Garden Friend", "+4", "Poppy: Event die", "+1 Friendship", "End round")
    expect(page.locator("[name=coins_0]")).to_have_value("")
    count(page, coins_0=4, cards_0=1, matching_0=6)
    expect(page.locator("#winner")).to_contain_text("Poppy wins! with 13 points")
    expect(control(page, SAVE)).to_be_disabled()
    tap(page, "Print", "Round 1")
    expect(page.locator(".verdict")).to_have_text("After round 1, Ronan leads with 6 Friendship")
    tap(page, "Back to the game")
    laptop.start()
    save(page)
    expect(page.locator("#winner")).to_contain_text("Poppy wins! with 13 points")
    state = laptop.state(game)
    assert laptop.entries(game)[1:3] == [{"type": "setup", "mode": "track"}, gained(1, "event", friendship=2)]
    assert (games.totals(state), state["flags"], stored(page)) == ([13, 10], [], {})


@pytest.mark.journey
def test_a_sheaf_table_killed_in_round_1_plays_on_and_every_hand_stays_explained(laptop, phone):
    page = on_plain_http(phone, game := laptop.create(sheaf(hand(0, POPPIES), seats=3)))
    pick(page, "rose rose")
    laptop.stop()
    go_on(page)
    enter(page, BEST.removeprefix("rose rose"), THIRD)
    tap(page, "Another round")
    enter(page, THIRD, BEST, POPPIES)
    tap(page, "Finish", "Poppy, round 1")
    expect(page.locator("#breakdown")).to_contain_text("A pair of Poppies")
    back(page)
    tap(page, "Share")
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 1080)
    tap(page, "Close")
    laptop.start()
    for where in ("on the pad", "at the table"):
        expect(page.locator(".winner")).to_contain_text("Poppy wins! with 48 points")
        expect(page.locator("#grid .sum")).to_have_text(["48", "40", "40"])
        if where == "on the pad":
            save(page)
    assert (laptop.state(game)["winners"], laptop.state(game)["version"]) == ([0], 8)


@pytest.mark.parametrize(
    ("file", "path"),
    [
        *((games.TRACKED, path) for path in ("", "/log", "/log/1/0", "/setup", "/count", "/share", "/rules")),
        *((fleur(coin(0)), path) for path in ("/invite/1", "/players/0", "/catch-up", "/seats", "?view=now")),
        *((games.SHEAF_TABLE, path) for path in ("", "?view=cell&seat=0&deal=1")),
        (sheaf(move("draw", 0)), ""),
    ],
)
def test_every_screen_offers_the_pad(stranded, file, path):
    _, page = stranded(file, path)
    go_on(page)
    expect(control(page, SAVE)).to_be_disabled()


def test_an_open_panel_stays_under_the_finger_when_the_server_goes(stranded):
    _, page = stranded(fleur(mode="track"))
    tap(page, "Poppy: Correct", "Poppy: 1 Friendship more")
    until_gone(page)
    tap(page, "Poppy: 1 Friendship more", "Close", GO_ON)
    expect(page.locator("h1, .figure b")).to_have_text(["Round 1", "2", "0"])


def test_an_open_menu_gives_way_to_the_pads_button_only_once_it_is_tapped(stranded):
    _, page = stranded(fleur(mode="track"))
    with paused(page):
        tap(page, "Menu")
    until_gone(page)
    expect(control(page, "Home")).to_be_disabled()
    with paused(page):
        spot = centre(control(page, "Home"))
        for _ in range(2):
            page.touchscreen.tap(*spot)
    tap(page, GO_ON)
    expect(page.locator("h1")).to_have_text("Round 1")


def test_an_unfinished_sheet_is_offered_after_a_reload_and_on_home_and_the_table_goes_on_from_it(server, stranded):
    game, page = stranded(fleur(gained(1, "friend", friendship=3), END, mode="track"))
    tap(page, *correcting("Poppy", "more", "more"))
    go_on(page)
    tap(page, "End round 2", "Ronan: Event die", "+1 Friendship")
    tap(page, "Menu")
    page.clock.run_for(500)
    control(page, "Home").tap(force=True)
    expect(page.locator("#notice")).to_contain_text("Leave this page open")
    page.context.set_offline(False)
    for address in (page.url, page.url.partition("?")[0]):
        page.goto(address)
        expect(page.locator(".figure b")).to_have_text(["2", "4"])
    assert server.state(game)["version"] == 2
    from_menu(page, "Home")
    tap(page, "Not saved to its table")
    save(page)
    expect(page.locator("h1, .figure b")).to_have_text(["Round 3", "2", "4"])


def test_an_away_players_hidden_tally_does_not_outlive_the_pads_result(server, stranded):
    before = [counted(2, friendship=8, matching=6), games.added(0, friendship=10), games.seats(0, 1), END]
    game, page = stranded(fleur(*before, seats=3, mode="track"))
    go_on(page)
    count(page, coins_0=1, cards_0=1, matching_0=0)
    expect(page.locator("#winner")).to_contain_text("Poppy wins! with 14 points")
    save(page)
    assert games.totals(server.state(game)) == [14, 0, 8]


def test_a_closing_10_that_is_counted_as_9_leaves_the_table_with_no_winner(server, stranded):
    game, page = stranded(fleur(games.added(0, friendship=10), END, mode="track"))
    go_on(page)
    count(page, friendship_0=9, coins_0=1, cards_0=1, matching_0=0)
    tap(page, "Record anyway")
    save(page)
    expect(page.locator("h1, .figure b")).to_have_text(["Round 2", "9", "0"])
    assert server.state(game)["winners"] == []


def test_a_count_that_landed_unanswered_is_not_taken_for_another_phones(server, stranded):
    game, page = stranded(fleur(counted(0, friendship=10), coin(0)), "/count")
    lose_answers(page)
    count(page, friendship_1=8)
    page.wait_for_function("() => document.getElementById('connection').textContent")
    go_on(page)
    expect(page.locator("#missing")).to_contain_text("The final count.")
    count(page, coins_1=9)
    expect(page.locator("#missing")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")
    save(page)
    expect(page.locator("#notice")).to_have_count(0)
    assert (server.entries(game)[3], games.totals(server.state(game))) == (UNDO, [12, 12])
    assert server.state(game)["players"][1]["coins"] == 9


@pytest.mark.parametrize("reloads", [True, False])
def test_another_round_that_landed_unanswered_is_one_round(server, stranded, reloads):
    game, page = stranded(sheaf(hand(0, BEST), hand(1, POPPIES)))
    lose_answers(page)
    tap(page, "Another round")
    expect(page.locator("#connection")).to_contain_text("Not saved yet")
    if reloads:
        page.unroute_all(behavior="ignoreErrors")
        page.reload()
        page.wait_for_function("() => localStorage.length === 0")
    else:
        go_on(page)
        page.unroute_all(behavior="ignoreErrors")
    enter(page, THIRD)
    if not reloads:
        save(page)
    expect(page.locator("h1, .tray h2")).to_contain_text(["Round 2", "Poppy's hand"])
    assert [player["total"] for player in server.state(game)["players"]] == [29, 35]


def test_undo_on_the_pad_never_reaches_what_the_table_holds(server, stranded):
    before = [hand(0, BEST), hand(1, POPPIES), END, hand(0, THIRD)]
    game, page = stranded(sheaf(*before), "?player=0&round=1&correct=1")
    tap(page, "Replace Poppy's hand")
    go_on(page)
    tap(page, "OK")
    expect(control(page, "Undo")).to_be_disabled()
    from_menu(page, "Standings")
    tap(page, "Poppy, round 1")
    expect(page.locator("#breakdown")).to_contain_text("A Hawthorn with")
    expect(control(page, "Correct this hand")).to_have_count(0)
    save(page)
    assert server.entries(game) == before


def test_a_tap_and_its_undo_do_not_go_to_the_pad(server, stranded):
    game, page = stranded(fleur(gained(1, "friend", friendship=3), mode="track"))
    tap(page, *correcting("Poppy", "more"), "Undo")
    go_on(page)
    expect(page.locator(".figure b, #missing")).to_have_text(["0", "3"])
    save(page)
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('outbox:'))")
    assert server.state(game)["version"] == 1


@pytest.mark.parametrize("choice", ["Count this one", "Count that one", "Count both"])
def test_if_the_game_has_moved_on_both_are_kept_and_the_players_choose(server, stranded, choice):
    game, page = stranded(sheaf(hand(0, BEST), seats=3))
    go_on(page)
    enter(page, POPPIES, THIRD)
    tap(page, "Finish")
    server.record(game, hand(2, POPPIES))
    page.context.set_offline(False)
    tap(page, SAVE)
    expect(page.locator("h1")).to_have_text("Which one counts?")
    copy = {"id": re.search(r"games/(\w+)", page.url)[1]}
    page.reload()
    control(page, choice).tap()
    page.wait_for_url(f"**/games/{(game if 'that' in choice else copy)['id']}")
    assert server.entries(game) == [hand(0, BEST), hand(2, POPPIES)]
    assert (server.entries(copy), stored(page)) == ([hand(0, BEST), hand(1, POPPIES), hand(2, THIRD), FINISH], {})


def test_a_refused_save_adds_no_queued_tap_to_the_other_phones_game(server, stranded):
    game, page = stranded(fleur(mode="track"))
    tap(page, "Poppy: Garden Friend", "+3")
    go_on(page)
    tap(page, "End round 1")
    server.record(game, gained(1, "friend", friendship=1))
    page.context.set_offline(False)
    tap(page, SAVE, "Count this one")
    expect(page.locator("h1, .figure b")).to_have_text(["Round 2", "3", "0"])
    assert server.entries(game) == [gained(1, "friend", friendship=1)]


def test_a_tap_that_landed_unanswered_and_was_undone_does_not_stay_at_the_table(server, stranded):
    game, page = stranded(fleur(mode="track"))
    lose_answers(page)
    tap(page, "Poppy: Garden Friend", "+3")
    assert wait_for(lambda: page.title() and server.entries(game))
    tap(page, "Undo", "Ronan: Garden Friend", "+2")
    go_on(page)
    tap(page, "End round 1")
    page.unroute_all(behavior="ignoreErrors")
    save(page)
    expect(page.locator("h1, .figure b")).to_have_text(["Round 2", "0", "2"])
    assert game["id"] in page.url


def test_an_undo_is_named_if_the_page_already_holds_its_tap(server, stranded):
    game, page = stranded(fleur(mode="track"))
    tap(page, "Poppy: Garden Friend", "+3", "Undo")
    server.record(game, gained(0, "friend", friendship=3))
    page.route(
        "**/games/**", lambda route: route.abort() if route.request.resource_type == "fetch" else route.fallback()
    )
    page.context.set_offline(False)
    page.reload()
    go_on(page)
    expect(page.locator("#missing")).to_contain_text("(+3 Friendship). An undo.")


@pytest.mark.parametrize(
    ("file", "taps"), [(fleur(mode="track"), ["Poppy: Garden Friend", "+3"]), (fleur(), ["Coin take 2"])]
)
def test_with_storage_full_an_unused_pad_saves_its_taps_or_names_them(server, stranded, file, taps):
    game, page = stranded(file)
    page.evaluate(FULL)
    tap(page, *taps)
    go_on(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.context.set_offline(False)
    tap(page, SAVE)
    if "mode" not in file:
        expect(page.locator("#notice")).to_contain_text("if it is missing: Poppy took 2 Coins.")
    else:
        at_version(page, 1)
        assert server.entries(game) == [gained(0, "friend", friendship=3)]


def test_a_pad_that_was_never_used_leaves_a_table_of_helpers_as_it_was(server, stranded):
    game, page = stranded(fleur())
    tap(page, "Event", "+2 Friendship")
    go_on(page)
    save(page)
    at_version(page, 1)
    assert (server.entries(game), stored(page)) == ([games.event(0, "friendship-2")], {})


@pytest.mark.parametrize("screen", ["Add a phone", "Print", "Stop and score"])
def test_a_form_hands_over_the_score_as_it_stands_now(server, phone, screen):
    page = on_plain_http(phone, game := server.create(fleur(mode="track")))
    from_menu(page, screen)
    expect(page.locator("#page")).not_to_have_class(re.compile("fleur-table"))
    with page.expect_response(lambda response: game["id"] in response.url and "/pulse" not in response.url) as news:
        server.record(game, gained(1, "friend", friendship=4))
    news.value.finished()
    page.context.set_offline(True)
    go_on(page)
    if screen == "Stop and score":
        expect(page.locator("[name=friendship_1]")).to_have_value("4")
    else:
        expect(page.locator(".figure b")).to_have_text(["0", "4"])


def test_a_tap_in_a_second_tab_during_a_save_is_saved_too(server, stranded):
    game, page = stranded(fleur(mode="track"))
    go_on(page)
    tap(page, "Poppy: Garden Friend", "+3")
    page.context.set_offline(False)
    (other := page.context.new_page()).goto(page.url)
    held = []
    page.route("**/sheets", lambda route: route.continue_() if held else held.append(route))
    tap(page, SAVE)
    tap(other, "Ronan: Garden Friend", "+2")
    expect(page.locator(".figure b")).to_have_text(["3", "2"])
    held[0].continue_()
    at_version(page, 2)
    assert (len(server.entries(game)), stored(page)) == (2, {})


def test_an_erased_tables_sheet_is_stored_only_once_the_players_agree(server, stranded, phone):
    game, page = stranded(fleur(mode="track"))
    go_on(page)
    tap(page, "Poppy: Garden Friend", "+3")
    tap(host := phone(f"{server.url}{server.host_path()}/erase/{game['id']}"), "Erase for good")
    host.wait_for_url("**erased=1")
    page.context.set_offline(False)
    tap(page, SAVE, "Not now")
    assert len(stored(page)) == 1
    tap(page, SAVE, "Store it")
    at_version(page, 1)
    assert game["id"] not in page.url


def test_with_storage_full_a_table_says_that_its_queued_taps_need_the_page(stranded):
    _, page = stranded(fleur(mode="track"))
    page.evaluate(FULL)
    tap(page, "Poppy: Garden Friend", "+3")
    expect(page.locator("#notice")).to_contain_text("storage is full or blocked. Leave this page open")
    page.context.set_offline(False)
    at_version(page, 1)


def test_what_the_sheet_lacks_is_asked_about_or_listed_at_the_table(server, stranded):
    game, page = stranded(fleur(counted(0, cards=3)), "/invite/0")
    tap(page, "Add Wild", page.locator("[name=reward_friendship][value='3']"), "Invite")
    go_on(page)
    expect(page.locator("#missing")).to_contain_text("Poppy invited a Garden Friend (+3 Friendship).")
    tap(page, "Ronan: Garden Friend", "+1")
    from_menu(page, "Stop and score")
    page.locator("[name=coins_0]").fill("3")
    page.context.set_offline(False)
    control(page, SAVE).tap()
    tap(page, "Save without it", "Record them")
    at_version(page, 4)
    assert server.state(game)["players"][0]["friendship"] == 3


def test_a_second_tab_goes_to_the_pad_too_and_a_rematch_leads_back_to_the_unsaved_sheet(server, stranded):
    game, page = stranded(sheaf(hand(0, BEST), hand(1, POPPIES)))
    page.context.set_offline(False)
    (other := page.context.new_page()).goto(page.url)
    page.context.set_offline(True)
    go_on(page)
    tap(other, "Finish", "Rematch", "Last game not saved")
    save(other)
    assert server.state(game)["winners"] == [0]


def test_one_who_sits_out_the_round_in_play_is_still_seated_once_it_is_saved(server, stranded):
    game, page = stranded(sheaf(hand(0, BEST), seats=3))
    go_on(page)
    tap(page, "Sits out: Ronan")
    enter(page, POPPIES)
    expect(control(page, "Ronan, round 1")).to_contain_text("Sat out")
    save(page)
    assert (server.state(game)["order"], server.entries(game)[1]) == ([0, 1, 2], games.sit_out(1))


def test_a_save_whose_answer_was_lost_is_extended_by_the_next(server, stranded):
    game, page = stranded(fleur(mode="track"))
    go_on(page)
    tap(page, "Poppy: Garden Friend", "+3")
    lose_answers(page)
    tap(page, SAVE)
    expect(page.locator("#notice")).to_contain_text("safe on this phone")
    page.unroute_all(behavior="ignoreErrors")
    tap(page, "OK")
    from_menu(page, "Erase")
    expect(page.locator("main")).to_contain_text("The table stays as it is. Whatever has not been saved to it")
    tap(page, "Keep it", "Poppy: Garden Friend", "+2")
    save(page)
    assert server.state(game)["players"][0]["friendship"] == 5


def test_the_figures_of_the_released_pad_are_offered_in_the_final_count(server, phone):
    page = phone(server.create(fleur(games.added(0, friendship=10), END, mode="track"))["url"])
    kept = {"round": "1", "fields": {"coins_0": ["", "4"], "cards_1": ["", "2"], "friendship_0": ["9", "12"]}}
    page.evaluate("(text) => localStorage.setItem(`pad:${location.pathname}`, text)", json.dumps(kept))
    page.reload()
    count(page, matching_0=0)
    expect(page.locator("#winner")).to_contain_text("Poppy wins! with 12 points")
    assert page.evaluate("localStorage.getItem(`pad:${location.pathname}`)") is None


@pytest.mark.parametrize(("width", "text", "names"), [(320, 16, AWKWARD_NAMES), (360, 32, games.NAMES)])
def test_these_screens_have_no_faults(server, phone, width, text, names):
    files = [fleur(seats=4, names=names), fleur(seats=4, names=names, mode="track"), sheaf(hand(0, BEST), names=names)]
    made, pages = [server.create(file) for file in files], []
    for game in made:
        pages.append(page := phone(viewport={"width": width, "height": 600}, color_scheme="dark", is_mobile=False))
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.goto(game["url"])
        page.context.set_offline(True)
    helpers, track, cards = pages
    control(cards, "Undo").tap()
    for page in pages:
        until_gone(page)
        assert faults(page) == []
    for page in (helpers, cards):
        control(page, GO_ON).tap()
    for name in (f"{names[0]}: Garden Friend", "+1", "End round"):
        control(track, name).tap()
    server.record(made[1], END)
    track.context.set_offline(False)
    track.locator("#unsaved").wait_for()
    assert [faults(page) for page in pages] == [[], [], []]
