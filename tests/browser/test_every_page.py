"""What holds on every kind of page, with awkward names, on each shape of screen, light and dark."""

import pytest
from playwright.sync_api import expect

from tests.support import sheets
from tests.support.browser import at_version, control, faults, tap
from tests.support.games import NAMES, fleur
from tests.support.server import SITE
from tests.support.sheets import kept
from tests.support.tour import AWKWARD_NAMES, LAYOUT_FAULTS, UNFOLD, tour

# Width, height, the browser's own setting for the size of text in percent, and theme.
SCREENS = {
    "narrow": (320, 600, 100, "dark"),
    "phone": (360, 600, 100, "light"),
    "landscape": (740, 340, 100, "light"),
    "laptop": (1280, 720, 100, "light"),
    "large-text": (360, 600, 200, "dark"),
}
# Each set of names, and the screens that it is shown on. axe-core runs on the first, and so once for each theme.
VIEWINGS = pytest.mark.parametrize(
    ("names", "screens"),
    [(AWKWARD_NAMES, ["narrow", "laptop"]), (NAMES, ["phone", "landscape", "large-text"])],
    ids=["awkward-names", "plain-names"],
)

# The texts that a browser's translation could change, and that hold a name. Poppy is also a flower.
UNGUARDED_NAMES = """(names) => [...document.querySelectorAll("#page :not([translate=no], [translate=no] *, script)")]
  .flatMap((element) => [...element.childNodes].map(({ data }) => data ?? ""))
  .filter((text) => names.slice(1).some((name) => text.includes(name)))"""


class Viewer:
    """Loads a page once, and changes the screen under it."""

    def __init__(self, phone, screens):
        self.page, self.screens = phone(is_mobile=False, reduced_motion="reduce"), screens
        self.tools = self.page.context.new_cdp_session(self.page)
        for screen in reversed(screens):
            self.use(screen)
            expect(self.page.locator("html")).to_have_css("font-size", f"{16 * SCREENS[screen][2] // 100}px")

    def use(self, screen):
        width, height, text, scheme = SCREENS[screen]
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme=scheme)
        self.tools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * text // 100}})

    def faults(self):
        first, *others = self.screens
        found = [f"{first}: {fault}" for fault in faults(self.page)]
        for screen in others:
            self.use(screen)
            found += [f"{screen}: {fault}" for fault in self.page.evaluate(LAYOUT_FAULTS)]
        self.use(first)
        return found


@VIEWINGS
def test_no_violation_error_small_control_sideways_scroll_or_overlapping_text(server, phone, names, screens):
    viewer, found, failed = Viewer(phone, screens), {}, []
    viewer.page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
    pages = tour(server, names)
    for name, path in pages.items():
        viewer.page.goto(server.url + path)
        viewer.page.evaluate(UNFOLD)
        found[name] = viewer.faults()
    assert {name: each for name, each in found.items() if each} == {}
    assert failed == [server.url + pages[name] for name in ("scorer-error", "missing")]


@VIEWINGS
def test_the_score_pads_pages_too(host, phone, names, screens):
    viewer, site, found = Viewer(phone, screens), host.url + SITE.rstrip("/"), {}
    page = viewer.page
    rounds, night = sheets.seven_rounds(), sheets.night(4, 2)
    board, counting, result = (kept(page, site, "fleur", rounds[:end], 4, names) for end in (-2, -1, None))
    eight, standings = kept(page, site, "sheaf", seats=8, names=names), kept(page, site, "sheaf", night[:4], 4, names)
    cards = kept(page, site, "sheaf", [*night[:-2], sheets.FINISH], 4, names)
    page.evaluate(f"localStorage.setItem('sheet:{SITE}:fleur-1-1', '?')")
    for address in (
        *(
            f"{site}/{path}"
            for path in ("", "pad/fleur/", "pad/sheaf/", "pad/fleur/?sheet=fleur-1-1", "pad/fleur/?sheet=x")
        ),
        *(board, counting, eight, standings),
        *(board + view for view in ("&round=2", "&view=log", "&view=seats", "&view=set-up", "&view=amend&line=2.0")),
        *(eight + view for view in ("&view=seats", "&view=set-up")),
        *(result + view for view in ("", "&view=print", "&view=print&round=2", "&view=rematch", "&view=erase")),
        *(cards + view for view in ("", "&view=print", "&view=print&round=2", "&view=cell&seat=1&deal=1")),
        f"{cards}&player=1&round=1&correct=1",
    ):
        page.goto(address)
        page.evaluate(UNFOLD)
        found[address] = viewer.faults()
        assert not page.evaluate(UNGUARDED_NAMES, names[:4]), address
    assert {address: each for address, each in found.items() if each} == {}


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


@VIEWINGS
def test_sheets_and_notices_too(server, phone, names, screens):
    viewer = Viewer(phone, screens)
    page = viewer.page
    page.goto(server.create(fleur(seats=4, names=names))["url"])
    for sheet in ("Menu", "'s turn", "Trading Post", "Event"):
        page.locator("summary", has_text=sheet).tap()
        assert viewer.faults() == [], sheet
        page.keyboard.press("Escape")
    control(page, "Trading Post").tap()
    page.get_by_role("button", name="3", exact=True).tap()
    control(page, "Record anyway").wait_for()
    assert viewer.faults() == []
    tap(page, "Record anyway")
    at_version(page, 1)
    assert viewer.faults() == []
    page.goto(server.create(fleur(seats=4, names=names, mode="track"))["url"])
    for sheet in page.locator("#seat-0 .panel > summary").all():
        sheet.tap()
        page.evaluate(UNFOLD)
        assert viewer.faults() == []
        page.keyboard.press("Escape")
