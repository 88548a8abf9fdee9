"""The questions that stand between a slip and a wrong winner, at a table, on the pad and at /fleur."""

import pytest
from playwright.sync_api import expect

from tests.support import games, sheets
from tests.support.browser import at_version, back, control, from_menu, on_plain_http, tap, until_gone
from tests.support.games import END, counted, fleur, gained, invite
from tests.support.server import SITE, wait_for
from tests.support.sheets import add, kept

NOTHING = {"coins_0": 0, "cards_0": 0, "matching_0": 0}
NAMED = "name_0=Poppy&name_1=Ronan"


@pytest.fixture(params=["table", "pad"])
def tracked(request, server, phone):
    """Opens a quickly tracked game in which each player has invited Friends that gave these amounts."""

    def open(*amounts):
        gains = [(seat, amount) for seat, own in enumerate(amounts) for amount in own]
        if request.param == "table":
            entries = (gained(seat, "friend", friendship=amount) for seat, amount in gains)
            return phone(server.create(fleur(*entries, mode="track"))["url"])
        page = phone()
        page.goto(kept(page, server.url, "fleur", [add(*gain, "friend") for gain in gains], seats=2))
        return page

    return open


def field(page, name):
    return page.locator(f"[name={name}]")


def count(page, **figures):
    for name, figure in figures.items():
        field(page, name).fill(str(figure))
    tap(page, "Who won?")


def test_a_tie_offers_the_recorded_friends_and_a_slip_in_them_can_be_corrected(tracked):
    page = tracked([5, 5], [3, 3, 2, 2])
    tap(page, "End round 1")
    count(page, **NOTHING)
    for seat, recorded in enumerate("24"):
        expect(field(page, f"friends_{seat}")).to_have_value(recorded)
    count(page, friends_1=1)
    expect(page.locator("#winner")).to_contain_text("Poppy wins!")
    page.reload()
    control(page, "Correct the count").tap()
    expect(field(page, "friends_1")).to_be_visible()
    count(page, friends_1=4)
    expect(page.locator("#winner")).to_contain_text("Ronan wins!")


def test_no_friends_is_not_offered_to_a_player_who_has_their_symbols(tracked):
    page = tracked([1], [])
    from_menu(page, "Stop and score")
    count(page, coins_0=0, cards_0=0, matching_1=3)
    expect(field(page, "friends_0")).to_have_value("1")
    expect(field(page, "friends_1")).to_have_value("")


def test_the_pad_offers_every_friend_that_its_table_recorded(server, phone):
    poppys = [gained(0, "friend", friendship=5), counted(0, friends=4)]
    ronans = [invite(1, {"nut": 1}, friendship=4), invite(1, {"nut": 1}, coins=2)]
    page = on_plain_http(phone, server.create(fleur(*poppys, *ronans)))
    page.context.set_offline(True)
    until_gone(page)
    tap(page, "Go on with the score pad", "Ronan: Garden Friend", "+1")
    from_menu(page, "Stop and score")
    count(page, **NOTHING)
    for seat, recorded in enumerate("43"):
        expect(field(page, f"friends_{seat}")).to_have_value(recorded)


def test_a_second_roll_in_one_round_is_asked_about_before_it_shows(tracked):
    page = tracked([], [])
    figures = page.locator(".figure b")
    tap(page, "Poppy: Event die", "+2 Friendship")
    expect(page.locator("#undo")).to_be_enabled()
    page.reload()
    for answer, shown in (("Cancel", "2"), ("Record anyway", "3")):
        tap(page, "Poppy: Event die", "+1 Friendship")
        assert figures.first.inner_text() == "2"
        expect(page.locator("#notice")).to_contain_text("Poppy has already rolled the Event die in round 1.")
        tap(page, answer)
        expect(figures.first).to_have_text(shown)
    tap(page, "End round 1")
    expect(page.locator("h1")).to_have_text("Round 2")
    tap(page, "Poppy: Event die", "+1 Friendship")
    expect(figures.first).to_have_text("4")


def test_a_bedtime_stop_asks_nothing_and_says_when_it_was(tracked):
    page = tracked([3], [1])
    tap(page, "End round 1")
    expect(page.locator("h1")).to_have_text("Round 2")
    from_menu(page, "Stop and score")
    count(page, **NOTHING)
    expect(page.locator(".stopped")).to_have_text("Stopped after round 1.")
    control(page, "Print").tap()
    expect(page.locator(".paper")).to_contain_text("Stopped after round 1.")
    expect(page.locator(".paper")).not_to_contain_text("broke a rule")


