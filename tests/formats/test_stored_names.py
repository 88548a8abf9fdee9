"""What is stored for each entry. These names outlive any class that is renamed."""

import pytest

from companion.formats.entries import write_entry
from tests.support import games
from tests.support.games import END, FINISH, REDO, UNDO, coin, fleur, move, played, sheaf

FLEUR = [
    coin(0),
    move("skip", 1),
    move("buy", 0, card="wild"),
    move("event", 1, face="coins-3"),
    move("trade", 0, drawn=4),
    move("invite", 1, **games.LAMB),
    move("adjust", 0, set={"coins": 3}),
    move("adjust", 0, add={"friendship": -1}),
    {"type": "batch", "moves": [coin(0), END]},
    {"type": "setup", "first": 1, "mode": "track", "rulings": {"wild_matches": True}},
    {"type": "amend", "target": 1, "with": coin(1)},
    {"type": "amend", "target": 2, "with": None},
]
SHEAF = [move("draw", 0), move("swap", 1), games.hand(0, games.BEST)]


@pytest.mark.parametrize(
    "file", [make(*own, END, FINISH, UNDO, REDO) for make, own in ((fleur, FLEUR), (sheaf, SHEAF))]
)
def test_every_entry_is_stored_under_its_released_name_and_fields(file):
    entries = played(file).log.entries
    assert [write_entry(entry, file["game"]) for entry in entries] == file["entries"]
