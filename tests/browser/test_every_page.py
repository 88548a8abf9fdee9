"""What holds on every kind of page, with awkward names, on each shape of screen, light and dark."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import at_version, control, faults, tap
from tests.support.games import NAMES, fleur
from tests.support.tour import AWKWARD_NAMES, LAYOUT_FAULTS, UNFOLD, tour

SCREENS = {
    "narrow": (320, 600, 100, "dark", AWKWARD_NAMES),
    "phone": (360, 600, 100, "light", NAMES),
    "landscape": (740, 340, 100, "light", NAMES),
    "laptop": (1280, 720, 100, "light", AWKWARD_NAMES),
    "large-text": (360, 600, 200, "dark", NAMES),
}


def opened(phone, url, width, height, text, scheme):
    """`text` is the browser's own setting for its size, in percent."""
    page = phone(
        viewport={"width": width, "height": height}, is_mobile=False, color_scheme=scheme, reduced_motion="reduce"
    )
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 16 * text // 100}})
    page.goto(url)
    expect(page.locator("html")).to_have_css("font-size", f"{16 * text // 100}px")
    return page


@pytest.mark.parametrize("screen", SCREENS)
def test_no_violation_error_small_control_sideways_scroll_or_overlapping_text(server, phone, screen):
    *shape, names = SCREENS[screen]
    page = opened(phone, server.url, *shape)
    found, failed = {}, []
    page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
    pages = tour(server, names)
    for name, path in pages.items():
        page.goto(server.url + path)
        page.evaluate(UNFOLD)
        found[name] = faults(page)
    assert {name: each for name, each in found.items() if each} == {}
    assert failed == [server.url + pages[name] for name in ("scorer-error", "missing")]


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".figures > span { width: 0 !important }", "Overlap"),
        (".place small { font-size: 11px }", "Under 12 px"),
        (".place .title { width: 2em }", "Broken word"),
        (".row { width: 30em }", "Cut off"),
        (".tool { min-height: 0 }", "Too small"),
        ("main { width: 30em }", "Sideways"),
    ],
)
def test_the_check_finds_each_kind_of_fault(server, phone, style, fault):
    page = phone(server.create(fleur())["url"], bypass_csp=True, is_mobile=False)
    page.add_style_tag(content=style)
    assert [found for found in page.evaluate(LAYOUT_FAULTS) if found.startswith(fault)]


@pytest.mark.parametrize("screen", SCREENS)
def test_sheets_and_notices_too(server, phone, screen):
    *shape, names = SCREENS[screen]
    page = opened(phone, server.create(fleur(seats=4, names=names))["url"], *shape)
    for sheet in ("Menu", "'s turn", "Trading Post", "Event"):
        page.locator("summary", has_text=sheet).tap()
        assert faults(page) == [], sheet
        page.keyboard.press("Escape")
    control(page, "Trading Post").tap()
    page.get_by_role("button", name="3", exact=True).tap()
    control(page, "Record anyway").wait_for()
    assert faults(page) == []
    tap(page, "Record anyway")
    at_version(page, 1)
    assert faults(page) == []
