"""The two score pads against the Python, and as a static site."""

import json
import random
import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.cli import main
from companion.formats.deckfile import standard_deck
from companion.formats.limits import Refusal
from companion.formats.typed import parse_hand
from companion.rules.fleur.rulebook import LIKES, TALLIES, Tallies
from companion.rules.fleur.table import FleurSetup, FleurTable, Seat
from companion.rules.seating import Player, Seating
from tests.support.browser import control, double_tap, faults, pick, printed, tap
from tests.support.games import BEST, LOWERED_HAWTHORN, NAMES
from tests.support.server import HOME_NETWORK, Server

COUNTED = """async (counts) => {
  const { finalCount } = await import(document.querySelector("[src$='pad_page.js']").src.replace("pad_page", "final"));
  const numbers = JSON.parse(document.getElementById("pad-form").dataset.numbers);
  return JSON.stringify(JSON.parse(counts).map((players) => finalCount(numbers, players)));
}"""
READ = """async (texts) => {
  const { readPlain } = await import(document.querySelector("[href$='typed.js']").href);
  return texts.map((text) => readPlain(text).ids ?? null);
}"""


def random_table(chance):
    """Small figures, so that many counts tie."""
    count, most = chance.randint(2, 6), chance.choice([1, 2, 8, 999])
    players = tuple(Player(name, likes=chance.choice([None, *LIKES])) for name in NAMES[:count])
    seats = tuple(Seat(Tallies(*(chance.randint(0, most) for _ in TALLIES))) for _ in players)
    order = tuple(chance.sample(range(count), chance.randint(2, min(count, 4))))
    return FleurTable(FleurSetup(players), seats, ending="finish", seating=Seating(order, order[0]))


def test_the_pad_and_the_python_agree_on_5000_counts(server, phone):
    chance = random.Random(13)
    tables = [random_table(chance) for _ in range(5000)]
    counts = [
        [
            {"name": player.name, "likes": LIKES.get(player.likes), "away": at in table.away, **seat.tallies._asdict()}
            for at, (player, seat) in enumerate(zip(table.setup.players, table.seats, strict=True))
        ]
        for table in tables
    ]
    theirs = json.loads(phone(f"{server.url}/fleur").evaluate(COUNTED, json.dumps(counts)))
    for table, count in zip(tables, theirs, strict=True):
        assert count == {
            "lines": [[{"points": line.points, "text": line.text} for line in own.lines] for own in table.scores],
            "totals": list(table.totals),
            "places": list(table.places),
            "ties": table.tiebreaks,
            "verdict": table.verdict,
        }
    assert sum(len(table.winners) > 1 for table in tables) > 100
    assert sum("Friends decide:" in "".join(table.tiebreaks) for table in tables) > 100


def test_the_pad_draws_what_the_server_draws_for_its_address(server, phone):
    chance, plain = random.Random(2), phone(java_script_enabled=False)
    page = phone(f"{server.url}/fleur")
    for _ in range(25):
        seats = [0, 1, *chance.sample([2, 3], chance.randint(0, 2))]
        figures = {f"{tally}_{seat}": chance.choice(["", 0, 1, 2]) for seat in seats for tally in TALLIES}
        query = urlencode(figures | {f"name_{seat}": chance.choice(["", NAMES[seat]]) for seat in seats})
        page.evaluate(
            "(query) => (history.pushState(null, '', query), dispatchEvent(new Event('popstate')))", f"?{query}"
        )
        plain.goto(page.url)
        ours, theirs = (each.locator(".pad-seat .sum, .bonus, #outcome, .pad-bar p") for each in (page, plain))
        assert [text.split() for text in ours.all_inner_texts()] == [text.split() for text in theirs.all_inner_texts()]


def test_the_winner_follows_each_tap_with_no_request_and_back_undoes_clear(server, phone):
    page = phone(f"http://{HOME_NETWORK}:{server.port}/fleur?name_0=Poppy&name_1=Ronan&friendship_1=2")
    page.context.set_offline(True)
    double_tap(page, control(page, "Poppy: 1 Friendship more"))
    expect(page.locator(".verdict")).to_have_text("A tie: enter their Garden Friends.")
    page.locator("[name=friends_1]").fill("1")
    page.keyboard.press("Enter")
    control(page, "Poppy: 1 Garden Friend less").tap()
    expect(page.locator(".verdict")).to_have_text("Ronan wins with 6 points!")
    page.locator("[name=coins_0]").fill("1000")
    expect(page.locator(".pad-bar p")).to_have_text("Enter a whole number from 0 to 999. Poppy: Coins")
    page.locator("[name=coins_0]").fill("1")
    control(page, "Clear").tap()
    expect(page.locator(".verdict")).to_have_text("Enter everyone's figures.")
    page.go_back()
    expect(page.locator(".totals")).to_have_text("Poppy: 6 · Ronan: 4")


def test_a_hand_that_the_browser_reads_is_read_as_the_python_reads_it(server, phone):
    chance, deck = random.Random(3), standard_deck()
    words = ["rose", "Roses", "ivy", "prim", "prim rose", "ox-eye daisy", "Poppies", "popy", "é", "two", "a", "and"]
    words += [*"2210x×,,.-", "x2", "(2)"]
    texts = [chance.choice([" ", " ", ""]).join(chance.choices(words, k=chance.randint(1, 6))) for _ in range(6000)]
    usual = ["2 roses, ivy, daisy.", "four Ivies and a violet", "ivy x4 + 3x violet", "2 rose 3 ivy", "ivy (4)"]
    read = dict(zip(usual + texts, phone(f"{server.url}/sheaf").evaluate(READ, usual + texts), strict=True))
    assert all(read[text] for text in usual)
    for text, ids in read.items():
        try:
            assert ids in (None, [card.id for card in parse_hand(text, deck)]), text
        except Refusal as error:
            assert ids is None or "and that makes" in str(error), text


@pytest.fixture
def host(browser, tmp_path):
    """A plain static host, with the site under a path."""
    (tmp_path / "deck.toml").write_text(LOWERED_HAWTHORN)
    with pytest.raises(SystemExit):
        main(["site", str(tmp_path / "www/our/games"), "--deck", str(tmp_path / "deck.toml")])
    command = (sys.executable, "-m", "http.server", "{port}", "--bind", "127.0.0.1", "--directory", tmp_path / "www")
    with Server(tmp_path, command=command) as running:
        yield running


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

    tap(page, "Score La Petite Fleur", "Player 1: 1 Friendship more")
    page.reload()
    expect(page.locator(".verdict")).to_have_text("Player 1 wins with 5 points!")
    expect(control(page, "Keep")).to_have_count(0)
    tap(page, "Rules")
    control(page, "Blank score sheet").tap()
    page.wait_for_url("**/our/games/print/fleur/")
    assert len(printed(page)) == 1
    tap(page, "Home", "Score a Sheaf hand")
    pick(page, BEST)
    expect(page.locator("#total")).to_have_text("24")
    page.locator("#hand").fill("popy")
    page.keyboard.press("Enter")
    expect(page.locator("#hand-error")).to_contain_text("“popy” is not a flower")
    assert failed == []


def test_without_javascript_the_static_pads_say_that_they_need_it(host, phone):
    for pad in ("fleur", "sheaf"):
        page = phone(f"{host.url}/our/games/{pad}/", java_script_enabled=False)
        assert "need JavaScript" in page.locator("noscript p").inner_text()
