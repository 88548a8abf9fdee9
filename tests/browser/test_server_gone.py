"""On plain http the open page is all there is, and the evening still ends with a winner."""

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import at_version, back, control, correcting, faults, pick, tap, until_gone
from tests.support.games import BEST, END, POPPIES, coin, counted, fleur, hand, move, sheaf
from tests.support.server import HOME_NETWORK
from tests.support.tour import AWKWARD_NAMES

THIRD = "ivy ivy ivy violet cowslip cowslip primrose"


@pytest.fixture
def stranded(laptop, phone):
    """Opens a game on the home network, then stops its server."""

    def open(file, path=""):
        game = laptop.create(file)
        page = phone(game["url"].replace("127.0.0.1", HOME_NETWORK) + path)
        page.locator("body.has-pad").wait_for()
        assert not page.evaluate("isSecureContext")
        laptop.stop()
        return game, page

    return open


def live(page):
    found = page.locator("#page :is(a, button, summary):not([aria-disabled], :disabled)").filter(visible=True)
    return found.evaluate_all("all => all.map((each) => each.ariaLabel ?? each.textContent)")


@pytest.mark.journey
def test_a_table_of_helpers_says_so_finishes_on_the_pad_and_keeps_that_as_its_count(laptop, stranded):
    game, page = stranded(fleur(counted(0, friendship=9, cards=2, friends=2), coin(0)))
    tap(page, page.locator("#coin"))
    until_gone(page)
    expect(page.locator("#stranded")).to_contain_text("no more moves. Wake its laptop, or play on: Catch up will mend")
    expect(page.locator("#stranded")).to_be_visible()
    assert live(page) == ["Finish on the score pad"]
    tap(page, "Finish on the score pad")
    expect(page.locator("#pad [name=coins_1]")).to_have_value("4")
    tap(page, "Poppy: 1 Friendship more", "Who won?")
    expect(page.locator(".winner h2")).to_have_text("Poppy wins with 14 points!")
    expect(page.locator("#outcome")).to_contain_text("Most Coins (4, shared with Ronan)")
    expect(control(page, "Keep as final count")).to_be_disabled()
    laptop.start()
    tap(page, "Keep as final count")
    expect(page.locator("#winner")).to_contain_text("Poppy wins! with 14 points")
    assert (laptop.entries(game)[2], games.totals(laptop.state(game))) == (coin(1), [14, 2])
    page.goto(page.url.partition("/games")[0] + "/past")
    expect(page.locator("article")).to_have_count(1)


def test_plus_and_minus_go_on_and_the_pads_figures_outlast_back_and_a_reload(laptop, stranded):
    game, page = stranded(fleur(counted(1, friendship=8), mode="track"))
    until_gone(page)
    tap(page, "Ronan: Garden Friend", "+3", *correcting("Ronan", "less"), "End round 1", "Poppy: Event die", "+1")
    expect(page.locator(".figure b")).to_have_text(["1", "10"])
    tap(page, "Finish on the score pad")
    expect(page.locator("#pad [name=coins_0]")).to_have_value("")
    for name, figure in (("matching_0", "6"), ("coins_0", "0"), ("cards_0", "0")):
        page.locator(f"#pad [name={name}]").fill(figure)
    page.wait_for_function("() => history.state.covered")
    back(page)
    expect(page.locator("#pad")).to_have_count(0)
    laptop.start()
    at_version(page, 5)
    page.reload()
    tap(page, "Finish on the score pad", "Who won?")
    expect(page.locator("#outcome h3:visible")).to_have_text(["1st Ronan 14", "2nd Poppy 12"])
    tap(page, "Keep as final count")
    expect(page.locator("#winner h2")).to_have_text("Ronan wins!")
    assert games.totals(laptop.state(game)) == [12, 14]


def test_the_pad_takes_what_was_typed_into_a_count_and_does_not_overrule_another_phones(laptop, stranded):
    game, page = stranded(fleur(counted(0, friendship=10), counted(1, cards=9), games.seats(0, 2), seats=3), "/count")
    page.locator("[name=coins_2]").fill("7")
    until_gone(page)
    tap(page, "Finish on the score pad", "Who won?")
    expect(page.locator("#outcome h3:visible")).to_have_text(["1st Poppy 12", "2nd Iris 4", "3rd Ronan 0"])
    page.context.set_offline(True)
    laptop.start().record(game, counted(0, cards=5))
    page.context.set_offline(False)
    tap(page, "Keep as final count")
    expect(page.locator("#notice")).to_contain_text("Poppy counted 5 cards.")
    expect(page.locator("[name=coins_2]")).to_have_value("7")


