"""Landscape, a television, names that begin alike, older phones and an iPhone's home screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import at_version, control, pick, tap
from tests.support.games import BEST, POPPIES, coin, fleur, hand, sheaf
from tests.support.server import SITE

LANDSCAPE, TELEVISION = ({"viewport": {"width": w, "height": h}} for w, h in ((740, 340), (1920, 1080)))


def all_in_view(page, selector, count):
    expect(page.locator(selector)).to_have_count(count)
    for each in page.locator(selector).all():
        expect(each).to_be_in_viewport(ratio=0.99)


def test_in_landscape_tallies_stand_beside_moves_and_flowers_beside_their_breakdown(server, phone):
    file = games.six_rounds()
    page = phone(server.create(file | {"entries": file["entries"][:76]})["url"], **LANDSCAPE)
    all_in_view(page, "#tallies a, .place", 10)
    page.goto(server.create(fleur(seats=4, mode="track"))["url"])
    all_in_view(page, "main .panel > summary, #moves button", 13)
    for url in (f"{server.url}/sheaf", server.create(sheaf(seats=8))["url"]):
        page.goto(url)
        all_in_view(page, "#total, #picker button", 13)
        pick(page, BEST)
        all_in_view(page, "#sheaf, #change, .made > :first-child", 3)


@pytest.mark.parametrize(
    ("file", "figures", "count"),
    [(fleur(coin(0), seats=4), ".figures b", 20), (games.night(seats=8), "#grid b, #grid .sum", 32)],
    ids=["fleur", "sheaf"],
)
def test_a_television_shows_every_figure_at_least_48_pixels_tall(server, phone, file, figures, count):
    page = phone(server.create(file)["watch_url"], **TELEVISION, is_mobile=False)
    all_in_view(page, figures, count)
    ink = """(all) => all.map((figure) => {
      const pen = document.createElement("canvas").getContext("2d");
      const { fontSize, fontFamily } = getComputedStyle(figure);
      pen.font = `${fontSize} ${fontFamily}`;
      return pen.measureText("8").actualBoundingBoxAscent;
    })"""
    assert min(page.locator(figures).evaluate_all(ink)) >= 48
    assert page.locator("main").bounding_box()["width"] > 1800


@pytest.mark.parametrize("names", [["Grandma Rosalind", "Grandma Rosemary"], ["W" * 39 + "a", "W" * 39 + "o"]])
def test_names_that_begin_alike_are_never_cut_to_the_same_text(server, phone, names):
    page = phone(viewport={"width": 320, "height": 600})

    def drawn(file, selector):
        page.goto(server.create(file)["url"])
        return page.locator(selector).first.screenshot()

    # The two change places, so that nothing but the name can differ.
    for game, seats, selector in ((fleur, 4, "#seat-0 bdi"), (fleur, 4, "#turn"), (sheaf, 8, "#players a")):
        files = (game(seats=seats, names=[*order, *games.NAMES]) for order in (names, names[::-1]))
        assert len({drawn(file, selector) for file in files}) == 2


OLDER_PHONES = pytest.mark.parametrize(
    "missing",
    [
        "delete SubmitEvent.prototype.submitter",
        "CSS.supports = () => false",
        "Object.defineProperty(SubmitEvent.prototype, 'submitter', { get: () => null })",
    ],
    ids=["no submitter", "no :is()", "iOS 15.0"],
)


@OLDER_PHONES
def test_the_pad_tells_an_older_phone_why_it_is_blank(server, host, browser, missing):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/pad/fleur")
        expect(page.get_by_text("too old")).to_be_hidden()
        context.add_init_script(missing)
        # Such a browser may not be able to parse the other modules at all.
        context.route("**/site.js", lambda route: route.abort())
        page = context.new_page()
        for address in (f"{server.url}/pad/fleur", host.url + SITE, f"{host.url}{SITE}pad/sheaf/"):
            page.goto(address)
            expect(page.get_by_text("This browser is too old for the score pads")).to_be_in_viewport()


@OLDER_PHONES
def test_an_older_phone_gets_plain_forms(server, browser, missing):
    with browser.new_context() as context:
        context.add_init_script(missing)
        page, game, cards = context.new_page(), server.create(fleur()), server.create(sheaf())
        page.goto(game["url"])
        page.locator("#coin").click()
        at_version(page, 1)
        expect(page.locator("html.js")).to_have_count(0)
        page.goto(cards["url"])
        for held, card in enumerate(POPPIES.split(), 1):
            page.locator(f"[name=add][value={card}]").click()
            expect(page.locator("#held")).to_have_text(f"{held} of 7 cards")
        page.locator("#next").click()
        at_version(page, 1)
    assert (server.entries(game), server.entries(cards)) == ([coin(0)], [hand(0, POPPIES)])


def test_a_home_screen_app_shares_an_export_or_says_where_to_save_it(server, phone):
    game = server.create(games.TRACKED)
    page, downloads = phone(), []
    page.add_init_script("navigator.standalone = true; navigator.share = undefined")
    page.on("download", lambda download: downloads.append(download))
    page.goto(game["url"])
    expect(page.locator("[rel=manifest], [rel=apple-touch-icon]")).to_have_count(2)
    tap(page, "Menu", "Export")
    expect(page.locator("#notice")).to_contain_text("open it in Safari")
    page.evaluate("() => { navigator.share = async ({ files }) => (window.shared = await files[0].text()) }")
    control(page, "Export").tap()
    shared = json.loads(page.wait_for_function("() => window.shared").json_value())
    assert (len(shared["entries"]), downloads, page.url) == (len(games.TRACKED["entries"]), [], game["url"])


@pytest.mark.parametrize(("width", "text"), [(320, 16), (360, 18), (360, 24), (360, 32)])
def test_undo_stays_under_the_finger_when_redo_appears(server, phone, width, text):
    page = phone(viewport={"width": width, "height": 600})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    page.goto(server.create(fleur(coin(0), coin(1)))["url"])
    before = page.locator("#undo").bounding_box()
    tap(page, "Undo")
    expect(page.locator("#redo")).to_be_visible()
    assert page.locator("#undo").bounding_box() == before
