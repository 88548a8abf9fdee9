"""What a phone feels: the time from a tap to the last change in view."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.browser import chromium, new_phone
from benchmarks.harness import Row, Served, companion, game_of, serving

HAND = ("rose", "rose", "daisy", "ivy", "foxglove", "columbine", "hawthorn")
# Three turns of each kind, from the start of a round.
MOVES = [['summary[title^="Gives"]', '[value="event:friendship-1"]']] * 3 + [["#coin"]] * 3 + [["#flower"]] * 3
# Each of four players rolls, and then makes a Friend.
GAINS = [
    [f'#seat-{seat} .panel:has([value$="{source}"]) > summary', f'[value="add:{seat}:friendship:1:{source}"]']
    for source in ("event", "friend")
    for seat in range(4)
]
CARDS = [[f"[name=add][value={card}]"] for card in HAND]
BARE, SEVENTH = "A bare page", "The seventh card"
ROUNDS = 8
LATENCY_MS = 100
# Longer than a round trip, and than the guard against a double tap.
SETTLED_MS = 700

# From the finger leaving the glass until the last frame that changed anything in view. What is in view is judged
# afterwards, so that the judging costs the tap nothing.
STOPWATCH = """() => {
  let lifted, frames = [];
  addEventListener("pointerup", (event) => ((lifted = event.timeStamp), (frames = [])), true);
  new MutationObserver((changes) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => frames.push([performance.now() - lifted, changes]);
    channel.port2.postMessage(0);
  })).observe(document.body, { attributes: true, childList: true, characterData: true, subtree: true });
  const undrawn = (node) => node.matches?.("script, .shield, .unseen");
  const seen = (node) => {
    const element = node.closest ? node : node.parentElement;
    if (!element || undrawn(element)) return false;
    const { top, bottom, width } = element.getBoundingClientRect();
    return top < innerHeight && bottom > Math.max(top, 0) && width > 0;
  };
  const inView = ({ type, target, attributeName, addedNodes, removedNodes }) => {
    if (type !== "childList") return !/^(data-|aria-|href)/.test(attributeName) && seen(target);
    return [...addedNodes].some(seen) || (seen(target) && ![...removedNodes].every(undrawn));
  };
  window.lastChange = () => Math.max(...frames.filter(([, changes]) => changes.some(inView)).map(([time]) => time));
}"""


def opened(browser: Browser, url: str) -> Page:
    page = new_phone(browser)
    page.goto(url)
    return page


def new_sheet(browser: Browser, app: Served) -> Page:
    """Starts a four-player game of Fleur on the pad."""
    page = opened(browser, f"{app.url}/pad/fleur")
    for seat, player in enumerate(game_of(0)["players"]):
        page.fill(f"[name=name_{seat}]", player["name"])
        page.check(f"[name=likes_{seat}][value={player['likes']}]")
    page.get_by_role("button", name="Start").click()
    return page


def tap_times(page: Page, moves: Sequence[Sequence[str]]) -> list[float]:
    """Each move is the selectors that it taps, of which the last is timed. The page is closed afterwards."""
    page.wait_for_timeout(1000)
    page.evaluate(STOPWATCH)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tools.send("Network.enable")
    network = {"offline": False, "latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.emulateNetworkConditions", network)
    times: list[float] = []
    for selectors in moves:
        for selector in selectors:
            box = page.evaluate("(found) => document.querySelector(found).getBoundingClientRect().toJSON()", selector)
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(SETTLED_MS)
        times.append(page.evaluate("lastChange()"))
    page.context.close()
    return times


def one_round(browser: Browser, bare: Served, app: Served) -> Iterator[tuple[str, list[float]]]:
    yield BARE, tap_times(opened(browser, f"{bare.url}/button"), [["button"]] * len(HAND))
    *cards, seventh = tap_times(opened(browser, f"{app.url}/sheaf"), CARDS)
    yield "A card in the scorer", cards
    yield SEVENTH, [seventh]
    helpers, quick = (f"{app.url}/games/{app.create(file)}" for file in (game_of(65), game_of(0) | {"mode": "track"}))
    yield "A Fleur move", tap_times(opened(browser, helpers), MOVES)
    yield "A gain at a table", tap_times(opened(browser, quick), GAINS)
    yield "A gain on the pad", tap_times(new_sheet(browser, app), GAINS)


def measure() -> Iterator[Row]:
    times: dict[str, list[float]] = defaultdict(list)
    with serving("benchmarks.baseline:app") as bare, companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        # Taken in turn, so that a busy moment on the machine falls on all alike.
        for _ in range(ROUNDS):
            for name, more in one_round(browser, bare, app):
                times[name] += more
    plain = median(times.pop(BARE))
    for name, own in times.items():
        ratio, most = median(own) / plain, 6 if name == SEVENTH else 3
        yield Row(name, f"{median(own):.1f} ms ({ratio:.2f}x)", f"{plain:.1f} ms", f"under {most}x", ratio < most)
