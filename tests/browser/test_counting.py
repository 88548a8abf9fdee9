"""Quick tracking and the final count, as a finger and a keyboard use them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Answers, at_version, back, control, double_tap, printed, tap
from tests.support.games import END, added, counted, fleur, gained
from tests.support.server import HOME_NETWORK


def field(page, name):
    return page.locator(f"[name={name}]")


def bonuses(page, tally):
    return page.locator(f"[data-tally={tally}] .row:visible .bonus")


@pytest.mark.journey
def test_a_quickly_tracked_game_from_its_first_roll_to_its_printout(server, phone):
    game = server.create(fleur(gained(1, "friend", friendship=6), END, seats=4, mode="track"))
    page = phone(game["url"])
    answers = Answers(page)
    tap(page, "Iris: Event die", "+3 Coins")
    expect(page.locator("#latest")).to_have_text("Last: Iris rolled +3 Coins.")
    tap(page, "Ronan: Garden Friend", "+4", "Poppy: Event die", "+2 Friendship")
    expect(page.locator(".figure b")).to_have_text(["2", "10", "0", "0"])
    early = page.locator("#latest, #steps").all_inner_texts()
    answers.let_through()
    at_version(page, 5)
    assert page.locator("#latest, #steps").all_inner_texts() == early
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    tap(page, "End round 2")
    expect(bonuses(page, "coins")).to_have_text([""] * 4)
    for button in ("Poppy: 1 Coin more", "Poppy: 1 card more", "Poppy: 1 matching symbol more"):
        tap(page, "Who won?")
        expect(page.locator(".error:not(.answered)")).to_be_in_viewport()
        tap(page, button)
    tap(page, "Poppy: 1 matching symbol more")
    expect(bonuses(page, "coins")).to_have_text(["most +2", "", "", ""])
    expect(bonuses(page, "matching")).to_have_text(["+1", "", "", ""])
    expect(field(page, "friends_2")).to_be_hidden()
    control(page, "Undo").tap()
    tap(page, "End round 2")
    expect(field(page, "matching_0")).to_have_value("2")
    tap(page, "Who won?", "Iris: 1 Garden Friend more", "Theo: 1 Garden Friend less", "Who won?")
    expect(page.locator("#winner")).to_contain_text("Ronan wins! with 10 points")
    assert [player["place"] for player in server.state(game)["players"]] == [2, 1, 3, 4]
    page.goto(f"{game['url']}/print")
    (sheet,) = printed(page)
    assert "A Garden Friend" in sheet.extract_text()


def test_a_double_tap_opens_a_sheet_and_records_a_gain_once(server, phone):
    game = server.create(fleur(seats=4, mode="track"))
    page = phone(game["url"])
    double_tap(page, control(page, "Iris: Garden Friend"))
    page.clock.run_for(500)
    double_tap(page, control(page, "+5"))
    at_version(page, 1)
    expect(page.locator(".panel[open]")).to_have_count(0)
    assert server.entries(game) == [gained(2, "friend", friendship=5)]


@pytest.mark.parametrize(("theirs", "lands"), [(gained(1, "event", cards=2), True), (END, False)])
def test_a_gain_from_an_open_sheet_passes_only_another_players_gain(server, phone, theirs, lands):
    game = server.create(fleur(mode="track"))
    page = phone(game["url"])
    tap(page, "Poppy: Event die")
    server.record(game, theirs)
    at_version(page, 1)
    tap(page, "+1 Friendship")
    expect(page.locator("[data-version='2']" if lands else "#unsaved")).to_contain_text("Poppy rolled +1 Friendship.")
    assert len(server.entries(game)) == 1 + lands


def test_typing_replaces_a_figure_and_enter_goes_on_to_the_next_field(server, phone):
    game = server.create(fleur(counted(0, friendship=8), added(1, friendship=10)))
    page = phone(f"{game['url']}/count")
    for digit in "79":
        field(page, "friendship_0").tap()
        page.keyboard.type(digit)
        expect(field(page, "friendship_0")).to_have_value(digit)
    page.keyboard.type("\n\n5" + "\n" * 6)
    expect(field(page, "coins_0")).to_have_value("5")
    expect(control(page, "Who won?")).to_be_focused()
    assert server.state(game)["version"] == 2


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("kind", ["fleur", "sheaf"])
def test_enter_in_set_up_starts_no_game(server, phone, kind, scripts):
    page, posted = phone(f"{server.url}/new/{kind}", java_script_enabled=scripts), []
    page.on("request", lambda request: request.method == "POST" and posted.append(request))
    field(page, "name_0").fill("Isla")
    field(page, "name_1").fill("Theo")
    page.keyboard.type("\nGran")
    expect(field(page, "name_2" if scripts else "name_1")).to_have_value("Gran" if scripts else "TheoGran")
    assert posted == []


def test_the_count_of_an_untracked_game_needs_no_request_and_back_returns_to_its_figures(server, phone):
    page = phone(f"http://{HOME_NETWORK}:{server.port}/fleur?name_0=Isla&name_1=Theo")
    field(page, "friendship_0").tap()
    page.keyboard.type("89\n9\n1\n\n\n1\n0")
    page.reload()
    page.context.set_offline(True)
    expect(page.locator("#outcome")).to_be_hidden()
    tap(page, "Who won?")
    expect(page.locator(".error")).to_contain_text("Isla has 89 Friendship")
    tap(page, "Yes, that is right")
    expect(page.locator(".winner")).to_contain_text("Isla wins! with 91 points")
    back(page)
    field(page, "friendship_0").fill("1000")
    tap(page, "Who won?")
    expect(field(page, "friendship_0")).to_be_focused()
    field(page, "friendship_0").fill("9")
    tap(page, "Who won?", "Isla: 1 Garden Friend less", "Theo: 1 Garden Friend more", "Who won?")
    expect(page.locator(".winner")).to_contain_text("Theo wins! with 11 points")
    tap(page, "Clear")
    expect(field(page, "friendship_1")).to_have_value("")
    back(page)
    tap(page, "Correct the count")
    expect(field(page, "friendship_1")).to_have_value("9")
    expect(field(page, "friendship_1")).to_be_visible()
