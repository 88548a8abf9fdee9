import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import games

HANDS = """Poppy + Poppy + Poppy + Poppy + Violet + Primrose + Cornflower
Ronan: 2 roses, Ox-eye Daisy, ivy, fox glove, columbine and hawthorn
4x ivy + 3x violet

POPPIES x4; violet; primrose; cornflower
three poppies & two cowslips & primrose & rose
7 daisies
"""


def test_a_file_of_hands_is_scored_past_a_bad_line(run):
    Path("hands.txt").write_bytes((HANDS + "8 ivy\nrose\n").replace("\n", "\r\n").encode("utf-16"))
    result = run("score", "--file", "hands.txt", "--json")
    assert [score["total"] for score in result.json] == [24, 29, 2, 24, 15, 1, 1]
    assert (result.status, result.json[1]["name"]) == (1, "Ronan")
    assert result.err == "companion: line 8: A hand holds 7 cards, and that makes 8.\n"


def test_score_reads_standard_input_and_loads_no_framework():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "score", "--file", "-", "--repeat", "sets"]
    done = subprocess.run(command, input="6 poppies", capture_output=True, text=True, check=True)
    assert "6 Poppy = 11 points (incomplete: 6 of 7 cards)" in done.stdout
    assert not [name for name in ("flask", "sqlalchemy", "alembic", "companion.lab") if name in done.stderr]


def test_replay_explains_each_file_and_needs_no_database(run):
    for name, file in (("a", games.TIEBREAK), ("b", games.CORRECTED), ("c", games.SHEAF_TABLE)):
        Path(name).write_text(json.dumps(file))
    text = run("replay", "a", "b", "c").out
    for expected in ("Ronan wins.", "Garden Friends decide", "Flag on entry 3", "Invited Lamb", "1st  Poppy: 48"):
        assert expected in text
    result = run("replay", "missing", "c", "--json")
    assert (result.status, result.json) == (1, [games.state(games.SHEAF_TABLE)])
    assert not Path("companion.db").exists()


def test_analyze_gives_the_exact_figures(run):
    (report,) = run("analyze", "--json").json
    assert [report[name] for name in ("hands", "deals", "min", "max")] == [29_914, 778_789_440, 1, 29]
    assert (round(report["mean"], 3), sum(report["distribution"].values())) == (11.504, 778_789_440)


def test_a_revised_deck_is_shown_beside_the_standard_one(run):
    Path("deck.toml").write_text(run("deck").out.replace("points = 5", "points = 1"))
    words = ("analyze", "--deck", "deck.toml", "--simulate", "20", "--players", "3", "--seed", "9")
    (report,) = run(*words, "--json").json
    assert report["max"] < report["standard"]["max"] == 29
    assert len(report["standard"]["simulation"]["seat_wins"]) == 3
    assert report["standard"]["simulation"]["decides"]["hawthorn"] == pytest.approx(
        {"value": 0.25, "low": 0.11, "high": 0.47}, abs=0.01
    )
    text = run(*words).out
    assert text == run(*words).out
    assert text.startswith(
        "What the Revised deck changes:\n  Hawthorn: 1 point for Hawthorn, Foxglove, Ivy, 2 Roses, was 5."
    )
    assert text.splitlines()[4] == "Hawthorn decides 0.0% (standard deck: 25.0%)."
    assert all(part in text for part in ("(standard deck: ", "Standard deck   Decides the winner", "Wins if dealt it"))
    assert run("score", "--deck", "deck.toml", "--json", games.BEST).json[0]["total"] == 25


def test_a_simulation_leads_with_its_answer(run):
    assert run("analyze", "--simulate", "2000").out.splitlines()[:4] == [
        "In 2,000 simulated games of 4 players, Foxglove decides the winner most often: "
        "without its combos, someone else would win 61.0% of them.",
        "Hawthorn decides 36.8%.",
        "This assumes greedy players, who take the best swap in sight and never plan ahead.",
        "",
    ]
    assert "do not measure a flower's strength" in run("analyze").out


def test_games_backup_and_restore(run, visitor, monkeypatch, tmp_path):
    game = visitor.sit_down(games.TRACKED).game
    listing = run("games", "--url", "https://games.example/").out
    assert f"https://games.example/games/{game['id']}" in listing
    assert "Ronan wins with 15" in listing
    assert run("backup", "all.json").status == run("backup", "all.json").status == 0
    assert "No such file" in run("backup", "nowhere/all.json").err
    assert "is not a backup" in run("backup", "companion.db").err
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path / "new"))
    assert "Added 1 game" in run("restore", "all.json").out
    assert run("games", "--url", "https://games.example").out == listing


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["score"], "either a hand or --file"),
        (["score", "3", "hawthorn"], "only 2 Hawthorn"),
        (["score", "\x1b[2Jrose"], "not a flower"),
        (["score", "rose", "--partial", "some"], "--partial"),
        (["score", "rose", "--deck", "none.toml"], "none.toml: No such file"),
        (["score", "--file", "."], "directory"),
        (["replay", "junk"], "junk: Line 1, column 1"),
        (["restore", "junk"], "junk: Line 1"),
        (["backup", "all.json"], "There is no database at"),
        (["analyze", "--simulate", "5", "--players", "1"], "--players"),
        (["analyze", "--seed", "3"], "goes with --simulate"),
        (["serve", "--host", "127.0.0.1", "--port", "99999"], "--port"),
        (["serve", "--host", "127.0.0.1", "--deck", "junk"], "not valid TOML"),
        (["chess"], "chess"),
    ],
)
def test_bad_input_gets_one_line(run, words, cause):
    Path("junk").write_text("junk")
    result = run(*words)
    assert (result.status != 0, result.out, result.err.count("\n")) == (True, "", 1)
    assert cause in result.err
    assert "\x1b" not in result.err


def test_a_busy_port_and_a_damaged_database_get_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in run("serve", "--host", "127.0.0.1", "--port", str(taken.getsockname()[1])).err
    Path("companion.db").write_text("junk" * 100)
    assert run("games").err == "companion: The database cannot be used: file is not a database\n"
