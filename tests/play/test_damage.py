"""A damaged game is named and set aside, and everything else works."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from companion.play.backup import Restored, backup, check, restore
from companion.play.damage import Damaged
from companion.play.library import Library
from companion.rules.fleur.table import FleurTable
from companion.store import games
from companion.store.database import Database
from companion.store.tokens import host_token
from tests.support.games import SHEAF_TABLE, TRACKED, coin, counted, fleur
from tests.support.visitor import Visitor

NAMES = ["Iris", "Theo"]
SECOND = "WHERE game = :id AND number = 2"
DAMAGE = {
    "not-json": f"""UPDATE entries SET body = '{{"type": "co' {SECOND}""",
    "not-an-object": f"UPDATE entries SET body = '7' {SECOND}",
    "unknown-move": f"""UPDATE entries SET body = '{{"type": "coyn", "player": 0}}' {SECOND}""",
    "no-such-seat": f"""UPDATE entries SET body = '{{"type": "coin", "player": 7}}' {SECOND}""",
    "nothing-to-redo": f"""UPDATE entries SET body = '{{"type": "redo"}}' {SECOND}""",
    "lost-entry": f"DELETE FROM entries {SECOND}",
    "date": "UPDATE games SET created = 'last week' WHERE id = :id",
    "count": "UPDATE games SET imported = 99 WHERE id = :id",
    "set-up": "UPDATE games SET setup = '[' WHERE id = :id",
}


def database_of(app):
    return app.extensions["companion"].database


def damaged(make_app, url, change):
    """A browser with a sound game and a damaged one, at a server that has started since."""
    visitor = Visitor(make_app(url))
    visitor.sit_down(SHEAF_TABLE)
    game = visitor.sit_down(TRACKED | {"players": fleur(names=NAMES)["players"]}).game
    visitor.open(game["watch_url"])
    app = make_app(url)
    with database_of(app).writing() as connection:
        connection.execute(text("UPDATE listings SET creator = true"))
        connection.execute(text(change), {"id": game["id"]})
    later = Visitor(app)
    for name in ("companion", "companion-watched"):
        later.client.set_cookie(name, visitor.client.get_cookie(name).value)
    return later, database_of(app), game["id"]


@pytest.mark.parametrize("kind", DAMAGE)
def test_every_list_works_and_the_game_can_be_erased(make_app, database_url, kind):
    visitor, database, id = damaged(make_app, database_url, DAMAGE[kind])
    named = "A game" if kind == "set-up" else "La Petite Fleur Iris and Theo"
    assert [visitor.open(path).status for path in ("/", "/new/sheaf", "/fleur")] == [200] * 3
    for path in (f"/host/{host_token(database)}", "/past"):
        first, second = visitor.open(path).all("a.entry")
        assert first.startswith(f"{named} Damaged, and set aside")
        assert "Poppy wins with 48" in second
    assert visitor.open("/history").all("h2") == ["Sheaf: 1 finished game"]
    assert "is damaged, and is left out" in visitor.text
    assert (visitor.open(f"/games/{id}").status, visitor.all("h1")) == (410, ["Set aside"])
    assert visitor.client.get(f"/api/v1/games/{id}").json["error"]["code"] == "damaged"
    assert len(games.newest(database)) == 2
    assert named in visitor.open(f"/games/{id}/erase").text
    assert len(visitor.tap("Erase for good").all("a.entry")) == 1


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_backup_keeps_it_and_restore_skips_it(make_app, database_url, tmp_path, kind):
    _, database, id = damaged(make_app, database_url, DAMAGE[kind])
    saved = backup(database)
    (kept,) = [game["file"] for game in saved["games"] if game["id"] == id]
    assert len(kept["entries"]) == len(TRACKED["entries"])
    assert kind != "not-json" or kept["entries"][1] == {"damaged": '{"type": "co'}
    with closing(Database(f"sqlite:///{tmp_path}/new.db")) as new:
        report = restore(new, json.dumps(saved).encode())
        assert id not in [head.id for head in games.newest(new)]
    assert (report.added, report.damaged) == (1, check(saved).damaged)
    assert [id in cause for cause in report.damaged] == [True]


@pytest.mark.parametrize("value", ["X'7bff'", "CAST(X'7bff' AS TEXT)"])
def test_bytes_that_are_not_text_harm_only_their_game(make_app, sqlite_url, value):
    visitor, database, _ = damaged(make_app, sqlite_url, f"UPDATE entries SET body = {value} {SECOND}")
    assert "Damaged, and set aside" in visitor.open("/past").text
    assert restore(database, json.dumps(backup(database)).encode()).unchanged == 1


@pytest.mark.parametrize("value", ["X'7bff'", "'[]'", "-1.5", "'{\"type\": []}'", f"'{'[' * 5000}'"], ids=range(5))
def test_any_column_may_hold_anything(app, visitor, value):
    database = database_of(app)
    for column in ("games.setup", "games.created", "games.updated", "games.imported", "games.version", "entries.body"):
        id, (table, name) = visitor.sit_down(TRACKED).game["id"], column.split(".")
        with database.writing() as connection:
            key = "id" if table == "games" else "game"
            connection.exec_driver_sql(f"UPDATE {table} SET {name} = {value} WHERE {key} = '{id}'")
        with pytest.raises(Damaged):
            Library(database).find(id)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("not-json", 'Entry 2: “{"type": "co” is not JSON.'),
        ("no-such-seat", "Entry 2, player: there is no seat 7"),
        ("nothing-to-redo", "Entry 2: There is nothing to redo."),
        ("date", "“last week” is not a time."),
    ],
)
def test_the_cause_is_logged_without_the_link(make_app, sqlite_url, caplog, kind, cause):
    visitor, _, id = damaged(make_app, sqlite_url, DAMAGE[kind])
    visitor.open(f"/games/{id}")
    assert f"with Iris and Theo ({id[:6]}…) is set aside. {cause}" in caplog.text
    assert id not in caplog.text


@pytest.mark.parametrize("bug", [TypeError, AttributeError, IndexError, ValueError])
def test_a_bug_in_the_replay_is_not_damage(make_app, visitor, monkeypatch, caplog, bug):
    def broken(*_):
        raise bug("Our mistake")

    id = visitor.sit_down(TRACKED).game["id"]
    monkeypatch.setattr(FleurTable, "after", broken)
    later = Visitor(make_app()).open(f"/games/{id}")
    assert (later.status, "damaged" in later.text) == (500, False)
    assert "Traceback" in caplog.text
    assert f"{bug.__name__}: Our mistake" in caplog.text


@pytest.mark.parametrize("kind", ["not-json", "lost-entry"])
def test_an_earlier_backup_brings_it_back_once_it_is_erased(make_app, sqlite_url, tmp_path, kind):
    app = make_app()
    id = Visitor(app).sit_down(fleur(coin(0), coin(1))).game["id"]
    good = json.dumps(backup(database_of(app))).encode()
    with closing(sqlite3.connect(tmp_path / "companion.db")) as raw, raw:
        raw.execute(DAMAGE[kind], {"id": id})
    assert restore(database_of(app), good).differing == [id]
    games.erase(database_of(app), id)
    assert restore(database_of(app), good).added == 1
    assert Visitor(make_app()).open(f"/games/{id}").entries == [coin(0), coin(1)]


@pytest.mark.parametrize("change", ["at = 'junk'", "key = ''"])
def test_a_damaged_time_or_key_does_not_cost_the_game(make_app, sqlite_url, tmp_path, change):
    _, database, _ = damaged(make_app, sqlite_url, f"UPDATE entries SET {change} {SECOND}")
    with closing(Database(f"sqlite:///{tmp_path}/new.db")) as new:
        assert restore(new, json.dumps(backup(database)).encode()) == Restored(added=2)


def test_a_damaged_result_is_worked_out_again(make_app, sqlite_url):
    visitor, *_ = damaged(make_app, sqlite_url, "UPDATE games SET result = replace(result, 'Theo', 'Thea')")
    assert visitor.open("/history").all("bdi") == ["Theo", "Iris", "Poppy", "Ronan"]


def test_a_result_that_an_older_release_left_behind_is_worked_out_again(app, visitor):
    visitor.sit_down(SHEAF_TABLE)
    with database_of(app).writing() as connection:
        connection.execute(
            text("""INSERT INTO entries SELECT id, version + 1, '{"type": "undo"}', 'k', NULL FROM games""")
        )
        connection.execute(text("UPDATE games SET version = version + 1"))
    assert "Finish a game" in visitor.open("/history").text


def test_a_damaged_friend_is_left_out_and_can_be_entered_again(app, visitor):
    def invite():
        visitor.sit_down(fleur(counted(0, cards=1))).tap("Garden Friend")
        return visitor.tap("Invite", name="Wren", symbol_nut=1, reward_friendship=1).open("/friends").text

    invite()
    with database_of(app).writing() as connection:
        connection.execute(text("UPDATE friends SET body = 'Wr'"))
    assert (visitor.open("/friends").status, "Wren" in visitor.text) == (200, False)
    report = restore(database_of(app), json.dumps(backup(database_of(app))).encode())
    assert (report.unchanged, [cause[:8] for cause in report.damaged]) == (1, ["Friend 1"])
    assert "Wren" in invite()
