"""What years of games cost: History's time, and a worker's memory with the largest games that the limits allow."""

import asyncio
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.harness import Client, Row, Served, companion, game_of, peak_megabytes
from companion.formats import limits
from companion.rules.seating import MAX_SEATS

GZIP = "Accept-Encoding: gzip\r\n"
VISITS = 9
PHONES = 12
FLOWERS = [f"flower-{letter}" for letter in "abcdefghijklmnop"]


def finished(number: int) -> dict[str, Any]:
    file = game_of(65)
    counts = [{"type": "adjust", "player": seat, "set": {"friendship": (number + seat) % 11}} for seat in range(4)]
    return file | {"entries": [*file["entries"], {"type": "batch", "moves": [*counts, {"type": "finish"}]}]}


async def get(client: Client, path: str) -> float:
    start = time.perf_counter()
    status, _ = await client.send(path, GZIP)
    if status != 200:
        raise RuntimeError(f"A page got {status}.")
    return (time.perf_counter() - start) * 1000


async def history_times(served: Served, sizes: tuple[int, ...]) -> list[list[float]]:
    """Each visit's time, as one browser's list reaches each size."""
    client, times = Client(served.port), []
    for number in range(1, sizes[-1] + 1):
        await get(client, f"/games/{served.create(finished(number))}")
        if number in sizes:
            times.append([await get(client, "/history") for _ in range(VISITS)])
            if f"{number:,} finished games".encode() not in (await client.send("/history"))[1]:
                raise RuntimeError("History left games out.")
    client.close()
    return times


def largest(number: int) -> dict[str, Any]:
    """In turn: the most rounds, the most hands, just a deck at every limit, the longest entries, and the most moves."""
    names = [f"{seat}{number}".ljust(limits.MAX_NAME, "🌼") for seat in range(MAX_SEATS)]
    players = [{"name": name} for name in names]
    milestone = {"needs": dict.fromkeys(FLOWERS[:7], 1), "points": 1, "note": names[0]}
    flowers = [{"id": id, "copies": 99, "milestones": [milestone] * limits.MAX_MILESTONES} for id in FLOWERS]
    sheaf = {"format": 2, "game": "sheaf", "players": players[:8], "deck": {"name": names[0], "flowers": flowers}}
    joining = {"type": "seats", "order": list(range(4, MAX_SEATS)), "new": players[8:]}
    end = {"type": "end-round"}
    deal = [*({"type": "hand", "player": seat, "cards": FLOWERS[:7]} for seat in range(8)), end]
    logs: list[list[Any]] = [
        [joining, *[end] * limits.MAX_ENTRIES],
        deal * limits.MAX_ENTRIES,
        [],
        [joining, *[{"type": "setup", "players": players}] * 600],
    ]
    if (kind := number % 5) == len(logs):
        return game_of(limits.MAX_ENTRIES)
    return sheaf | {"entries": logs[kind][: limits.MAX_ENTRIES]}


async def serve_the_largest(served: Served, numbers: range) -> None:
    ids = [served.create(largest(number)) for number in numbers]
    cookie = Client(served.port).cookie

    async def phone(own: list[str]) -> None:
        client = Client(served.port)
        client.cookie = cookie
        for id in own:
            for page in ("", "/print?moves=1"):
                await get(client, f"/games/{id}{page}")
        client.close()

    await asyncio.gather(*(phone(ids[at::PHONES]) for at in range(PHONES)))
    client = Client(served.port)
    client.cookie = cookie
    for path in ("/", "/past", "/history"):
        await get(client, path)
    client.close()


def measure() -> Iterator[Row]:
    with companion() as served:
        usual, tenfold = asyncio.run(asyncio.wait_for(history_times(served, (100, 1000)), 600))
    measured = f"{median(tenfold):.0f} ms (at worst {max(tenfold):.0f})"
    yield Row("History of 1,000 games", measured, f"{median(usual):.0f} ms at 100", "under 200 ms", max(tenfold) < 200)
    with companion() as served:
        peaks = []
        for numbers in (range(12), range(12, 120)):
            asyncio.run(asyncio.wait_for(serve_the_largest(served, numbers), 1200))
            peaks.append(max(peak_megabytes(served.pid)[1:]))
    few, many = peaks
    yield Row("A worker, 120 largest games", f"{many:.0f} MB", f"{few:.0f} MB at 12", "under 150 MB", many < 150)
