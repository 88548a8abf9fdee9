import io
import os
import re
import subprocess
import sys

import pytest
import segno

from companion.cli.serve import announce
from tests.support.games import BEST, LOWERED_HAWTHORN, fleur
from tests.support.server import ROOT, Server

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


def test_serve_logs_its_address_but_not_the_hosts_link_and_serves_the_deck(tmp_path):
    (tmp_path / "deck.toml").write_text(LOWERED_HAWTHORN)
    with Server(tmp_path, "--deck", "deck.toml", cwd=tmp_path) as server:
        printed = server.log.read_text()
        assert f"is at {server.url}\nOnly this computer" in printed
        assert ("/host/" in printed, "run: companion games" in printed) == (False, True)
        assert "Every game" in server.request("GET", server.host_path())[1]
        assert server.request("GET", f"/api/v1/sheaf/score?hand={BEST.replace(' ', ',')}")[1]["total"] == 24


def test_serving_everywhere_announces_an_address_that_phones_can_reach(monkeypatch, capsys):
    monkeypatch.setattr("companion.network.local_addresses", lambda: ["192.0.2.7", "198.51.100.1"])
    announce("0.0.0.0", 8000, "token")
    printed = capsys.readouterr().out
    assert "is at http://192.0.2.7:8000\nAny phone on the same network can reach it" in printed
    assert "try http://198.51.100.1:8000" in printed
    assert printed.count("\n") > 15


class Console(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.mark.parametrize("windows", [False, True])
def test_the_code_is_drawn_whole_and_on_windows_without_colour_codes(monkeypatch, windows):
    monkeypatch.setattr("companion.cli.serve.WINDOWS", windows)
    monkeypatch.setattr("sys.stdout", console := Console())
    announce("192.0.2.7", 8000, "token")
    *lines, last = console.getvalue().splitlines()[2:]
    assert last.endswith("http://192.0.2.7:8000/host/token")
    if not windows:
        lines = [re.fullmatch("\x1b\\[97m\x1b\\[40m(.*)\x1b\\[0m", line)[1] for line in lines]
    dark = [[block not in light for block in line] for line in lines for light in ("█▀", "█▄")]
    assert dark[:-1] == [list(map(bool, row)) for row in segno.make_qr("http://192.0.2.7:8000").matrix_iter(border=2)]


@pytest.mark.parametrize(
    ("exported", "typed", "options"),
    [
        ({"HOST": "x86_64-conda-linux-gnu"}, [], ""),
        ({"HOST": "laptop", "PORT": "9001"}, [], "--port '9001'"),
        ({"HOST": "laptop", "PORT": "9001"}, ["HOST=127.0.0.1", "PORT=9000"], "--host '127.0.0.1' --port '9000'"),
    ],
)
def test_make_run_takes_its_host_only_from_the_command_line(exported, typed, options):
    # Not the whole environment: `make test` would hand down its own command line.
    env = {"PATH": os.environ["PATH"]} | exported
    planned = subprocess.check_output(["make", "--dry-run", "run", *typed], cwd=ROOT, env=env, text=True)
    assert planned.splitlines()[-1].split() == [".venv/bin/companion", "serve", *options.split()]
