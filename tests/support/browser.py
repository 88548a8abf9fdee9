"""Chromium, as a small phone."""

import io
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.tour import LAYOUT_FAULTS

# Reaches 127.0.0.1 without being a secure context, like a laptop's address on a home network.
HOME_NETWORK = "laptop.test"
PHONE = {"viewport": {"width": 360, "height": 600}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=15_000)


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    rules = f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"
    return playwright.chromium.launch(executable_path=found, args=[rules, "--no-proxy-server"])


def control(page, name):
    """The visible button, link or summary with that name."""
    by_role = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    return by_role.or_(page.locator("summary", has_text=name)).filter(visible=True).first


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *targets):
    """Taps each in turn, and fails if one would need scrolling to."""
    for target in targets:
        found = control(page, target) if isinstance(target, str) else target
        expect(found).to_be_in_viewport(ratio=0.99)
        found.tap()


def double_tap(page, locator, gap=120):
    locator.tap(trial=True)
    spot = centre(locator)
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(gap)
    page.touchscreen.tap(*spot)


def at_version(page, version):
    expect(page.locator("#page")).to_have_attribute("data-version", str(version))


def pick(page, cards):
    tap(page, *(page.locator(f"[name=add][value={card}]") for card in cards.split()))


def back(page):
    """As the phone's own button does, without waiting for a page to load."""
    page.evaluate("history.back()")


def printed(page, paper="A4"):
    return PdfReader(io.BytesIO(page.pdf(format=paper, display_header_footer=True))).pages


def faults(page):
    violations = Axe().run(page).response["violations"]
    return page.evaluate(LAYOUT_FAULTS) + [f"{each['id']}: {each['nodes'][0]['html'][:120]}" for each in violations]


class Answers:
    """Keeps a page's taps on their way to the server."""

    def __init__(self, page):
        self.waiting = []
        page.route("**/games/**", self._hold)

    def _hold(self, route):
        if self.waiting is None or route.request.method != "POST":
            route.fallback()
        else:
            self.waiting.append(route)

    def let_through(self):
        waiting, self.waiting = self.waiting or [], None
        for route in waiting:
            route.continue_()
