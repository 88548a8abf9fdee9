import random
from collections import Counter

import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.handfile import read_hands
from companion.formats.handfile.headerless import HeaderlessRows
from companion.formats.limits import MAX_BYTES, UserError

BEST = {"rose": 2, "daisy": 1, "ivy": 1, "foxglove": 1, "columbine": 1, "hawthorn": 1}
POPPIES = {"poppy": 4, "violet": 1, "primrose": 1, "cornflower": 1}
# In a sample, | is the delimiter, and each of these stands in braces.
PIECES = {
    "best": "Rose|Rose|Ox-eye Daisy|Ivy|Foxglove|Columbine|Hawthorn",
    "poppies": "Poppy|Poppy|Poppy|Poppy|Violet|Primrose|Cornflower",
    "six": "Rose|Ox-eye Daisy|Ivy|Foxglove|Columbine|Hawthorn",
    "best_cell": '"2 roses, daisy, ivy, foxglove, columbine, hawthorn"',
    "poppies_cell": '"4 poppies, violet, primrose, cornflower"',
    "cards": "Card 1|Card 2|Card 3|Card 4|Card 5|Card 6|Card 7",
    "flowers": "Rose|Poppy|Ox-eye Daisy|Ivy|Primrose|Violet|Cornflower|Foxglove|Columbine|Hawthorn",
    "best_counts": "2|0|1|1|0|0|0|1|1|1",
    "poppies_counts": "|4|||1|1|1|||",
}
every_delimiter = pytest.mark.parametrize("delimiter", ",;\t")


def read(sample, delimiter=","):
    """A name and counts for each hand, and “line: message” for each refusal."""
    return [
        f"{line}: {got}" if isinstance(got, UserError) else (got[0], Counter(card.id for card in got[1]))
        for line, got in read_hands(sample.format(**PIECES).replace("|", delimiter), standard_deck())
    ]


@every_delimiter
@pytest.mark.parametrize(
    "sample",
    [
        "Name|{cards}\nPoppy|{best}\nRonan|{poppies}\n",
        "Name|Hand\nPoppy|{best_cell}\nRonan|{poppies_cell}",
        "Player|{flowers}\nPoppy|{best_counts}\nRonan|{poppies_counts}",
        "Poppy|{best}\nRonan|{poppies}",
        "Poppy|{best_cell}\nRonan|{poppies_cell}",
        "1|Poppy|{best}\n2|Ronan|{poppies}",
        '"1"|"Poppy"|{best}\n2|"Ronan"|{poppies_cell}',
        "1|Poppy|{best}\n2 Ronan|{poppies}",
        "1)|Poppy|{best}\n2.|Ronan|{poppies}",
        "1|Poppy: {best}\n2) Ronan: {poppies}",
        '|"Poppy"|{best}||\n|||\n\n""|Ronan|{poppies}|""',
        "sep=|\nGame night||\nIvy's party|3 May\n||\nNAME|{cards}\n# the first deal\nPoppy|{best}\nRonan|{poppies}",
        "Hands\nplayer name|hand\nPoppy|{best_cell}\nRonan:|{poppies_cell}",
        "Hands|||\nPoppy|{best}\nRonan|{poppies}",
        "#|Name|{cards}\n1|Poppy|{best}\n#2|Ronan|{poppies}",
        "#|Name|{flowers}\n1|Poppy|{best_counts}\n2|Ronan|{poppies_counts}",
        "No|Name|Hand\n#DIV/0!|Poppy|{best_cell}\n#N/A|Ronan|{poppies_cell}",
        "Date|Name|Hand\n########|Poppy|{best_cell}\n# skipped|too\n#skipped\n#|Ronan|{poppies_cell}",
        "Date||{flowers}\n########|Poppy|{best_counts}\n########|Ronan|{poppies_counts}",
        "Name|{cards}|Drawn|Discarded|No\nPoppy|{best}|Rose|Ivy|1\nRonan|{poppies}|||2",
        "Name|Card\nPoppy|{best_cell}\nRonan|{poppies}",
        "Hand|Name|{cards}\n1|Poppy|{best}\n2|Ronan|{poppies}",
        "|Round|{cards}|Player|Score|Notes\n|2|{best}|Poppy|29|rose\n|3|{poppies}|Ronan|24|",
        "No.|Date|{flowers}|Total|Who\n1|3/5/2026 19:30|{best_counts}|7|Poppy\n2||{poppies_counts}|7|Ronan",
        "|{flowers}\nPoppy|{best_counts}\nRonan|{poppies_counts}",
        "Spieler|{cards}\nPoppy|{best}\nRonan|{poppies}",
        "Name|1|2|3|4|5|6|7\nPoppy|{best}\nRonan|{poppies}",
        "Name|Cards|||||||Score\nPoppy|{best}|29\nRonan|{poppies}|24",
        "Name|Hand\nPoppy|{best}\nRonan|4 poppies|violet|primrose|cornflower",
        'Name|Hand|"Any\nnotes"\nPoppy|{best_cell}|"lucky\n2 roses"\nRonan|"4 poppies\nviolet\nprimrose\ncornflower"|',
        "Round 1\nName|{cards}\nPoppy|{best}\n\nRound 2\nName|{flowers}\nRonan|{poppies_counts}",
        "Poppy: {best}\nName|{cards}\nRonan|{poppies}",
    ],
)
def test_layouts_with_names(sample, delimiter):
    assert read(sample, delimiter) == [("Poppy", BEST), ("Ronan", POPPIES)]


