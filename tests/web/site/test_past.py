import io
import json

import pytest

from companion.store.tokens import host_token
from tests.support import games
from tests.support.visitor import Visitor


@pytest.fixture
def app(make_app, database_url):
    return make_app(database_url)


def start(visitor):
    return visitor.open("/new/sheaf").tap("Start", name_0="Poppy", name_1="Ronan").url


def listed(visitor):
    return [link["href"] for link in visitor.open("/past").page.select("a.entry")]


def test_a_list_holds_only_the_games_that_its_browser_opened(visitor, other):
    table = start(visitor)
    assert listed(other) == []
    other.open(table)
    assert listed(other) == listed(visitor) == [table]
    other.tap("Hide")
    assert (listed(other), listed(visitor)) == ([], [table])


def test_only_the_creator_erases_and_is_asked_first(visitor, other):
    table = start(visitor)
    assert other.open(table).open(f"{table}/erase").status == 403
    visitor.open("/past").tap("Hide").tap("Put it back").open("/past").tap("Erase")
    assert other.open(table).status == 200
    visitor.tap("Erase for good")
    assert (other.open(table).status, listed(other)) == (404, [])


def test_the_host_lists_and_erases_every_game(app, visitor, other):
    table = start(visitor)
    assert other.open(f"/host/{'0' * 32}").status == other.open(f"/host/é/erase{table[6:]}").status == 404
    other.open(f"/host/{host_token(app.extensions['companion'].database)}").tap("Erase").tap("Erase for good")
    assert visitor.open(table).status == 404


def test_games_and_friends_move_to_a_new_phone(visitor, other):
    own = start(visitor)
    visitor.sit_down(games.fleur(games.counted(0, cards=1))).tap("Garden Friend").tap(
        "Invite", name="Wren", symbol_nut=1, reward_friendship=1
    )
    link = visitor.open("/new-phone").page.select_one("input[readonly]")["value"]
    path = link[link.index("/bring") :]
    assert other.open(path[:-4]).status == 400
    other.open(own).open(path)
    assert listed(other) == [own]
    other.open(path).tap("Bring them here")
    assert listed(other) == listed(visitor)
    assert (other.open(f"{own}/erase").status, "Wren" in other.open("/friends").text) == (200, True)


def test_importing_a_file_and_failing_to(visitor):
    def upload(file):
        return visitor.open("/past").tap("Import", file=(io.BytesIO(json.dumps(file).encode("utf-16")), "game.json"))

    assert "did you mean “entries”?" in upload(games.TRACKED | {"entrys": []}).text
    assert listed(visitor) == []
    assert "Ronan wins!" in upload(games.TRACKED).text


def test_history_counts_this_browsers_finished_games(app, visitor):
    for file in (games.TRACKED, games.TIEBREAK, games.CORRECTED, games.SHEAF_TABLE):
        visitor.sit_down(file)
    rows = [[cell.get_text() for cell in row.select("th, td")] for row in visitor.open("/history").page.select("tr")]
    assert ["Ronan", "2", "2", "14.5", "15"] in rows
    assert ["+2 Friendship", "3"] in rows
    assert ("Hawthorn" in visitor.text, "fair die" in visitor.text) == (False, False)
    assert "Ronan" not in Visitor(app).open("/history").text


def test_back_returns_to_where_the_player_came_from(app, visitor):
    table = visitor.sit_down(games.fleur()).url
    assert visitor.tap("Rules").tap("Back").url == visitor.tap("Remembered Friends").tap("Back").url == table
    assert visitor.open("/past").tap("Remembered Friends").tap("Back").url == "/past"
    visitor.open("/sheaf?hand=6+poppy&repeat=sets").tap("Rules").tap("Odds").tap("Back to the rules").tap("Back")
    assert visitor.all("#total") == ["11"]
    host = f"/host/{host_token(app.extensions['companion'].database)}"
    assert host not in visitor.open(host).tap("Print").response.text
    assert visitor.tap("Back").all("h1") == ["Every game"]


@pytest.mark.parametrize("back", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/%09/a"])
def test_back_never_leaves_the_app(visitor, back):
    assert visitor.open(f"/rules/fleur?back={back}").control("Home")["href"] == "/"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_import_says_when_it_read_the_file_as_windows_1252(visitor, encoding):
    data = json.dumps(games.fleur(names=["Zoë", "Bo"]), ensure_ascii=False).encode(encoding)
    visitor.open("/past").tap("Import", file=(io.BytesIO(data), "game.json"))
    assert ("Zoë" in visitor.text, "Windows-1252" in visitor.text) == (True, encoding == "cp1252")
