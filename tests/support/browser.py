"""Chromium, as a small phone."""

import io
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.server import HOME_NETWORK, wait_for
from tests.support.tour import LAYOUT_FAULTS

PHONE = {"viewport": {"width": 360, "height": 600}, "is_mobile": True, "has_touch": True}

DOUBLE_TAP_MS = 450
UNDER_THE_SHIELD = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return Boolean(document.elementFromPoint(x + width / 2, y + height / 2)?.matches(".shield"));
}"""
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""
# Chromium can lose a navigation that reaches the old worker just as it stops, so this waits for the new one.
UPDATED = """async () => {
  const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  await Promise.all([(await navigator.serviceWorker.ready).update(), changed]);
}"""
# A closed panel or a recorded form steps the history back a moment later, and the step cancels any page load.
NOTE_STEPS = """
  const go = history.go.bind(history);
  history.go = (steps) => ((window.stepping = true), go(steps));
  addEventListener("popstate", () => (window.stepping = false));
"""
SETTLED = """() => !window.stepping &&
  (!history.state?.trail || history.state.covered === Boolean(document.querySelector(".panel[open]")))"""

expect.set_options(timeout=15_000)


def navigate_once_settled(context):
    """Makes `goto` and `reload` wait for the page's own steps through the history, which no finger outruns."""

    def waiting(page, navigate):
        def once_settled(*arguments, **options):
            wait_for(lambda: page.evaluate(SETTLED))
            return navigate(*arguments, **options)

        return once_settled

    def adapt(page):
        page.goto, page.reload = waiting(page, page.goto), waiting(page, page.reload)

    context.add_init_script(f"{{{NOTE_STEPS}}}")
    context.on("page", adapt)


def on_plain_http(phone, game, path="", **options):
    page = phone(game["url"].replace("127.0.0.1", HOME_NETWORK) + path, **options)
    assert not page.evaluate("isSecureContext")
    return page


def control(page, name):
    """The visible button, link or summary with that name. The round's moves cannot be reached behind a panel."""
    by_role = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    within_reach = page.locator(":not(#page:has(.panel[open]) #round-moves *)")
    return by_role.or_(page.locator("summary", has_text=name)).and_(within_reach).filter(visible=True).first


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *targets):
    """Taps each in turn, and fails if one would need scrolling to."""
    for target in targets:
        found = control(page, target) if isinstance(target, str) else target
        expect(found).to_be_in_viewport(ratio=0.99)
        if found.evaluate(UNDER_THE_SHIELD):
            page.clock.run_for(DOUBLE_TAP_MS)
        found.tap()


def from_menu(page, choice):
    tap(page, "Menu", page.locator("#menu :is(a, button)", has_text=choice))


def correcting(name, *steps):
    """The taps that open a quickly tracked player's figure, take it "more" or "less", and close it."""
    return [f"{name}: Correct", *(f"{name}: 1 Friendship {step}" for step in steps), "Close"]


def pause(page):
    """Stops the page's clock with no jump, which would count against a request that is under way."""
    now = page.evaluate("Date.now() / 1000")
    # A running clock could pass the moment before it is told to stop there.
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now)
    page.clock.set_system_time(now)


@contextmanager
def paused(page):
    pause(page)
    yield
    page.clock.resume()


def double_tap(page, locator, gap=120):
    """The clock stands still, so that the gap is the same however busy the machine."""
    locator.tap(trial=True)
    spot = centre(locator)
    with paused(page):
        page.touchscreen.tap(*spot)
        page.clock.run_for(gap)
        page.touchscreen.tap(*spot)


def double_tap_to_leave(page, locator):
    """For a tap that loads another page. Its answer waits, as Chromium hangs on a touch that meets a page load."""
    answers = Answers(page, "**/*")
    double_tap(page, locator)
    answers.let_through()


def until_gone(page):
    """Moves the clock on until the page has given up on a server that does not answer."""
    for _ in range(30):
        if page.locator("body.gone").count():
            return
        page.clock.run_for(1000)
    raise AssertionError("The page still thinks that the server is there.")


def at_version(page, version):
    expect(page.locator("#page")).to_have_attribute("data-version", str(version))


def pick(page, cards):
    tap(page, *(page.locator(f"[name=add][value={card}]") for card in cards.split()))


def back(page):
    """As the phone's own button does, without waiting for a page to load."""
    page.evaluate("history.back()")


def printed(page, paper="A4"):
    return PdfReader(io.BytesIO(page.pdf(format=paper, display_header_footer=True))).pages


def violations(page):
    page.evaluate(f"{Axe().axe_script}; null")
    return page.evaluate(VIOLATIONS)


def faults(page):
    return page.evaluate(LAYOUT_FAULTS) + violations(page)


class Answers:
    """Keeps a page's taps on their way to the server."""

    def __init__(self, page, addresses="**/games/**"):
        self.waiting = []
        page.route(addresses, self._hold)

    def _hold(self, route):
        if self.waiting is None or route.request.method != "POST":
            route.fallback()
        else:
            self.waiting.append(route)

    def let_through(self):
        waiting, self.waiting = self.waiting or [], None
        for route in waiting:
            route.continue_()
