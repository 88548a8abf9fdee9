from collections import Counter

import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.limits import UserError
from companion.formats.typed import parse_hand, parse_line


def counts(text):
    return Counter(card.id for card in parse_hand(text, standard_deck()))


@pytest.mark.parametrize(
    "text",
    [
        *("4 ivy 3 violet", "4x ivy + 3x violet", "4 × ivy; 3 × violet", "ivy x4 violet x3", "ivy (4) & violet (3)"),
        *("Four ivies and three violets.", "IVY 4, VIOLET 3", "ivy 4 violet 3", "ivy x 4 3 violets", "4xivy 3violet"),
        *("[ivy, ivy, ivy, ivy, violet, violet, violet]", "4\tivy\t3\tviolet", "ivy\t4\tviolet\t3", "4 ivy\t3 violet"),
        *(
            "４ ivy，３ violet",
            "4\xa0ivy,\u200b 3\u2009violet",
            "- 4 ivy\n- 3 violet",
            "an ivy 3 ivy, a violet 2 violets",
        ),
        *("(4 ivy) (3 violet)", "2) ivy, 3 ivy, 3 violet"),
        *(
            "4 ivy, 0 rose, 3 violet",
            "ivy x4 rose x0 violet x3",
            "zero roses 4 ivy 3 violet",
            "4 ivy 3 violet, rose (0)",
        ),
    ],
)
def test_ways_to_write_one_hand(text):
    assert counts(text) == {"ivy": 4, "violet": 3}


@pytest.mark.parametrize(
    ("text", "id"),
    [
        *[
            (name, "daisy")
            for name in ("Ox-eye Daisy", "oxeye daisy", "ox eye daisies", "Ox\u2011eye daisy", "a daisy")
        ],
        *[("prim rose", "primrose"), ("fox-glove", "foxglove"), ("corn cockles", "corncockle"), ("Rosé", "rose")],
    ],
)
def test_ways_to_spell_a_flower(text, id):
    assert counts(text) == {id: 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rose 2 ivy", "could belong to Rose or to Ivy"),
        ("popy", "“popy” is not a flower in this deck. Did you mean Poppy?"),
        ("tulip", "“tulip” is not a flower"),
        ("8 rose", "A hand holds 7 cards, and that makes 8."),
        ("99999999999999 rose", "A hand holds 7 cards"),
        ("3 hawthorn", "The deck has only 2 Hawthorn"),
        ("-2 rose", "whole number"),
        ("1.5 rose", "whole number"),
        ("rose 0 ivy", "could belong to Rose or to Ivy"),
        ("rose, 3", "no flower of its own"),
        ("2 rose x3", "no flower of its own"),
        ("rose " * 101, "500 characters"),
    ],
)
def test_nothing_is_guessed(text, message):
    with pytest.raises(UserError, match=message):
        counts(text)


@pytest.mark.parametrize("word", ["false", "tulip", "score"])
def test_only_a_close_spelling_is_suggested(word):
    with pytest.raises(UserError, match=r"is not a flower in this deck\.$"):
        counts(word)


def test_a_name_may_lead_a_line_even_if_it_is_a_flowers():
    name, cards = parse_line("Poppy: 2 roses", standard_deck())
    assert (name, [card.id for card in cards]) == ("Poppy", ["rose", "rose"])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        *(("2) rose", None), ("12. rose", None), ("2.) Iris: rose", "Iris"), ("2.: rose", "2.")),
        *(("Round 2: Rose Smith: rose", "Round 2: Rose Smith"), ("Poppy & Ivy: rose", "Poppy & Ivy")),
        *(("Final: Poppy: rose", "Final: Poppy"), ("Rose, Ann: rose", "Rose, Ann")),
    ],
)
def test_a_row_number_is_no_count_and_a_long_name_is_no_hand(line, name):
    assert parse_line(line, standard_deck()) == (name, (standard_deck().by_id["rose"],))


@pytest.mark.parametrize(
    "line", ["Iris: rose Ronan: ivy", "Player 1: rose, Poppy: ivy", "2 roses\tRonan: ivy", "1) rose, 2) ivy"]
)
def test_two_hands_on_a_line_are_refused(line):
    with pytest.raises(UserError, match="two players"):
        parse_line(line, standard_deck())
