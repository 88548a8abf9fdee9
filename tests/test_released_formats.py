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

FOLDER = Path(__file__).parent / "fixtures" / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def check_everything_is_there(visitor):
    visitor.client.set_cookie("companion", EXPECTED["cookie"])
    assert len(visitor.open("/past").all("article")) == len(EXPECTED["games"])
    assert "Hedgehog" in visitor.open("/friends").text
    assert visitor.open(f"/host/{EXPECTED['host']}").status == 200
    for name, game in EXPECTED["games"].items():
        assert visitor.open(f"/watch/{game['watch']}").status == 200
        assert [player["place"] for player in visitor.open(f"/games/{game['id']}").state["players"]] == game["places"]
        assert visitor.client.get(f"{visitor.api}/export").json == json.loads((FOLDER / name).read_bytes())
        assert visitor.post(UNDO).status_code == 200


def test_the_database_opens_whole(make_app, tmp_path):
    shutil.copy(FOLDER / "companion.db", tmp_path)
    check_everything_is_there(Visitor(make_app()))


def test_the_backup_restores_whole(make_app, library, database_url):
    restore(library.database, (FOLDER / "backup.json").read_bytes())
    check_everything_is_there(Visitor(make_app(database_url)))


@pytest.mark.parametrize("name", EXPECTED["games"])
def test_a_game_file_scores_the_same(name):
    table = parse_game((FOLDER / name).read_bytes(), standard_deck()).replay.table
    assert list(table.totals) == EXPECTED["games"][name]["totals"]


def test_the_deck_file_opens():
    assert parse_deck((FOLDER / "deck.toml").read_bytes()).by_id["hawthorn"].milestones[0].points == 0
