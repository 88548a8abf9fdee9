import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.formats.deckfile import standard_text
from tests.support import games

CARD_A_CELL = """Name,Card 1,Card 2,Card 3,Card 4,Card 5,Card 6,Card 7
Poppy,Rose,Rose,Ox-eye Daisy,Ivy,Foxglove,Columbine,Hawthorn
Ronan,Poppy,Poppy,Poppy,Poppy,Violet,Primrose,Cornflower
"""
FLOWER_A_COLUMN = """\
Player;Rose;Poppy;Ox-eye Daisy;Ivy;Primrose;Violet;Cornflower;Foxglove;Cowslip;Columbine;Corncockle;Hawthorn
Iris;2;0;1;1;0;0;0;1;0;1;0;1
Ronan;;4;;;1;1;1;;;;;
"""
NUMBERED = "1) 2 roses, daisy, ivy, foxglove, columbine, hawthorn\n2) rose, ivy, daisy\n"
AMBIGUOUS = """2\tRose\tIvy\tDaisy\tViolet\tPoppy\tPrimrose
Iris: 2 roses, ivy\tRonan: 4 poppies, violet, primrose, cornflower
"""


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (CARD_A_CELL, [("Poppy", 29), ("Ronan", 24)]),
        (FLOWER_A_COLUMN, [("Iris", 29), ("Ronan", 24)]),
        (NUMBERED, [(None, 29), (None, 5)]),
        ("1 rose, ivy\n2 rose, daisy\n2 rose ivy\n", [(None, 2), (None, 6), (None, 7)]),
    ],
)
def test_a_spreadsheet_is_scored(run, text, scores):
    Path("hands.csv").write_text(text, encoding="utf-8-sig", newline="\r\n")
    result = run("score", "--file", "hands.csv", "--json")
    assert (result.status, result.err) == (0, "")
    assert [(score.get("name"), score["total"]) for score in result.json] == scores


def test_ambiguous_lines_get_their_causes_and_the_rest_are_scored(run):
    Path("hands.tsv").write_text(AMBIGUOUS + "7 daisies\n")
    result = run("score", "--file", "hands.tsv", "--json")
    assert (result.status, [score["total"] for score in result.json]) == (1, [1])
    assert result.err.splitlines() == [
        "companion: line 1: The 2 could be a count or a row number. Write 2x for a count, or 2) for a row number.",
        "companion: line 2: This line holds the hands of two players. Give each a line of its own.",
    ]


def test_hands_that_all_have_faults_each_get_their_own_message(run):
    Path("hands.tsv").write_text(AMBIGUOUS)
    result = run("score", "--file", "hands.tsv")
    assert (result.status, result.out, len(result.err.splitlines())) == (1, "", 2)


def test_a_header_alone_is_refused_by_the_files_name(run):
    Path("hands.csv").write_text(CARD_A_CELL.splitlines()[0])
    assert run("score", "--file", "hands.csv") == (
        1,
        "",
        "companion: hands.csv: There are no hands under its header.\n",
    )


def test_a_typed_hand_leads_with_a_count_and_does_not_load_the_file_reader():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "score", "2", "rose", "ivy", "daisy"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("2 Rose, Ivy, Ox-eye Daisy = ")
    assert "formats.typed" in done.stderr
    assert "formats.handfile" not in done.stderr


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (["score", "--file"], "Zoë: rose ivy\n"),
        (["replay"], json.dumps(games.fleur(names=["Zoë", "Bo"]), ensure_ascii=False)),
        (["score", "rose", "--deck"], standard_text().replace("Standard", "Zoë")),
    ],
    ids=["hands", "game", "deck"],
)
def test_one_line_says_when_a_file_was_read_as_windows_1252(run, command, text):
    told = "companion: file: It was read as Windows-1252. If a name looks wrong, save the file as UTF-8.\n"
    for data, err in (
        (text.encode("cp1252"), told),
        (text.encode(), ""),
        (text.replace("ë", "e").encode("cp1252"), ""),
    ):
        Path("file").write_bytes(data)
        result = run(*command, "file")
        assert (result.status, result.err) == (0, err)
