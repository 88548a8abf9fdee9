"""How soon a user hears that something cannot be done: a file with no hands, a huge request, a silent server."""

import asyncio
import json
import os
import signal
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium, new_phone
from benchmarks.commands import COMPANION, run
from benchmarks.harness import Client, Row, Served, companion, game_of, peak_megabytes, process_ids

JUNK = {
    "100 KB with no hands": ("line {} of some other file\n", 100_000),
    "4 MB with no hands": ("line {} of some other file\n", 4_000_000),
    "4 MB naming flowers": ("{},Rose,Leeds,rose@example.org\n", 4_000_000),
    "4 MB of carriage returns": ("\r", 4_000_000),
}


def junk_files() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "junk.txt"
        for figure, (line, size) in JUNK.items():
            with path.open("w") as file:
                file.writelines(line.format(number) for number in range(size // len(line.format(99_999))))
            seconds, memory = sorted(run(COMPANION, "score", "--file", str(path), status=1) for _ in range(3))[1]
            yield Row(figure, f"{seconds:.2f} s, {memory:.0f} MB", "", "1 s, 200 MB", seconds <= 1 and memory < 200)


async def post_a_huge_list(served: Served) -> Row:
    client, headers = Client(served.port), "Content-Type: application/json\r\n"
    body = json.dumps(game_of(0) | {"entries": [0] * 1_900_000}, separators=(",", ":")).encode()
    # The connection stays with one worker, which has then loaded all that a game needs.
    await client.send("/api/v1/games", headers, json.dumps(game_of(60)).encode())
    before, start = max(peak_megabytes(served.pid)[1:]), time.perf_counter()
    status, _ = await client.send("/api/v1/games", headers, body)
    seconds, after = time.perf_counter() - start, max(peak_megabytes(served.pid)[1:])
    client.close()
    if status != 413:
        raise RuntimeError(f"A huge list got {status}.")
    measured = f"{seconds:.2f} s, {after:.0f} MB"
    return Row("A 3.8 MB list of entries", measured, f"{before:.0f} MB", "1 s, 150 MB", seconds <= 1 and after < 150)


def silent_home(served: Served) -> Row:
    with sync_playwright() as playwright, chromium(playwright, "chromium-headless-shell") as browser:
        page = new_phone(browser)
        page.goto(served.url)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        processes = process_ids(served.pid)
        try:
            for pid in processes:
                os.kill(pid, signal.SIGSTOP)
            start = time.perf_counter()
            page.goto(served.url, wait_until="commit")
            page.get_by_text("No connection").wait_for()
            return Row("Home, with the server silent", f"{time.perf_counter() - start:.1f} s")
        finally:
            for pid in processes:
                os.kill(pid, signal.SIGCONT)


def measure() -> Iterator[Row]:
    yield from junk_files()
    with companion() as served:
        yield asyncio.run(asyncio.wait_for(post_a_huge_list(served), 60))
        yield silent_home(served)
