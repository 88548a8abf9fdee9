"""Import, Move to the server and Save to the table: append if nothing else has happened, and otherwise keep both."""

import io
import json
import shutil
from pathlib import Path

import pytest

from companion.play.backup import backup, restore
from companion.rules import replay
from companion.store.tokens import host_token
from tests.support import games
from tests.support.games import (
    BEST,
    END,
    FINISH,
    POPPIES,
    REDO,
    UNDO,
    added,
    amend,
    batch,
    coin,
    counted,
    event,
    fleur,
    gained,
    hand,
    move,
    seats,
    sheaf,
)
from tests.support.node import answer
from tests.support.visitor import Visitor

ROLL, FRIEND, TRACK = (
    gained(0, "event", friendship=2),
    gained(1, "friend", friendship=3),
    {"type": "setup", "mode": "track"},
)
HANDS = [hand(0, POPPIES), hand(1, BEST)]
NIGHT = sheaf(*HANDS, FINISH, uid="our-night", created="2026-03-14T20:30:00+01:00")


@pytest.fixture
def app(make_app, database_url):
    return make_app(database_url)


def keyed(entries, id):
    return [f"{id}-{at}" for at, _ in enumerate(entries)]


def whole(file, *entries, id="sheet"):
    """A sheet that began on the pad."""
    return {"id": id, "file": file | {"entries": entries}, "keys": keyed(entries, id)}


def handed_over(visitor, withdrawn=()):
    """Gives the function that makes a sheet of the page on show, with those entries of its own."""
    page = json.loads(visitor.page.find(id="sheet").string)
    start = {name: page["from"][name] for name in ("id", "tag", "version", "inherited")} | {"withdrawn": withdrawn}
    inherited = [entry.pop("key", None) for entry in page["entries"]]
    file = {"format": 4, "uid": page["uid"], "created": page["created"], **page["setup"]}

    def sheet(*own, id="sheet"):
        entries = [*page["entries"], *own]
        return {"id": id, "file": file | {"entries": entries}, "keys": inherited + keyed(own, id), "from": start}

    return sheet


def send(visitor, sheet):
    response = visitor.client.post("/sheets", json=sheet)
    assert response.status_code == 200, response.text
    assert response.json["last"] == (sheet["keys"] or [None])[-1]
    return response.json


def upload(visitor, file):
    return visitor.open("/past").tap("Import", file=(io.BytesIO(json.dumps(file).encode()), "game.json"))


def export(visitor):
    return visitor.client.get(f"{visitor.api}/export").json


def entries_at(visitor, address):
    return visitor.open(address).entries


def on_the_list(visitor, path="/past"):
    """How many games count, and how many copies are listed under them."""
    return len(visitor.open(path).all("article")), len(visitor.all(".copy"))


def winners(visitor, path="/past"):
    return [row.split(",")[2] for row in visitor.client.get(f"{path}/results.csv").text.splitlines() if ",yes," in row]


def host(app):
    return f"/host/{host_token(app.extensions['companion'].database)}"


def test_a_sheet_is_added_once_however_often_it_is_sent_and_ends_a_round_that_had_begun(visitor):
    sheet = handed_over(visitor.sit_down(fleur(*[coin(0), coin(1)] * 2, coin(0))))(FRIEND, END)
    assert [send(visitor, sheet)["how"] for _ in range(2)] == ["extended", "same"]
    assert (visitor.entries[5:], visitor.state["flags"]) == ([TRACK, FRIEND, batch(move("skip", 1), END)], [])


def test_an_undo_takes_back_all_that_its_move_became_at_the_table(visitor):
    send(visitor, handed_over(visitor.sit_down(fleur(coin(0))))(FRIEND, UNDO, REDO, UNDO))
    assert visitor.entries == [coin(0), TRACK, FRIEND, UNDO, UNDO, REDO, REDO, UNDO, UNDO]
    assert "Ronan's turn" in visitor.open(visitor.url).text


def test_an_amendment_finds_its_target_at_the_table(visitor):
    sheet = handed_over(visitor.sit_down(sheaf(move("draw", 0), move("draw", 1), HANDS[0])))
    send(visitor, sheet(HANDS[1], END, amend(2, hand(1, "ivy " * 7))))
    assert visitor.entries[-1] == amend(4, hand(1, "ivy " * 7))


