"""What a phone feels: the time from a tap to its total, and the weight of a first load."""

import socket
import socketserver
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import Row, chromium, companion, game_of, serving

HAND = ("rose", "rose", "daisy", "ivy", "foxglove", "columbine", "hawthorn")
# Three turns of each kind, from the start of a round.
MOVES = [['summary[title^="Gives"]', '[value="event:friendship-1"]']] * 3 + [["#coin"]] * 3 + [["#flower"]] * 3
ROUNDS = 6
LATENCY_MS = 100
# Longer than a round trip, and than the guard against a double tap.
SETTLED_MS = 700
SHEAF = {"format": 1, "game": "sheaf", "players": [{"name": "Poppy"}, {"name": "Ronan"}]}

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


def new_phone(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True).new_page()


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


@dataclass
class Traffic:
    port: int = 0
    received: list[int] = field(default_factory=list)
    requests: list[bytes] = field(default_factory=list)


@contextmanager
def metered(port: int) -> Iterator[Traffic]:
    """A relay that counts on the wire, so that headers and the service worker's requests count too."""
    traffic = Traffic()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                threading.Thread(target=self.answers, args=(server,), daemon=True).start()
                while data := self.request.recv(65536):
                    traffic.requests += [line for line in data.split(b"\r\n") if line.startswith(b"GET ")]
                    server.sendall(data)

        def answers(self, server: socket.socket) -> None:
            with suppress(OSError):
                while data := server.recv(65536):
                    traffic.received.append(len(data))
                    self.request.sendall(data)
                self.request.shutdown(socket.SHUT_WR)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        traffic.port = relay.server_address[1]
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield traffic
        relay.shutdown()


def first_load(browser: Browser, port: int, name: str, path: str) -> Row:
    """Its first tap works once the page has loaded. A home network's plain http gets gzip, and no service worker."""
    sizes = []
    for host in (HOME_NETWORK, "127.0.0.1"):
        with metered(port) as traffic:
            page = new_phone(browser)
            page.goto(f"http://{host}:{traffic.port}{path}")
            page.wait_for_timeout(1500)
            page.context.close()
            sizes.append(traffic)
    raise NotImplementedError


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
            yield Row(name, measured, f"{median(plain):.1f} ms", "at most 2.5x", ratio <= 2.5)
