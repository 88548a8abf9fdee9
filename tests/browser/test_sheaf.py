import sys
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from companion.formats.deckfile import standard_deck
from tests.support import games
from tests.support.browser import UPDATED, at_version, control, double_tap, pick, printed, tap
from tests.support.games import BEST, LOWERED_HAWTHORN, POPPIES, sheaf
from tests.support.server import HOME_NETWORK, Server

DECK = standard_deck()
THIRD = "ivy ivy ivy violet cowslip cowslip primrose"

PICTURES = 'all => all.map((one) => [...one.querySelectorAll("use")].map((use) => use.getAttribute("href")))'


def installed(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


@pytest.mark.journey
def test_seven_taps_no_scrolling_no_request_and_the_same_page_as_the_server_draws(server, phone):
    page, requests = phone(f"{server.url.replace('127.0.0.1', HOME_NETWORK)}/sheaf"), []
    page.wait_for_url("**hand=*")
    page.context.set_offline(True)
    page.on("request", lambda request: request.resource_type != "other" and requests.append(request.url))
    pick(page, "rose rose daisy ivy foxglove columbine cowslip")
    expect(page.locator("#total")).to_have_text("24")
    assert (requests, page.evaluate("scrollY")) == ([], 0)
    page.wait_for_url("**hand=rose,rose,daisy,ivy,foxglove,columbine,cowslip&partial=any&repeat=once")
    plain = phone(page.url, java_script_enabled=False)
    assert page.locator(".breakdown").all_inner_texts() == plain.locator(".breakdown").all_inner_texts()
    pictured = [
        each.locator(".breakdown .cards").evaluate_all("all => all.map((one) => one.innerHTML)")
        for each in (page, plain)
    ]
    assert pictured[0] == pictured[1] != []
    drawn, served = (each.locator("#slots, .bouquet").evaluate_all(PICTURES) for each in (page, plain))
    assert (drawn, list(map(len, drawn))) == (served, [7, 9])
    text = printed(page)[0].extract_text()
    assert ("2 Roses, Ox-eye Daisy, Ivy" in text, "Corncockle" in text) == (True, False)


def test_double_taps_limits_clearing_and_rulings(server, phone):
    page = phone(f"{server.url}/sheaf?hand=4+rose,daisy")
    double_tap(page, control(page, "Add Hawthorn"))
    expect(page.locator("#held")).to_have_text("7 of 7 cards")
    tap(page, "Change a card", "Add Ivy")
    expect(page.locator("#message")).to_have_text("A hand holds 7 cards, and that makes 8.")
    double_tap(page, page.locator("#slots button").first)
    expect(page.locator("#held")).to_have_text("6 of 7 cards")
    tap(page, "Add Hawthorn")
    expect(page.locator("#message")).to_have_text("The deck has only 2 Hawthorn cards, and that makes 3.")
    tap(page, "Add Rose", "Next hand")
    expect(page.locator("#total")).to_have_text("0")
    page.wait_for_url("**was=*")
    page.reload()
    tap(page, "Undo clear")
    expect(page.locator("#total")).to_have_text("7")
    control(page, "House rules").tap()
    page.get_by_label("combos score again").tap()
    expect(page.locator("#total")).to_have_text("9")
    page.wait_for_url("**repeat=sets")


@pytest.mark.journey
def test_the_scorer_and_rules_work_with_the_server_gone_and_a_table_is_never_stale(tmp_path, phone):
    with Server(tmp_path) as server:
        page = phone(server.url)
        installed(page)
        table = server.create(sheaf())["url"]
        page.goto(table)
        page.goto(f"{server.url}/sheaf?hand={BEST}&repeat=sets")
        page.wait_for_url("**partial=any*")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        server.stop()
        page.reload()
        expect(page.locator("#total")).to_have_text("29")
        tap(page, "Change a card", "Remove Hawthorn", "Add Cowslip")
        expect(page.locator("#total")).to_have_text("24")
        expect(page.get_by_label("combos score again")).to_be_checked()
        for typed, total in (("prim rose", "2"), ("4 ivies + 3 x violet", "2"), ("poppy poppy", "3")):
            page.goto(f"{server.url}/sheaf?hand={quote(typed)}")
            expect(page.locator("#total")).to_have_text(total)
        page.goto(f"{server.url}/sheaf?hand=rose+2+ivy")
        expect(page.locator("#message")).to_contain_text("Offline")
        for path, heading in (("/rules/fleur", "La Petite Fleur rules"), ("/rules/sheaf", "Sheaf rules")):
            page.goto(server.url + path)
            expect(page.locator("h1")).to_have_text(heading)
        page.goto(table)
        expect(page.locator("h1")).to_have_text("No connection")
        server.start()
        expect(page.locator("h1")).to_have_text("Round 1")


def test_under_a_path_a_table_plays_and_the_scorer_installs_beside_other_apps(tmp_path, phone):
    (tmp_path / "mounted.py").write_text(
        "from werkzeug.middleware.dispatcher import DispatcherMiddleware\n"
        "from werkzeug.wrappers import Response\n"
        "from companion.web import create_app\n"
        "app = DispatcherMiddleware(Response('Another app', mimetype='text/html'), {'/petal': create_app()})\n"
    )
    command = (sys.executable, "-m", "gunicorn", "--pythonpath", tmp_path, "--bind", "127.0.0.1:{port}", "mounted:app")
    with Server(tmp_path, command=command) as server:
        page = phone(server.url)
        page.evaluate(
            "Promise.all(['theirs', 'companion-0123456789ab'].map((name) => caches.open(name))).then(() => {})"
        )
        page.goto(f"{server.url}/petal/")
        installed(page)
        assert len(page.evaluate("caches.keys()")) == 3
        tap(page, "Start a table")
        for seat, name in enumerate(("Poppy", "Ronan"), 1):
            page.get_by_label(f"Player {seat}").fill(name)
        tap(page, page.get_by_role("button", name="Start"))
        pick(page, BEST)
        other = phone(page.url)
        tap(page, page.locator("#next"))
        at_version(other, 1)
        server.stop()
        page.goto(f"{server.url}/petal/sheaf?hand={POPPIES}")
        expect(page.locator("#total")).to_have_text("24")


def test_a_new_release_replaces_the_kept_one(tmp_path, phone):
    (tmp_path / "deck.toml").write_text(LOWERED_HAWTHORN)
    with Server(tmp_path) as server:
        page = phone(f"{server.url}/sheaf?hand={BEST}")
        installed(page)
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
        server.stop()
        server.command += ["--deck", str(tmp_path / "deck.toml")]
        server.start()
        page.evaluate(UPDATED)
        server.stop()
        page.reload()
        expect(page.locator("#total")).to_have_text("24")


@pytest.mark.journey
def test_three_players_pass_one_phone_for_two_rounds(server, phone):
    page = phone(f"{server.url}/new/sheaf")
    for seat, name in enumerate(("Poppy", "Ronan", "Iris"), 1):
        page.get_by_label(f"Player {seat}").fill(name)
    tap(page, page.get_by_role("button", name="Start"))
    version = 0
    for hands, closing in (((POPPIES, BEST, THIRD), "Another round"), ((THIRD, BEST, POPPIES), "Finish")):
        for cards in hands:
            pick(page, cards)
            tap(page, page.locator("#next"))
            at_version(page, version := version + 1)
        tap(page, closing)
        at_version(page, version := version + 1)
    expect(page.locator(".winner :is(h2, p)")).to_have_text(["Poppy wins!", "with 48 points"])
    expect(page.locator(".sum")).to_have_text(["48", "40", "40"])
    expect(page.locator("#grid .who > small")).to_have_text(["1st", "2nd", "2nd"])


def test_a_breakdown_keeps_no_line_of_the_hand_that_was_shown_before(server, phone):
    page = phone(
        server.create(sheaf(games.hand(0, "ivy " * 7), games.hand(1, "daisy " * 7), seats=3))["url"] + "?player=0"
    )
    tap(page, "Change a card", "Remove Ivy", "Ronan")
    expect(page.locator(".made i")).to_have_class(["f-daisy"])
    control(page, "Type the hand").tap()
    page.locator("#hand").fill("7 ivy")
    page.keyboard.press("Enter")
    expect(page.locator(".made i")).to_have_class(["f-ivy"])


def test_a_half_entered_hand_survives_a_change_of_name_another_phones_hand_and_a_reload(server, phone):
    game = server.create(sheaf())
    one, two = phone(game["url"]), phone(game["url"])
    pick(two, "rose rose")
    tap(two, "Ronan")
    expect(two.locator(".tray h2")).to_contain_text("Ronan's")
    pick(two, "daisy")
    pick(one, POPPIES)
    tap(one, "Next: Ronan")
    at_version(two, 1)
    pick(two, "ivy foxglove")
    two.reload()
    pick(two, "columbine hawthorn")
    tap(two, two.locator("#next"))
    for page in (one, two):
        expect(page.locator(".sum")).to_have_text(["29", "24"])


@pytest.mark.parametrize("host", ["127.0.0.1", HOME_NETWORK])
def test_the_scorer_copies_a_link_to_the_hand_on_it_now(server, phone, host):
    page = phone(f"{server.url.replace('127.0.0.1', host)}/sheaf?hand=rose&repeat=sets")
    pick(page, "rose ivy")
    control(page, "Copy").tap()
    expect(page.locator("#announcer")).to_have_text("Copied the link.")
    field = page.locator("#typed [name=hand]")
    field.clear()
    field.press("Control+V")
    expect(field).to_have_value(f"http://{host}:{server.port}/sheaf?hand=rose,rose,ivy&partial=any&repeat=sets")
