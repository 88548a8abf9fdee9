"""Against real gunicorn, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.support.games import END, fleur, invite
from tests.support.server import Server


def write(server, game, writer, moves, acknowledged, statuses):
    """Records named moves, trying again whenever another writer got in first."""
    for move in range(moves):
        name = f"{writer}-{move}"
        for _ in range(2000):
            tap = {"version": server.state(game)["version"], "key": name, "force": True}
            entry = invite(0, {"nut": 1}) | {"name": name}
            status, _ = server.request("POST", f"/api/v1/games/{game['id']}/entries", tap | {"entry": entry})
            statuses.add(status)
            if status != 409:
                break
        if status == 200:
            acknowledged(name)


def stored(server, game):
    return [entry["name"] for entry in server.request("GET", f"/api/v1/games/{game['id']}/export")[1]["entries"]]


def test_sixteen_writers_store_every_acknowledged_move_once(tmp_path, database_url):
    names, statuses = [], set()
    with Server(tmp_path, DATABASE_URL=database_url, WEB_CONCURRENCY="2") as server, ThreadPoolExecutor(16) as pool:
        game = server.create(fleur())
        list(pool.map(lambda writer: write(server, game, writer, 6, names.append, statuses), range(16)))
        assert sorted(stored(server, game)) == sorted(names)
    assert (len(names), statuses) == (96, {200, 409})


def test_two_instances_advance_a_round_once_whatever_the_keys(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url) as one, Server(tmp_path, DATABASE_URL=database_url) as two:
        game = one.create(fleur())

        def send(number, version, key):
            tap = {"version": version, "key": key, "entry": END}
            return (one, two)[number % 2].request("POST", f"/api/v1/games/{game['id']}/entries", tap)[0]

        with ThreadPoolExecutor(16) as pool:
            assert sorted(pool.map(lambda number: send(number, 0, str(number)), range(16))) == [200] + [409] * 15
            assert list(pool.map(lambda number: send(number, 1, "same"), range(16))) == [200] * 16
        assert two.state(game)["round"] == 3


def test_sigkill_in_mid_game_loses_no_acknowledged_move(tmp_path, database_url):
    names, enough = [], threading.Event()

    def acknowledged(name):
        names.append(name)
        if len(names) >= 40:
            enough.set()

    with Server(tmp_path, DATABASE_URL=database_url) as server, ThreadPoolExecutor(4) as pool:
        game = server.create(fleur())
        writers = [pool.submit(write, server, game, writer, 400, acknowledged, set()) for writer in range(4)]
        assert enough.wait(60)
        server.stop()
        assert all(isinstance(writer.exception(), OSError | HTTPException) for writer in writers)
        kept = stored(server.start(), game)
    assert set(names) <= set(kept)
    assert len(kept) == len(set(kept))
