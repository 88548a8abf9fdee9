"""The final count's page against the server's, and both scorers as a static site."""

import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.rules.fleur.rulebook import TALLIES
from tests.support.browser import control, faults, pick, printed, tap
from tests.support.games import BEST, NAMES


def test_the_script_asks_and_draws_what_the_server_does_for_an_address(server, phone):
    chance, plain, seen = random.Random(2), phone(java_script_enabled=False), ""
    page = phone(f"{server.url}/fleur")
    for _ in range(40):
        seats = chance.sample(range(4), chance.randint(1, 4))
        figures = chance.choice([["", "", 0, 1, 2], ["", 0, 1], [0, 1, 21], ["", 1, 1, 1, 1]])
        query = {f"{tally}_{seat}": chance.choice(figures) for seat in seats for tally in TALLIES}
        query |= {f"name_{seat}": chance.choice(["", NAMES[seat]]) for seat in range(4)}
        address = f"?{urlencode(query | {'show': chance.choice(['', 'ask', 'ask'])})}"
        page.evaluate("(query) => (history.pushState(null, '', query), dispatchEvent(new Event('popstate')))", address)
        plain.goto(page.url)
        parts = "#outcome > :not(.actions):visible, .error, [data-sure]:visible"
        ours, theirs = (each.locator(parts) for each in (page, plain))
        said = " ".join(ours.all_inner_texts()).split()
        assert said == " ".join(theirs.all_inner_texts()).split(), address
        seen += " ".join(said)
    assert all(
        each in seen for each in ("wins", "left out", "Count these", "Friendship, even", "Count their", "far beyond")
    )


@pytest.mark.journey
def test_the_static_site_works_offline_after_one_visit_and_keeps_to_its_own_caches(host, phone):
    page, failed = phone(host.url), []
    page.evaluate("Promise.all(['theirs', 'companion-0123456789ab'].map((name) => caches.open(name))).then(() => {})")
    page.on("response", lambda response: response.ok or "favicon" in response.url or failed.append(response.url))
    page.goto(f"{host.url}/our/games/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    tools = page.context.new_cdp_session(page)
    assert (faults(page), len(page.evaluate("caches.keys()"))) == ([], 3)
    assert [each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]] in (
        [],
        ["in-incognito"],
    )
    tools.send("Network.clearBrowserCache")
    host.stop()

    tap(page, "Score a finished game", "Player 1: 1 Friendship more")
    page.reload()
    for tally in ("friendship", "coins", "cards", "matching"):
        page.locator(f"[name={tally}_1]").fill("0")
    tap(page, "Who won?")
    page.reload()
    expect(page.locator(".winner")).to_contain_text("Player 1 wins! with 5 points")
    tap(page, "Rules")
    control(page, "Blank score sheet").tap()
    page.wait_for_url("**/our/games/print/fleur/")
    assert len(printed(page)) == 1
    tap(page, "Home", "Score a hand")
    pick(page, BEST)
    expect(page.locator("#total")).to_have_text("24")
    page.locator("#hand").fill("popy")
    page.keyboard.press("Enter")
    expect(page.locator("#hand-error")).to_contain_text("“popy” is not a flower")
    assert failed == []


def test_what_is_typed_before_the_scripts_have_loaded_stays(host, server, phone):
    for url in (f"{host.url}/our/games/fleur/?name_1=Theo", f"{server.url}/fleur", f"{server.url}/new/fleur"):
        page, waiting = phone(), []
        page.route("**/capable.js", lambda route, _, waiting=waiting: waiting.append(route))
        page.goto(url, wait_until="commit")
        page.locator("[name=name_0]").fill("Isla")
        while not waiting:
            page.title()
        waiting[0].continue_()
        page.unroute("**/capable.js")
        page.wait_for_load_state()
        for _ in ("loaded", "reloaded"):
            expect(page.locator("[name=name_0]")).to_have_value("Isla")
            expect(page.locator("[name=name_1]")).to_have_value("Theo" if "Theo" in url else "")
            page.reload()


def test_without_javascript_the_static_pads_say_that_they_need_it(host, phone):
    for pad in ("fleur", "sheaf"):
        page = phone(f"{host.url}/our/games/{pad}/", java_script_enabled=False)
        assert "need JavaScript" in page.locator("noscript p").inner_text()
