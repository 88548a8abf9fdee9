"""The score pad's Back up and Restore."""

import json
from pathlib import Path

import pytest

from companion.formats.deckfile import parse_deck, standard_deck, write_deck
from companion.rules.fleur.table import FleurSetup
from companion.rules.sheaf.table import SheafSetup
from companion.web.sheaf.hands import scoring_data
from companion.web.table.pad import blank_sheet, blank_sheets
from tests.support import games
from tests.support.games import BEST, END, POPPIES, UNDO, added, amend, batch, coin, fleur, gained, hand, seats, sheaf
from tests.support.node import answer

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-3-schema-0005"
WHEN = {"uid": "our-game", "created": "2026-03-14T20:30:01.250+01:00"}
ROLL, FRIEND = gained(0, "event", friendship=2), gained(1, "friend", friendship=3)


def quick(*entries, **more):
    return fleur(*entries, **({"mode": "track"} | WHEN | more))


def backup_of(*files):
    return {"pad_backup": 1, "games": files}


@pytest.fixture
def restored(app):
    def restore(*files, stored=()):
        with app.test_request_context():
            blanks = blank_sheets()
        texts = [file if isinstance(file, str) else json.dumps(file) for file in files]
        return answer("backups", {"blanks": blanks, "texts": texts, "stored": stored})

    return restore


def test_random_sheets_come_back_whole_and_restoring_them_again_changes_nothing(app, restored):
    with app.test_request_context():
        headings = [blank_sheet(setup) for setup in (FleurSetup(()), SheafSetup((), deck=standard_deck()))]
    sheets = answer("random_sheets", {"headings": headings, "times": 200})
    files = [sheet["file"] | ({"deck": write_deck(standard_deck())} if "deck" in sheet else {}) for sheet in sheets]
    phone = restored(backup_of(*files), backup_of(*files))
    assert phone["said"] == ["200 games added.", "200 games already here."]
    assert phone["totals"] == [sheet["totals"] for sheet in sheets]
    assert json.loads(phone["backup"]) == {"pad_backup": 1, "games": files}


def test_it_adds_what_is_missing_extends_what_is_behind_and_keeps_both_if_they_differ(restored):
    here = [quick(ROLL, uid=uid) for uid in ("behind", "differs", "same")] + [quick(ROLL, END, uid="ahead")]
    there = [quick(ROLL, FRIEND, uid="behind"), quick(FRIEND, uid="differs"), quick(FRIEND, FRIEND, uid="new")]
    there += [quick(ROLL, uid="same"), quick(ROLL, uid="ahead")]
    phone = restored(backup_of(*here), backup_of(*there), backup_of(*there))
    assert phone["said"][1:] == [
        "1 game added. 1 game brought up to date. 1 game had gone another way here, so both versions are kept."
        " 2 games already here.",
        "5 games already here.",
    ]
    assert phone["totals"] == [[2, 3], [2, 0], [2, 0], [2, 0], [0, 3], [0, 6]]


def test_what_format_3s_pad_exported_is_restored_once(restored):
    """The file holds that release's export of each sheet in the fixture, and is never rewritten."""
    exports = json.loads(Path(__file__).with_name("exports-1.json").read_bytes())
    storage, expected = (json.loads((FIXTURE / name).read_bytes()) for name in ("local-storage.json", "expected.json"))
    phone = restored(*exports.values(), *exports.values())
    assert phone["said"] == ["1 game added."] * 8 + ["1 game already here."] * 8
    assert phone["totals"] == [expected["sheets"][id]["totals"] for id in exports]
    stored = [json.loads(storage[f"sheet:/:{id}"]) for id in exports]
    upgraded = restored(*exports.values(), stored=stored)
    assert upgraded["said"] == ["1 game already here."] * 8
    assert not [sheet for sheet in stored if sheet.get("from") and sheet["from"]["address"][-32:] in upgraded["backup"]]


def test_a_game_keeps_a_deck_that_the_site_does_not_have(app, restored):
    lowered = parse_deck(games.LOWERED_HAWTHORN.encode())
    phone = restored(sheaf(hand(0, POPPIES), hand(1, BEST), deck=write_deck(lowered), **WHEN))
    with app.test_request_context():
        as_served = json.loads(json.dumps(scoring_data(lowered)))
    assert (phone["totals"], phone["scoring"]) == ([[24, 24]], as_served | {"best": {}})

    text = games.LOWERED_HAWTHORN.replace("Hawthorn", "Thistle").replace("hawthorn", "thistle")
    file = sheaf(hand(0, BEST.replace("hawthorn", "thistle")), deck=write_deck(parse_deck(text.encode())), **WHEN)
    assert restored(file)["totals"] == [list(games.played(file).table.totals)]


REFUSED = [
    ("", "It is empty."),
    ("date,game,player\n", "some other kind of file"),
    ('{"pad_backup": 1, "games": [{"format": 4', "cut short"),
    ('{"name": "Zo\ufffd"}', "letters are damaged"),
    ([], "neither a backup nor a game"),
    ({"backup": 2, "games": []}, "a whole server's backup"),
    ({"pad_backup": 2, "games": []}, "newer Petal Companion"),
    ({"pad_backup": 1}, "no list of “games”"),
    (quick(format=5), "newer Petal Companion"),
    (quick(game="chess"), "not a game of La Petite Fleur or Sheaf"),
    (fleur(coin(0), **WHEN), "tracked turn by turn"),
    (quick(amend(1, batch(coin(0)))), "tracked turn by turn"),
    (sheaf(games.move("draw", 0), **WHEN), "tracked turn by turn"),
    (quick(created="soon"), "The game has no valid “created”."),
    (quick(score=3), "The game has “score”, which the pad does not know."),
    (quick(names=["Poppy", " "]), "Player 2 has no valid “name”."),
    (quick(names=["Poppy", "Poppy"]), "The game has no valid “players”."),
    (quick(ROLL, added(0, friendship="2")), "Entry 2 has no valid “add”."),
    (quick(gained(0, "event", friendship=7)), "Entry 1 is not a move"),
    (quick(games.move("adjust", 0)), "Entry 1 is not a move"),
    (quick({"type": "Undo"}), "Entry 1 has no valid “type”."),
    (sheaf(hand(0, "hawthorn " * 7), **WHEN), "Entry 1 has no valid “cards”."),
    (sheaf(deck="[[flowers]]", **WHEN), "no valid “deck”"),
    (sheaf(hand(2, BEST), **WHEN), "do not fit together"),
    (quick(UNDO), "do not fit together"),
    (quick(seats(0, 2)), "do not fit together"),
    (quick(seats(1, 0), amend(1, ROLL)), "do not fit together"),
    (backup_of(quick(ROLL), quick(UNDO, uid="other")), "Game 2 cannot be read."),
]


def test_any_other_file_is_refused_by_its_cause_and_changes_nothing(restored):
    phone = restored(*(file for file, _ in REFUSED))
    assert [(cause, said) for (_, cause), said in zip(REFUSED, phone["said"], strict=True) if cause not in said] == []
    assert phone["totals"] == []


def test_the_backup_of_format_4_restores_whole(restored):
    folder = FIXTURE.with_name("format-4-schema-0008")
    phone = restored((folder / "pad-backup.json").read_text(encoding="utf-8"))
    assert phone["totals"] == [[35, 30, 11, 24], [0, 4, 1, 12]]
