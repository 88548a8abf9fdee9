"""Importing, dates, names and History."""

import io
import json
import re
import time
from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from companion.play.game import Game
from companion.store.tokens import host_token
from tests.support import games
from tests.support.games import SHEAF_TABLE, TRACKED, UNDO, fleur
from tests.support.visitor import Visitor

# 20:30 on 14 March in Denver.
EVENING = datetime(2026, 3, 15, 2, 30, tzinfo=UTC)


@pytest.fixture
def app(make_app, database_url):
    return make_app(database_url)


def upload(visitor, file):
    return visitor.open("/past").tap("Import", file=(io.BytesIO(json.dumps(file).encode()), "game.json"))


def export(visitor):
    return visitor.client.get(f"{visitor.api}/export").json


def listed(visitor):
    return visitor.open("/past").all("a.entry small")


def plays(visitor):
    rows = visitor.open("/history").page.select("tr:has(bdi)")
    return {row.bdi.get_text(): int(row.td.get_text()) for row in rows}


def test_importing_ones_own_export_adds_nothing(visitor):
    table = visitor.sit_down(TRACKED).url
    file = export(visitor)
    visitor.open("/past").tap("Hide")
    assert upload(visitor, file).all("#imported") == ["This game is already here, so nothing was added."]
    assert visitor.url.startswith(table)
    assert plays(visitor) == {"Poppy": 1, "Ronan": 1}


def test_a_file_with_no_date_is_imported_once_but_a_bare_set_up_each_time(visitor):
    assert upload(visitor, TRACKED).all("#imported") == ["The game was imported."]
    assert "already here" in upload(visitor, TRACKED).text
    for file in (games.RULEBOOK, games.TIEBREAK, fleur(), fleur()):
        assert "The game was imported." in upload(visitor, file).text
    assert len(listed(visitor)) == 5


def test_a_game_that_was_played_on_elsewhere_is_brought_up_to_date(visitor, other):
    visitor.sit_down(TRACKED | {"entries": TRACKED["entries"][:5]})
    early = export(visitor)
    whole = early | {"entries": TRACKED["entries"]}
    table = other.open(visitor.url).url
    assert "brought up to date" in upload(visitor, whole).text
    assert "Ronan wins!" in other.open(table).text
    assert "further on than the file" in upload(visitor, early).text
    assert (visitor.entries, plays(visitor)) == (TRACKED["entries"], {"Poppy": 1, "Ronan": 1})


def test_another_worker_sees_that_it_came_finished(visitor, make_app, database_url):
    elsewhere = Visitor(make_app(database_url))
    visitor.sit_down(TRACKED | {"entries": []}).meanwhile(TRACKED["entries"][0])
    elsewhere.open(table := visitor.url)
    upload(visitor, export(visitor) | {"entries": TRACKED["entries"]})
    assert "Ronan wins!" in elsewhere.open(table).text


def test_a_file_gives_no_way_into_another_browsers_game_and_the_api_always_creates(visitor, other):
    file = export(visitor.sit_down(TRACKED))
    assert upload(other, file).api != visitor.api
    assert visitor.api != visitor.sit_down(file).api


def test_a_double_tap_on_import_makes_one_game(visitor):
    visitor.open("/past")
    taps = [visitor.prepare("Import", file=(io.BytesIO(json.dumps(TRACKED).encode()), "a.json")) for _ in range(2)]
    assert [tap().all("#imported") for tap in taps] == [["The game was imported."]] * 2
    assert len(listed(visitor)) == 1


def test_erasing_and_moving_say_what_they_did(visitor, other):
    for _ in range(3):
        upload(visitor, fleur())
    erase = visitor.open("/past").tap("Erase").prepare("Erase for good")
    assert erase().all(".banner") == erase().all(".banner") == ["The game was erased, and its links no longer work."]
    link = visitor.open("/new-phone").page.select_one("input[readonly]")["value"]
    other.open(link[link.index("/bring") :]).tap("Bring them here")
    assert other.all(".banner") == ["Brought 2 games and 0 remembered Friends from the other phone."]


@pytest.fixture
def in_denver(visitor, monkeypatch):
    """At a server that keeps UTC."""

    class Stopped(datetime):
        @classmethod
        def now(cls, zone=None):
            return EVENING.astimezone(zone)

    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        patch.setattr("companion.web.support.clock.datetime", Stopped)
        visitor.client.set_cookie("companion-zone", "America/Denver")
        yield visitor
    time.tzset()


def test_a_game_has_its_tables_date_for_everyone(in_denver, other):
    table = in_denver.open("/new/sheaf").tap("Start", name_0="Poppy", name_1="Ronan").url
    other.client.set_cookie("companion-zone", "Asia/Tokyo")
    assert listed(other.open(table)) == ["Round 1 14 March 2026, 20:30"]
    assert other.open(f"{table}/print").all(".paper header p") == ["14 March 2026"]
    download = other.client.get(f"{other.api}/export")
    assert download.headers["Content-Disposition"] == "attachment; filename=sheaf-2026-03-14.json"


