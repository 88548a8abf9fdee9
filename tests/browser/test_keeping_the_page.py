"""An open page is not lost to a link, a proxy or an upgrade."""

import os
import re
import signal
import sys
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support import sheets
from tests.support.browser import (
    UPDATED,
    Answers,
    at_version,
    back,
    control,
    correcting,
    from_menu,
    on_plain_http,
    tap,
    until_gone,
)
from tests.support.games import fleur
from tests.support.server import HOME_NETWORK, SITE, write_site


@pytest.mark.parametrize("leave", [back, lambda page: tap(page, page.locator(".bar > a").first)], ids=["Back", "arrow"])
@pytest.mark.parametrize("screen", ["If it ended now", "Add a phone", "Rules", "Print"])
def test_the_way_back_to_the_table_needs_no_server(server, phone, screen, leave):
    page = on_plain_http(phone, server.create(fleur(mode="track")))
    from_menu(page, screen)
    expect(page.locator("#steps")).to_have_count(0)
    page.context.set_offline(True)
    until_gone(page)
    leave(page)
    tap(page, *correcting("Poppy", "more"))
    expect(page.locator(".figure b")).to_have_text(["1", "0"])
    page.context.set_offline(False)
    at_version(page, 1)


@pytest.mark.parametrize("status", [404, 502, 200])
def test_a_proxys_page_counts_as_no_answer(server, phone, status):
    game = server.create(fleur())
    page = phone(game["url"], service_workers="block")
    page.route("**/games/**", lambda route: route.fulfill(status=status, body="<div id=page>Sign in</div>"))
    until_gone(page)
    expect(control(page, "Go on with the score pad")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    tap(page, page.locator("#coin"))
    at_version(page, 1)


def test_the_service_worker_takes_a_proxys_page_for_no_answer_too(laptop, phone, tmp_path):
    game = laptop.create(fleur())
    page = phone(laptop.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    laptop.stop()
    for folder in ("sheaf", "other-app"):
        (tmp_path / "proxy" / folder).mkdir(parents=True)
        (tmp_path / "proxy" / folder / "index.html").write_text("<h1>Sign in</h1>")
    laptop.command = [
        sys.executable,
        "-m",
        "http.server",
        str(laptop.port),
        "-b",
        "127.0.0.1",
        "-d",
        tmp_path / "proxy",
    ]
    laptop.start()
    for address, title in ((game["url"], "No connection"), ("sheaf/", "Sheaf hand"), ("other-app/", "Sign in")):
        page.goto(urljoin(laptop.url, address))
        expect(page.locator("h1")).to_have_text(title)


def test_a_page_left_open_across_an_upgrade_sends_its_taps_and_then_reloads(server, phone):
    def older(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub(r'data-release="\w+"', 'data-release="older"', response.text()))

    game, page = server.create(fleur(mode="track")), phone(service_workers="block")
    page.route("**/pulse", lambda route: None)
    page.route(game["url"], older, times=1)
    page.goto(game["url"])
    answers = Answers(page)
    tap(page, *correcting("Poppy", "more", "more"), "Ronan: Event die", "+2 Friendship")
    expect(page.locator("html")).to_have_attribute("data-release", "older")
    answers.let_through()
    expect(page.locator("html")).not_to_have_attribute("data-release", "older")
    at_version(page, 3)
    expect(page.locator(".figure b, .gone")).to_have_text(["2", "2"])


def test_a_typo_in_the_scorer_is_told_in_the_page_and_the_hints_example_is_read(laptop, phone):
    page = phone(f"{laptop.url.replace('127.0.0.1', HOME_NETWORK)}/sheaf")

    def enter(text):
        page.locator("#hand").fill(text)
        page.keyboard.press("Enter")

    enter("popy")
    expect(page.locator("#hand-error")).to_contain_text("Did you mean Poppy?")
    enter("rose 2 ivy 3")
    expect(page.locator("#held")).to_have_text("5 of 7 cards")
    laptop.stop()
    enter("rse, ivy")
    expect(page.locator("#hand-error")).to_contain_text("“rse” is not a flower in this deck.")
    enter(page.locator("#hand-error").inner_text().partition("like this: ")[2])
    expect(page.locator("#total")).to_have_text("10")
    expect(page.locator("#hand-error")).to_have_count(0)


def test_a_silent_server_gives_way_to_the_pad(laptop, phone):
    page = phone(laptop.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    # A stopped server still takes connections, as on dead Wi-Fi, and never answers.
    os.killpg(laptop.process.pid, signal.SIGSTOP)
    page.goto(laptop.url, wait_until="commit")
    expect(page.locator("h1")).to_have_text("No connection")
    expect(control(page, "Track a game")).to_have_attribute("href", "/pad/fleur")


def update_site(page, folder, *releases):
    for release in releases:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("companion.web.support.assets.release", lambda release=release: release)
            write_site(folder)
        page.evaluate(UPDATED)


def test_a_phone_keeps_the_files_of_only_three_earlier_releases(host, phone, tmp_path):
    page = phone(host.url + SITE)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    update_site(page, tmp_path, "second", "third", "fourth", "fifth")
    # A worker serves no request until it has cleared up.
    page.reload()
    assert len(page.evaluate("caches.keys()")) == 4
    assert page.evaluate("caches.match('static/second/app.css').then(Boolean)")


def test_a_game_that_is_open_during_two_updates_of_the_static_site_keeps_its_pictures(host, phone, tmp_path):
    page = phone(host.url + SITE)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.goto(sheets.kept(page, host.url + SITE.rstrip("/"), "sheaf", sheets.night()))
    update_site(page, tmp_path, "second", "third")
    assert page.evaluate("caches.match('../../static/third/app.css').then(Boolean)")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.stop()
    control(page, "Share").tap()
    expect(page.locator("dialog img")).to_be_visible()
