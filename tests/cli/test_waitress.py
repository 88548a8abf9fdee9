"""`companion serve` as it runs on Windows, with the real waitress."""

import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.support.games import fleur
from tests.support.server import Server, wait_for

pytest.importorskip("waitress")
pytestmark = pytest.mark.slow

AS_ON_WINDOWS = """
import select
from companion import cli, network
from companion.cli import serve

def select_512(*arguments, real=select.select):
    if max(map(len, arguments[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return real(*arguments)

select.select, serve.WINDOWS, network.local_addresses = select_512, True, lambda: ["192.0.2.7"]
cli.main()
"""
SERVE = (sys.executable, "-c", AS_ON_WINDOWS, "serve", "--host", "127.0.0.1", "--port", "{port}")
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.example", "X-Forwarded-Prefix": "/petal"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("waitress"), command=SERVE) as server:
        yield server


@pytest.fixture
def many_files():
    """macOS allows 256 open files unless asked for more."""
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def connect(server):
    # Far less than the 120 seconds for which waitress would keep an idle connection.
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def test_hundreds_of_phones_are_served_at_once_and_more_only_wait(tmp_path, many_files):
    with Server(tmp_path, command=SERVE) as server:
        with ExitStack() as held:
            for _ in range(400):
                phone = held.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=30)))
                phone.request("GET", "/healthz")
                response = phone.getresponse()
                assert (response.read(), response.headers["Server"]) == (b"ok\n", "waitress")
            assert "connection limit" not in server.log.read_text()
            for _ in range(150):
                held.enter_context(connect(server))
            assert wait_for(lambda: "connection limit" in server.log.read_text())
        assert server.request("GET", "/healthz")[0] == 200


def test_an_idle_connection_is_closed(server):
    with connect(server) as idle:
        assert idle.recv(1) == b""


def test_forwarded_headers_count_only_with_the_proxy_setting(server, tmp_path):
    assert server.request("POST", "/api/v1/games", fleur(), FORWARDED)[1]["url"].startswith(f"{server.url}/games/")
    with Server(tmp_path, command=SERVE, COMPANION_TRUST_PROXY="1") as trusting:
        game = trusting.request("POST", "/api/v1/games", fleur(), FORWARDED)[1]
    assert game["url"] == f"https://games.example/petal/games/{game['id']}"


def test_a_server_for_this_computer_only_offers_phones_no_other_address(server):
    table = f"/games/{server.create(fleur())['id']}"
    page = server.request("GET", f"{table}/share")[1]
    assert f'value="{server.url}{table}"' in page
    assert "Phones cannot reach this address" in page