def test_a_move_that_the_pad_lacks_is_named_and_not_erased_by_keeping_it(laptop, stranded):
    game, page = stranded(fleur(counted(0, friendship=9, cards=3), counted(1, friendship=10)), "/invite/0")
    tap(page, "Lamb")
    until_gone(page)
    tap(page, "Finish on the score pad")
    expect(page.locator("#pad .banner").first).to_contain_text("Not in these figures: Poppy invited Lamb")
    laptop.start()
    tap(page, "Who won?", "Keep as final count")
    expect(page.locator("#page [name=friendship_0]")).to_have_value("11")
    assert not laptop.state(game)["over"]


def test_taps_that_the_pad_counted_are_not_offered_as_missing_nor_taken_for_another_phones(laptop, stranded):
    game, page = stranded(fleur(counted(0, friendship=8), mode="track"))
    tap(page, *correcting("Poppy", "more", "more"))
    until_gone(page)
    tap(page, "Finish on the score pad")
    for tally in ("coins", "cards", "matching"):
        page.locator(f"#pad [name={tally}_0]").fill("1")
    tap(page, "Who won?")
    page.context.set_offline(True)
    laptop.start().record(game, END, games.added(1, friendship=2))
    page.context.set_offline(False)
    tap(page, "Keep as final count")
    expect(page.locator("#unsaved")).to_contain_text("The figures from the score pad include it.")
    assert [page.locator(f"#page [name=friendship_{seat}]").input_value() for seat in (0, 1)] == ["10", "2"]


@pytest.mark.parametrize("leave", [back, lambda page: tap(page, "Back to the table")], ids=["Back", "arrow"])
def test_the_way_back_to_plus_and_minus_needs_no_server(server, phone, leave):
    page = phone(server.create(fleur(mode="track"))["url"])
    tap(page, "Menu", "If it ended now")
    page.wait_for_url("**view=now")
    page.context.set_offline(True)
    until_gone(page)
    leave(page)
    tap(page, *correcting("Poppy", "more"))
    expect(page.locator(".figure b")).to_have_text(["1", "0"])
    page.context.set_offline(False)
    at_version(page, 1)


def test_a_sheaf_phone_does_not_go_on_from_an_undo_that_it_cannot_foresee_but_undoes_its_own_taps(laptop, stranded):
    before = [hand(0, BEST), hand(1, POPPIES), END]
    game, page = stranded(sheaf(*before))
    tap(page, "Undo")
    until_gone(page)
    expect(page.locator("#unsaved")).to_contain_text("never sent again")
    tap(page, "Discard")
    pick(page, THIRD)
    tap(page, "Poppy", page.locator("#next"), "Undo")
    expect(page.locator("#players [data-entered]")).to_have_count(0)
    pick(page, POPPIES)
    tap(page, page.locator("#next"))
    expect(page.locator("#message")).to_contain_text("Picked earlier")
    tap(page, page.locator("#next"), "Finish", "Undo")
    expect(page.locator(".sum")).to_have_text(["48", "40"])
    expect(control(page, "Another round")).to_be_visible()
    laptop.start()
    expect(page.locator("[data-local]")).to_have_count(0)
    assert laptop.entries(game) == [*before, hand(0, THIRD), games.UNDO, hand(1, POPPIES), hand(0, THIRD)]