def test_finishing_in_a_round_that_the_table_had_just_opened_drops_that_round(visitor):
    send(visitor, handed_over(visitor.sit_down(sheaf(move("draw", 0), *HANDS, END)))(amend(3, FINISH)))
    assert (visitor.entries[-1], visitor.state["flags"], visitor.state["round"]) == (amend(4, FINISH), [], 1)


SWAPPED = {"type": "setup", "players": fleur(names=["Ronan", "Poppy"])["players"]}


@pytest.mark.parametrize(
    "theirs",
    [[event(0, "friendship-2"), coin(1)], [coin(0)], [SWAPPED], [TRACK, ROLL], [seats(1, 0)], [coin(0), UNDO]],
    ids=["the same Event and a Coin", "a Coin", "swapped names", "the very same moves", "seats", "an undone move"],
)
def test_any_entry_since_the_hand_over_makes_the_sheet_a_copy_and_leaves_the_table_alone(visitor, other, theirs):
    table = visitor.sit_down(fleur(counted(0, cards=1), created="2026-03-14")).url
    sheet = handed_over(visitor)(ROLL)
    other.open(table).meanwhile(*theirs)
    before = export(other)
    saved = send(visitor, sheet)
    assert (saved["how"], export(other)) == ("copy", before)
    assert entries_at(visitor, saved["table"]) == [counted(0, cards=1), TRACK, ROLL]
    assert [export(visitor)[name] for name in ("uid", "created")] == [before["uid"], "2026-03-14"]
    assert (visitor.open(saved["question"]).all("h1"), on_the_list(visitor)) == (["Which one counts?"], (1, 1))


def test_a_second_save_extends_the_copy_that_the_first_made(visitor):
    sheet = handed_over(visitor.sit_down(fleur(mode="track")))
    visitor.meanwhile(END)
    first, second = send(visitor, sheet(ROLL)), send(visitor, sheet(ROLL, UNDO, FRIEND))
    assert (second["table"], second["question"]) == (first["table"], first["question"])
    assert (entries_at(visitor, first["table"]), on_the_list(visitor)) == ([ROLL, UNDO, FRIEND], (1, 1))


def test_a_copy_of_a_table_of_helpers_still_waits_for_its_final_count(visitor):
    sheet = handed_over(visitor.sit_down(fleur(counted(0, friendship=10), coin(0))))
    visitor.meanwhile(coin(1))
    assert visitor.open(send(visitor, sheet(END))["table"]).all("h1") == ["Final count"]


def test_a_sheet_whose_moves_were_all_undone_makes_no_copy(visitor):
    sheet = handed_over(visitor.sit_down(fleur(mode="track")))
    visitor.meanwhile(END)
    assert (send(visitor, sheet(ROLL, UNDO))["question"], visitor.entries, on_the_list(visitor)) == (
        None,
        [END],
        (1, 0),
    )


@pytest.mark.parametrize(("tap", "mended"), [(added(0, friendship=1), UNDO), (UNDO, REDO)])
def test_a_queued_tap_that_had_landed_is_taken_back(visitor, tap, mended):
    sheet = handed_over(visitor.sit_down(fleur(FRIEND, mode="track")), withdrawn=["queued"])
    visitor.post(tap, key="queued")
    assert [send(visitor, sheet(*own))["how"] for own in ([ROLL], [ROLL, END])] == ["extended"] * 2
    assert visitor.entries == [FRIEND, tap, mended, ROLL, END]


def test_a_landed_tap_that_was_undone_on_the_pad_is_worth_a_copy(visitor):
    sheet = handed_over(visitor.sit_down(fleur(mode="track")), withdrawn=["queued"])
    visitor.post(ROLL, key="queued")
    visitor.meanwhile(FRIEND)
    assert send(visitor, sheet(ROLL, UNDO))["how"] == "copy"


def test_a_sheet_with_no_tag_does_not_continue_the_game_that_it_made(app, visitor):
    sheet = handed_over(visitor.sit_down(fleur(coin(0), coin(1))))(ROLL, FRIEND) | {"anyway": True}
    del sheet["from"]["tag"]
    visitor.open(f"{host(app)}/erase/{visitor.game['id']}").tap("Erase for good")
    assert [send(visitor, sheet)["how"] for _ in range(2)] == ["new", "same"]


