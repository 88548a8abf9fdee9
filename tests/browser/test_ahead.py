"""A tap shows at once what the server will say."""

import json
import random

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from companion.formats.gamefile import read_game
from tests.support.browser import Answers, at_version, control, correcting, double_tap, pause, paused, tap, until_gone
from tests.support.games import UNDO, coin, counted, event, fleur, gained, move
from tests.support.random_games import random_game

# Puts a tap on one page with the app's own script, and gives what it and the server's next page then hold.
FORESEEN = """async (cases) => {
  const beside = (name) => import(document.querySelector("[src$='table.js']").src.replace("table.js", name));
  const [{ showOptimistically }, { parse }] = [await beside("ahead.js"), await beside("screen.js")];
  const unsaid = "#ahead, #stranded, [name=key], [name=version], [name=etag], [name=csrf_token]";
  const held = (node) => node.data?.trim() ?? (node.matches(unsaid) ? "" : [
    node.nodeName,
    node.id === "page" ? node.dataset.round : [...node.attributes].map(({ name, value }) => [name, value]).sort(),
    [...node.childNodes].map(held).filter(Boolean),
    "end",
  ]);
  return cases.map(([before, fields, after]) => {
    const { root } = parse(before);
    const shown = showOptimistically(root, { fields });
    return [shown, ...[root, parse(after).root].map((page) => held(page).flat(99).join("\\n"))];
  });
}"""


def test_every_look_ahead_equals_the_page_that_the_server_then_sends(server, phone, app):
    page, chance, kinds = phone(server.create(fleur())["url"]), random.Random(13), set()
    client, library = app.test_client(), app.extensions["companion"].library

    def drawn(game, response):
        return response.text.replace(game.id, "ID")

    def look(file):
        """Checks each of the table's buttons, and gives the entry of one of them."""
        game = library.create(read_game(file))
        before = drawn(game, client.get(f"/games/{game.id}"))
        soup = BeautifulSoup(before, "html.parser")
        taps = json.loads(soup.select_one("#ahead").string)["taps"] if soup.select("#ahead") else {}
        sealed = {field["name"]: field["value"] for field in soup.select("#moves input")}
        cases, entries = [], []
        for button in soup.select("#moves [name=do]:not([value=roll], [value^=trade])"):
            copy, fields = library.create(read_game(file)), sealed | {"do": button["value"]}
            answer = client.post(f"/games/{copy.id}", data=fields, follow_redirects=True)
            plays_on = answer.status_code == 200 and 'id="ahead"' in answer.text
            assert (fields["do"] in taps) == plays_on, fields
            if fields["do"] in taps:
                cases.append([before, fields, drawn(copy, answer)])
                entries.append(json.loads(library.find(copy.id).log[-1].body))
                kinds.add(fields["do"].partition(":")[0])
        for (shown, ours, theirs), case in zip(page.evaluate(FORESEEN, cases), cases, strict=True):
            assert shown
            assert ours == theirs, case[1]
        return chance.choice(entries) if entries else None

    for _ in range(14):
        file = random_game(chance, ["fleur"])
        file["players"][0]["name"] = "</script><b>'Pip'"
        for _ in range(5):
            if not (entry := look(file)):
                break
            file["entries"].append(entry)
    look(fleur(*[coin(0), coin(1)] * 3))
    look(fleur(gained(1, "friend", friendship=2), mode="track"))
    assert kinds == {"coin", "buy", "event", "skip", "end-round"}


@pytest.mark.journey
def test_a_move_shows_before_its_answer_which_takes_one_request_and_changes_nothing(server, phone):
    game = server.create(fleur(counted(0, cards=1), coin(0), UNDO))
    page = phone(game["url"])
    answers = Answers(page)
    tap(page, "Event", "+3 cards")
    expect(page.locator("#latest")).to_contain_text("Poppy rolled +3 cards.")
    expect(page.locator("#turn")).to_contain_text("Ronan's turn")
    expect(page.locator("#seat-0")).to_contain_text("2 Helpers left")
    expect(page.locator("#connection")).to_have_text("Not saved yet: Poppy rolled +3 cards.")
    shown, pages = page.locator("#page").inner_text(), []
    page.on("response", lambda response: response.url == game["url"] and pages.append(response.status))
    answers.let_through()
    at_version(page, 4)
    assert (page.locator("#page").inner_text(), pages) == (shown, [200])


def test_a_trade_waits_for_the_server_and_says_so(server, phone):
    page = phone(server.create(fleur(counted(0, cards=1)))["url"])
    answers = Answers(page)
    tap(page, "Trading Post", page.get_by_role("button", name="4", exact=True))
    expect(page.locator("#connection")).to_have_text("Not saved yet: Poppy traded 1 card for 4.")
    expect(page.locator("#turn")).to_contain_text("Poppy's turn")
    answers.let_through()
    expect(page.locator("[data-figure=cards_0]")).to_have_text("4")
    expect(page.locator("#turn")).to_contain_text("Ronan's turn")


@pytest.mark.parametrize("opened_first", [False, True])
def test_the_next_players_tap_before_the_answer_counts(server, phone, opened_first):
    game = server.create(fleur())
    page = phone(game["url"])
    answers = Answers(page)
    with paused(page):
        tap(page, page.locator("#coin"), "Event")
        if opened_first:
            answers.let_through()
            page.clock.run_for(250)
            at_version(page, 1)
        tap(page, "+3 cards")
        answers.let_through()
    at_version(page, 2)
    assert server.entries(game) == [coin(0), event(1, "cards-3")]


