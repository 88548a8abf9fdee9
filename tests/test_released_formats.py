"""What users stored with a release opens in every later one. Add fixtures; never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from companion.formats.deckfile import parse_deck, standard_deck
from companion.formats.gamefile import parse_game
from companion.play.backup import restore
from tests.support.games import UNDO
from tests.support.visitor import Visitor

FIXTURES = Path(__file__).parent / "fixtures"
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
    for name, game in stored["games"].items():
        assert visitor.open(f"/watch/{game['watch']}").status == 200
        assert [player["place"] for player in visitor.open(f"/games/{game['id']}").state["players"]] == game["places"]
        assert visitor.client.get(f"{visitor.api}/export").json == json.loads((folder / name).read_bytes())
        assert visitor.post(UNDO).status_code == 200


@every_format
def test_the_database_opens_whole(make_app, tmp_path, folder):
    shutil.copy(folder / "companion.db", tmp_path)
    check_everything_is_there(Visitor(make_app()), folder)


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
