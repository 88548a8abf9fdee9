"""A real server on 127.0.0.1, started as a user would start it."""

import itertools
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from companion.cli import main
from companion.formats.deckfile import standard_text
from companion.store.database import Database
from companion.store.tokens import host_token

ROOT = Path(__file__).resolve().parents[2]
# Reaches 127.0.0.1 without being a secure context, like a laptop's address on a home network.
HOME_NETWORK = "laptop.test"
SITE = "/our/games/"
SETTINGS = ("DATABASE_URL", "SECRET_KEY", "PORT", "COMPANION_DECK", "COMPANION_TRUST_PROXY", "WEB_CONCURRENCY")


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    return inherited | {"COMPANION_DATA_DIR": str(folder)} | settings


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def wait_for(condition):
    """The condition's first true answer, or its last false one."""
    deadline = time.monotonic() + 30
    while not (answer := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return answer


def processes_in(group):
    """The ids of a process group's living members."""
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "pgid=", "-o", "stat="], text=True)
    rows = map(str.split, listed.splitlines())
    return {int(id) for id, its_group, state in rows if int(its_group) == group and not state.startswith("Z")}


class Server:
    def __init__(self, folder, *options, command=None, cwd=ROOT, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        serve = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "{port}"]
        self.command = [str(word).replace("{port}", str(self.port)) for word in (*(command or serve), *options)]
        # With only requirements.txt installed, the package is found through its clone.
        self.cwd, self.env = cwd, environment(folder, **settings, **({} if command else {"PYTHONPATH": str(ROOT)}))
        self.log = Path(folder) / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.request("GET", "/healthz")
                return self
            except (OSError, HTTPException):
                time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        """SIGKILL, to the workers too: no stop is gentler than a power cut."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            for _ in range(200):
                if is_free(self.port):
                    break
                time.sleep(0.02)

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            headers = {"Content-Type": "application/json"} | (headers or {})
            connection.request(method, path, body and json.dumps(body), headers)
            response = connection.getresponse()
            data = response.read()
            return response.status, json.loads(data) if path.startswith("/api/") else data.decode()
        finally:
            connection.close()

    def create(self, file):
        status, game = self.request("POST", "/api/v1/games", file)
        assert status == 201, game
        return game

    def state(self, game):
        return self.request("GET", f"/api/v1/games/{game['id']}")[1]

    def entries(self, game):
        entries = self.request("GET", f"/api/v1/games/{game['id']}/export")[1]["entries"]
        return [{name: value for name, value in entry.items() if name != "at"} for entry in entries]

    def host_path(self):
        """The host's link, which a server does not print into its log."""
        with closing(Database(f"sqlite:///{self.env['COMPANION_DATA_DIR']}/companion.db")) as database:
            return f"/host/{host_token(database)}"

    def keys(self, game):
        """The key of each stored entry, which no answer gives."""
        with closing(sqlite3.connect(Path(self.env["COMPANION_DATA_DIR"]) / "companion.db")) as database:
            rows = database.execute("SELECT key FROM entries WHERE game = ? ORDER BY number", [game["id"]])
            return [key for (key,) in rows]

    def record(self, game, *entries):
        for entry in entries:
            tap = {"version": self.state(game)["version"], "key": uuid.uuid4().hex, "entry": entry}
            status, answer = self.request("POST", f"/api/v1/games/{game['id']}/entries", tap)
            assert status == 200, answer


_PUBLISHED = itertools.count(1_700_000_000)


def write_site(folder, deck=None):
    (folder / "deck.toml").write_text(deck or standard_text())
    with suppress(SystemExit):
        main(["site", str(folder / f"www{SITE}"), "--deck", str(folder / "deck.toml")])
    # The static host compares dates to the second, so it would call a worker that is rewritten at once unchanged.
    os.utime(folder / f"www{SITE}" / "sw.js", (published := next(_PUBLISHED), published))


def static_host(folder, deck=None):
    """A plain static host, with the site under a path."""
    write_site(folder, deck)
    command = (sys.executable, "-m", "http.server", "{port}", "--bind", "127.0.0.1", "--directory", folder / "www")
    return Server(folder, command=command)
