"""Correcting the date on which a game was played."""

import json

import pytest

from companion.play.backup import backup, restore
from tests.support.games import BEST, FINISH, POPPIES, UNDO, fleur, hand, sheaf
from tests.support.visitor import Visitor

NIGHT = (hand(0, POPPIES), hand(1, BEST), FINISH)


def dates_listed(visitor):
    return visitor.open("/past").all("article small > :last-child")


def test_a_corrected_date_reaches_the_printout_the_lists_and_the_spreadsheet_and_can_be_undone(visitor):
    visitor.sit_down(sheaf(*NIGHT, created="2026-03-10"))
    game = visitor.sit_down(sheaf(*NIGHT, created="2026-03-14T20:30:00+01:00")).url
    assert visitor.tap("Change set-up").value("played") == "2026-03-14"
    visitor.tap("Save", played="2026-02-01")
    assert visitor.entries[-1] == {"type": "setup", "created": "2026-02-01"}
    assert visitor.tap("Print").all(".paper header p") == ["1 February 2026"]
    assert dates_listed(visitor) == ["10 March 2026", "1 February 2026"]
    assert visitor.client.get("/past/results.csv").text.splitlines()[1].startswith("2026-02-01,")
    visitor.open(game).meanwhile(UNDO)
    assert dates_listed(visitor) == ["14 March 2026, 20:30", "10 March 2026"]


def test_a_backup_keeps_the_corrected_date(app, make_app, tmp_path, visitor):
    visitor.sit_down(sheaf(*NIGHT, {"type": "setup", "created": "2026-02-01"}, created="2026-03-14"))
    other = make_app(f"sqlite:///{tmp_path}/other.db")
    restore(other.extensions["companion"].database, json.dumps(backup(app.extensions["companion"].database)).encode())
    returning = Visitor(other)
    returning.client.set_cookie("companion", visitor.client.get_cookie("companion").value)
    assert dates_listed(returning) == ["1 February 2026"]


@pytest.mark.parametrize(
    "created", ["1970-01-01T00:03:00.000+00:00", "1969-12-31T19:03:00.000-05:00", "1970-01-01T00:03Z"]
)
def test_a_game_from_a_phone_whose_clock_was_never_set_is_taken_and_can_be_mended(visitor, created):
    visitor.sit_down(fleur(created=created)).tap("Change set-up").tap("Save", name_1="Rowan")
    assert [set(entry) for entry in visitor.entries] == [{"type", "players"}]
    assert visitor.tap("Change set-up").tap("Save", played="2026-02-01").tap("Print").all(".paper header p") == [
        "1 February 2026"
    ]


def test_a_date_that_cannot_be_right_is_refused_by_its_cause(visitor):
    visitor.sit_down(fleur(created="2026-03-14")).tap("Change set-up").tap("Save", played="2999-01-01", name_1="Rowan")
    assert (visitor.value("name_1"), visitor.entries) == ("Rowan", [])
    assert visitor.all("#played-error")[0].startswith("Enter a date from 1971 up to today")
    refused = visitor.post({"type": "setup", "created": "1900-01-01"})
    assert refused.json["error"]["text"].endswith("“1900-01-01” is outside the years 1969 to 2999.")


def test_a_form_that_lost_a_race_does_not_put_the_old_date_back(visitor):
    visitor.sit_down(fleur(created="2026-03-14")).tap("Change set-up")
    visitor.meanwhile({"type": "setup", "created": "2026-02-01"})
    assert visitor.tap("Save", name_1="Rowan").value("played") == "2026-02-01"
    assert visitor.tap("Save").entries[-1].keys() == {"type", "players"}
