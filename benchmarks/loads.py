"""What a first visit loads, in all."""

import socket
import socketserver
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import HOME_NETWORK, chromium, new_phone
from benchmarks.harness import Row, companion, game_of

SHEAF = {"format": 1, "game": "sheaf", "players": [{"name": "Poppy"}, {"name": "Ronan"}]}


class Traffic(NamedTuple):
    port: int
    # The bytes that came back, by path.
    received: Counter[str]


@contextmanager
def metered(port: int) -> Iterator[Traffic]:
    """A relay that counts on the wire, so that headers and the service worker's requests count too."""
    received: Counter[str] = Counter()

    class Relay(socketserver.BaseRequestHandler):
        path = ""

        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                threading.Thread(target=self.answers, args=(server,), daemon=True).start()
                while data := self.request.recv(65536):
                    self.path = data.split()[1].decode() if data.startswith(b"GET ") else self.path
                    server.sendall(data)

        def answers(self, server: socket.socket) -> None:
            with suppress(OSError):
                while data := server.recv(65536):
                    received[self.path] += len(data)
                    self.request.sendall(data)
                self.request.shutdown(socket.SHUT_WR)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield Traffic(relay.server_address[1], received)
        relay.shutdown()


def first_visit(browser: Browser, host: str, port: int, path: str) -> tuple[float, int]:
    """Gives the kilobytes and the number of addresses fetched. Polls never end, and are left out."""
    with metered(port) as traffic:
        page = new_phone(browser)
        page.goto(f"http://{host}:{traffic.port}{path}")
        page.wait_for_timeout(1500)
        page.context.close()
    sizes = [size for name, size in traffic.received.items() if "/pulse" not in name]
    return sum(sizes) / 1000, len(sizes)


def measure() -> Iterator[Row]:
    with companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        pages = {
            "Scorer": "/sheaf",
            "Final count": "/fleur",
            "Fleur table": f"/games/{app.create(game_of(60))}",
            "Sheaf table": f"/games/{app.create(SHEAF)}",
        }
        # Browsers take only gzip over plain http. Elsewhere they take Brotli, and install the service worker.
        for name, path in pages.items():
            for how, host in (("plain http", HOME_NETWORK), ("secure", "127.0.0.1")):
                size, requests = first_visit(browser, host, app.port, path)
                target, met = "at most 100 KB", size <= 100
                if "table" in name:
                    target, met = "at most 128 KB in 55", size <= 128 and requests <= 55
                yield Row(f"{name}, {how}", f"{size:.1f} KB in {requests} requests", "", target, met)