def test_the_pad_asks_about_a_10_that_is_counted_as_9_and_then_plays_on(server, phone):
    page = phone()
    page.goto(kept(page, server.url, "fleur", [add(0, 5, "friend"), add(0, 5, "friend"), sheets.END], seats=2))
    count(page, **NOTHING, friendship_0=9)
    expect(page.locator("#notice p")).to_have_text(
        "Nobody has 10 Friendship in this count. If that is right, the game goes on to round 2."
    )
    field(page, "friendship_1").fill("1")
    control(page, "Record anyway").tap()
    expect(page.locator("h1")).to_have_text("Round 2")
    expect(page.locator(".figure b")).to_have_text(["9", "1"])


def test_a_finished_table_that_is_reopened_on_the_pad_goes_on_in_the_same_round_once_saved(server, phone):
    tens = [gained(0, "friend", friendship=5)] * 2
    page = on_plain_http(phone, game := server.create(fleur(*tens, END, mode="track")))
    page.context.set_offline(True)
    until_gone(page)
    control(page, "Go on with the score pad").tap()
    count(page, **NOTHING, friendship_0=9)
    tap(page, "Record anyway", "Poppy: Garden Friend", "+1")
    page.context.set_offline(False)
    tap(page, "Save to the table")
    at_version(page, 5)
    state = server.state(game)
    assert (state["round"], state["over"], state["players"][0]["friendship"], state["flags"]) == (2, False, 10, [])


def test_an_uncounted_tie_crowns_nobody_in_its_picture(server, phone):
    page = phone(server.create(games.UNCOUNTED_TIE)["url"])
    assert "win" not in " ".join(page.locator("[data-pictured]").all_inner_texts())
    control(page, "Share").tap()
    expect(page.locator("dialog img")).to_be_visible()


def test_the_friends_that_decided_a_tie_can_be_corrected_at_a_reloaded_count(host, server, phone):
    for site in (f"{server.url}/", host.url + SITE):
        page = phone(f"{site}fleur/?{NAMED}&friendship_0=10&friendship_1=10&friends_0=3&friends_1=2")
        tap(page, "Correct the count")
        expect(field(page, "friends_1")).to_be_visible()
        count(page, **NOTHING, friends_1=4)
        expect(page.locator("#winner")).to_contain_text("Ronan wins!")


@pytest.mark.parametrize("correct", [back, lambda page: tap(page, "Correct the count")], ids=["Back", "button"])
def test_the_date_played_outlasts_a_correction_and_is_on_the_picture(server, phone, correct):
    page = phone(f"{server.url}/fleur?{NAMED}", timezone_id="America/Los_Angeles")
    count(page, **NOTHING, friendship_0=10, friendship_1=5)
    field(page, "played").fill("2026-03-14")
    expect(control(page, "Share")).to_have_attribute("data-share", "La Petite Fleur, 14 March 2026")
    correct(page)
    count(page, friendship_1=6)
    expect(control(page, "Share")).to_have_attribute("data-share", "La Petite Fleur, 14 March 2026")
    tap(page, "Keep this game")
    at_version(page, 1)
    assert server.request("GET", f"/api/v1/games/{page.url.split('/')[-1]}/export")[1]["created"] == "2026-03-14"


def test_a_correction_outlasts_forward_and_back(server, phone):
    page = phone(f"{server.url}/fleur?{NAMED}")
    count(page, **NOTHING, friendship_0=10, friendship_1=5)
    tap(page, "Correct the count")
    field(page, "friendship_1").fill("12")
    page.go_forward()
    expect(page.locator("#winner")).to_contain_text("Ronan wins!")
    page.go_back()
    expect(field(page, "friendship_1")).to_be_visible()
    expect(field(page, "friendship_1")).to_have_value("12")


def test_a_count_that_was_kept_on_the_phone_is_not_offered_again(host, phone):
    page = phone(host.url + SITE)
    tap(page, "Score a finished game")
    field(page, "name_0").fill("Poppy")
    count(page, **NOTHING, friendship_0=10, friendship_1=5)
    tap(page, "Keep this game")
    field(page, "name_1").fill("Ronan")
    tap(page, "Who won?", "Keep this game")
    page.wait_for_url("**/pad/fleur/*")
    page.go_back()
    control(page, "Score a finished game").tap()
    page.wait_for_url("**/fleur/*")
    page.wait_for_load_state()
    expect(field(page, "friendship_0")).to_have_value("")


def test_a_figure_typed_before_the_scripts_arrive_is_kept_and_is_not_taken_for_the_whole_count(host, phone):
    page, held = phone(service_workers="block"), []
    page.route("**/fleur/scorer.js", lambda route: held.append(route))
    page.goto(f"{host.url}{SITE}fleur/", wait_until="commit")
    field(page, "friendship_0").fill("10")
    # Playwright hands over a held request only during a call to the page.
    wait_for(lambda: page.title() and held)
    held[0].continue_()
    page.wait_for_url("**/*friendship_0=10*")
    expect(page.locator("#outcome")).to_be_hidden()
    expect(field(page, "friendship_0")).to_have_value("10")
