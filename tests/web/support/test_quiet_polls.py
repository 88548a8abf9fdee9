import pytest
from flask import request_started

from tests.support.games import coin, fleur


def poll(phone, table=None):
    seen = {"If-None-Match": f'W/"{phone.page.find(id="page")["data-tag"]}"'}
    return phone.client.get(f"{table or phone.url}/pulse", headers=seen)


@pytest.mark.parametrize("link", ["url", "watch_url"])
def test_a_poll_with_no_news_is_answered_as_the_view_would_but_without_flask(app, visitor, make_app, link):
    visitor.open(visitor.sit_down(fleur(coin(0))).game[link])
    requests = []
    with request_started.connected_to(requests.append, app):
        quiet = poll(visitor)
    # A new server has no tag in memory, so its view answers.
    visitor.client = make_app().test_client()
    full = poll(visitor)
    assert (quiet.status_code, full.status_code, requests) == (304, 304, [])
    for name in ("ETag", "Cache-Control", "Companion-Release"):
        assert quiet.headers[name] == full.headers[name]


def test_a_move_on_this_server_or_another_is_news(visitor, other, make_app):
    visitor.sit_down(fleur()).meanwhile(coin(0))
    assert poll(visitor).status_code == 200
    other.client = make_app().test_client()
    other.open(visitor.open(visitor.url).url).meanwhile(coin(1))
    assert poll(visitor).status_code == 200


def test_an_erased_game_and_a_link_of_the_wrong_kind_are_not_found(app, visitor):
    table = visitor.sit_down(fleur()).url
    assert poll(visitor, table.replace("games", "watch")).status_code == 404
    app.extensions["companion"].library.erase(visitor.game["id"])
    assert poll(visitor).status_code == 404


def test_a_lost_database_is_not_taken_for_no_news(visitor, tmp_path):
    visitor.sit_down(fleur())
    (tmp_path / "companion.db").unlink()
    assert poll(visitor).status_code == 503
