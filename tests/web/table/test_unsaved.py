"""What the server does for a page's outbox."""

import pytest

from tests.support.games import (
    BEST,
    END,
    FINISH,
    REDO,
    UNDO,
    added,
    batch,
    coin,
    event,
    fleur,
    gained,
    move,
    seats,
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


def sheet(*entries, round=1, points=(0, 0), revision=1, version=0, withdrawn=()):
    standing = {"round": round, "over": False, "order": [0, 1], "rulings": {"wild_matches": False}, "points": points}
    return {
        "id": "s",
        "revision": revision,
        "version": version,
        "standing": standing,
        "withdrawn": withdrawn,
        "entries": entries,
    }


def save(visitor, sent):
    return visitor.client.post(f"{visitor.api}/sheet", json=sent)


def test_a_sheet_is_added_once_however_often_it_is_sent_and_ends_a_round_that_had_begun(visitor):
    visitor.sit_down(fleur(*[coin(0), coin(1)] * 2, coin(0)))
    sent = sheet(gained(0, "friend", friendship=2), END)
    assert [save(visitor, sent).status_code for _ in range(2)] == [200, 200]
    added = [{"type": "setup", "mode": "track"}, gained(0, "friend", friendship=2), batch(move("skip", 1), END)]
    assert (visitor.entries[5:], visitor.state["flags"]) == (added, [])


@pytest.mark.parametrize("theirs", [END, added(1, friendship=1), FINISH, seats(1, 0)])
def test_a_sheet_is_refused_whole_once_the_game_stands_elsewhere(visitor, theirs):
    visitor.sit_down(fleur(theirs, mode="track"))
    assert (save(visitor, sheet(added(0, friendship=1))).json["error"]["code"], visitor.entries) == ("stale", [theirs])


@pytest.mark.parametrize(
    ("entries", "status", "cause"),
    [
        ([END, added(5, friendship=1)], 400, "no seat 5"),
        ([END, seats(0, 3)], 400, "no seat 3"),
        ([END, UNDO], 400, "a sheet holds only moves"),
        ([END] * 2001, 413, "this sheet has 2,001"),
    ],
)
def test_one_bad_entry_refuses_the_sheet(visitor, entries, status, cause):
    answer = save(visitor.sit_down(fleur()), sheet(*entries))
    assert (answer.status_code, cause in answer.json["error"]["text"], visitor.entries) == (status, True, [])


@pytest.mark.parametrize(("tap", "mended"), [("add:0:friendship:1", UNDO), ("undo", REDO)])
def test_a_withdrawn_tap_that_had_landed_is_taken_back(visitor, tap, mended):
    post(visitor.sit_down(fleur(added(1, friendship=4), mode="track")), do=tap)
    assert save(visitor, sheet(END, points=(0, 4), version=1)).status_code == 409
    assert save(visitor, sheet(END, points=(0, 4), version=1, withdrawn=["k"])).status_code == 200
    assert visitor.entries[2:] == [mended, END]


def test_the_released_address_of_a_tables_pad_still_reads_a_typed_hand(visitor):
    visitor.sit_down(sheaf())
    assert visitor.open(f"{visitor.url}/pad?hand=rose+2+ivy+3").value("hand") == "rose,rose,ivy,ivy,ivy"
