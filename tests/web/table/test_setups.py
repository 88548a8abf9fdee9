import pytest

from tests.support import games
from tests.support.games import fleur, invite
from tests.support.visitor import Visitor

TWO = {"name_0": "Poppy", "likes_0": "nut", "name_1": "Ronan", "likes_1": "berry"}


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"name_1": " "}, "name_1", "at least 2 players"),
        ({"name_1": "POPPY"}, "name_1", "Two players are called"),
        ({"name_1": "R" * 41}, "name_1", "1 to 40 characters"),
        ({"name_2": "Iris"}, "likes_2", "Choose the symbol"),
        ({"colour_1": "tartan"}, "colour_1", "not one of the choices"),
        ({"first": 3}, "first", "has no name"),
    ],
)
def test_a_refused_set_up_keeps_what_was_typed(visitor, typed, field, message):
    visitor.open("/new/fleur").tap("Start", **TWO | typed)
    assert (visitor.status, visitor.value("name_0")) == (400, "Poppy")
    assert message in visitor.all(f"#{field}-error")[0]


def test_a_double_tap_on_start_makes_one_game_and_the_names_are_offered_again(visitor):
    start = visitor.open("/new/fleur").prepare("Start", **TWO)
    assert start().url == start().url
    assert len(visitor.open("/past").all("article")) == 1
    assert visitor.open("/new/sheaf").value("name_1") == "Ronan"


def test_an_empty_seat_is_closed_up(visitor):
    visitor.open("/new/sheaf").tap("Start", name_0="Poppy", name_5="Iris", first=5, repeat="sets")
    assert (visitor.state["next"], [player["name"] for player in visitor.state["players"]]) == (1, ["Poppy", "Iris"])
    assert "score again for each further set" in visitor.text


def test_the_set_up_is_corrected_during_the_game(visitor):
    visitor.sit_down(fleur(invite(0, {"grass": 1, "wild": 1}))).tap("Change set-up").tap("Save")
    assert visitor.state["version"] == 1
    visitor.tap("Change set-up").tap("Save", name_0="Pip", likes_0="grass", wild_matches="y", mode="track")
    assert (visitor.state["players"][0]["name"], visitor.state["players"][0]["matching"]) == ("Pip", 2)
    assert visitor.control("Pip: 1 Friendship more")
    assert "at least 2 players" in visitor.tap("Change set-up").tap("Save", name_1="").text


def test_phones_that_both_tap_rematch_meet_at_one_table(visitor, other):
    old = visitor.sit_down(games.TRACKED).url
    new = visitor.tap("Rematch").tap("Start").url
    assert other.open(old).tap("Rematch").url == new != old
    assert (visitor.state["version"], visitor.state["players"][1]["name"]) == (0, "Ronan")
    assert visitor.post(games.FINISH, force=True).json["over"]
    assert other.open(old).tap("Rematch").tap("Start").url not in (old, new)


def liked(visitor):
    return [player["likes"] for player in visitor.client.get(f"{visitor.api}/export").json["players"]]


def test_a_rematch_offers_the_last_characters_and_takes_new_ones(visitor):
    visitor.sit_down(games.TRACKED).tap("Rematch")
    assert [field["value"] for field in visitor.page.select("[checked]")] == ["nut", "berry"]
    assert "not one of the choices" in visitor.tap("Start", likes_0="grass", likes_1="wild").all("#likes_1-error")[0]
    start = visitor.prepare("Start", likes_1="nut")
    assert (start().url, liked(visitor)) == (start().url, ["grass", "nut"])


def test_a_phone_that_chose_other_characters_is_told_that_the_rematch_has_begun(visitor, other):
    other.open(visitor.sit_down(games.TRACKED).url).tap("Rematch")
    new = visitor.tap("Rematch").tap("Start", likes_0="grass").url
    assert "with other Characters" in other.tap("Start").all("#notice")[0]
    assert (other.tap("Join it").url, liked(other)) == (new, ["grass", "berry"])


def test_everyone_is_offered_the_same_rematch_and_a_watcher_only_watches_it(visitor, other, app):
    old, watcher = visitor.sit_down(games.TRACKED).url, Visitor(app)
    watch = visitor.game["watch_url"]
    seen = {"If-None-Match": f'W/"{visitor.page.find(id="page")["data-tag"]}"'}
    assert other.client.get(f"{watch}/pulse?rematch", headers=seen).status_code == 304
    for _ in range(2):
        new = visitor.open(old).tap("Rematch").tap("Start").url
        assert other.open(old).tap("Join it").url == other.open(old).tap("Rematch").url == new
        assert new.rpartition("/")[2] not in watcher.open(watch).response.text
        assert watcher.tap("Watch it").url.startswith("/watch/")
        assert other.client.get(f"{watch}/pulse?rematch", headers=seen).status_code == 200
        visitor.post(games.FINISH, force=True)
    assert len(visitor.open("/past").all("article")) == 3


def test_two_pawns_of_one_colour_are_asked_about(visitor):
    visitor.open("/new/fleur").tap("Start", **TWO, colour_1="red")
    assert "Poppy and Ronan have pawns of the same colour, red." in visitor.all("#notice")[0]
    assert visitor.tap("Record anyway").tap("Change set-up").tap("Save", name_0="Pip").status == 200
    assert visitor.sit_down(fleur()).tap("Change set-up").tap("Save", colour_0="blue").status == 422


def test_the_pawns_offered_for_further_seats_are_free_ones(visitor):
    visitor.open("/new/fleur").tap("Start", **TWO, colour_1="yellow")
    assert visitor.open("/new/fleur").all("option[selected]") == ["Red", "Yellow", "Blue", "Green"]


UNSEEN = ["Pop\xadpy", "Pop\u2060py", "Poppy\ufe0f", "Poppy \u3164", "P\u200doppy"]


@pytest.mark.parametrize("twin", UNSEEN, ids=ascii)
def test_every_set_up_page_refuses_a_name_that_differs_only_by_an_unseen_character(visitor, twin):
    assert "Two players are called" in visitor.open("/new/fleur").tap("Start", **TWO | {"name_1": twin}).text
    kept = visitor.open("/fleur").tap("Keep this game", name_0="Poppy", name_1=twin, friendship_0=10, friendship_1=1)
    assert "Two players are called" in kept.text
    table = visitor.sit_down(fleur()).url
    assert "Two players are called" in visitor.tap("Change set-up").tap("Save", name_1=twin).text
    assert "already has a seat" in visitor.open(f"{table}/seats").tap("Join the game", name_0=twin, likes_0="nut").text


def test_a_game_from_a_file_keeps_two_such_names_and_can_still_be_corrected(visitor):
    visitor.sit_down(fleur(names=["Poppy", UNSEEN[0]])).tap("Change set-up").tap("Save", first=1)
    assert (visitor.state["next"], visitor.state["players"][1]["name"]) == (1, UNSEEN[0])