def test_a_migrated_sheet_that_the_last_release_had_moved_counts_once(visitor):
    night = sheaf(seats=3, created="2026-03-14T20:30:01.250+01:00")
    upload(visitor, night | {"entries": [seats(0, 1), *HANDS, FINISH]})
    saved = send(visitor, whole(night | {"uid": "sheet"}, games.sit_out(2), *HANDS, FINISH))
    assert (saved["how"], winners(visitor)) == ("copy", ["Ronan"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"file": sheaf(END)}, "different games"),
        ({"file": fleur(added(3, friendship=1), seats=4)}, "no seat 3"),
        ({"file": fleur(seats(0, 1, 2, Ronan="nut"), names=["Iris", "Theo"])}, "two players have the name"),
        ({"id": "\ud800"}, "no control characters"),
        ({"keys": ["\ud800"], "from": None}, "no control characters"),
        ({"keys": []}, "0 keys for 1 entries"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused_by_its_cause(visitor, change, cause):
    response = visitor.client.post("/sheets", json=handed_over(visitor.sit_down(fleur(mode="track")))(END) | change)
    assert (response.status_code, cause in response.json["error"]["text"], on_the_list(visitor)) == (400, True, (1, 0))


def test_a_delayed_older_save_changes_nothing(visitor):
    sheet = handed_over(visitor.sit_down(fleur(mode="track")))
    send(visitor, sheet(ROLL, UNDO, FRIEND))
    assert (send(visitor, sheet(ROLL))["how"], visitor.entries) == ("ahead", [ROLL, UNDO, FRIEND])


def test_a_save_replays_a_long_sheet_a_fixed_number_of_times(visitor, monkeypatch):
    replays, from_the_start = [], replay._from_the_start
    monkeypatch.setattr(replay, "_from_the_start", lambda *given: replays.append(1) or from_the_start(*given))

    def replays_for(length):
        sheet = handed_over(visitor.sit_down(fleur(coin(0))))
        send(visitor, sheet(*[ROLL, UNDO] * length))
        replays.clear()
        send(visitor, sheet(*[ROLL, UNDO] * length, *[END, UNDO] * length))
        return len(replays)

    assert 0 < replays_for(150) == replays_for(2)


def test_a_tag_that_the_log_no_longer_has_makes_the_sheet_a_copy(app, visitor):
    database, table = app.extensions["companion"].database, visitor.sit_down(fleur(mode="track")).url
    earlier = json.dumps(backup(database)).encode()
    visitor.meanwhile(ROLL)
    sheet = handed_over(visitor.open(table))
    visitor.open(f"{host(app)}/erase/{visitor.game['id']}").tap("Erase for good")
    restore(database, earlier)
    saved = [send(visitor, sheet(*own)) for own in ([FRIEND], [FRIEND, END])]
    assert [entries_at(visitor, each) for each in (table, saved[0]["table"])] == [[], [ROLL, FRIEND, END]]
    assert (bool(saved[1]["question"]), on_the_list(visitor)) == (True, (1, 1))


def test_the_players_are_asked_before_an_erased_tables_sheet_is_stored_with_new_links(app, visitor):
    table = visitor.sit_down(sheaf(HANDS[0])).url
    sheet = handed_over(visitor)(HANDS[1], FINISH)
    visitor.open(f"{host(app)}/erase/{visitor.game['id']}").tap("Erase for good")
    assert (visitor.client.post("/sheets", json=sheet).json["error"]["code"], on_the_list(visitor)) == (
        "erased",
        (0, 0),
    )
    saved = send(visitor, sheet | {"anyway": True})
    assert (send(visitor, sheet)["table"], winners(visitor), visitor.open(table).status) == (
        saved["table"],
        ["Ronan"],
        404,
    )


@pytest.mark.parametrize(
    ("own", "status", "cause"),
    [
        ([END, added(5, friendship=1)], 400, "no seat 5"),
        ([END, seats(0, 3)], 400, "no seat 3"),
        ([END, UNDO, UNDO], 400, "cannot undo what its table holds"),
        ([END, amend(1, None)], 400, "cannot correct what its table holds"),
        ([END] * 2001, 413, "up to 2,000 entries"),
    ],
)
def test_one_bad_entry_refuses_the_sheet(visitor, own, status, cause):
    response = visitor.client.post("/sheets", json=handed_over(visitor.sit_down(fleur(ROLL, mode="track")))(*own))
    assert (response.status_code, cause in response.json["error"]["text"], visitor.entries) == (status, True, [ROLL])


@pytest.mark.parametrize(
    "file", [fleur(coin(0), event(1, "coins-2")), fleur(ROLL, mode="track")], ids=["helpers", "track"]
)
def test_a_handed_over_sheet_that_is_exported_saved_and_imported_counts_once(app, visitor, file):
    sheet = handed_over(visitor.sit_down(file))(FRIEND, batch(counted(0, coins=1), counted(1, coins=2), FINISH))
    send(visitor, sheet)
    upload(visitor, sheet["file"])
    assert (winners(visitor), winners(visitor, host(app))) == (["Ronan"], ["Ronan"])


@pytest.mark.parametrize(("coins", "won"), [(2, ["Ronan"]), (0, ["Ronan", "Ronan"])], ids=["same result", "another"])
def test_a_handed_over_export_in_another_browser_counts_once_for_the_host(app, visitor, other, coins, won):
    sheet, friend = handed_over(visitor.sit_down(fleur(coin(0)))), gained(1, "friend", friendship=9)

    def count(coins):
        return batch(counted(0, coins=1, cards=0, matching=0), counted(1, coins=coins, cards=0, matching=0), FINISH)

    send(visitor, sheet(friend, count(2)))
    upload(other, sheet(friend, count(coins))["file"])
    assert winners(visitor, host(app)) == won


@pytest.mark.parametrize(
    ("later", "winner"), [([UNDO, hand(1, "ivy " * 7), FINISH], "Poppy"), ([hand(0, BEST), hand(1, POPPIES)], "Poppy")]
)
def test_a_move_whose_answer_was_lost_is_brought_up_to_date_by_the_next(visitor, later, winner):
    first = send(visitor, whole(NIGHT, *NIGHT["entries"]))
    second = send(visitor, whole(NIGHT, *NIGHT["entries"], *later))
    assert (second["table"], second["question"], winners(visitor)) == (first["table"], None, [winner])


def test_a_sheet_with_no_entries_keeps_its_uid(visitor):
    assert [send(visitor, whole(NIGHT, *own))["how"] for own in ([], HANDS)] == ["new", "extended"]
    assert "brought up to date" in upload(visitor, NIGHT).text


@pytest.fixture
def two_ways(visitor):
    """Ronan wins the game that is there, and Poppy wins the file's. The page asks which counts."""
    upload(visitor, NIGHT)
    return upload(visitor, NIGHT | {"entries": [hand(0, BEST), hand(1, POPPIES), FINISH, UNDO, FINISH]})


@pytest.mark.parametrize(
    ("choice", "won", "listed"),
    [
        ("Count this one", ["Poppy"], (1, 1)),
        ("Count that one", ["Ronan"], (1, 1)),
        ("Count both", ["Poppy", "Ronan"], (2, 0)),
    ],
)
def test_the_players_choose_which_copy_counts_and_a_backup_keeps_it(
    app, make_app, tmp_path, two_ways, choice, won, listed
):
    assert winners(two_ways) == ["Ronan"]
    choose = two_ways.prepare(choice)
    assert choose().status == choose().status == 200
    elsewhere = make_app(f"sqlite:///{tmp_path / 'other.db'}")
    restore(
        elsewhere.extensions["companion"].database, json.dumps(backup(app.extensions["companion"].database)).encode()
    )
    for visitor, path in ((two_ways, "/past"), (two_ways, host(app)), (Visitor(elsewhere), host(elsewhere))):
        assert (sorted(winners(visitor, path)), on_the_list(visitor, path)) == (won, listed)


@pytest.mark.parametrize("whose", ["own", "host's"])
def test_a_copy_can_be_counted_instead_or_erased_from_the_list(app, two_ways, whose):
    path = "/past" if whose == "own" else host(app)
    two_ways.open(path).tap("Count it instead").tap("Count this one")
    assert winners(two_ways) == ["Poppy"]
    two_ways.open(two_ways.open(path).page.select(".copy a")[-1]["href"]).tap("Erase for good")
    assert (winners(two_ways), on_the_list(two_ways)) == (["Poppy"], (1, 0))


def test_a_copy_leaves_the_list_with_its_game_comes_back_with_it_and_outlives_it(two_ways):
    assert two_ways.open("/past").tap("Hide").all("article") == []
    assert on_the_list(two_ways.tap("Put it back")) == (1, 1)
    two_ways.tap("Erase").tap("Erase for good")
    assert winners(two_ways) == ["Poppy"]


def test_a_file_gives_no_say_over_another_browsers_game(app, visitor, other):
    theirs = upload(visitor, NIGHT).api.rpartition("/")[2]
    ours = upload(other, NIGHT).api.rpartition("/")[2]
    token = other.open("/past").value("csrf_token")
    for id, choice in ((ours, ours), (ours, theirs), (theirs, "both")):
        other.client.post(f"/games/{id}/copies", data={"csrf_token": token, "count": choice})
    stored = backup(app.extensions["companion"].database)["games"]
    assert [(game["aside"], game["file"]["uid"]) for game in stored] == [(False, "our-night")] * 2


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({}, True),
        ({"entries": HANDS[:1]}, True),
        ({"entries": HANDS[::-1]}, False),
        ({"entries": []}, False),
        ({"first": 1}, False),
        ({"created": "2026-03-15"}, False),
    ],
)
@pytest.mark.parametrize("way", ["the API", "another browser"])
def test_a_file_that_differs_from_the_game_of_its_uid_gets_a_new_one(visitor, other, way, change, same):
    first = export(visitor.sit_down(NIGHT))
    second = export(other.sit_down(NIGHT | change) if way == "the API" else upload(other, NIGHT | change))
    assert (first["uid"], second["uid"] == "our-night", other.api != visitor.api) == ("our-night", same, True)


