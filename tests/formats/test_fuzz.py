"""Each reader gives a result or a one-line refusal, whatever it is fed."""

import copy
import json
import random
from collections import Counter

from companion.formats.deckfile import parse_deck, standard_deck, standard_text
from companion.formats.gamefile import game_text, parse_game, read_game, write_game
from companion.formats.limits import UserError
from companion.formats.states import write_state
from companion.formats.typed import parse_line
from companion.rules.sheaf.deck import Reading
from companion.rules.sheaf.hand import score_hand
from tests.support import games
from tests.support.random_games import random_game

ODD = [
    None,
    True,
    -1,
    0,
    3,
    1.5,
    1e400,
    10**30,
    "",
    " ",
    "2",
    "\0",
    "\ud800",
    "\x1b[0m",
    "undo",
    "é" * 99,
    [],
    {},
    [[]],
]
PIECES = [
    *"x×()[],;+&-.:\t\n\0²٣🌹'",
    *["rose", "ivy", "fox", "glove", "a", "and", "two", "2", "7", "0", "99", "daisy", "ox-eye", "x4"],
    " ",
    " ",
    " ",
]


def outcome(read):
    try:
        read()
    except UserError as error:
        assert str(error).isprintable(), repr(str(error))
        assert 10 < len(str(error)) < 400
        return "refused"
    return "read"


def spoil(chance, value):
    """Replaces, renames or removes one value somewhere inside."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.08:
        return copy.deepcopy(chance.choice(ODD))
    value = copy.copy(value)
    key = chance.choice(list(value)) if isinstance(value, dict) else chance.randrange(len(value))
    roll = chance.random()
    if roll < 0.1:
        del value[key]
    elif roll < 0.2 and isinstance(value, dict):
        value[str(chance.choice(ODD))] = value.pop(key)
    else:
        value[key] = spoil(chance, value[key])
    return value


def spoil_bytes(chance, data):
    at = chance.randrange(len(data))
    return data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.choice([0, 1, 9, len(data)]) :]


def use_game(data):
    file = parse_game(data, standard_deck())
    return json.dumps(write_state(file.replay), ensure_ascii=False).encode(), game_text(file).encode()


def test_typed_hands():
    chance, deck = random.Random(1), standard_deck()
    texts = ["".join(chance.choices(PIECES, k=chance.randint(1, 8))) for _ in range(6000)]
    seen = Counter(outcome(lambda text=text: score_hand(deck, parse_line(text, deck)[1], Reading())) for text in texts)
    assert min(seen["read"], seen["refused"]) > 50


def test_game_files():
    chance, seen = random.Random(2), Counter()
    for _ in range(500):
        file = write_game(read_game(random_game(chance), standard_deck()))
        for data in (json.dumps(spoil(chance, file)).encode(), spoil_bytes(chance, json.dumps(file).encode())):
            seen[outcome(lambda data=data: use_game(data))] += 1
    assert min(seen["read"], seen["refused"]) > 50


def test_deck_files():
    chance = random.Random(3)
    files = [spoil_bytes(chance, standard_text().encode()) for _ in range(500)]
    seen = Counter(outcome(lambda data=data: parse_deck(data)) for data in files)
    assert min(seen["read"], seen["refused"]) > 20


def test_entries_sent_to_the_api(visitor):
    chance, seen = random.Random(4), Counter()
    for _ in range(30):
        file = random_game(chance)
        api = visitor.sit_down(file | {"entries": []}).api
        version = 0
        for number, entry in enumerate([*file["entries"], games.END]):
            tap = {"version": version, "key": str(number), "force": True, "entry": entry}
            tap = spoil(chance, tap) if chance.random() < 0.7 else tap
            response = visitor.client.post(f"{api}/entries", data=json.dumps(tap), content_type="application/json")
            version = response.json.get("version", version)
            assert response.status_code == 200 or response.json["error"]["text"].isprintable()
            seen[response.status_code] += 1
    assert {200, 400} <= set(seen) <= {200, 400, 409, 422}
