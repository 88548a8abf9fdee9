from sqlalchemy import event

from tests.support import games
from tests.support.games import coin, fleur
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