@pytest.mark.parametrize("change", [{"entries": []}, {"first": 1}])
def test_ones_own_export_serves_as_a_template(visitor, change):
    upload(upload(visitor, NIGHT), NIGHT | change)
    assert (visitor.all("#imported"), on_the_list(visitor)) == (["The game was imported."], (2, 0))


def test_a_rematch_is_another_game_and_a_uid_is_no_link(visitor):
    first = export(visitor.sit_down(sheaf(*HANDS, FINISH)))["uid"]
    assert export(visitor.tap("Rematch"))["uid"] != first
    assert [visitor.open(f"/{prefix}/{first}").status for prefix in ("games", "watch")] == [404, 404]


def test_another_worker_exports_the_uid_that_both_gave(two_ways, make_app, database_url):
    elsewhere, table = Visitor(make_app(database_url)), two_ways.url.removesuffix("/copies")
    elsewhere.open(table).meanwhile(UNDO)
    two_ways.tap("Count both").meanwhile(FINISH)
    assert export(elsewhere)["uid"] == export(two_ways)["uid"] != "our-night"


def test_a_count_that_reopened_a_game_does_not_serve_as_its_final_count(visitor):
    figures = {"coins": 1, "cards": 1, "matching": 0}
    reopening = batch(counted(1, **figures), counted(0, friendship=9, **figures))
    log = [added(0, friendship=10), END, reopening, batch(games.BEGIN, ROLL), END]
    assert visitor.open(send(visitor, whole(fleur(mode="track"), *log))["table"]).all("h1") == ["Final count"]


