import json
import logging
import random
from urllib.parse import urljoin

import pytest

from tests.support import games
from tests.support.games import coin, fleur
from tests.support.random_games import random_game
from tests.support.visitor import Visitor


@pytest.mark.parametrize("file", [fleur(coin(1)), games.TRACKED, games.sheaf(), games.SHEAF_TABLE])
def test_nothing_that_a_watcher_loads_reveals_the_playing_link(visitor, other, file):
    game = visitor.sit_down(file).game
    for path in ("", "?view=turns", "?view=hand&player=0", "/print", "/print?moves=1", "/pulse"):
        other.open(game["watch_url"] + path)
        assert other.status == 200
        assert game["id"] not in other.response.text + str(other.response.headers)
        assert not other.page.select("form")
    assert game["id"] not in other.open("/past").response.text + visitor.tap("Print").response.text
    assert other.open(game["watch_url"].replace("/watch/", "/games/")).status == 404


def test_every_page_of_any_game_opens_with_names_as_text_and_every_form_protected(visitor):
    chance = random.Random(5)
    for _ in range(25):
        file = random_game(chance)
        file["players"][0]["name"] = '"><script>alert(1)</script>{{7*7}}'
        table = visitor.sit_down(file).url
        links = {urljoin(table, link["href"]) for link in visitor.page.select("a[href^='/games']")}
        visitor.open(f"{table}/log")
        links |= {link["href"] for link in visitor.page.select(".log a")[:5]}
        for url in (table, *sorted(links), f"{table}/print?moves=1&round=1", visitor.game["watch_url"], "/past"):
            assert visitor.open(url).status == 200, url
            assert "<script>alert" not in visitor.response.text
            assert all(form.select("[name=csrf_token]") for form in visitor.page.select("form[method=post]"))
            assert not visitor.page.select("[style], style, [onclick]")


def test_every_post_outside_the_api_needs_a_token(app, visitor):
    id = visitor.sit_down(fleur()).game["id"]
    values = {"id": id, "token": "t", "kind": "fleur", "seat": 0, "number": 1, "part": 0}
    rules = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods and "api" not in rule.endpoint]
    rules.remove(next(app.url_map.iter_rules("receiving.sheet")))
    for rule in rules:
        response = visitor.client.post(rule.build({name: values[name] for name in rule.arguments})[1])
        assert (response.status_code, "Send again" in response.text) == (400, True), rule
    assert len(rules) > 10


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_sheet_is_taken_only_as_json_which_no_other_site_may_send(visitor, kind):
    sheet = json.dumps({"id": "s", "file": fleur(), "keys": []})
    assert visitor.client.post("/sheets", data=sheet, content_type=kind).status_code == 415
    assert "Access-Control-Allow-Origin" not in visitor.client.options("/sheets").headers
    assert visitor.client.post("/sheets", data=sheet, content_type="application/json").status_code == 200


def test_two_phones_at_one_table_share_no_token_or_key(visitor, other):
    other.open(visitor.sit_down(fleur()).url)
    ours, theirs = (
        {tag["value"] for tag in each.page.select("[name=csrf_token], [name=key]")} for each in (visitor, other)
    )
    assert (len(ours), ours & theirs) == (3, set())


def test_a_lost_cookie_offers_a_retry_that_keeps_the_input(visitor):
    visitor.open("/new/sheaf").client.delete_cookie("companion")
    assert visitor.tap("Start", name_0="Poppy", name_1="Ronan").status == 400
    assert "Poppy's hand" in visitor.tap("Send again").text


def test_another_sites_form_gets_no_retry_and_no_new_cookie(visitor):
    response = visitor.client.post("/new/sheaf", data={"name_0": "A"}, headers={"Origin": "https://elsewhere.example"})
    assert (response.status_code, "Send again" in response.text, "Set-Cookie" in response.headers) == (
        400,
        False,
        False,
    )


def test_the_cookie_is_set_once_and_is_secure_only_behind_a_trusted_https_proxy(make_app):
    forwarded = {"X-Forwarded-Proto": "https"}
    for trusted in (False, True):
        client = make_app(behind_proxy=trusted).test_client()
        cookie = client.get("/past", headers=forwarded).headers["Set-Cookie"]
        assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Max-Age"))
        assert ("Secure" in cookie) == trusted
        assert "Set-Cookie" not in client.get("/past", headers=forwarded).headers


def test_headers_keep_links_private(visitor):
    headers = visitor.sit_down(fleur()).response.headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")
    assert "noindex" in headers["X-Robots-Tag"]


def test_a_crash_is_logged_without_the_link(visitor, monkeypatch, caplog):
    visitor.sit_down(fleur()).meanwhile(coin(0))
    monkeypatch.setattr("companion.web.fleur.table._screen", None)
    with caplog.at_level(logging.ERROR):
        assert visitor.open(visitor.url).status == 500
    assert "/games/[secret]" in caplog.text
    assert visitor.game["id"] not in caplog.text


@pytest.mark.parametrize(
    ("opened", "bound", "origin", "warned"),
    [
        ("localhost:8000", "0.0.0.0", "http://192.0.2.7:8000", False),
        ("127.0.0.1:8000", "0.0.0.0", "http://192.0.2.7:8000", False),
        ("games.example", "127.0.0.1", "http://games.example", False),
        ("127.0.0.1:8000", "127.0.0.1", "http://127.0.0.1:8000", True),
    ],
)
def test_the_joining_code_holds_an_address_that_phones_can_reach(app, monkeypatch, opened, bound, origin, warned):
    monkeypatch.setattr("companion.network.local_addresses", lambda: ["192.0.2.7"])
    visitor = Visitor(app).sit_down(fleur())
    page = visitor.client.get(
        f"{visitor.url}/share", environ_overrides={"HTTP_HOST": opened, "SERVER_NAME": bound}
    ).text
    assert f'value="{origin}{visitor.url}"' in page
    assert ("cannot reach" in page) == warned
