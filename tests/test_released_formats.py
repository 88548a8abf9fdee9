"""What users stored with a release opens in every later one. Add fixtures; never rewrite them."""

import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData

from companion.formats.deckfile import parse_deck, standard_deck
from companion.formats.gamefile import parse_game
from companion.play.backup import backup, restore
from companion.store import migrations
from companion.store.database import Database
from tests.support.games import UNDO
from tests.support.visitor import Visitor

FIXTURES = Path(__file__).parent / "fixtures"
ALREADY_HERE = "This game is already here, so nothing was added."
FOLDERS = sorted(FIXTURES.glob("format-*"))
every_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def check_everything_is_there(visitor, folder):
    stored = expected(folder)
    visitor.client.set_cookie("companion", stored["cookie"])
    assert len(visitor.open("/past").all("article")) == len(stored["games"])
    assert "Hedgehog" in visitor.open("/friends").text
    assert visitor.open(f"/host/{stored['host']}").status == 200
    assert "finished game" in visitor.open("/history").text
    for name, game in stored["games"].items():
        assert visitor.open(f"/watch/{game['watch']}").status == 200
        assert [player["place"] for player in visitor.open(f"/games/{game['id']}").state["players"]] == game["places"]
        exported, file = visitor.client.get(f"{visitor.api}/export").json, (folder / name).read_bytes()
        assert exported == json.loads(file) | {"format": 4, "uid": exported["uid"]}
        visitor.open("/past").tap("Import", file=(io.BytesIO(file), name))
        assert (visitor.all("#imported"), game["id"] in visitor.url) == ([ALREADY_HERE], True)
        assert visitor.post(UNDO).status_code == 200


@every_format
def test_the_database_opens_whole(make_app, tmp_path, folder):
    shutil.copy(folder / "companion.db", tmp_path)
    check_everything_is_there(Visitor(make_app()), folder)


@every_format
def test_the_database_moves_whole_to_postgres(make_app, tmp_path, postgres_url, folder):
    shutil.copy(folder / "companion.db", tmp_path)
    source, target = make_app(), make_app(postgres_url)
    restore(
        target.extensions["companion"].database, json.dumps(backup(source.extensions["companion"].database)).encode()
    )
    check_everything_is_there(Visitor(target), folder)


def test_the_first_releases_postgres_database_opens_whole(make_app, postgres_url):
    folder, config = FIXTURES / "format-1", Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    with closing(Database(postgres_url)) as database, database.engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        stored = MetaData()
        stored.reflect(connection)
        with closing(sqlite3.connect(f"{(folder / 'companion.db').as_uri()}?immutable=1", uri=True)) as old:
            old.row_factory = sqlite3.Row
            for table in (table for table in stored.sorted_tables if table.name != "alembic_version"):
                connection.execute(table.insert(), list(map(dict, old.execute(f"SELECT * FROM {table.name}"))))
    check_everything_is_there(Visitor(make_app(postgres_url)), folder)


@every_format
def test_the_backup_restores_whole(make_app, library, database_url, folder):
    restore(library.database, (folder / "backup.json").read_bytes())
    check_everything_is_there(Visitor(make_app(database_url)), folder)


@pytest.mark.parametrize(("folder", "name"), [(each, name) for each in FOLDERS for name in expected(each)["games"]])
def test_a_game_file_scores_the_same(folder, name):
    table = parse_game((folder / name).read_bytes(), standard_deck()).replay.table
    assert list(table.totals) == expected(folder)["games"][name]["totals"]


def test_the_deck_file_opens():
    assert parse_deck((FIXTURES / "format-1" / "deck.toml").read_bytes()).by_id["hawthorn"].milestones[0].points == 0


def test_a_winner_that_format_3_kept_for_an_uncounted_tie_is_taken_back(make_app, tmp_path):
    folder = FIXTURES / "format-3-schema-0005"
    shutil.copy(folder / "companion.db", tmp_path)
    visitor = Visitor(make_app())
    visitor.client.set_cookie("companion", expected(folder)["cookie"])
    rows = [line.split(",")[2:6] for line in visitor.client.get("/past/results.csv").text.splitlines()]
    assert [row for row in rows if row[1] == "14"] == [["Poppy", "14", "1", "no"], ["Ronan", "14", "1", "no"]]


@pytest.mark.parametrize("way", ["database", "backup"])
def test_stored_copies_get_one_uid_and_a_game_that_went_another_way_keeps_its_own(make_app, tmp_path, way):
    folder = FIXTURES / "format-3-schema-0005"
    original = expected(folder)["games"]["sheaf-moved-from-the-pad.json"]["id"]
    shorter, differing = "a" * 32, "b" * 32
    if way == "database":
        with closing(sqlite3.connect(shutil.copy(folder / "companion.db", tmp_path))) as old, old:
            for id, length in ((shorter, 2), (differing, 3)):
                names = {"id": id, "length": length, "of": original}
                old.execute(
                    "INSERT INTO games SELECT :id, :id, setup, created, :length, :length, updated, NULL, :id"
                    " FROM games WHERE id = :of",
                    names,
                )
                old.execute(
                    "INSERT INTO entries SELECT :id, number, body, NULL, at FROM entries"
                    " WHERE game = :of AND number <= :length",
                    names,
                )
            old.execute("UPDATE entries SET body = ? WHERE game = ? AND number = 3", [json.dumps(UNDO), differing])
    database = make_app().extensions["companion"].database
    if way == "backup":
        saved = json.loads((folder / "backup.json").read_bytes())
        game = next(game for game in saved["games"] if game["id"] == original)
        for id, log in ((shorter, game["file"]["entries"][:2]), (differing, [*game["file"]["entries"][:2], UNDO])):
            copy = {"id": id, "watch": id, "imported": 0, "keys": [None] * len(log)}
            saved["games"].append(game | copy | {"file": game["file"] | {"entries": log}})
        restore(database, json.dumps(saved).encode())
    uids = {game["id"]: game["file"]["uid"] for game in backup(database)["games"]}
    assert (uids[shorter] == uids[original], len(set(uids.values()))) == (True, len(uids) - 1)
