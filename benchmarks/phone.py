"""What a phone feels: the time from a tap to the last change in view."""

from collections.abc import Iterator, Sequence
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import chromium, new_phone
from benchmarks.harness import Row, companion, game_of, serving

HAND = ("rose", "rose", "daisy", "ivy", "foxglove", "columbine", "hawthorn")
# Three turns of each kind, from the start of a round.
MOVES = [['summary[title^="Gives"]', '[value="event:friendship-1"]']] * 3 + [["#coin"]] * 3 + [["#flower"]] * 3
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


def tap_times(browser: Browser, url: str, moves: Sequence[Sequence[str]], latency: int = 0) -> list[float]:
    """Each move is the selectors that it taps, of which the last is timed."""
    page = new_phone(browser)
    page.goto(url)
    page.wait_for_timeout(1000)
    page.evaluate(STOPWATCH)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tools.send("Network.enable")
    network = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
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


def measure() -> Iterator[Row]:
    with serving("benchmarks.baseline:app") as bare, companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        plain: list[float] = []
        scorer: list[float] = []
        table: list[float] = []
        # Taken in turn, so that a busy moment on the machine falls on all alike.
        for _ in range(ROUNDS):
            plain += tap_times(browser, f"{bare.url}/button", [["button"]] * len(HAND))
            scorer += tap_times(browser, f"{app.url}/sheaf", [[f"[name=add][value={card}]"] for card in HAND])
            table += tap_times(browser, f"{app.url}/games/{app.create(game_of(65))}", MOVES, LATENCY_MS)
        for name, times in (("A Fleur move, 100 ms away", table), ("A tap in the scorer", scorer)):
            ratio = median(times) / median(plain)
            measured = f"{median(times):.1f} ms ({ratio:.2f}x)"
            yield Row(name, measured, f"{median(plain):.1f} ms", "under 3x", ratio < 3)
