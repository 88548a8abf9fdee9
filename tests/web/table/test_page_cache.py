"""The phones at a table share one rendering, and nothing else."""

import re

import pytest
from flask import Response, template_rendered
from flask_wtf.csrf import generate_csrf

from companion.web.support.browser import read_cookie
from companion.web.support.page_cache import PageCache
from tests.support import games
from tests.support.games import coin, fleur, gained, sheaf
from tests.support.visitor import Visitor

TABLES = {
    "every turn": fleur(coin(0)),
    "quick tracking": fleur(gained(0, "friend", friendship=2), mode="track"),
    "only the count": fleur(mode="score"),
    "sheaf": sheaf(),
}
every_table = pytest.mark.parametrize("file", TABLES.values(), ids=TABLES)


@pytest.fixture
def renderings(app):
    names = []
    with template_rendered.connected_to(lambda _, template, **__: names.append(template.name), app):
        yield names


def values(phone, name):
    return [field["value"] for field in phone.page.select(f"[name={name}]")]


def without_own_fields(phone):
    return re.sub('(name="(csrf_token|key)") value="[^"]+"', r"\1", phone.response.text)


@every_table
def test_four_phones_cost_one_rendering_and_each_form_has_a_key_of_its_own(app, renderings, file):
    first = Visitor(app).sit_down(file)
    phones = [first, *(Visitor(app).open(first.url) for _ in range(3))]
    keys = [key for phone in phones for key in values(phone, "key")]
    assert len(renderings) == 1
    assert len(set(keys)) == len(keys) >= 8
    assert len({without_own_fields(phone) for phone in phones}) == 1


@every_table
def test_no_phone_gets_the_token_of_another(visitor, other, file):
    other.open(visitor.sit_down(file).url)
    (token,) = set(values(visitor, "csrf_token"))
    assert token.partition(".")[0] not in other.response.text


def test_a_shared_page_records_the_move_of_the_phone_that_got_it(visitor, other):
    other.open(visitor.sit_down(fleur()).url).tap("Coin")
    assert visitor.open(visitor.url).tap("Coin").entries == [coin(0), coin(1)]


def test_a_shared_page_still_puts_the_game_on_each_phones_list(visitor, other):
    assert len(other.open(visitor.sit_down(fleur()).url).open("/past").all("article")) == 1


def test_a_notice_is_shown_only_to_the_phone_whose_tap_was_refused(app, visitor, other):
    other.open(visitor.sit_down(fleur()).url).meanwhile(coin(0))
    assert other.tap("Coin").all("#notice")
    assert not Visitor(app).open(visitor.url).all("#notice")
    assert other.tap("Coin").entries == [coin(0), coin(1)]


@every_table
def test_a_watcher_never_gets_the_playing_link(visitor, other, file):
    game = visitor.sit_down(file).game
    for _ in range(2):
        assert game["id"] not in other.open(game["watch_url"]).response.text
        assert visitor.open(game["url"]).all("#history")


def test_a_rematch_is_offered_from_when_it_begins_until_it_is_erased(visitor, other):
    old = other.open(visitor.sit_down(games.TRACKED).url).url
    new = visitor.tap("Rematch").tap("Start").url
    assert other.open(old).all("#rematch")
    visitor.open(f"{new}/erase").tap("Erase for good")
    assert not other.open(old).all("#rematch")


def test_a_game_that_another_instance_erased_is_gone_at_once(app, visitor, make_app):
    game, elsewhere = visitor.sit_down(fleur()).game, Visitor(make_app())
    addresses = (game["url"], game["watch_url"])
    assert [elsewhere.open(url).status for url in addresses] == [200, 200]
    app.extensions["companion"].library.erase(game["id"])
    assert [elsewhere.open(url).status for url in addresses] == [404, 404]


@every_table
def test_every_address_and_zone_gets_what_a_new_server_would_render(visitor, make_app, file):
    table = visitor.sit_down(file | {"created": "2026-03-14T23:30:00Z"}).url
    for zone in ("Pacific/Auckland", "America/Denver"):
        for query in ("", "?player=1", "?view=now", "?view=standings", "?round=1", "?imported=new&at=1"):
            fresh = Visitor(make_app())
            for phone in (visitor, fresh):
                phone.client.set_cookie("companion-zone", zone)
                phone.open(table + query)
            assert without_own_fields(visitor) == without_own_fields(fresh)


def rendered_again(app, cache, key, text):
    """Asks for a page, and says whether it had to be rendered."""
    calls = []
    with app.test_request_context():
        read_cookie()
        cache.page(key, lambda: calls.append(key) or Response(text()))
    return bool(calls)


@pytest.mark.parametrize("text", [generate_csrf, lambda: "x" * 200_001], ids=["a stray token", "too long"])
def test_some_pages_are_never_kept(app, text):
    cache = PageCache()
    assert [rendered_again(app, cache, 0, text) for _ in range(2)] == [True, True]


def test_the_oldest_pages_make_room(app):
    cache = PageCache()
    again = [rendered_again(app, cache, key, lambda: "x" * 200_000) for key in (*range(21), 20, 1, 0)]
    assert again[-3:] == [False, False, True]