@every_delimiter
@pytest.mark.parametrize(
    "sample",
    [
        "{best}\n{poppies}",
        "{cards}\n{best}\n{poppies}",
        "Hand\n{best_cell}\n4 poppies, violet, primrose, cornflower",
        "Friday\n{flowers}\n{best_counts}\n# the second deal\n{poppies_counts}",
        "|{flowers}\n0|{best_counts}\n1|{poppies_counts}",
        "1) {best}\n2. {poppies}",
        "0|{best}\n1|{poppies}",
        "1|{best_cell}\n2|{poppies_cell}",
        "#|rose|ivy\n# Name|Hand\n{best}\n{poppies}",
    ],
)
def test_layouts_without_names(sample, delimiter):
    assert read(sample, delimiter) == [(None, BEST), (None, POPPIES)]


def test_counts_as_spreadsheets_format_them():
    sample = "Name;No. of roses;IVIES;Daisy;Violet;Poppy\nIris;2.0;2,00; three ;-;0\nRonan;2E+00;2,00E+00;3e0;;"
    assert read(sample) == [(name, {"rose": 2, "ivy": 2, "daisy": 3}) for name in ("Iris", "Ronan")]


@pytest.mark.parametrize(
    ("sample", "hands"),
    [
        ("4\tivy\t3\tviolet\nivy\t4\tviolet\t3\n4 ivy; 3 violet", [(None, {"ivy": 4, "violet": 3})] * 3),
        ("4 poppies violet primrose cornflower\n4 Poppy, Violet, Primrose, Cornflower", [(None, POPPIES)] * 2),
        ("2x rose ivy\n2 x rose ivy\n2\troses\tivy\n2 rose, ivy", [(None, {"rose": 2, "ivy": 1})] * 4),
        ("1 rose\n2 rose\n3\trose", [(None, {"rose": count}) for count in (1, 2, 3)]),
        ("2 rose ivy\n(2) rose,ivy\n2 - rose\tivy", [(None, {"rose": 2, "ivy": 1})] * 3),
        ("1 rose, ivy\n2 rose, ivy", [(None, {"rose": count, "ivy": 1}) for count in (1, 2)]),
        ("1 {best}\n2 {six}", [(None, BEST)] * 2),
        ("1\tRose\tIvy\nRose,Ivy", [(None, {"rose": 1, "ivy": 1})] * 2),
        ("Poppy,{six}", [(None, BEST | {"rose": 1, "poppy": 1})]),
        ("Name:\tRose\nPoppy\t2", [("Name", {"rose": 1}), (None, {"poppy": 2})]),
        ("#\trose\nivy ivy\nivy\t2", [(None, {"ivy": 2})] * 2),
        ("Rose\tIvy\n4\tivy", [(None, {"rose": 1, "ivy": 1}), (None, {"ivy": 4})]),
        ('"rose\nivy"\n"daisy\nviolet', [(None, {id: 1}) for id in ("rose", "ivy", "daisy", "violet")]),
        (
            "Name: rose\n1: ivy\nHand 1: 2 rose ivy",
            [("Name", {"rose": 1}), ("1", {"ivy": 1}), ("Hand 1", {"rose": 2, "ivy": 1})],
        ),
    ],
)
def test_typed_lines_are_not_taken_for_a_spreadsheets(sample, hands):
    assert read(sample) == hands


