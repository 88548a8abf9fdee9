import re

import pytest

from companion.formats.deckfile import is_standard, parse_deck, read_deck, standard_deck, standard_text, write_deck
from companion.formats.fields import Value
from companion.formats.limits import UserError
from companion.formats.typed import parse_hand
from tests.support.games import BEST, LOWERED_HAWTHORN, hand, sheaf, state

EXTRA = '\n[[flowers]]\nid = "{}"\ncopies = 1\n'


def test_the_standard_deck_survives_windows_and_json():
    assert (standard_deck().size, len(standard_deck().flowers)) == (66, 12)
    assert is_standard(parse_deck(standard_text().replace("\n", "\r\n").encode("utf-16")))
    assert read_deck(Value(write_deck(standard_deck()), "Deck")) == standard_deck()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("copies = 2\n", "copeis = 2\n", "flower “hawthorn”: unknown field “copeis”; did you mean “copies”?"),
        ("copies = 9", "copies = -1", "flower “rose”, copies: -1 is outside"),
        ("points = 5", 'points = "five"', "flower “hawthorn”, milestone 1, points: “five”"),
        ("hawthorn = 1,", "hawthorne = 1,", "flower “hawthorn”, milestone 1, needs: unknown field “hawthorne”"),
        ("hawthorn = 1,", "hawthorn = 3,", "can never be met"),
        ("ivy = 1, rose = 2 }, points = 5", "ivy = 5, rose = 2 }, points = 5", "it needs 9 cards"),
        ("{ needs = { rose = 2 }, points = 2 }", "{ needs = {}, points = 2 }", "it needs 0 cards"),
        ("{ needs = { rose = 2 }, points = 2 }", "{ needs = { rose = 2 }, points = 2 }," * 9, "the limit is 8"),
        ('id = "ivy"', 'id = "rose"', "used twice"),
        ('name = "Ivy"', 'name = "Rose"', "reads the same"),
        ('name = "Standard"', "name = Standard", "line 6"),
        ('name = "Standard"', "name = " + "[" * 5000, "nested too deeply"),
        ('name = "Standard"', "a." * 5000 + "a = 1", "nested too deeply"),
        ('name = "Standard"', "".join(EXTRA.format("new" + letter) for letter in "abcde"), "the limit is 1 to 16"),
    ],
    ids=range(14),
)
def test_a_mistake_names_its_flower_and_field(old, new, message):
    with pytest.raises(UserError, match=re.escape(message)):
        parse_deck(standard_text().replace(old, new).encode())


def test_a_new_flower_can_be_typed():
    deck = parse_deck((standard_text() + EXTRA.format("red-campion")).encode())
    assert [card.name for card in parse_hand("Red Campions, rose", deck)] == ["Red Campion", "Rose"]


def test_a_game_file_may_carry_the_deck_files_text():
    assert state(sheaf(hand(0, BEST), deck=LOWERED_HAWTHORN))["players"][0]["total"] == 24
