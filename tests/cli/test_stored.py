import csv
import io
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import games
from tests.support.games import FINISH, counted, fleur


@pytest.fixture
def good(run, visitor):
    visitor.sit_down(games.TRACKED)
    assert run("backup", "games.json").status == 0
    return Path("games.json").read_bytes()


def test_backup_creates_no_database_in_a_mistyped_folder(run, good, monkeypatch, tmp_path):
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "typo"))
    result = run("backup", "games.json")
    assert (result.status, f"no database at {tmp_path}/typo" in result.err) == (1, True)
    assert "There is no database" in run("games", "--csv").err
    assert (Path("typo").exists(), Path("games.json").read_bytes()) == (False, good)


def test_backup_leaves_an_emptied_database_file_as_it_is(run, good, monkeypatch):
    Path("emptied.db").touch()
    monkeypatch.setenv("DATABASE_URL", "sqlite:///emptied.db")
    assert run("backup", "games.json").status == 1
    assert [(path.name, path.read_bytes()) for path in Path().glob("emptied*")] == [("emptied.db", b"")]


def test_backup_creates_no_tables_in_postgres(run, monkeypatch, postgres_url):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    assert [run("backup", "games.json").status for _ in range(2)] == [1, 1]
    assert not Path("games.json").exists()


@pytest.mark.parametrize("length", [None, -40], ids=["whole", "cut-short"])
def test_a_backup_with_games_is_not_replaced_by_one_with_none(run, good, monkeypatch, tmp_path, length):
    Path("games.json").write_bytes(good[:length])
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "new"))
    assert f"This is the database at {tmp_path}/new" in run("games").out
    result = run("backup", "games.json")
    assert (result.status, "It holds games and the database has none" in result.err) == (1, True)
    assert Path("games.json").read_bytes() == good[:length]
    assert run("backup", "empty.json").status == run("backup", "empty.json").status == 0


def test_each_command_names_a_damaged_game_and_carries_on(run, visitor, monkeypatch, tmp_path):
    visitor.sit_down(games.SHEAF_TABLE)
    id = visitor.sit_down(games.TRACKED).game["id"]
    with closing(sqlite3.connect("companion.db")) as raw, raw:
        raw.execute("UPDATE entries SET body = '\x1b[2J' WHERE game = ? AND number = 3", [id])
    assert "La Petite Fleur: Poppy and Ronan. Damaged, and set aside." in run("games").out
    table = run("games", "--csv")
    assert (table.out.count("\n"), "La Petite Fleur with Poppy and Ronan is damaged" in table.err) == (3, True)
    saved = run("backup", "all.json")
    assert (saved.status, saved.out[:14]) == (0, "Saved 2 games.")
    assert f"Game {id} (Poppy and Ronan): Entry 3" in saved.err
    assert "\x1b[2J" in json.dumps(json.loads(Path("all.json").read_text())).encode().decode("unicode-escape")
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "new"))
    added, skipped = run("restore", "all.json").out.splitlines()
    assert (added[:13], skipped.startswith(f"Skipped as damaged: Game {id}")) == ("Added 1 game,", True)


def test_the_last_sound_copy_of_a_damaged_game_is_kept(run, good):
    with closing(sqlite3.connect("companion.db")) as raw, raw:
        raw.execute("UPDATE entries SET body = 'x' WHERE number = 3")
    assert ["is kept as games-before" in run("backup", "games.json").err for _ in range(2)] == [True, False]
    assert [path.read_bytes() for path in Path().glob("games-before-damage-*.json")] == [good]


def test_results_open_in_a_spreadsheet_whatever_the_terminals_encoding(visitor, monkeypatch):
    tie = fleur(
        counted(0, friendship=10), counted(1, friendship=10), FINISH, names=["Zoë 🌼", '=A1, "B"'], mode="helpers"
    )
    for file, created in (
        (games.SHEAF_TABLE, "2026-03-14T20:30:00-06:00"),
        (games.CORRECTED, None),
        (tie, "2025-12-31"),
    ):
        visitor.sit_down(file | {"created": created})
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    data = subprocess.run([sys.executable, "-m", "companion", "games", "--csv"], capture_output=True, check=True).stdout
    assert data.startswith(b"\xef\xbb\xbfdate,game,player,score,place,winner,time,number\r\n")
    assert list(csv.reader(io.StringIO(data.decode())))[1:] == [
        ["2025-12-31", "La Petite Fleur", "Zoë 🌼", "14", "1", "yes", "", "1"],
        ["2025-12-31", "La Petite Fleur", '\'=A1, "B"', "14", "1", "yes", "", "1"],
        ["2026-03-14", "Sheaf", "Poppy", "48", "1", "yes", "20:30", "2"],
        ["2026-03-14", "Sheaf", "Ronan", "42", "2", "no", "20:30", "2"],
    ]
    assert visitor.open("/past").tap("Results as a spreadsheet").response.data == data


def host_link(run, *options):
    return re.search(r"/host/\w+", run("games", *options).out)[0]


def test_a_new_host_link_ends_the_old_one_and_no_restore_brings_it_back(run, visitor):
    old = host_link(run)
    run("backup", "before.json")
    new = host_link(run, "--new-host-link")
    assert run("restore", "before.json").status == 0
    assert (visitor.open(old).status, visitor.open(new).status, host_link(run)) == (404, 200, new)


def test_a_new_host_link_is_not_made_in_a_mistyped_folder(run, monkeypatch, tmp_path):
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "typo"))
    assert "There is no database" in run("games", "--new-host-link").err
