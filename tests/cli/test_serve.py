import re
import sys

import pytest

from companion.cli.serve import announce
from tests.support.games import BEST, LOWERED_HAWTHORN, fleur
from tests.support.server import Server

LOOPBACK = ("--host", "127.0.0.1", "--port", "{port}")


@pytest.mark.parametrize(
    "command",
    [
        ("app.py", *LOOPBACK),
        ("-m", "flask", "run", *LOOPBACK),
        ("-m", "gunicorn", "wsgi:app", "--bind", "127.0.0.1:{port}", "--access-logfile", "-"),
    ],
    ids=["python", "flask", "gunicorn"],
)
def test_each_way_to_start_serves_and_logs_no_secret_link(tmp_path, command):
    with Server(tmp_path, command=(sys.executable, *command)) as server:
        game = server.create(fleur())
        assert server.request("GET", f"/games/{game['id']}")[0] == 200
        assert server.request("GET", "/healthz")[0] == 200
    log = server.log.read_text()
    assert game["id"] not in log
    assert "Debug mode: on" not in log
    assert ("gthread" in log) == ("gunicorn" in command)


def test_serve_prints_its_links_and_serves_the_deck(tmp_path):
    (tmp_path / "deck.toml").write_text(LOWERED_HAWTHORN)
    with Server(tmp_path, "--deck", "deck.toml", cwd=tmp_path) as server:
        printed = server.log.read_text()
        assert f"is at {server.url}\nOnly this computer" in printed
        assert "Every game" in server.request("GET", re.search(r"/host/\w+", printed)[0])[1]
        assert server.request("GET", f"/api/v1/sheaf/score?hand={BEST.replace(' ', ',')}")[1]["total"] == 24


def test_serving_everywhere_announces_an_address_that_phones_can_reach(monkeypatch, capsys):
    monkeypatch.setattr("companion.network.local_addresses", lambda: ["192.0.2.7", "198.51.100.1"])
    announce("0.0.0.0", 8000, "token")
    printed = capsys.readouterr().out
    assert "is at http://192.0.2.7:8000\nAny phone on the same network can reach it" in printed
    assert "try http://198.51.100.1:8000" in printed
    assert printed.count("\n") > 15
