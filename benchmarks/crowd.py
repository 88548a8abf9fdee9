"""100 tables of 4 phones, doing what the pages' scripts do at a human pace."""

import asyncio
import gzip
import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

from benchmarks.harness import Client, Row, Served, companion, game_of, peak_megabytes

TABLES = 100
PHONES = 4
SECONDS = 30
BETWEEN_MOVES = (5, 15)
GZIP = "Accept-Encoding: gzip\r\n"
FORM = "Content-Type: application/x-www-form-urlencoded\r\nPrefer: return=representation\r\n"


@dataclass
class Tally:
    requests: int = 0
    errors: int = 0
    moves: list[float] = field(default_factory=list)


async def phone(served: Served, id: str, scorer: bool, chance: random.Random, tally: Tally) -> None:
    client, table = Client(served.port), f"/games/{id}"

    async def send(path: str, expected: tuple[int, ...], headers: str = "", body: bytes | None = None) -> bytes:
        status, content = await client.send(path, GZIP + headers, body)
        tally.requests += 1
        tally.errors += status not in expected
        return content

    async def load(headers: str = "", form: bytes | None = None) -> dict[str, str]:
        page = gzip.decompress(await send(table, (200,), headers, form)).decode()
        return dict(re.findall(r'name="(csrf_token|key|version|etag|player)" value="([^"]*)"', page))

    await asyncio.sleep(chance.uniform(0, 3))
    fields = await load()
    end = time.monotonic() + SECONDS
    due = time.monotonic() + chance.uniform(0, BETWEEN_MOVES[1])
    while time.monotonic() < end:
        await asyncio.sleep(1)
        if await send(f"{table}/pulse", (200, 304), f'If-None-Match: W/"{fields["etag"]}"\r\n'):
            fields = await load()
        if scorer and time.monotonic() > due:
            form = urlencode(fields | {"do": "coin" if "player" in fields else "end-round"}).encode()
            start = time.perf_counter()
            fields = await load(FORM, form)
            tally.moves.append(time.perf_counter() - start)
            due = time.monotonic() + chance.uniform(*BETWEEN_MOVES)
    client.close()


def measure() -> Iterator[Row]:
    chance, tally = random.Random(1), Tally()
    with companion() as served:
        ids = [served.create(game_of(60)) for _ in range(TABLES)]

        async def crowd() -> None:
            phones = (phone(served, id, seat == 0, chance, tally) for id in ids for seat in range(PHONES))
            outcomes = await asyncio.wait_for(asyncio.gather(*phones, return_exceptions=True), SECONDS * 3)
            tally.errors += sum(outcome is not None for outcome in outcomes)

        asyncio.run(crowd())
        memory = sum(peak_megabytes(served.pid))
    slow = sorted(tally.moves)[int(len(tally.moves) * 0.95)] * 1000
    yield Row("100 tables: errors", f"{tally.errors} in {tally.requests:,} requests", "", "none", not tally.errors)
    yield Row("100 tables: 95% of moves", f"{slow:.0f} ms ({len(tally.moves)} moves)", "", "under 100 ms", slow < 100)
    yield Row("100 tables: memory", f"{memory:.0f} MB", "", "under 250 MB", memory < 250)
