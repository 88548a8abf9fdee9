"""Tables of 4 phones, doing what the pages' scripts do: one table alone, then hundreds at a human pace."""

import asyncio
import gzip
import random
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

from benchmarks.harness import Client, Row, Served, companion, cpu_seconds, game_of, peak_megabytes, serving

PHONES = 4
SECONDS = 30
BETWEEN_MOVES = (5, 15)
# Two rounds in which a player mostly has every place to choose from, and so the fullest look-ahead.
TWO_ROUNDS = [*["buy:face-up"] * 4, *["coin"] * 4, *["event:cards-2"] * 4, "end-round"] * 2
GAMES_ALONE = 12
POLLS, POLLING_RUNS = 500, 10
GZIP = "Accept-Encoding: gzip\r\n"
FORM = "Content-Type: application/x-www-form-urlencoded\r\nPrefer: return=representation\r\n"


@dataclass
class Tally:
    requests: int = 0
    errors: int = 0
    moves: list[float] = field(default_factory=list)


class Phone:
    def __init__(self, served: Served, id: str, tally: Tally) -> None:
        self.client, self.table, self.tally = Client(served.port), f"/games/{id}", tally
        # The hidden fields of the page on show.
        self.fields: dict[str, str] = {}

    async def _send(self, path: str, expected: tuple[int, ...], headers: str, body: bytes | None = None) -> bytes:
        status, content = await self.client.send(path, GZIP + headers, body)
        self.tally.requests += 1
        self.tally.errors += status not in expected
        return content

    async def load(self, headers: str = "", form: bytes | None = None) -> None:
        page = gzip.decompress(await self._send(self.table, (200,), headers, form)).decode()
        self.fields = dict(re.findall(r'name="(csrf_token|key|version|etag|player)" value="([^"]*)"', page))

    async def move(self, button: str) -> None:
        start = time.perf_counter()
        await self.load(FORM, urlencode(self.fields | {"do": button}).encode())
        self.tally.moves.append(time.perf_counter() - start)

    async def look(self) -> None:
        """Loads the page, and leaves no connection open."""
        await self.load()
        self.client.close()

    @property
    def unless_changed(self) -> str:
        return f'If-None-Match: W/"{self.fields["etag"]}"\r\n'

    async def poll(self) -> None:
        if await self._send(f"{self.table}/pulse", (200, 304), self.unless_changed):
            await self.load()


async def alone(served: Served, id: str, tally: Tally) -> float:
    """Plays two rounds, and gives the server's CPU time for the moves and the other phones' pages."""
    scorer, *others = phones = [Phone(served, id, tally) for _ in range(PHONES)]
    for phone in phones:
        await phone.load()
    start = cpu_seconds(served.pid)
    for button in TWO_ROUNDS:
        await scorer.move(button)
        for phone in others:
            await phone.load()
    used = cpu_seconds(served.pid) - start
    for phone in phones:
        phone.client.close()
    return used


async def in_a_crowd(phone: Phone, scorer: bool, chance: random.Random) -> None:
    await asyncio.sleep(chance.uniform(0, 3))
    await phone.load()
    end = time.monotonic() + SECONDS
    due = time.monotonic() + chance.uniform(0, BETWEEN_MOVES[1])
    while time.monotonic() < end:
        await asyncio.sleep(1)
        await phone.poll()
        if scorer and time.monotonic() > due:
            await phone.move("coin" if "player" in phone.fields else "end-round")
            due = time.monotonic() + chance.uniform(*BETWEEN_MOVES)
    phone.client.close()


async def polling(served: Served, path: str, headers: str, expected: int) -> float:
    """Gives the server's CPU time for one table's phones to make that request `POLLS` times between them."""
    clients = [Client(served.port) for _ in range(PHONES)]
    start = cpu_seconds(served.pid)
    for at in range(POLLS):
        status, _ = await clients[at % PHONES].send(path, GZIP + headers)
        if status != expected:
            raise RuntimeError(f"A poll got {status}.")
    for client in clients:
        client.close()
    return cpu_seconds(served.pid) - start


def measure() -> Iterator[Row]:
    yield a_move()
    yield a_poll()
    yield from full_house(100)
    for rows in (full_house(200), full_house(200, workers=2)):
        yield from (row._replace(target="") for row in rows)


def a_move() -> Row:
    tally = Tally()
    with companion() as served:
        used = sum(asyncio.run(alone(served, served.create(game_of(65)), tally)) for _ in range(GAMES_ALONE))
    if tally.errors:
        raise RuntimeError("A move or a page was refused.")
    return Row("A move and 3 phones' pages", f"{1000 * used / len(tally.moves):.1f} ms of CPU")


def a_poll() -> Row:
    with companion() as app, serving("benchmarks.baseline:app") as bare:
        phone = Phone(app, app.create(game_of(65)), Tally())
        asyncio.run(phone.look())
        requests = [
            (app, f"{phone.table}/pulse", phone.unless_changed, 304),
            (bare, "/empty", phone.unless_changed, 200),
        ]
        runs = [[asyncio.run(polling(*request)) for request in requests] for _ in range(POLLING_RUNS)]
    poll, empty = (1000 * sum(times) / (POLLING_RUNS * POLLS) for times in zip(*runs, strict=True))
    measured = f"{poll:.2f} ms of CPU ({poll / empty:.2f}x)"
    return Row("A poll with no news", measured, f"{empty:.2f} ms", "at most 1.3x", poll <= 1.3 * empty)


def full_house(tables: int, workers: int | None = None) -> Iterator[Row]:
    chance, tally = random.Random(1), Tally()
    settings = {"WEB_CONCURRENCY": str(workers)} if workers else {}
    with companion(**settings) as served:
        ids = [served.create(game_of(60)) for _ in range(tables)]

        async def crowd() -> None:
            phones = (in_a_crowd(Phone(served, id, tally), not seat, chance) for id in ids for seat in range(PHONES))
            outcomes = await asyncio.wait_for(asyncio.gather(*phones, return_exceptions=True), SECONDS * 3)
            tally.errors += sum(outcome is not None for outcome in outcomes)

        start = cpu_seconds(served.pid)
        asyncio.run(crowd())
        used, memory = cpu_seconds(served.pid) - start, sum(peak_megabytes(served.pid))
    slow = sorted(tally.moves)[int(len(tally.moves) * 0.95)] * 1000
    house = f"{tables} tables, {workers} workers" if workers else f"{tables} tables"
    yield Row(f"{house}: errors", f"{tally.errors} in {tally.requests:,} requests", "", "none", not tally.errors)
    yield Row(f"{house}: 95% of moves", f"{slow:.0f} ms ({len(tally.moves)} moves)", "", "under 100 ms", slow < 100)
    yield Row(f"{house}: CPU time", f"{used:.1f} s")
    yield Row(f"{house}: memory", f"{memory:.0f} MB", "", "under 250 MB", memory < 250)