@every_delimiter
@pytest.mark.parametrize(
    ("sample", "message", "scored"),
    [
        ("2|{six}", "1: The 2 could be a count or a row number", 0),
        ("0|{six}", "1: The 0 could be a count or a row number", 0),
        ("Iris: 2 roses, ivy|Ronan: {poppies}", "1: This line holds the hands of two players", 0),
        ("Name|Hand|Name|Hand\nIris|rose|Ronan|ivy", "1: This header puts two players on a line", 0),
        ("Player 1|Player 2\nrose|ivy", "1: This header puts two players on a line", 0),
        ("Name|Hand\nIris|Ronan: ivy", "2: This line names two players", 0),
        ("Ronan|{six}", "1: “Ronan” is not a flower, and is a name only if all 7 cards follow", 0),
        ("Ronan|{best}\nPoppy|{six}|", "2: “Poppy” could be a card or, as on other lines, a name", 1),
        ("1|Poppy|{six}|\n2|Violet|{best}", "1: “Poppy” could be a card or, as on other lines, a name", 1),
        ("Flower|Iris|Ronan\nRose|2|0", "2: The hand is short, with a count under “Iris”", 0),
        ("Name|Flower 1|Number 1|Flower 2|Number 2\nIris|Poppy|4|Ivy|3", "2: The hand is short, with a count", 0),
        ("No|Flower 1|No|Flower 2\n4|Poppy||", "2: The hand is short, with a count under “No”", 0),
        ("Name|Hand|Second hand\nIris|{best_cell}|{poppies_cell}", "2: The cards under “Second hand” could be", 0),
        ("Name|Hand|Later\nIris|{best_cell}|2 roses", "2: The cards under “Later” could be a second hand", 0),
        ("Name|Hand|Round 2\nIris|{best_cell}|{poppies_cell}", "2: The cards under “Round 2” could be", 0),
        ("Name|{cards}|B|C|D|E|F|G|H\nIris|{best}|{poppies}", "2: The cards under “H” could be a second hand", 0),
        ("Name|Card\nIris|Rose\nIris|2 ivy\nIris|Daisy", "1: This column holds one card a line", 0),
        ("Cards\nRose\nRose\nIvy", "1: This column holds one card a line", 0),
        ("Number|Flower\n4|Poppy", "1: This column holds one card a line", 0),
        ("Iris|Ronan\nRose|Ivy\nRose|Poppy\nIvy|", "1: “Iris” and “Ronan” could each head a hand", 0),
        ("Poppy|Ronan\n2 roses|4 poppies\nivy|violet", "1: “Poppy” and “Ronan” could each head a hand", 0),
        ("Spieler|Karten\nIris|{best_cell}", "1: “spieler” is not a flower", 1),
        ("rose|tulip\nrose|ivy", "1: “tulip” is not a flower", 1),
        ("Rose|Popy\nRose|Ivy", "1: “popy” is not a flower", 1),
        ("Name|Monday|Tuesday\nIris|2 roses|4 poppies", "1: “Monday” and “Tuesday” could be two hands", 0),
        ("Night|Kid|{cards}\nFriday|Poppy|{best}", "2: The name could be “Friday” or “Poppy”", 0),
        ("Ronan|{six}|Popy", "1: “popy” is not a flower in this deck. Did you mean Poppy?", 0),
        ("Popy|Rose", "1: “popy” is not a flower in this deck. Did you mean Poppy?", 0),
        ("2 roses|{best}", "1: A hand holds 7 cards, and that makes 9.", 0),
        ("rose| 4 ivy| 3 violet", "1: A hand holds 7 cards, and that makes 8.", 0),
        ("10:05|Rose|Ivy", "1: A date or time needs a column with a heading", 0),
        ("2026-05-03|Ronan|{best}", "1: A date or time needs a column with a heading", 0),
        ("Ronan|Rose|Ivy|Daisy|5", "1: The last cell, “5”, could be a count or a score", 0),
        ("Name|Rose|Ivy\nIris|1|1\nTotal|1|1", "3: This is a row of totals", 1),
        ("Name|Rose|Ivy\nPlayer 1||\nPlayer|1|2\nIris|1|1", "2: There are no cards", 2),
        ("Name|Hand|Best card\nIris|rose|rose", "2: The hand is short, and “rose” is outside", 0),
        ("Week\n{best}", "1: “week” is not a flower", 1),
        ("{best}|Ronan", "1: “Ronan” follows a whole hand. A column after the cards needs a header.", 0),
        ("Poppy|{best}|checked", "1: “checked” follows a whole hand", 0),
        ("Dealer: Poppy\n{cards}\n{best}", "1: This could be a title or a hand", 1),
        ("Name|Rose|Popy\nIris|2|1", "1: The heading “Popy” is not a flower in this deck. Did you mean Poppy?", 0),
        ("Name|Rose|Tulip\nIris|2|1\nRonan|2|0", "2: The hand is short, and the heading “Tulip” is not a flower", 1),
        ("Name|Rose|Roses\nIris|2|1", "1: This header has two columns for “Roses”", 0),
        ("Rose|Ivy\nx|\n1|2", "2: The count under “Rose” is a whole number from 0 to 7, not “x”", 1),
        ("Rose|Ivy\n1.5|2", "2: The count under “Rose” is a whole number from 0 to 7, not “1.5”", 0),
        ("Rose|Ivy\n999999999|0", "2: A hand holds 7 cards", 0),
        ("Rose|Hawthorn\n1|3", "2: The deck has only 2 Hawthorn", 0),
        ("Rose|Ivy\n0|0", "2: There are no cards", 0),
        ("Rose|Ivy\n1|2|3", "2: “3” is in a column with no heading", 0),
        ("Flower|Count\nRose|2", "1: The column “Count” cannot be read", 0),
        ("Name|Card 1|Card 2\nIris|Rose|3", "2: The count 3 has no flower of its own", 0),
        ("Name|Hand|Score\nIris|2 roses|ivy", "2: The hand is short, and “ivy” is outside the columns of cards", 0),
        ("Name|Hand\nIris: 2 roses|ivy", "2: “Iris: 2 roses” is in the column of names", 0),
        ('Name|Hand|Notes\nIris|rose|"a\nb"\n\nPoppy||\nRonan|ivy|', "5: There are no cards", 2),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(sample, message, scored, delimiter):
    results = read(sample, delimiter)
    (refusal,) = [result for result in results if isinstance(result, str)]
    assert (refusal[: len(message)], len(results) - 1) == (message, scored)


@every_delimiter
def test_a_flower_in_a_last_column_of_names_is_not_a_seventh_card(delimiter):
    _, short, whole = read("{best}|Ronan\n{six}||Poppy\n{poppies}|", delimiter)
    assert short == "2: “Poppy” could be a card or, as on other lines, a name. Add a header."
    assert whole == (None, POPPIES)


@pytest.mark.parametrize("sample", ["Name|{cards}\n||", "Friday\nPlayer|{flowers}", "# nothing\n\u2003\n"])
def test_a_file_with_no_hands_is_refused(sample):
    with pytest.raises(UserError, match="There are no hands"):
        read(sample)


@every_delimiter
def test_a_name_may_start_with_a_hash_and_a_first_column_of_numbers_counts_no_cards(delimiter):
    assert read("Name|{cards}\n#1 Mum|{best}", delimiter) == [("#1 Mum", BEST)]
    assert read("Date|No|Name|{cards}\n|2|Iris|Rose|Ivy", delimiter) == [("Iris", {"rose": 1, "ivy": 1})]


@pytest.mark.parametrize("sample", ["milk\neggs\nrose hip jam", "id = 7\nover = false", "Name|Hand\nIris|\nRonan|"])
def test_a_file_of_something_else_gets_one_message_with_its_first_cause(sample):
    with pytest.raises(UserError, match=r"^There are no hands in it\. Line \d: [^\n]+$"):
        read(sample)


def test_a_title_with_no_header_is_told_why():
    assert read("Friday night\nrose")[0].endswith("A title is skipped only above a header.")


def test_any_text_is_read_or_refused():
    chance, seen = random.Random(4), Counter()
    pieces = [*PIECES.values(), *'||||\n\n\n\t;"#:.()-012\0² ', "Name", "Hand", "Rose", "Ronan", "Score"]
    for _ in range(1000):
        try:
            seen.update(type(result) for result in read("".join(chance.choices(pieces, k=chance.randint(1, 12)))))
        except UserError:
            seen[None] += 1
    assert min(seen[tuple], seen[str]) > 50


@pytest.mark.parametrize("piece", ["1", " ", '"', "rose ", "1:"])
def test_a_line_as_long_as_the_largest_file_is_refused(piece):
    results = read(f"1{piece * (MAX_BYTES // len(piece))}x\nrose")
    assert (type(results[0]), results[1]) == (str, (None, {"rose": 1}))


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("some other text\n", "no hands in it. Line 1: “some” is not a flower"),
        ("Rose, rose@example.org, Leeds\n", "no hands in it up to line 500. Line 1: "),
        ("rose," * 1000, "no hands in it.$"),
    ],
    ids=["no flowers", "flowers", "one line"],
)
def test_a_long_file_with_no_hands_is_refused_after_reading_a_few_hundred_lines(monkeypatch, line, refusal):
    read, real = [], HeaderlessRows.read
    monkeypatch.setattr(HeaderlessRows, "read", lambda lines, row: read.append(row.text) or real(lines, row))
    with pytest.raises(UserError, match=refusal):
        read_hands(line * (200_000 // len(line)), standard_deck())
    assert (len(read) <= 500, sum(map(len, read)) <= 22_000) == (True, True)


@pytest.mark.parametrize(
    "hand", ["4xivy", "PRIM ROSE", "rosé", "Name,Ivy,Rose\nIris,2,1", 'Notes,Name,Hand\n"a\nb",Iris,ivy']
)
def test_a_hand_below_a_great_deal_of_other_text_is_still_found(hand):
    *_, (number, (_, cards)) = read_hands("# notes\n" * 3000 + "other text\n" * 30 + hand, standard_deck())
    assert (number > 3030, len(cards) > 0) == (True, True)


@pytest.mark.parametrize("comment", ["# Ann: rose, rose, ivy", "#Ann: rose rose ivy"])
def test_hands_that_are_commented_out_do_not_use_up_the_sample(comment):
    assert read(f"{comment}\n" * 2000 + "Bo: ivy") == [("Bo", {"ivy": 1})]


def test_a_long_table_may_start_its_header_and_rows_with_a_hash():
    assert read("# ,Name,Ivy,Rose\n" + "#1,Bo,2,1\n" * 600) == [("Bo", {"ivy": 2, "rose": 1})] * 600
