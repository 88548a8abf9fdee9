"""After a clean stop, companion.db alone holds every game."""

import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.games import coin, fleur
from tests.support.server import Server, processes_in

LOOPBACK = ("--host", "127.0.0.1", "--port", "{port}")
ON_WINDOWS = "from companion.cli import main, serve; serve.WINDOWS = True; main()"
COMMANDS = {
    "serve": ("-m", "companion", "serve", *LOOPBACK),
    "gunicorn": ("-m", "gunicorn", "wsgi:app", "--bind", "127.0.0.1:{port}"),
    "flask": ("-m", "flask", "run", *LOOPBACK),
    "waitress": ("-c", ON_WINDOWS, "serve", *LOOPBACK),
}
OTHER_STOPS = [
    *(("serve", "SIGTERM"), ("serve", "SIGHUP"), ("gunicorn", "SIGINT"), ("gunicorn", "SIGTERM")),
    *(("flask", "SIGINT"), ("flask", "SIGTERM"), ("flask", "SIGHUP"), ("waitress", "SIGINT")),
]


@pytest.fixture(autouse=True)
def usual_signals():
    """If the tests run in the background or under nohup, a server must not inherit their ignored signals."""
    before = {number: signal.signal(number, signal.default_int_handler) for number in (signal.SIGINT, signal.SIGHUP)}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


def entries_in_a_copy(folder):
    (folder / "new laptop").mkdir()
    with closing(sqlite3.connect(shutil.copy(folder / "companion.db", folder / "new laptop"))) as copy:
        return copy.execute("SELECT count(*) FROM entries").fetchone()[0]


@pytest.mark.parametrize(
    ("way", "stop"), [("serve", "SIGINT"), *(pytest.param(*each, marks=pytest.mark.slow) for each in OTHER_STOPS)]
)
def test_a_copy_of_the_one_file_has_the_last_move(tmp_path, way, stop):
    if way == "waitress":
        pytest.importorskip("waitress")
    with Server(tmp_path, command=(sys.executable, *COMMANDS[way])) as server:
        server.record(server.create(fleur(coin(0))), coin(1))
        os.killpg(server.process.pid, getattr(signal, stop))
        server.process.wait(30)
    assert entries_in_a_copy(tmp_path) == 2


@pytest.mark.slow
@pytest.mark.parametrize("way", ["serve", "gunicorn"])
def test_it_does_even_if_the_workers_have_to_be_killed(tmp_path, way):
    with Server(tmp_path, command=(sys.executable, *COMMANDS[way]), GUNICORN_CMD_ARGS="--graceful-timeout 1") as server:
        server.record(server.create(fleur(coin(0))), coin(1))
        for worker in processes_in(server.process.pid) - {server.process.pid}:
            os.kill(worker, signal.SIGSTOP)
        server.process.terminate()
        server.process.wait(30)
    assert entries_in_a_copy(tmp_path) == 2
