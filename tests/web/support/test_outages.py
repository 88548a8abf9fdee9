import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from companion.store.database import Database, Unavailable
from companion.store.engines import CONNECTIONS
from tests.support import games
from tests.support.games import coin, fleur
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.visitor import Visitor


def test_a_full_disk_gives_503_and_the_app_recovers(app, visitor):
    database = app.extensions["companion"].database
    visitor.sit_down(fleur())

    def no_room(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(database.engine, "connect", no_room)
    database.close()
    response = visitor.client.post("/api/v1/games", json=games.six_rounds())
    assert (response.status_code, response.json["error"]["code"]) == (503, "unavailable")
    event.remove(database.engine, "connect", no_room)
    database.close()
    assert visitor.tap("Coin").entries == [coin(0)]


def test_an_unreachable_database_gives_503_and_keeps_the_tap(make_app, postgres_url, postgres_admin):
    name = postgres_url.rpartition("/")[2]
    visitor = Visitor(make_app(postgres_url)).sit_down(fleur())
    postgres_admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgres_admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
    late_starter = Visitor(make_app(postgres_url))
    assert [late_starter.open(path).status for path in ("/healthz", "/", "/sheaf")] == [503, 503, 200]
    assert (visitor.tap("Coin").status, "Try again shortly" in visitor.text) == (503, True)
    postgres_admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert visitor.tap("Send again").entries == [coin(0)]
    assert late_starter.open("/healthz").status == 200


@pytest.mark.parametrize("fate", ["deleted", "emptied", "replaced"])
def test_a_database_file_that_has_gone_gives_503(make_app, tmp_path, fate):
    file = tmp_path / "data" / "companion.db"
    visitor = Visitor(make_app(f"sqlite:///{file}")).sit_down(fleur())
    if fate == "emptied":
        file.write_bytes(b"")
    else:
        shutil.rmtree(file.parent)
    if fate == "replaced":
        make_app(f"sqlite:///{file}")
    assert [visitor.tap("Coin").status, *(visitor.open(path).status for path in ("/healthz", "/sheaf"))] == [
        503,
        503,
        200,
    ]
    assert file.exists() == (fate != "deleted")


def test_no_worker_makes_a_new_database_and_all_carry_on_once_it_is_back(tmp_path):
    with Server(tmp_path, COMPANION_DATA_DIR=str(tmp_path / "data")) as server:
        game = server.create(fleur())
        (tmp_path / "data").rename(tmp_path / "elsewhere")
        with ThreadPoolExecutor(8) as phones:
            assert set(phones.map(lambda _: server.request("GET", "/healthz")[0], range(40))) == {503}
        assert not (tmp_path / "data").exists()
        (tmp_path / "elsewhere").rename(tmp_path / "data")
        server.record(game, coin(0))
        assert server.entries(game) == [coin(0)]


def test_a_frozen_postgres_gives_503_and_the_app_recovers(make_app, postgres_url):
    with Relay(postgres_url) as relay:
        visitor = Visitor(make_app(relay.url)).sit_down(fleur())
        relay.running.clear()
        assert visitor.tap("Coin").status == 503
        relay.running.set()
        assert visitor.tap("Send again").entries == [coin(0)]


def test_after_a_failure_nobody_waits_for_a_connection(postgres_url):
    """So only as many threads as there are connections can be held by a frozen server."""
    database, holding, done = Database(postgres_url), threading.Barrier(CONNECTIONS + 1), threading.Event()

    def hold():
        with database.reading():
            holding.wait(60)
            # A queue that waits would be served when this ends, and so would not fail.
            done.wait(20)

    with pytest.raises(Unavailable), database.reading() as connection:
        connection.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())")
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        for _ in range(CONNECTIONS):
            threads.submit(hold)
        holding.wait(60)
        with pytest.raises(Unavailable, match="every connection is waiting"), database.reading():
            pass
        done.set()
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT 1").scalar() == 1
    database.close()
