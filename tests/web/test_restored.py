"""A game is backed up at version 5, played to 7, erased, restored, and played to 7 in another way."""

import json

import pytest

from companion.play.backup import backup, restore
from tests.support.games import added, coin, event, fleur
from tests.support.visitor import Visitor

FIRST = [coin(seat % 2) for seat in range(5)]
OLD, NEW = [coin(1), added(0, coins=1)], [event(1, "cards-2"), added(0, coins=1)]


@pytest.fixture
def app(make_app, database_url):
    return make_app(database_url)


@pytest.fixture
def turn_back(app, visitor, make_app, database_url):
    """The new log comes through another worker, and ends in the very same row as the old."""
    library = app.extensions["companion"].library
    table = visitor.sit_down(fleur(*FIRST)).url
    saved = json.dumps(backup(library.database)).encode()

    def play(phone, entries):
        for number, entry in enumerate(entries):
            assert phone.post(entry | {"at": "2026-03-14T20:30:00Z"}, key=f"tap-{number}").status_code == 200

    def turn_back(*more):
        library.erase(visitor.game["id"])
        restore(library.database, saved)
        play(Visitor(make_app(database_url)).open(table), [*NEW, *more])

    play(visitor, OLD)
    visitor.open(table)
    return turn_back


def etag(visitor):
    return visitor.client.get(visitor.api).headers["ETag"]


def test_the_old_etag_does_not_match(visitor, turn_back):
    asked = {visitor.api: etag(visitor), f"{visitor.url}/pulse": f'W/"{visitor.page.find(id="page")["data-tag"]}"'}

    def statuses():
        return [visitor.client.get(path, headers={"If-None-Match": tag}).status_code for path, tag in asked.items()]

    assert statuses() == [304, 304]
    turn_back()
    assert (statuses(), visitor.state["version"]) == ([200, 200], 7)


def test_a_worker_that_kept_the_old_log_does_not_build_on_it(visitor, turn_back):
    turn_back(added(1, coins=1))
    assert visitor.entries == [*FIRST, *NEW, added(1, coins=1)]


def test_an_entry_with_another_logs_etag_is_stale_and_one_without_is_as_before(visitor, turn_back):
    old = etag(visitor)
    turn_back()
    for tag in (old, old[3:-1], "7", "99-abc", ""):
        assert visitor.post(added(1, coins=1), etag=tag).json["error"]["code"] == "stale"
    assert visitor.post(added(1, coins=1), etag=7).status_code == 400
    assert visitor.post(added(1, coins=1)).status_code == 200


def test_an_etag_spoils_neither_sending_again_nor_counting_at_once(visitor):
    seen = etag(visitor.sit_down(fleur()))
    answers = [visitor.post(added(seat, coins=1), 0, f"key-{seat}", etag=seen) for seat in (0, 0, 1)]
    assert [answer.json["version"] for answer in answers] == [1, 1, 2]
    assert answers[-1].headers["ETag"] == etag(visitor)


def test_a_page_from_the_old_log_has_its_tap_refused_and_can_then_play(visitor, turn_back):
    turn_back()
    assert visitor.tap("End round").status == 409
    assert "restored from a backup" in visitor.text
    assert visitor.entries == [*FIRST, *NEW]
    assert visitor.tap("End round").state["version"] == 8


def test_the_same_log_keeps_its_etag_through_a_restore(app, visitor):
    library = app.extensions["companion"].library
    before = etag(visitor.sit_down(fleur()).tap("Coin"))
    saved = json.dumps(backup(library.database)).encode()
    library.erase(visitor.game["id"])
    restore(library.database, saved)
    library._tags.clear()
    library._recent.clear()
    assert etag(visitor) == before
