import json

import pytest

from tests.support.games import BEST, POPPIES
from tests.support.server import SITE, Server, static_host, wait_for
from tests.support.tour import AWKWARD_NAMES, LAYOUT_FAULTS, UNFOLD, tour
from tests.support.webkit import installed, safari

BUILDING = "Boolean(document.querySelector('.suspense'))"
GUTTER = "getComputedStyle(document.documentElement).getPropertyValue('--gutter')"


def on_disk(folder, text):
    files = (path.read_bytes() for path in folder.rglob("*.localstorage*"))
    return sum(content.count(text.encode("utf-16-le")) for content in files)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not installed():
        pytest.skip(
            "WebKit tests did not run: install Debian's webkit2gtk-driver, gir1.2-webkit2-4.1, python3-gi and xvfb"
        )
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def phone(server, tmp_path):
    with safari(server, tmp_path) as opened:
        opened.open("/")
        assert opened.value("isSecureContext") is False
        yield opened


def start(phone, game):
    phone.tap(f"[href='/new/{game}']")
    for seat, name in enumerate(("Poppy", "Ronan")):
        phone.type(f"name_{seat}", name)
        if game == "fleur":
            phone.tap(f"[name=likes_{seat}][value=nut]")
    phone.tap(".sticky .main")
    phone.at_version(0)
    return phone.driver.current_url


def test_a_game_of_fleur_with_back_and_reload(phone):
    start(phone, "fleur")
    phone.tap("[title^=Gives]", "[value='event:cards-3']")
    phone.at_version(1)
    phone.tap("#wild")
    phone.at_version(2)
    phone.tap("#friend", *["[aria-label='Add Nuts & Trees']"] * 3)
    phone.driver.refresh()
    phone.wait(lambda: phone.value("document.querySelectorAll('.shows .pic').length") == 3, "The card is not refilled")
    phone.tap("[name=reward_friendship][value='3']", "#new-friend .main")
    phone.at_version(3)
    phone.tap("#menu > summary", "#now")
    phone.shows("h1", "If it ended now")
    phone.value("history.back()")
    phone.shows("#turn", "Ronan's turn")
    for version in (4, 5, 6):
        phone.tap("#coin")
        phone.at_version(version)
    phone.tap("#moves [value=end-round]")
    phone.shows("#latest", "Round 1 is over")
    phone.tap("#menu > summary", "#menu [href$=count]", ".sticky .main")
    phone.shows(".winner", "Poppy wins! with 6 points")
    phone.driver.refresh()
    phone.shows(".winner", "Poppy wins!")


def test_a_game_of_sheaf_with_back_and_reload(phone):
    start(phone, "sheaf")
    for version, cards in enumerate((POPPIES, BEST), 1):
        taps = [f"[name=add][value={card}]" for card in cards.split()]
        phone.tap(*taps[:4])
        phone.driver.refresh()
        phone.shows("#held", "4 of 7")
        phone.tap(*taps[4:], "#next")
        phone.at_version(version)
    phone.tap("#standing-0 a")
    phone.shows("#sheaf", "Poppy's sheaf")
    phone.value("document.querySelector('[data-share]').click()")
    phone.wait(lambda: phone.value("document.querySelector('dialog img')?.naturalWidth") == 1080, "No picture")
    phone.value("history.back()")
    phone.tap("[value=finish]")
    phone.shows(".winner", "Ronan wins! with 29 points")


@pytest.mark.parametrize("game", ["fleur", "sheaf"])
def test_a_table_whose_server_is_killed_in_round_1_reaches_a_winner_and_is_saved_later(server, phone, game):
    address = start(phone, game)
    phone.wait(lambda: phone.value("document.readyState") == "complete", "The table did not load")
    server.stop()
    try:
        if game == "fleur":
            phone.tap("#coin")
            phone.shows("#connection", "Not saved yet: Poppy took 2 Coins.")
        phone.wait(lambda: phone.find("[data-pad]").is_displayed(), "The pad is not offered")
        phone.value("document.querySelector('[data-pad]').click()")
        for closing in ("end-round", "end-round" if game == "fleur" else "finish"):
            if game == "fleur":
                phone.tap("#seat-1 details:last-child > summary", "[value='add:1:friendship:5:friend']")
            for cards in (POPPIES, BEST)[:: 1 if closing == "end-round" else -1] if game == "sheaf" else ():
                phone.tap(*(f"[name=add][value={card}]" for card in cards.split()), "#next")
            phone.tap(f"[value={closing}]")
        if game == "fleur":
            for name in ("coins_1", "cards_1", "matching_1"):
                phone.type(name, "1")
            assert phone.value(LAYOUT_FAULTS) == []
            phone.tap("[data-ask]")
        result = f"Ronan wins! with {14 if game == 'fleur' else 58} points"
        phone.shows(".on-pad .winner", result)
    finally:
        server.start()
    phone.tap("#to-table:enabled")
    phone.shows("[data-version] #winner", result)
    assert phone.driver.current_url == address


