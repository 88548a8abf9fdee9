"""Requests a second, against a trivial Flask page on the same server settings."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from statistics import median

from benchmarks.harness import Client, Row, Served, companion, game_of, serving

CLIENTS = 12
RUNS = 5
SECONDS = 1.0
# Few enough that a game stays about the length that it was made with.
MOVES_A_GAME = 30
GZIP = "Accept-Encoding: gzip\r\n"

Work = Callable[[Client], Awaitable[int]]


def rate(served: Served, works: list[Work]) -> float:
    """Each work returns how many requests it made."""

    async def run() -> float:
        clients = [Client(served.port) for _ in works]
        start = time.perf_counter()
        counts = await asyncio.wait_for(asyncio.gather(*(w(c) for w, c in zip(works, clients, strict=True))), 60)
        elapsed = time.perf_counter() - start
        for client in clients:
            client.close()
        return sum(counts) / elapsed

    return asyncio.run(run())


def getting(path: str, expected: int, headers: str = "") -> list[Work]:
    async def work(client: Client) -> int:
        count, end = 0, time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            status, _ = await client.send(path, GZIP + headers)
            if status != expected:
                raise RuntimeError(f"Expected {expected} and got {status}.")
            count += 1
        return count

    return [work] * CLIENTS


def moving(served: Served, length: int) -> list[Work]:
    """Each client plays the next moves of a game of its own through the API."""
    moves = game_of(length + MOVES_A_GAME)["entries"][length:]

    def playing(id: str) -> Work:
        async def work(client: Client) -> int:
            for version, entry in enumerate(moves, length):
                body = json.dumps({"version": version, "key": str(version), "entry": entry}).encode()
                headers = f"{GZIP}Content-Type: application/json\r\n"
                status, _ = await client.send(f"/api/v1/games/{id}/entries", headers, body)
                if status != 200:
                    raise RuntimeError(f"A move got {status}.")
            return len(moves)

        return work

    return [playing(served.create(game_of(length))) for _ in range(CLIENTS)]


def measure() -> Iterator[Row]:
    with serving("benchmarks.baseline:app") as bare, companion() as app:
        short, long = app.create(game_of(60)), app.create(game_of(600))
        unchanged = 'If-None-Match: W/"60"\r\n'
        runs: dict[str, Callable[[], float]] = {
            "trivial": lambda: rate(bare, getting("/", 200)),
            "poll": lambda: rate(app, getting(f"/games/{short}/pulse", 304, unchanged)),
            "api poll": lambda: rate(app, getting(f"/api/v1/games/{short}", 304, unchanged)),
            "page": lambda: rate(app, getting(f"/games/{short}", 200)),
            # Any query makes the server draw the page afresh, as it must for the first phone after a move.
            "fresh page": lambda: rate(app, getting(f"/games/{short}?fresh", 200)),
            "long fresh page": lambda: rate(app, getting(f"/games/{long}?fresh", 200)),
            "move": lambda: rate(app, moving(app, 60)),
            "long move": lambda: rate(app, moving(app, 600)),
        }
        # Taken in turn, so that a busy moment on the machine falls on all alike.
        samples = [{name: run() for name, run in runs.items()} for _ in range(RUNS)]
    rates = {name: median(sample[name] for sample in samples) for name in runs}
    for name, figure, share in (
        ("poll", "Unchanged poll, pages", 2),
        ("api poll", "Unchanged poll, API", 2),
        ("page", "Page of a 60-entry table", 6),
        ("fresh page", "The same, drawn afresh", 6),
        ("move", "Recording a move", 10),
    ):
        ratio = rates["trivial"] / rates[name]
        measured = f"{rates[name]:,.0f}/s (1/{ratio:.1f})"
        yield Row(figure, measured, f"{rates['trivial']:,.0f}/s", f"at least 1/{share}", ratio <= share)
    for name in ("fresh page", "move"):
        ratio = rates[name] / rates[f"long {name}"]
        measured = f"{rates[f'long {name}']:,.0f}/s ({ratio:.1f}x the time)"
        yield Row(f"{name.capitalize()} at 600 entries", measured, f"{rates[name]:,.0f}/s", "at most 5x", ratio <= 5)
