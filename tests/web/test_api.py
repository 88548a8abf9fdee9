import io

import pytest

from companion.formats.limits import MAX_BYTES
from companion.web.support.services import NewGameLimit, TooMany
from tests.support import games
from tests.support.games import END, UNDO, coin, fleur


def error(response):
    return response.status_code, response.json["error"]["code"]


def test_scoring_a_hand(visitor):
    score = visitor.client.get("/api/v1/sheaf/score?hand=2 rose,daisy,ivy,foxglove,columbine,cowslip").json
    assert (score["total"], score["complete"], len(score["missed"])) == (24, True, 3)
    assert score["swaps"][0] == {"out": "cowslip", "in": "hawthorn", "total": 29}
    assert 0.99 < score["beats"] < 1
    short = visitor.client.get("/api/v1/sheaf/score?hand=6 poppy&partial=&repeat=SETS").json
    assert (short["total"], short["complete"], "beats" in short) == (11, False, False)
    assert visitor.client.get("/api/v1/sheaf/score?hand=7 ivy").json["beats"] == 0


@pytest.mark.parametrize("query", ["hand=8 ivy", "hand=tulip", "hand=rose&partial=some"])
def test_a_bad_hand_is_malformed(visitor, query):
    assert error(visitor.client.get(f"/api/v1/sheaf/score?{query}")) == (400, "malformed")


@pytest.mark.parametrize("file", [games.CORRECTED, games.SHEAF_TABLE])
def test_a_game_comes_back_as_it_went_in(visitor, file):
    visitor.sit_down(file)
    assert visitor.state == games.state(file)
    assert visitor.entries == file["entries"]
    export = visitor.client.get(f"{visitor.api}/export")
    assert games.state(export.json) == visitor.state
    assert visitor.game["id"] not in export.text + visitor.game["watch_url"]
    assert "Set-Cookie" not in export.headers


@pytest.mark.parametrize("encoding", ["", "gzip", "br"])
def test_an_unchanged_game_answers_304(visitor, encoding):
    api = visitor.sit_down(games.TRACKED).api
    headers = {"Accept-Encoding": encoding}
    headers["If-None-Match"] = visitor.client.get(api, headers=headers).headers["ETag"]
    assert visitor.client.get(api, headers=headers).status_code == 304
    visitor.meanwhile(UNDO)
    assert visitor.client.get(api, headers=headers).status_code == 200


def test_each_refusal_has_its_status_and_code(visitor):
    client = visitor.sit_down(fleur()).client
    assert error(visitor.post(UNDO)) == (400, "malformed")
    assert visitor.post(coin(0), key="a").json["version"] == 1
    assert error(visitor.post(coin(1), key="a")) == (409, "key-reused")
    assert error(visitor.post(coin(1), version=0)) == (409, "stale")
    assert error(visitor.post(END)) == (422, "helpers-left")
    assert error(visitor.post(coin(1), key="k" * 65)) == (400, "malformed")
    assert error(visitor.post(coin(1), forse=True)) == (400, "malformed")
    assert error(client.post("/api/v1/games", data="{}")) == (415, "not-json")
    assert error(client.get(f"/api/v1/games/{'0' * 32}")) == error(client.get("/api/v2")) == (404, "not-found")
    assert error(client.delete(visitor.api)) == (405, "method-not-allowed")
    assert visitor.post(END, force=True).json["flags"][0]["code"] == "helpers-left"


def test_a_body_over_the_limit_is_refused_with_or_without_a_length(visitor):
    body = b" " * (MAX_BYTES + 1)
    chunked = {"input_stream": io.BytesIO(body), "headers": {"Transfer-Encoding": "chunked"}}
    for request in ({"data": body}, chunked | {"environ_overrides": {"wsgi.input_terminated": True}}):
        response = visitor.client.post("/api/v1/games", content_type="application/json", **request)
        assert error(response) == (413, "too-large")
        assert "4 MB" in response.json["error"]["text"]


def test_one_address_may_start_120_games_a_minute():
    now = 0
    limit = NewGameLimit(clock=lambda: now)
    for _ in range(120):
        limit.admit("first")
    now = 59
    with pytest.raises(TooMany, match="120 games a minute"):
        limit.admit("first")
    limit.admit("second")
    now = 60
    limit.admit("first")


def test_too_many_new_games_answers_429(visitor, monkeypatch):
    monkeypatch.setattr("companion.web.support.services.NEW_GAMES_A_MINUTE", 1)
    visitor.sit_down(fleur())
    assert error(visitor.client.post("/api/v1/games", json=fleur())) == (429, "too-many")