def test_an_evening_on_the_static_site_outlasts_its_host_and_the_browser(server, tmp_path):
    def hand(phone, cards):
        phone.tap(*(f"[name=add][value={card}]" for card in cards.split()), "#next")

    with static_host(tmp_path) as host, safari(server, tmp_path) as phone:
        phone.open(SITE, host.url)
        phone.wait(lambda: phone.value("navigator.serviceWorker.controller !== null"), "No service worker")
        phone.tap("[href$='pad/sheaf/']")
        for seat, name in enumerate(("Poppy", "Ronan")):
            phone.type(f"name_{seat}", name)
        phone.tap(".sticky .main")
        host.stop()
        hand(phone, POPPIES)
        hand(phone, BEST)
        phone.tap("[value=end-round]", "#menu > summary", "#menu .leaving a", "[href$='pad/fleur/']")
        phone.tap("[name=likes_0][value=nut]", "[name=likes_1][value=nut]", ".sticky .main")
        phone.tap("#seat-1 details:last-child > summary", "[value='add:1:friendship:5:friend']", "[value=end-round]")
        phone.shows("h1", "Round 2")
        # WebKit writes a page's storage to disk a moment later.
        sheet = phone.value("Object.entries(localStorage).find(([name]) => name.includes(':fleur-'))[1]")
        assert wait_for(lambda: on_disk(tmp_path, json.loads(sheet)["entries"][-1]["key"]))
    with safari(server, tmp_path) as phone:
        phone.open(SITE, host.url)
        phone.tap(".resume[href*=fleur]", "#seat-1 details:last-child > summary", "[value='add:1:friendship:5:friend']")
        phone.tap("[value=end-round]")
        for name in ("coins_0", "cards_0", "matching_0"):
            phone.type(name, "2")
        phone.tap("[data-ask]")
        phone.shows(".winner", "Ronan wins! with 10 points")
        assert phone.value("document.body.click()") is None and phone.wait(lambda: not phone.value(BUILDING), "Still")
        assert phone.value(LAYOUT_FAULTS) == []
        phone.tap("main > .links a:last-child", ".resume[href*=sheaf]")
        hand(phone, POPPIES)
        hand(phone, BEST)
        phone.tap("[value=finish]")
        phone.shows(".winner", "share the win! with 53 points")
        phone.tap("[data-share]")
        phone.wait(lambda: phone.value("document.querySelector('dialog img')?.naturalWidth") == 1080, "No picture")


def test_back_finds_home_up_to_date_and_a_set_up_form_that_starts_a_new_game(phone):
    first = start(phone, "sheaf")
    phone.value("history.back()")
    phone.shows(".resume", "Poppy and Ronan")
    # A form is left in the history when a game is started some other way, as without scripts.
    phone.tap("[href='/new/sheaf']")
    phone.shows("h1", "Sheaf")
    phone.value("document.getElementById('set-up').submit()")
    phone.at_version(0)
    second = phone.driver.current_url
    phone.value("history.back()")
    phone.wait(lambda: second.rpartition("/")[2] in phone.find("noscript").get_property("textContent"), "A stale form")
    phone.tap(".sticky .main")
    phone.at_version(0)
    assert len({first, second, phone.driver.current_url}) == 3


def test_every_page_is_laid_out_soundly_both_ways_up(server, phone):
    found, sizes = {}, [(360, 600), (740, 340)]
    for name, path in tour(server, AWKWARD_NAMES).items():
        phone.open(path)
        phone.value(UNFOLD)
        phone.value("document.body.click()")
        phone.wait(
            lambda: phone.value("!document.querySelector('.suspense')"), "A tap did not end the result's build-up"
        )
        found[name, sizes[0]] = phone.value(LAYOUT_FAULTS)
        sizes.reverse()
        phone.resize(*sizes[0])
        found[name, sizes[0]] = phone.value(LAYOUT_FAULTS)
        assert phone.value(GUTTER) == {360: "8px", 740: "14px"}[sizes[0][0]], f"{name} kept its old layout when turned"
    assert {name: each for name, each in found.items() if each} == {}