def test_a_rematch_from_a_phone_that_gave_no_zone_keeps_the_tables(in_denver, other):
    other.sit_down(SHEAF_TABLE | {"created": "2026-03-14T19:00:00-06:00"}).tap("Rematch")
    assert listed(other)[0] == "Round 1 14 March 2026, 20:30"


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("America/Denver", "14 March 2026, 20:30"), *((bad, "15 March 2026, 02:30") for bad in ("Europe", "../x", "x"))],
)
def test_a_game_with_no_zone_of_its_own_is_shown_in_the_phones(in_denver, zone, shown):
    in_denver.client.set_cookie("companion-zone", zone)
    assert listed(in_denver.sit_down(fleur(created="2026-03-15T02:30:00.000000Z"))) == [f"Round 1 {shown}"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("2025-12-31", "31 December 2025"), ("2026-03-14", "14 March 2026, 20:30"), ("", "14 March 2026, 20:30")],
)
def test_a_game_scored_afterwards_takes_its_date(in_denver, typed, shown):
    in_denver.open("/fleur").tap("Player 1: 1 Coin more", played=typed)
    in_denver.tap("Keep this game", name_0="Poppy", name_1="Ronan", friendship_0=10)
    assert listed(in_denver) == [f"Poppy wins with 14 {shown}"]


@pytest.mark.parametrize("typed", ["2026-03-15", "1970-01-01", "14/03/2026", "2026-02-30"])
def test_a_date_that_cannot_be_is_refused_by_its_field(in_denver, typed):
    in_denver.open("/fleur").tap("Keep this game", name_0="Poppy", name_1="Ronan", friendship_0=10, played=typed)
    assert (in_denver.status, in_denver.value("played"), in_denver.value("friendship_0")) == (400, typed, "10")
    assert in_denver.all("#played-error") == [
        "Enter a date from 1971 up to today, such as 2026-03-14, or leave it blank."
    ]


@pytest.mark.parametrize(
    "created", ["20260314/1030", '20260314"1030', "2026W116\\10", "2026-W11-6", "2026-03-14 10:30"]
)
def test_an_exports_name_is_safe_for_any_date(visitor, created):
    download = visitor.client.get(f"{visitor.sit_down(fleur(created=created)).api}/export")
    assert download.headers["Content-Disposition"] == "attachment; filename=fleur-2026-03-14.json"


def test_an_apostrophe_makes_no_second_person(visitor):
    for names in (["D'Arcy", "Mary-Jane"], ["d’arcy", "Mary‑Jane"]):
        visitor.sit_down(games.sheaf(*SHEAF_TABLE["entries"], names=names))
    assert list(plays(visitor).values()) == [2, 2]
    assert "Two players are called" in visitor.open("/new/sheaf").tap("Start", name_0="D'Arcy", name_1="D’Arcy").text


def test_a_stored_game_with_both_spellings_opens_and_can_be_corrected(visitor):
    visitor.sit_down(games.sheaf(names=["D'Arcy", "D’Arcy", "Bo"], seats=3)).tap("Change set-up")
    assert [player["name"] for player in visitor.tap("Save", name_2="Iris").state["players"]] == [
        "D'Arcy",
        "D’Arcy",
        "Iris",
    ]


def test_history_replays_nothing_and_follows_every_change(app, make_app, database_url, visitor, monkeypatch):
    visitor.sit_down(fleur()).sit_down(TRACKED).sit_down(SHEAF_TABLE)
    api, expected = visitor.api, visitor.open("/history").text
    replayed, from_rows = [], Game.from_rows
    monkeypatch.setattr(Game, "from_rows", lambda row, log: replayed.append(row.id) or from_rows(row, log))

    def after_a_restart():
        replayed.clear()
        later = Visitor(make_app(database_url))
        later.client.set_cookie("companion", visitor.client.get_cookie("companion").value)
        return later.open("/history").text, len(replayed)

    assert after_a_restart() == (expected, 0)
    # As an upgrade leaves them, and as damage might.
    for kept in (None, "[1"):
        with app.extensions["companion"].database.writing() as connection:
            connection.execute(text("UPDATE games SET result = :kept"), {"kept": kept})
        assert [after_a_restart(), after_a_restart()] == [(expected, 3), (expected, 0)]
    visitor.open(api.removeprefix("/api/v1")).meanwhile(UNDO)
    assert re.findall(r"(\w+): 1 finished", after_a_restart()[0]) == ["Fleur"]


def test_a_spreadsheet_holds_the_games_of_its_list(app, visitor, other):
    visitor.sit_down(TRACKED)
    other.sit_down(SHEAF_TABLE)
    host = f"/host/{host_token(app.extensions['companion'].database)}"
    lines = [
        len(visitor.open(path).tap("Results as a spreadsheet").response.text.splitlines()) for path in ("/past", host)
    ]
    assert lines == [3, 5]
    assert visitor.open(f"/host/{'0' * 32}/results.csv").status == 404
