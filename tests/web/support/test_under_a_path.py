"""Behind a proxy that serves the app at /petal."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from tests.support import games

FORWARDED = {"X-Forwarded-Prefix": "/petal"}
FILES = (games.TRACKED, games.CORRECTED, games.fleur(mode="track"), games.SHEAF_TABLE, games.sheaf())


@pytest.fixture
def client(make_app):
    return make_app(behind_proxy=True).test_client(use_cookies=False)


def test_no_address_on_any_page_leaves_the_path(client):
    headers = FORWARDED | {"Cookie": f"companion={'a' * 32}"}
    created = [client.post("/api/v1/games", json=file, headers=headers).json for file in FILES]
    waiting = [
        "/petal/",
        *(game[link].removeprefix("http://localhost") for game in created for link in ("url", "watch_url")),
    ]
    kinds = set()
    for address in waiting:
        assert address.startswith("/petal/"), address
        # One page of each kind is enough: of each game, whatever the numbers and cards in its address.
        if (kind := re.sub(r"(?<=[/=])\d{1,4}\b|hand=[^&]*|\?back=.*", "", address)) not in kinds:
            kinds.add(kind)
            response = client.get(address.removeprefix("/petal"), headers=headers)
            assert response.status_code in (200, 405), address
            tags = BeautifulSoup(response.text, "html.parser")() if response.mimetype == "text/html" else []
            values = [value for tag in tags for value in tag.attrs.values() if isinstance(value, str)]
            paths = (value.removeprefix("http://localhost").partition("#")[0] for value in values)
            waiting += [path for path in paths if path.startswith("/")]
    assert {"/petal/history", "/petal/rules/sheaf/odds", "/petal/friends", "/petal/sw.js"} <= kinds


def test_the_cookie_redirects_manifest_and_offline_copy_keep_to_it(client):
    assert "Path=/petal;" in client.get("/", headers=FORWARDED).headers["Set-Cookie"]
    assert client.get("/sheaf?add=rose", headers=FORWARDED).location.startswith("/petal/sheaf?hand=rose")
    assert client.post("/api/v1/games", json=games.sheaf(), headers=FORWARDED).location.startswith("/petal/api/v1/")
    manifest = client.get("/manifest.webmanifest", headers=FORWARDED).json
    assert manifest["start_url"] == "/petal/"
    assert [shortcut["url"] for shortcut in manifest["shortcuts"]] == ["/petal/fleur", "/petal/sheaf"]
    carried = json.loads(re.search("CARRIED = (.*);", client.get("/sw.js", headers=FORWARDED).text)[1])
    assert [path for path in (*carried["pages"], *carried["files"]) if not path.startswith("/petal/")] == []


def test_the_path_is_taken_only_from_a_trusted_proxy(make_app):
    assert "/petal" not in make_app().test_client().get("/", headers=FORWARDED).text
