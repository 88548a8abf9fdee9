"""Mending a game on the score pad, and taking its games to another phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_score_pad import enter, start
from tests.support import games
from tests.support.browser import back, control, correcting, double_tap, from_menu, pick, printed, tap, until_gone
from tests.support.games import BEST, POPPIES
from tests.support.server import SITE
from tests.support.sheets import END, THIRD, add, kept, stored


def fix(page, choice):
    tap(page, "Menu", "Fix something", choice)


def rename(page, seat, name):
    fix(page, "Change set-up")
    page.get_by_label(f"Player {seat + 1}").fill(name)
    page.get_by_label("Date played").fill("2026-03-14")
    tap(page, "Save")


def join(page, name):
    fix(page, "Who is playing")
    page.get_by_label("Name").fill(name)
    for likes in page.locator("[name=likes_0][value=grass]").all():
        likes.check()
    tap(page, "Join the game")


def paper_text(page):
    (only,) = printed(page)
    return " ".join(only.extract_text().split())


def play_fleur(page):
    start(page, "Track a game", "Poppy", "Roann", "Iris")
    tap(page, "Poppy: Event die", "+2 Friendship", "Iris: Garden Friend", "+1", "End round 1")
    join(page, "Gran")
    fix(page, "Who is playing")
    tap(page, "Iris leaves", "Gran: Garden Friend", "+5", *correcting("Gran", "less"), "End round 2")
    expect(page.locator("#latest")).to_contain_text("Gran starts")
    rename(page, 1, "Ronan")
    tap(page, "Show round 2", "Show round 1", "Poppy rolled +2 Friendship")
    page.get_by_label("Ronan").check()
    tap(page, "Save the correction", "Undo", "Redo")
    expect(page.locator(".figure b")).to_have_text(["0", "2", "4"])

    tap(page, "Gran: Garden Friend", "+5", *correcting("Gran", "more"), "End round 3")
    for name in ("coins_1", "cards_3", "matching_0"):
        page.locator(f"[name={name}]").fill("1")
    tap(page, "Who won?")
    expect(page.locator("#winner")).to_contain_text("Gran wins! with 12 points")
    expect(page.locator("#explained-1 .parts li")).to_have_text(["Event die in round 1 +2"])
    tap(page, "Print")
    whole = paper_text(page)
    assert all(said in whole for said in ("14 March 2026", "Joined in round 2", "Left in round 2")), whole
    assert "Roann" not in whole
    tap(page, "Round 1")
    expect(page.locator(".verdict")).to_have_text("After round 1, Ronan leads with 2 Friendship †")
    expect(page.locator(".turns h4 bdi")).to_have_text(["Poppy", "Ronan", "Iris"])
    tap(page, "Round 2")
    assert "+5 Friendship With − and + −1 Gained +4" in paper_text(page).replace(" Friendship,", "")
    tap(page, "Back to the game")


def play_sheaf(page):
    start(page, "Start a table", "Poppy", "Roann", "Iris")
    enter(page, POPPIES, THIRD, THIRD)
    join(page, "Gran")
    tap(page, "Start round 2 first")
    fix(page, "Who is playing")
    tap(page, "Iris leaves")
    rename(page, 1, "Ronan")
    enter(page, POPPIES, BEST, THIRD)
    tap(page, "Ronan, round 1", "Correct this hand", "Remove Primrose", "Add Rose", "Replace Ronan's hand", "Finish")
    expect(page.locator("#grid th bdi")).to_have_text(["Poppy", "Ronan", "Gran", "Iris"])
    expect(page.locator("#grid .sum")).to_have_text(["35", "30", "24", "11"])
    tap(page, "Print")
    whole = paper_text(page)
    assert all(said in whole for said in ("14 March 2026", "Joined in round 2", "Left in round 2", "†")), whole
    assert not any(said in whole for said in ("Roann", "Sat out", "No hand", "broke a rule")), whole
    tap(page, "Back to the game")


def back_up(page):
    with page.expect_download() as download:
        control(page, "Back up").tap()
    return download.value.path()


@pytest.mark.journey
def test_both_games_are_mended_offline_and_carried_to_another_phone(host, phone):
    page, second = phone(host.url + SITE, reduced_motion="reduce"), phone(host.url + SITE)
    for each in (page, second):
        each.wait_for_function("() => navigator.serviceWorker.controller")
    host.stop()
    for play in (play_fleur, play_sheaf):
        play(page)
        from_menu(page, "Home")
    file = back_up(page)
    states = [games.state(game) for game in json.loads(file.read_text())["games"]]
    assert (games.totals(states[1]), states[1]["flags"]) == ([0, 4, 1, 12], [])
    assert ([player["total"] for player in states[0]["players"]], states[0]["flags"]) == ([35, 30, 11, 24], [])

    second.reload()
    for said in ("2 games added.", "2 games already here."):
        second.get_by_label("Restore").set_input_files(file)
        expect(second.locator("#backup-message")).to_have_text(said)
    expect(second.locator(".entry")).to_have_text(page.locator(".entry").all_text_contents())
    assert back_up(second).read_text() == file.read_text()
    control(second, "Gran wins with 12").tap()
    tap(second, "Undo", "Redo")
    expect(second.locator("#winner")).to_contain_text("Gran wins!")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (json.dumps(games.quick_rounds() | {"created": "2026-03-14"}).encode("utf-16"), "1 game added."),
        (b"PK\x03\x04", "Nothing was restored from that file. It is some other kind of file."),
    ],
    ids=["utf-16", "spreadsheet"],
)
def test_past_games_restores_too(server, phone, data, said):
    page = phone(f"{server.url}/past")
    page.get_by_label("Restore").set_input_files({"name": "game.json", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#backup-message")).to_have_text(said)
    expect(page.locator("[data-move]")).to_have_count(int("added" in said))


def in_a_new_tab(page):
    url, tab = page.url, page.context.new_page()
    page.close()
    tab.goto(url)
    return tab


@pytest.mark.parametrize("where", ["table", "pad"])
def test_a_closed_tab_keeps_a_half_entered_count_and_a_half_picked_hand(server, phone, where):
    page = phone()
    ended = games.fleur(games.counted(0, friendship=10), games.END, mode="track")
    taps = [add(0, 9, "friend"), add(0, 1), END]
    page.goto(server.create(ended)["url"] if where == "table" else kept(page, server.url, "fleur", taps))
    page.locator("[name=coins_1]").fill("7")
    page = in_a_new_tab(page)
    expect(page.locator("[name=coins_1]")).to_have_value("7")
    expect(page.locator(".kept")).to_contain_text("not recorded yet")

    page.goto(server.create(games.sheaf())["url"] if where == "table" else kept(page, server.url, "sheaf"))
    pick(page, "rose ivy")
    page = in_a_new_tab(page)
    expect(page.locator("#held")).to_have_text("2 of 7 cards")


def test_erasing_a_sheet_erases_what_was_half_entered(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "sheaf"))
    pick(page, "rose")
    drafts = "Object.keys(localStorage).filter((name) => name.startsWith('draft:')).length"
    assert page.evaluate(drafts) == 1
    from_menu(page, "Erase")
    tap(page, "Erase for good")
    page.wait_for_url(f"{server.url}/")
    assert page.evaluate(drafts) == 0


def test_set_up_asks_about_two_pawns_of_one_colour(server, phone):
    page = phone(f"{server.url}/pad/fleur")
    for seat, name in enumerate(("Poppy", "Ronan")):
        page.get_by_label(f"Player {seat + 1}").fill(name)
        page.locator(f"[name=likes_{seat}][value=nut]").check()
    page.locator("[name=colour_1]").select_option("red")
    tap(page, "Start")
    expect(page.locator("#notice")).to_contain_text("Poppy and Ronan have pawns of the same colour, red.")
    tap(page, "Record anyway")
    expect(page.locator("#track .red")).to_have_count(2)


def test_a_game_begun_in_1970_is_mended_and_moved(server, phone):
    page = phone()
    page.clock.set_system_time(200)
    page.goto(kept(page, server.url, "fleur", [add(0, 2, "event")]))
    rename(page, 1, "Rowan")
    expect(page.locator("#notice")).to_contain_text("By this phone's clock, that date is still to come.")
    tap(page, "Record anyway")
    page.goto(f"{server.url}/past")
    tap(page, "Move to the server")
    expect(page.locator("[data-move]")).to_have_count(0)
    expect(page.locator("article")).to_contain_text("Poppy, Rowan and Iris Round 1 14 March 2026")


def test_a_refused_correction_keeps_its_choices_and_a_double_tap_records_one(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "fleur", [add(0, 2, "event"), END]))
    tap(page, "Show round 1", "Add a move to round 1")
    page.get_by_label("+1 Friendship").check()
    tap(page, "Save the correction")
    expect(page.locator("#player-error")).to_be_in_viewport()
    page.get_by_label("Poppy").check()
    page.reload()
    tap(page, "Save the correction")
    expect(page.locator("#notice")).to_contain_text("Poppy has already rolled the Event die in round 1.")
    page.get_by_label("Ronan").check()
    page.clock.run_for(500)
    double_tap(page, control(page, "Save the correction"))
    expect(page.locator("#round-moves .button")).to_contain_text(["Poppy rolled +2", "Ronan rolled +1"])
    assert [len(json.loads(text)["entries"]) for text in stored(page).values()] == [3]
    back(page)
    expect(page.locator("#correction")).to_have_count(0)


def test_a_sheet_from_a_table_is_mended_only_from_where_it_began(laptop, phone):
    game = laptop.create(games.fleur(games.gained(0, "event", friendship=2), games.END, mode="track"))
    page = phone(game["url"])
    laptop.stop()
    until_gone(page)
    tap(page, "Go on with the score pad", "Ronan: Event die", "+1 Friendship", "End round 2")
    join(page, "Gran")
    tap(page, "Show round 2", "Ronan rolled +1")
    page.get_by_label("+2 Friendship").check()
    tap(page, "Save the correction", "Show round 1")
    expect(page.locator("#round-moves")).to_contain_text("What was recorded at the table is corrected there.")
    expect(page.locator("#round-moves :is(.button, .add):visible")).to_have_count(0)
    fix(page, "Change set-up")
    expect(page.locator("main")).to_contain_text("its set-up is corrected there")
    tap(page, "Back to the game")
    laptop.start()
    page.clock.run_for(2000)
    expect(page.locator("#to-table")).to_be_enabled()
    tap(page, "Save to the table")
    expect(page.locator("#page:not(.on-pad) .figure b")).to_have_text(["2", "2", "0"])


def test_a_count_with_no_server_is_kept_with_its_date(host, phone):
    page = phone(f"{host.url}{SITE}fleur/?name_0=Poppy&name_1=Ronan&friendship_0=10&friendship_1=3")
    page.get_by_label("Date played").fill("2999-03-14")
    tap(page, "Keep this game")
    expect(page.locator("#played-error")).to_have_text("Enter a date up to today, or leave it blank.")
    page.get_by_label("Date played").fill("2026-03-14")
    tap(page, "Keep this game")
    expect(page.locator(".on-pad [data-share]")).to_have_attribute("data-share", "La Petite Fleur, 14 March 2026")