@pytest.mark.journey
def test_a_sheaf_phone_is_passed_round_to_a_winner_and_every_hand_is_saved_later(laptop, stranded):
    game, page = stranded(sheaf(hand(0, POPPIES), seats=3))
    for hands, closing in (
        ({"Ronan": BEST, "Iris": THIRD}, "Another round"),
        ({"Ronan": THIRD, "Iris": BEST, "Poppy": POPPIES}, "Finish"),
    ):
        for name, cards in hands.items():
            expect(page.locator(".tray h2")).to_contain_text(f"{name}'s hand")
            pick(page, cards)
            expect(page.locator("#breakdown")).to_contain_text("different flowers")
            tap(page, page.locator("#next"))
        tap(page, closing)
    for _ in ("on the phone", "from the server"):
        expect(page.locator(".winner")).to_contain_text("Poppy wins! with 48 points")
        expect(page.locator(".sum")).to_have_text(["48", "40", "40"])
        expect(page.locator("#grid .who > small")).to_have_text(["1st", "2nd", "2nd"])
        if page.locator("[data-local]").count():
            tap(page, "Iris, this round")
            expect(page.locator("#total")).to_have_text("29")
            page.wait_for_url("**player=2*")
            back(page)
            expect(page.locator(".winner")).to_be_visible()
            laptop.start()
            page.locator("#winner").wait_for()
    assert (laptop.state(game)["winners"], laptop.state(game)["version"]) == ([0], 8)


def test_cards_being_picked_outlast_the_server_going_and_coming_back(laptop, stranded):
    game, page = stranded(sheaf(seats=3))
    pick(page, "poppy poppy")
    until_gone(page)
    page.locator("[data-local]").wait_for()
    pick(page, POPPIES.removeprefix("poppy poppy"))
    tap(page, page.locator("#next"))
    pick(page, "rose rose ivy")
    tap(page, "Undo")
    laptop.start()
    at_version(page, 1)
    pick(page, BEST.removeprefix("rose rose"))
    tap(page, page.locator("#next"))
    expect(page.locator("[data-local]")).to_have_count(0)
    expect(page.locator(".tray h2")).to_contain_text("Iris's hand")
    assert laptop.entries(game) == [hand(0, POPPIES), hand(1, BEST)]


def test_a_table_that_was_tracking_turns_goes_on_to_its_hands_and_takes_a_typed_one(stranded):
    _, page = stranded(sheaf(move("draw", 0)))
    until_gone(page)
    tap(page, "Go on without it")
    control(page, "Type the hand").tap()
    for typed, shown, text in (("4 popy", "#hand-error", "“popy” is not a flower"), (POPPIES, "#total", "24")):
        page.locator("#hand").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(shown)).to_contain_text(text)


def test_a_typo_in_the_scorer_is_told_in_the_page_and_the_hints_example_is_read(laptop, phone):
    page = phone(f"{laptop.url.replace('127.0.0.1', HOME_NETWORK)}/sheaf")

    def enter(text):
        page.locator("#hand").fill(text)
        page.keyboard.press("Enter")

    enter("popy")
    expect(page.locator("#hand-error")).to_contain_text("Did you mean Poppy?")
    enter("rose 2 ivy 3")
    expect(page.locator("#held")).to_have_text("5 of 7 cards")
    laptop.stop()
    enter("rse, ivy")
    expect(page.locator("#hand-error")).to_contain_text("“rse” is not a flower in this deck.")
    enter(page.locator("#hand-error").inner_text().partition("like this: ")[2])
    expect(page.locator("#total")).to_have_text("10")
    expect(page.locator("#hand-error")).to_have_count(0)


@pytest.mark.parametrize(("width", "text", "names"), [(320, 16, AWKWARD_NAMES), (360, 32, games.NAMES)])
def test_these_screens_have_no_faults(server, phone, width, text, names):
    files = [fleur(seats=4, names=names), fleur(seats=4, names=names, mode="track"), sheaf(names=names)]
    made, pages = [server.create(file) for file in files], []
    for game in made:
        pages.append(page := phone(viewport={"width": width, "height": 600}, color_scheme="dark", is_mobile=False))
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.goto(game["url"])
        page.locator("body.has-pad").wait_for()
        page.context.set_offline(True)
    helpers, track, cards = pages
    for page in pages:
        until_gone(page)
        assert faults(page) == []
    control(helpers, "Finish on the score pad").tap()
    for held in (BEST, POPPIES):
        for card in held.split():
            cards.locator(f"[name=add][value={card}]").tap()
        cards.locator("#next").tap()
    control(cards, "Finish").tap()
    for name in (f"{names[0]}: Garden Friend", "+1", "End round"):
        control(track, name).tap()
    server.record(made[1], END)
    track.context.set_offline(False)
    track.locator("#unsaved").wait_for()
    assert [faults(page) for page in pages] == [[], [], []]