@pytest.mark.parametrize("gap", [0, 200])
def test_a_double_tap_does_not_play_the_turn_that_has_just_appeared(server, phone, gap):
    game = server.create(fleur())
    page = phone(game["url"])
    pause(page)
    answers = Answers(page)
    page.locator("#coin").tap()
    page.clock.run_for(gap)
    page.locator("#coin").tap(force=True)
    page.locator("#coin").press("Enter")
    page.clock.resume()
    answers.let_through()
    tap(page, page.locator("#flower"))
    at_version(page, 2)
    assert server.entries(game) == [coin(0), move("buy", 1, card="face-up")]


def test_a_tap_on_a_screen_that_is_two_moves_behind_is_told_that_it_was_not_taken(server, phone):
    game = server.create(fleur())
    page = phone(game["url"])
    pause(page)
    Answers(page)
    for button in ("#coin", "#flower", "#wild"):
        page.locator(button).tap(force=True)
        page.clock.run_for(800)
    expect(page.locator("#notice")).to_contain_text("That tap was not taken")


def test_undo_and_a_link_wait_their_turn_behind_a_tap(server, phone):
    game = server.create(fleur(counted(1, cards=3)))
    page = phone(game["url"])
    answers = Answers(page)
    tap(page, page.locator("#coin"), page.locator("#friend"))
    answers.let_through()
    tap(page, "Lamb")
    at_version(page, 3)
    answers = Answers(page)
    tap(page, page.locator("#coin"), "Undo")
    answers.let_through()
    at_version(page, 5)
    assert [entry["type"] for entry in server.entries(game)[1:]] == ["coin", "invite", "coin", "undo"]


def test_plus_and_minus_show_their_amounts_and_move_the_pawn_as_the_server_will(server, phone):
    page = phone(server.create(fleur(counted(1, friendship=2), mode="track"))["url"])
    answers = Answers(page)
    tap(page, "Poppy: Correct")
    double_tap(page, control(page, "Poppy: 1 Friendship less"))
    tap(page, *correcting("Poppy", "more", "more", "more", "less")[1:])
    expect(page.locator(".figure b")).to_have_text(["2", "2"])
    places = "all => all.map((pawn) => pawn.getAttribute('transform'))"
    shown = page.locator("#track .piece").evaluate_all(places)
    answers.let_through()
    at_version(page, 7)
    expect(page.locator(".figure b")).to_have_text(["2", "2"])
    assert page.locator("#track .piece").evaluate_all(places) == shown


def as_drawn(page):
    """The words of quick tracking's screen, and where its moves and pawns lie."""
    boxes = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    return page.locator("main").inner_text(), page.locator("#round-moves a:visible, #track .piece").evaluate_all(boxes)


GAINS = [
    ["Ronan: Event die", "+3 Coins"],
    ["Poppy: Garden Friend", "+4"],
    ["Poppy: Event die", "+2 Friendship"],
    correcting("Poppy", "less"),
]


def test_a_gain_joins_the_rounds_moves_at_once_just_as_the_server_then_draws_it(server, phone):
    page = phone(server.create(fleur(mode="track"))["url"], reduced_motion="reduce")
    for number, taps in enumerate(GAINS, 1):
        answers = Answers(page)
        with paused(page):
            tap(page, *taps)
            expect(page.locator("#round-moves .button")).to_have_count(number)
            early = as_drawn(page)
        answers.let_through()
        at_version(page, number)
        assert as_drawn(page) == early


def on_the_pad(laptop, phone, *at_the_table):
    game = laptop.create(fleur(*at_the_table, mode="track"))
    page = phone(game["url"], reduced_motion="reduce")
    laptop.stop()
    until_gone(page)
    tap(page, "Go on with the score pad")
    return page


@pytest.mark.parametrize("at_the_table", [[], [gained(1, "friend", friendship=1)]], ids=["no moves", "a table's move"])
def test_the_pad_shows_a_gain_before_it_redraws_and_the_redraw_changes_nothing(laptop, phone, at_the_table):
    page = on_the_pad(laptop, phone, *at_the_table)
    for number, taps in enumerate(GAINS[:3], 1):
        with paused(page):
            tap(page, *taps)
            expect(page.locator("#round-moves .button:not([href])")).to_have_count(1)
            early = as_drawn(page)
        expect(page.locator("#round-moves .button[href]")).to_have_count(number)
        assert as_drawn(page) == early


def test_a_gain_on_the_pad_is_stored_before_the_redraw_and_the_next_tap_may_come_first(laptop, phone):
    page = on_the_pad(laptop, phone)
    pause(page)
    tap(page, *GAINS[1])
    assert page.evaluate("Object.values(localStorage).some((text) => text.includes('\"friendship\":4'))")
    page.locator("#moves [value=end-round]").dispatch_event("click")
    page.clock.run_for(1000)
    expect(page.locator("h1")).to_contain_text("Round 2")
    expect(page.locator(".figure b")).to_have_text(["4", "0"])
    expect(page.locator("#notice")).to_have_count(0)
