"""What a phone feels: the time from a tap to its total, and the weight of a first load."""

import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import Row, chromium, companion, game_of, serving

HAND = ("rose", "rose", "daisy", "ivy", "foxglove", "columbine", "hawthorn")
HANDS = 10
SHEAF = {"format": 1, "game": "sheaf", "players": [{"name": "Poppy"}, {"name": "Ronan"}]}

# From the finger leaving the glass until the frame that shows the new total has been drawn.
STOPWATCH = """() => {
  window.times = [];
  let lifted;
  addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
  new MutationObserver(() => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => times.push(performance.now() - lifted);
    channel.port2.postMessage(0);
  })).observe(document.getElementById("total"), { childList: true, characterData: true, subtree: true });
}"""


def new_phone(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True).new_page()


def tap_times(browser: Browser, url: str, selectors: list[str]) -> list[float]:
    page = new_phone(browser)
    page.goto(url)
    page.wait_for_timeout(500)
    page.evaluate(STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for box in [page.locator(selector).bounding_box() for selector in selectors]:
        if box:
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(300)
    times: list[float] = page.evaluate("times")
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
    with metered(port) as traffic:
        page = new_phone(browser)
        page.goto(f"http://127.0.0.1:{traffic.port}{path}")
        page.wait_for_timeout(1500)
        page.context.close()
    # Polls go on for as long as a table is open, so they are no part of loading it.
    requests = [line for line in traffic.requests if b"/pulse" not in line]
    size = sum(traffic.received) / 1000
    return Row(f"First load of {name}", f"{size:.1f} KB in {len(requests)}", "", "at most 50 KB", size <= 50)


def measure() -> Iterator[Row]:
    with serving("benchmarks.baseline:app") as bare, companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        ours: list[float] = []
        theirs: list[float] = []
        for _ in range(HANDS):
            theirs += tap_times(browser, f"{bare.url}/button", ["button"] * len(HAND))
            ours += tap_times(browser, f"{app.url}/sheaf", [f"[name=add][value={card}]" for card in HAND])
        ratio = median(ours) / median(theirs)
        measured = f"{median(ours):.1f} ms ({ratio:.2f}x)"
        yield Row("Scorer, tap to total", measured, f"{median(theirs):.1f} ms", "at most 1.7x", ratio <= 1.7)
        yield first_load(browser, app.port, "the scorer", "/sheaf")
        yield first_load(browser, app.port, "a Fleur table", f"/games/{app.create(game_of(60))}")
        yield first_load(browser, app.port, "a Sheaf table", f"/games/{app.create(SHEAF)}")
