"""What holds on every kind of page, with awkward names, at three widths, light and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import at_version, control, tap
from tests.support.games import NAMES, fleur
from tests.support.tour import AWKWARD_NAMES, tour

# WCAG exempts links inside a sentence from the size rule.
LAYOUT_FAULTS = """() => {
  const controls = [...document.querySelectorAll("a, button, summary, select, input:not([type=hidden])")];
  const small = controls.filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    const inSentence = control.matches("p > a") && getComputedStyle(control).display === "inline";
    return control.checkVisibility() && !inSentence && Math.min(width, height) < 43.95;
  });
  const sideways = document.documentElement.scrollWidth > document.documentElement.clientWidth;
  return small.map((control) => `Too small: ${control.outerHTML.slice(0, 120)}`).concat(sideways ? "Sideways" : []);
}"""


def faults(page, with_axe=True):
    violations = Axe().run(page).response["violations"] if with_axe else []
    return page.evaluate(LAYOUT_FAULTS) + [f"{each['id']}: {each['nodes'][0]['html'][:120]}" for each in violations]


@pytest.mark.parametrize(
    ("width", "scheme", "names"), [(320, "dark", AWKWARD_NAMES), (360, "light", NAMES), (1280, "light", AWKWARD_NAMES)]
)
def test_no_violation_error_small_control_or_sideways_scroll(server, phone, width, scheme, names):
    page = phone(
        viewport={"width": width, "height": 600}, is_mobile=False, color_scheme=scheme, reduced_motion="reduce"
    )
    found, failed = {}, []
    page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
    pages = tour(server, names)
    for name, path in pages.items():
        page.goto(server.url + path)
        page.evaluate("document.querySelectorAll('details:not(.sheet)').forEach((fold) => (fold.open = true))")
        found[name] = faults(page, with_axe=width < 1000)
    assert {name: each for name, each in found.items() if each} == {}
    assert failed == [server.url + pages[name] for name in ("scorer-error", "missing")]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_sheets_and_notices_too(server, phone, scheme):
    game = server.create(fleur(seats=4, names=AWKWARD_NAMES))
    page = phone(game["url"], viewport={"width": 320, "height": 600}, color_scheme=scheme, reduced_motion="reduce")
    for sheet in ("Menu", "'s turn", "Flowers", "Trading Post", "Event"):
        tap(page, page.locator("summary", has_text=sheet))
        assert faults(page) == [], sheet
        page.keyboard.press("Escape")
    tap(page, "Trading Post", page.get_by_role("button", name="3", exact=True))
    control(page, "Record anyway").wait_for()
    assert faults(page) == []
    tap(page, "Record anyway")
    at_version(page, 1)
    assert faults(page) == []
