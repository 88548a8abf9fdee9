"""However a game arrives, it has one row, in date order."""

import csv
import io
import json
from urllib.parse import urlsplit

import pytest

from companion.formats.deckfile import parse_deck
from companion.play.backup import backup
from companion.store.tokens import host_token
from tests.support.games import BEST, FINISH, LOWERED_HAWTHORN, POPPIES, UNDO, hand, seats, sheaf

HANDS = [hand(0, POPPIES), hand(1, BEST)]
FINISHED = sheaf(*HANDS, FINISH)


def bring_in(visitor, data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return visitor.open("/past").tap("Import", file=(io.BytesIO(data), "file"))


def rows(visitor, path="/past/results.csv"):
    return list(csv.reader(io.StringIO(visitor.client.get(path).data.decode("utf-8-sig"))))[1:]


def counts(visitor):
    """The rows of Past games, the games in History, and those in the spreadsheet."""
    history = visitor.open("/history").all("h2")
    return len(visitor.open("/past").all("article")), history[0], len(rows(visitor)) // 2


def hosts_games(app, visitor):
    return len(rows(visitor, f"/host/{host_token(app.extensions['companion'].database)}/results.csv")) // 2


@pytest.mark.parametrize("way", ["link", "new phone"])
def test_an_export_imported_on_a_second_phone_counts_once_there_and_for_the_host(app, visitor, other, way):
    table = visitor.sit_down(sheaf()).url
    visitor.meanwhile(*FINISHED["entries"])
    bring_in(other, visitor.client.get(f"{visitor.api}/export").data)
    assert hosts_games(app, visitor) == 1
    if way == "link":
        other.open(table)
    else:
        link = visitor.open("/new-phone").page.select_one("input[readonly]")["value"]
        other.open(urlsplit(link).path).tap("Bring")
    assert counts(other) == (1, "Sheaf: 1 finished game", 1)
    assert other.open("/past").page.select_one("a.entry")["href"] == table
    assert other.tap("Hide").all("article") == []


def test_of_two_copies_a_finished_one_counts_and_then_the_longest(visitor, other):
    table = visitor.sit_down(FINISHED).url
    copy = bring_in(other, visitor.client.get(f"{visitor.api}/export").data).url
    visitor.meanwhile(hand(1, "ivy " * 7))
    assert [row[2:4] for row in rows(other.open(table))] == [["Poppy", "24"], ["Ronan", "1"]]
    other.open(copy).meanwhile(UNDO, UNDO)
    assert [row[2:4] for row in rows(other)] == [["Poppy", "24"], ["Ronan", "1"]]
    other.meanwhile(hand(1, BEST), FINISH)
    assert ([row[3] for row in rows(other)], counts(other)) == (["24", "29"], (1, "Sheaf: 1 finished game", 1))


def test_a_game_that_was_finished_on_both_phones_counts_once(app, visitor, other):
    visitor.sit_down(sheaf()).meanwhile(*HANDS)
    bring_in(other, visitor.client.get(f"{visitor.api}/export").data).tap("Finish")
    visitor.meanwhile(FINISH)
    assert hosts_games(app, visitor) == 1


def test_an_undated_file_counts_once_with_one_more_move_and_on_another_phone(app, visitor, other):
    bring_in(visitor, FINISHED)
    longer = sheaf(*FINISHED["entries"], hand(1, "ivy " * 7))
    assert "brought up to date" in bring_in(visitor, longer).text
    bring_in(other, longer)
    assert (counts(visitor), hosts_games(app, visitor)) == ((1, "Sheaf: 1 finished game", 1), 1)


def test_games_alike_on_other_days_are_all_counted_and_listed_by_date(visitor):
    for created in (
        "2026-03-02",
        "2026-03-01T23:00:00-07:00",
        "2026-03-03T08:00:00+13:00",
        "2026-03-01T09:00:00+01:00",
    ):
        visitor.sit_down(FINISHED | {"created": created})
    assert counts(visitor) == (4, "Sheaf: 4 finished games", 4)
    assert visitor.open("/past").all("article small > :last-child") == [
        "3 March 2026, 08:00",
        "2 March 2026",
        "1 March 2026, 23:00",
        "1 March 2026, 09:00",
    ]


@pytest.mark.parametrize("made_by", ["Rematch", "Start"])
def test_an_erased_link_stays_dead_when_the_same_tap_is_made_again(visitor, made_by):
    visitor.sit_down(FINISHED)
    again = visitor.prepare("Rematch") if made_by == "Rematch" else visitor.open("/new/sheaf").prepare("Start")
    erased = again().url
    assert again().url == erased
    visitor.open(f"{erased}/erase").tap("Erase for good")
    assert (again().status, visitor.url == erased, visitor.open(erased).status) == (200, False, 404)


@pytest.mark.parametrize("path", ["/new/fleur", "/new/sheaf", "/fleur"])
def test_everyone_who_has_played_on_this_browser_is_suggested_in_one_spelling(visitor, other, path):
    visitor.sit_down(FINISHED | {"players": [{"name": "d'arcy"}, {"name": "Zoë"}]})
    visitor.sit_down(sheaf(hand(0, BEST), seats(0, 1, 3, Gran=None), seats=3, names=["D’Arcy", "Isla", "Nobody"]))
    for phone, names in ((visitor, ["D’Arcy", "Gran", "Isla", "Zoë"]), (other, [])):
        suggested = phone.open(path).page.find(id=phone.page.find("input", attrs={"name": "name_0"})["list"])
        assert [option["value"] for option in suggested.select("option")] == names


def test_import_says_what_another_kind_of_file_is_and_what_it_takes(app, visitor):
    ours = visitor.sit_down(FINISHED).client.get("/past/results.csv").data
    files = {
        ours: "a spreadsheet",
        "Name;Score\nIsla;4".encode("utf-16"): "a spreadsheet",
        b"PK\x03\x04\x14\x00\x81\x8d": "a spreadsheet or a document",
        json.dumps(backup(app.extensions["companion"].database)).encode(): "a whole server's backup",
        b"\x89PNG\r\n\x1a\n,": "some other kind of file",
        b'name = "Ours"': "some other kind of file",
    }
    for data, kind in files.items():
        (message,) = bring_in(visitor, data).all("#file-error")
        assert (kind in message, "as Export saves it" in message, "JSON" in message) == (True, True, False)


@pytest.mark.parametrize("name", ["A;=1+1;", 'A;"=1+1";', "A; @SUM(1)", "=A;-1"])
def test_no_part_of_a_name_is_a_formula_where_excel_splits_on_semicolons(visitor, name):
    text = visitor.sit_down(sheaf(*HANDS, FINISH, names=[name, "Bo"])).client.get("/past/results.csv").text
    cells = [
        cell.lstrip(' "')
        for separator in ",;"
        for row in csv.reader(io.StringIO(text), delimiter=separator)
        for cell in row
    ]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    assert (rows(visitor)[0][2].replace("'", ""), ',"' in text) == (name, True)


def test_a_table_with_the_standard_deck_says_so_on_a_server_with_another(make_app, visitor):
    table = visitor.sit_down(FINISHED).url
    assert "Standard deck" not in visitor.text
    revised = type(visitor)(make_app(deck=parse_deck(LOWERED_HAWTHORN.encode())))
    assert revised.open(table).all("h1 small") == ["Standard deck"]
    assert "Standard deck." in revised.tap("Print").text
    assert "the rulebook's deck, not this server's" in revised.open(table).tap("Rules").text
