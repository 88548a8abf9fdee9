"""The manual's proxy configurations, over HTTPS, at the root and under a path."""

import re

import pytest

from tests.support.proxies import caddy, nginx, running
from tests.support.server import Server, free_port
from tests.support.visitor import Visitor

FORGED = {
    "X-Forwarded-Prefix": "/forged",
    "X-Forwarded-Host": "forged.example",
    "X-Forwarded-Proto": "http",
    "SCRIPT_NAME": "/games",
}
pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("kind", [caddy, nginx]),
    pytest.mark.parametrize("path", ["", "/petal"]),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("proxied"), COMPANION_TRUST_PROXY="1") as server:
        yield server


@pytest.mark.parametrize("forged", [{}, FORGED], ids=["plain", "forged"])
def test_a_game_is_played_and_shared_at_the_public_address(server, tmp_path, kind, path, forged):
    with running(kind, tmp_path, server.port, path) as proxy:
        proxy.forged = forged
        visitor = Visitor(proxy).open(path or "/")
        assert (visitor.status, visitor.url) == (200, f"{path}/")
        assert Visitor(proxy).open(visitor.page.find(rel="stylesheet")["href"]).response.mimetype == "text/css"
        visitor.open(f"{path}/new/fleur").tap("Start", name_0="Poppy", likes_0="nut", name_1="Ronan", likes_1="berry")
        table = re.fullmatch(rf"{path}/games/(\w+)", visitor.url)
        assert table, visitor.text
        assert visitor.tap("Coin").status == 200
        assert [entry["type"] for entry in server.entries({"id": table[1]})] == ["coin"]

        play, watch = (field["value"] for field in visitor.open(f"{table[0]}/share").page.select("input[readonly]"))
        assert play == proxy.origin + table[0]
        assert watch.startswith(f"{proxy.origin}{path}/watch/")
        assert "Ronan" in Visitor(proxy).open(watch.removeprefix(proxy.origin)).text
    assert proxy.cookies
    for cookie in proxy.cookies:
        assert {f"Path={path or '/'}", "Secure", "HttpOnly"} <= set(cookie.split("; "))
    assert table[1] not in proxy.log.read_text()


def test_no_link_is_logged_while_the_app_is_down(tmp_path, kind, path):
    secret = "0123456789abcdef" * 2
    with running(kind, tmp_path, free_port(), path) as proxy:
        # The first is sure to have been logged once the second is answered.
        assert [Visitor(proxy).open(f"{path}/games/{secret}").status for _ in range(2)] == [502, 502]
    log = proxy.log.read_text()
    assert secret not in log
    assert kind is nginx or "connection refused" in log
