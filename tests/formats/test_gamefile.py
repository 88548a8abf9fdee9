import json
import re

import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.fields import Value
from companion.formats.gamefile import game_text, parse_game, read_game
from companion.formats.limits import MAX_BYTES, TooLarge, UserError
from companion.formats.states import write_state
from tests.support import games
from tests.support.games import END, FINISH, batch, coin, counted, fleur, hand, invite, move, played, sheaf, state

FILE = games.TRACKED | {"players": [{"name": "Zoë", "likes": "nut"}, {"name": "Ronan", "likes": "berry"}]}
TEXT = json.dumps(FILE, indent=1, ensure_ascii=False)


def parsed(data):
    return parse_game(data, standard_deck())


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        re.sub(r"(?<=: )(\d+)", r'"\1"', TEXT).encode(),
        re.sub(r'"(?!Zoë|Ronan)[a-z0-9-]+"', lambda word: word[0].upper(), TEXT).encode(),
    ],
    ids=range(9),
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert write_state(parsed(data).replay) == state(FILE)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (fleur(format=5), "format 5 comes from a newer Petal Companion"),
        (fleur(uid="our game"), "uid: “our game” is not 1 to 64 letters, digits or hyphens"),
        (fleur(uid="a" * 65), "is not 1 to 64 letters"),
        (fleur(game="chess"), "“chess” is not one of fleur or sheaf"),
        (fleur(seats=1), "takes 2 to 4 players, not 1"),
        (fleur(frist=1), "unknown field “frist”; did you mean “first”?"),
        (fleur(rulings={"partial": "any"}), "rulings: unknown field “partial”"),
        (fleur(names=["Ann", "ANN"]), "player 2: two players have the name"),
        (fleur(names=["Ann", "B" * 41]), "1 to 40 characters"),
        (fleur(names=["Ann", "\x1b[2J"]), "control characters"),
        (fleur(names=["Ann", "\ud800"]), "control characters"),
        (fleur(players=[{"name": "A"}, {"name": "B"}]), "“likes” is missing"),
        (fleur(created="yesterday"), "ISO 8601"),
        (fleur(coin(0), coin(2)), "Entry 2, player: there is no seat 2"),
        (fleur(coin(True)), "true is not a whole number"),
        (fleur({"typ": "coin"}), "is “typ” meant?"),
        (fleur(counted(0, coins=-1)), "coins: -1 is outside the limit of 0 to 999"),
        (fleur(counted(0, coin=1)), "did you mean “coins”?"),
        (fleur(move("trade", 0, drawn=10)), "0 to 9"),
        (fleur(invite(0, {"nut": 0})), "at least one symbol"),
        (fleur(move("adjust", 0)), "either “set” or “add”"),
        (fleur(batch(batch(coin(0)))), "Entry 1, move 1, type"),
        (fleur(batch(*[END] * 51)), "1 to 50 moves"),
        (fleur(coin(0), {"type": "amend", "target": 1}), "“with” is missing"),
        (fleur({"type": "setup", "players": fleur(seats=3)["players"]}), "number cannot change"),
        (sheaf(coin(0)), "“coin” is not one of draw"),
        (sheaf(hand(0, "rose ivy")), "needs 7 cards, not 2"),
        (sheaf(hand(0, "hawthorn " * 7)), "only 2 Hawthorn"),
        (sheaf(hand(0, "rose " * 6 + "popy")), "did you mean “poppy”?"),
    ],
)
def test_a_mistake_is_named_with_its_place(file, message):
    with pytest.raises(UserError, match=re.escape(message)):
        parsed(json.dumps(file).encode())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{\n"format": 1,}', "Line 2, column 1[23]"),
        (b"[" * 200_000, "nested too deeply"),
        (b'{"format": 1, "format": 1}', "given twice"),
        (b'{"format": NaN}', "not a whole number"),
        (b"9" * 5000, "too many digits"),
        (b" " * (MAX_BYTES + 1), "4 MB"),
    ],
    ids=range(7),
)
def test_broken_json_is_refused_clearly(data, message):
    with pytest.raises(UserError, match=message):
        parsed(data)


def test_a_full_game_can_still_be_scored():
    full = [batch(*[END] * 50)] * 40
    assert played(fleur(*full, *[counted(0, coins=1)] * 98, games.UNDO, FINISH)).table.over
    for more in ([coin(0)], [counted(0, coins=1)] * 101):
        with pytest.raises(TooLarge, match="2,000 entries"):
            played(fleur(*full, *more))


def test_the_longest_export_fits_the_size_limit():
    players = [{"name": chr(0x1F330 + seat) * 40, "colour": "purple"} for seat in range(8)]
    entry = {"type": "setup", "players": players, "first": 1, "rulings": {"partial": "in-order", "repeat": "sets"}}
    file = sheaf(*[entry | {"at": "2026-01-01T00:00:00.000000+00:00"}] * 2000, *[hand(0, games.BEST)] * 100, seats=8)
    assert len(game_text(parsed(json.dumps(file, ensure_ascii=False).encode())).encode()) < MAX_BYTES


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (fleur(*[0] * 50_000), "up to 2,000 entries"),
        (fleur() | {"players": [0] * 50_000}, "players, not 50000"),
        (fleur(batch(*[0] * 50_000)), "not 50,000"),
        (fleur(games.seats(*[0] * 50_000)), "not 50,000"),
        (sheaf(move("hand", 0, cards=[0] * 50_000)), "50,?000"),
        (sheaf(deck={"flowers": [0] * 50_000}), "50000 flowers"),
        ({f"field {number}": 0 for number in range(50_000)}, "50,000 fields"),
    ],
    ids=["entries", "players", "batch", "order", "cards", "flowers", "fields"],
)
def test_a_huge_list_is_refused_before_its_items_are_read(monkeypatch, file, cause):
    made, make = [], Value.__init__
    monkeypatch.setattr(Value, "__init__", lambda *arguments: made.append(make(*arguments)))
    with pytest.raises(UserError, match=cause):
        read_game(file, standard_deck())
    assert len(made) < 1000