def test_the_last_releases_pad_is_told_to_reload(visitor):
    response = visitor.client.post(f"{visitor.sit_down(fleur()).api}/sheet", json={})
    assert (response.status_code, response.json["error"]["text"][:16]) == (400, "Reload this page")


def test_the_last_releases_sheets_are_saved_to_their_tables_and_moved_with_their_results(make_app, tmp_path):
    folder = Path(__file__).parents[2] / "fixtures" / "format-3-schema-0005"
    storage, expected = (json.loads((folder / name).read_bytes()) for name in ("local-storage.json", "expected.json"))
    visitor = Visitor(make_app(f"sqlite:///{shutil.copy(folder / 'companion.db', tmp_path / 'old.db')}"))
    stored = [json.loads(storage[f"sheet:/:{id}"]) for id in expected["sheets"]]
    for old, shown in zip(stored, answer("random_sheets", {"stored": stored}), strict=True):
        saved, then = send(visitor, shown["toSave"]), expected["sheets"][old["id"]]
        assert (saved["table"] == old.get("from", {}).get("address"), saved["question"]) == ("from" in old, None)
        state = visitor.open(saved["table"]).state
        points = [player.get("total", player.get("friendship")) for player in state["players"]]
        assert (games.totals(state) if then["verdict"] and old["game"] == "fleur" else points) == then["totals"]
        counted_before = on_the_list(visitor)[0]
        for _ in range(2):
            upload(visitor, shown["toSave"]["file"])
        assert on_the_list(visitor)[0] == counted_before
