"""Servers, a lean HTTP client, and the report's rows."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from ipaddress import IPv4Address
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
_tables = count()


class Row(NamedTuple):
    figure: str
    measured: str
    baseline: str = ""
    # A figure with no target is only reported.
    target: str = ""
    met: bool = True


class Served(NamedTuple):
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def create(self, file: dict[str, Any]) -> str:
        """Each table has an address of its own, since one address may start only so many games a minute."""
        headers = {"Content-Type": "application/json", "X-Forwarded-For": str(IPv4Address("10.0.0.0") + next(_tables))}
        request = Request(f"{self.url}/api/v1/games", json.dumps(file, ensure_ascii=False).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return str(json.load(response)["id"])


@contextmanager
def serving(application: str, **settings: str) -> Iterator[Served]:
    """gunicorn with the project's settings, on an empty SQLite database."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        options = ["--preload", "--log-level=warning", f"--bind=fd://{listener.fileno()}"]
        environment = {"PATH": os.environ["PATH"], "COMPANION_DATA_DIR": folder, "COMPANION_TRUST_PROXY": "1"}
        command = [sys.executable, "-m", "gunicorn", *options, application]
        process = subprocess.Popen(command, cwd=ROOT, env=environment | settings, pass_fds=[listener.fileno()])
        try:
            yield Served(listener.getsockname()[1], process.pid)
        finally:
            process.terminate()
            process.wait()


def process_ids(pid: int) -> list[int]:
    """The master's, and then each worker's."""
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def _proc_files(pid: int, name: str) -> list[str]:
    """What /proc says of the master, and then of each worker."""
    return [Path(f"/proc/{each}/{name}").read_text() for each in process_ids(pid)]


def peak_megabytes(pid: int) -> list[float]:
    """The most memory that the master, and then each worker, has had resident. Shared pages count for each."""
    return [int(kilobytes) / 1024 for kilobytes in re.findall(r"VmHWM:\s+(\d+)", "".join(_proc_files(pid, "status")))]


def cpu_seconds(pid: int) -> float:
    """The user and system time that the master and its workers have used."""
    ticks = (int(field) for stat in _proc_files(pid, "stat") for field in stat.rpartition(")")[2].split()[11:13])
    return sum(ticks) / os.sysconf("SC_CLK_TCK")


def companion(**settings: str) -> AbstractContextManager[Served]:
    return serving("companion.web:create_for_forking()", **settings)


def game_of(length: int) -> dict[str, Any]:
    """A four-player game of legal moves that is still in play after that many entries."""
    entries: list[dict[str, Any]] = []
    for round in range(length // 13 + 1):
        seats = [(round + step) % 4 for step in range(4)]
        entries += [{"type": "event", "player": seat, "face": "cards-2"} for seat in seats]
        entries += [{"type": "invite", "player": seat, "symbols": {"nut": 2}} for seat in seats]
        entries += [*({"type": "coin", "player": seat} for seat in seats), {"type": "end-round"}]
    players = [{"name": name, "likes": "nut"} for name in ("Poppy", "Ronan", "Iris", "Theo")]
    return {"format": 1, "game": "fleur", "players": players, "entries": entries[:length]}


class Client:
    """One kept-alive connection. It shares the machine with the server, so it does as little as it can."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookie = os.urandom(16).hex()
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, path: str, headers: str = "", body: bytes | None = None) -> tuple[int, bytes]:
        if not self.streams or self.streams[0].at_eof():
            self.close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        length = "" if body is None else f"Content-Length: {len(body)}\r\n"
        start = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        writer.write(f"{start}Cookie: companion={self.cookie}\r\n{headers}{length}\r\n".encode() + (body or b""))
        head = await reader.readuntil(b"\r\n\r\n")
        _, found, rest = head.partition(b"Content-Length: ")
        content = await reader.readexactly(int(rest.partition(b"\r")[0])) if found else b""
        if b"Connection: close" in head:
            self.close()
        return int(head[9:12]), content

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None
