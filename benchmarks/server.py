"""What a page and a move cost in a game ten times as long."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterator
from statistics import median

from benchmarks.harness import Client, Row, Served, companion, game_of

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


def getting(path: str) -> list[Work]:
    async def work(client: Client) -> int:
        count, end = 0, time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            status, _ = await client.send(path, GZIP)
            if status != 200:
                raise RuntimeError(f"A page got {status}.")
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
    with companion() as app:
        works: dict[str, Callable[[int], list[Work]]] = {
            "A page": lambda length: getting(f"/games/{app.create(game_of(length))}"),
            "A move": lambda length: moving(app, length),
        }
        for name, work in works.items():
            # Taken in turn, so that a busy moment on the machine falls on both alike.
            pairs = [(rate(app, work(60)), rate(app, work(600))) for _ in range(RUNS)]
            short, long = map(median, zip(*pairs, strict=True))
            measured = f"{long:,.0f}/s ({short / long:.1f}x the time)"
            yield Row(f"{name} at 600 entries", measured, f"{short:,.0f}/s", "at most 5x", short <= 5 * long)
