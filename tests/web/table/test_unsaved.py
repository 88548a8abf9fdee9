"""What the server does for a page's outbox."""

import pytest

from tests.support.games import (
    BEST,
    END,
    UNDO,
    added,
    coin,
    event,
    fleur,
    sheaf,
)

ONE_TRIP = {"Prefer": "return=representation"}


def post(visitor, path="", headers=ONE_TRIP, **fields):
    form = {"csrf_token": visitor.value("csrf_token"), "key": "k", "version": visitor.value("version")} | fields
    return visitor.client.post(visitor.url + path, data=form, headers=headers)


def test_a_tap_is_answered_with_its_page_and_its_number_also_when_it_is_sent_again(visitor):
    visitor.sit_down(fleur())
    first = post(visitor, do="coin", player=0)
    assert (first.status_code, first.content_location, "Poppy took 2 Coins." in first.text) == (200, visitor.url, True)
    visitor.meanwhile(coin(1))
    again = post(visitor, do="coin", player=0)
    assert (again.headers["Entry-Number"], 'data-version="2"' in again.text) == ("1", True)
    assert post(visitor, headers={}, do="coin", player=0).status_code == 303


def test_one_trip_keeps_to_the_path_that_the_app_is_served_under(make_app):
    client = make_app(behind_proxy=True).test_client(use_cookies=False)
    id = client.post("/api/v1/games", json=sheaf()).json["id"]
    headers = ONE_TRIP | {"X-Forwarded-Prefix": "/petal"}
    answer = client.get(f"/games/{id}?round=4", headers=headers)
    assert (answer.status_code, answer.content_location) == (200, f"/petal/games/{id}")


def test_what_was_recorded_since_is_told_in_the_logs_words(visitor):
    visitor.sit_down(fleur(coin(0), event(1, "cards-2"), UNDO, *[added(0, coins=1)] * 7))
    told = ["Ronan's Event was undone.", *["Poppy gained 1 Coin."] * 7]
    since = visitor.client.get(f"{visitor.url}/since/1").json
    assert since == {"version": 10, "etag": visitor.value("etag"), "earlier": 1, "told": told}
    assert visitor.client.get(f"{visitor.url}/since/99").json == since | {"earlier": 0, "told": []}


@pytest.mark.parametrize(
    ("file", "tap", "status"),
    [
        (fleur(END, mode="track"), {"do": "add:0:friendship:1", "tapped_in": 1}, 200),
        (fleur(END, added(0, friendship=1), mode="track"), {"do": "end-round", "tapped_in": 1}, 422),
        (fleur(END), {"do": "coin", "player": 1, "tapped_in": 1}, 422),
        (fleur(END), {"do": "coin", "player": 1, "tapped_in": 2}, 200),
        (sheaf(), {"do": "hand", "player": 0, "hand": BEST, "tapped_in": 2}, 422),
    ],
)
def test_a_late_tap_is_not_put_in_another_round_unasked(visitor, file, tap, status):
    answer = post(visitor.sit_down(file), **tap)
    assert (answer.status_code, "This was meant for round" in answer.text) == (status, status == 422)
    assert post(visitor, **tap, force="other-round").status_code == 200
