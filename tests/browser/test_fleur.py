import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import at_version, control, printed, tap
from tests.support.games import coin, counted, fleur
from tests.support.server import HOME_NETWORK
from tests.support.tour import AWKWARD_NAMES


@pytest.mark.journey
def test_four_players_tap_through_a_game_on_a_home_network_and_print_it(server, phone):
    page = phone(server.url.replace("127.0.0.1", HOME_NETWORK))
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator, 'wakeLock' in navigator]") == [False] * 3
    tap(page, "Track a game")
    for seat in range(4):
        page.get_by_label(f"Player {seat + 1}").fill(games.NAMES[seat])
        page.locator(f"[name=likes_{seat}][value={games.LIKES[seat]}]").tap()
    tap(page, page.get_by_role("button", name="Start"))
    page.wait_for_url("**/games/*")
    page.evaluate("window.neverReloaded = true")

    def reward(tally, value):
        return page.locator(f"[name=reward_{tally}][value='{value}']")

    # Each list is all the taps that a move takes: 1 or 2, but for a new Friend.
    cards, take_coin = ["Event", "+3 cards"], [page.locator("#coin")]
    new = [
        page.locator("#friend"),
        *["Add Nuts"] * 2,
        "Add Wild",
        reward("friendship", 4),
        "Coins or cards too",
        reward("cards", 3),
        "Invite",
    ]
    again = [page.locator("#friend"), page.locator(".known button", has_text="2 Nuts & Trees")]
    first = [*[cards] * 4, new, [page.locator("#friend"), "Lamb"], ["Trading Post", "2"], ["Face-up Wild"], again]
    second = [["Event", "Roll for me"], *[take_coin] * 2, again, *[take_coin] * 8]
    version = 0
    for number, moves in enumerate(([*first, *[take_coin] * 3], second), 1):
        for taps in moves:
            assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
            tap(page, *[page.get_by_role("button", name="2", exact=True) if each == "2" else each for each in taps])
            at_version(page, version := version + 1)
        tap(page, f"End round {number}")
        at_version(page, version := version + 1)
        if number == 1:
            expect(page.get_by_text("Ronan starts").first).to_be_visible()
            expect(page.locator("#turn")).to_contain_text("Ronan's turn")
    tap(page, "Who won?")
    expect(page.locator(".winner")).to_contain_text("Poppy wins! with 19 points")
    assert page.evaluate("window.neverReloaded")

    id = page.url.rpartition("/")[2]
    page.locator(".actions").get_by_text("Print").tap()
    page.wait_for_url("**/print")
    (sheet,) = printed(page)
    text = sheet.extract_text()
    assert all(part in text for part in ("Poppy wins!", "with 19 points", "Lamb", "Friendship by round"))
    assert not [part for part in (id, HOME_NETWORK, "Whole game") if part in text]


def test_the_fullest_table_fits_without_scrolling(server, phone):
    file = games.six_rounds(AWKWARD_NAMES)
    page = phone(server.create(file | {"entries": [*file["entries"][:76], games.amend(5, coin(2))]})["url"])
    expect(page.locator(".banner")).to_have_text("This is the last round!")
    expect(page.locator("#friend")).to_be_in_viewport(ratio=1)


def test_a_whole_game_by_keyboard(server, phone):
    page = phone(server.url + "/new/fleur", is_mobile=False, has_touch=False)

    def reach(target):
        target = control(page, target) if isinstance(target, str) else target
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"The keyboard cannot reach {target}")

    def press(*targets):
        for target in targets:
            reach(target)
            page.keyboard.press("Enter")

    for seat in range(2):
        reach(page.get_by_label(f"Player {seat + 1}"))
        page.keyboard.type(games.NAMES[seat])
        reach(page.locator(f"[name=likes_{seat}]").first)
        page.keyboard.press("Space")
    press(page.get_by_role("button", name="Start"))
    version = 0
    moves = [["Event", "+3 cards"], [page.locator("#coin")], None, ["Face-up Wild"], ["Event", "Close"]]
    for keys in [*moves, *[[page.locator("#coin")]] * 2, ["End round 1"]]:
        if keys is None:
            press(page.locator("#friend"), "Add Berry")
            reach(page.locator("[name=reward_friendship][value='1']"))
            page.keyboard.press("Space")
            keys = ["Invite"]
        press(*keys)
        at_version(page, version := version + ("Close" not in keys))
    press("Menu", "Stop and score")
    reach(page.locator("[name=friendship_0]"))
    page.keyboard.type("10\n")
    expect(page.locator("[name=friendship_1]")).to_be_focused()
    press("Who won?")
    expect(page.locator(".winner h2")).to_have_text("Poppy wins!")
    expect(page.locator("#announcer")).to_have_text("Poppy wins!")


def test_a_move_keeps_focus_is_announced_and_moves_the_pawn(server, phone):
    page = phone(server.create(fleur(coin(0)))["url"])
    page.evaluate("addEventListener('transitionrun', ({target}) => target.id && (window.moved = target.id))")
    tap(page, "Event", "+2 Friendship")
    expect(page.locator("#announcer")).to_have_text("Last: Ronan rolled +2 Friendship. Poppy's turn")
    expect(control(page, "Event")).to_be_focused()
    page.wait_for_function("() => window.moved === 'pawn-1'")


def test_symbols_narrow_the_remembered_friends_and_back_returns_to_the_table(server, phone):
    page = phone(server.create(fleur(counted(0, cards=5)))["url"])
    tap(page, page.locator("#friend"), "Add Grass")
    expect(control(page, "Lamb")).to_be_visible()
    tap(page, "Add Berry", page.locator("[name=reward_friendship][value='3']"))
    expect(page.locator("#friend-card .pic")).to_have_count(3)
    expect(page.locator(".gives")).to_have_text("+3")
    expect(control(page, "Lamb")).to_be_hidden()
    tap(page, "Clear the symbols")
    expect(control(page, "Lamb")).to_be_visible()
    page.go_back()
    expect(page.locator("#turn")).to_contain_text("Poppy's turn")


def test_the_sheets_open_without_javascript(server, phone):
    page = phone(server.create(fleur())["url"], java_script_enabled=False)
    page.locator("summary", has_text="Event").click()
    page.get_by_role("button", name="+3 Coins").click()
    expect(page.locator("#latest")).to_contain_text("Poppy rolled +3 Coins.")


def test_if_it_ended_now_follows_another_phone_and_back_returns_to_the_table(server, phone):
    game = server.create(fleur(coin(0)))
    page = phone(game["url"])
    tap(page, "Menu", "If it ended now")
    expect(page.locator(".glance .sum")).to_have_text(["4", "2"])
    server.record(game, games.event(1, "friendship-2"))
    page.reload()
    expect(page.locator("#explained-1 .parts")).to_have_text("Event die in round 1 +2")
    server.record(game, games.event(0, "friendship-1"))
    expect(page.locator(".glance .sum")).to_have_text(["5", "4"])
    page.go_back()
    expect(page.locator("#turn")).to_contain_text("Ronan's turn")
