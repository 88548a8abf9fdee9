"""Whole processes, from start to exit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.harness import Row

COMPANION = str(Path(sys.executable).with_name("companion"))


def run(*command: str, status: int = 0) -> tuple[float, float]:
    """Seconds taken, and peak memory in MB. The command must exit with `status`."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if status else None) as process:
        _, ended, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ended) != status:
        raise RuntimeError(f"{command} did not exit with {status}.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def hardest_deck() -> str:
    """Every limit reached, with each row depending on all sixteen flowers."""
    ids = [f"flower-{letter}" for letter in "abcdefghijklmnop"]
    flowers = []
    for at, id in enumerate(ids):
        pairs = ((ids[(at + 2 * n) % 16], ids[(at + 2 * n + 1) % 16], 92 + n) for n in range(8))
        milestones = ", ".join(f"{{ needs = {{ {a} = 1, {b} = 1 }}, points = {points} }}" for a, b, points in pairs)
        flowers.append(f'[[flowers]]\nid = "{id}"\ncopies = 99\nmilestones = [{milestones}]\n')
    return "".join(flowers)


def measure() -> Iterator[Row]:
    score = (COMPANION, "score", "4 poppies, violet, primrose, cornflower")
    pairs = [(run(*score)[0], run(sys.executable, "-c", "import click")[0]) for _ in range(30)]
    ours, theirs = (median(times) * 1000 for times in zip(*pairs, strict=True))
    measured = f"{ours:.0f} ms ({ours / theirs:.2f}x)"
    yield Row("companion score", measured, f"{theirs:.0f} ms", "at most 2x", ours <= 2 * theirs)
    for figure, words, limit in (("Exact analysis", (), 1), ("2,000 four-player games", ("--simulate", "2000"), 5)):
        seconds, memory = sorted(run(COMPANION, "analyze", *words) for _ in range(3))[1]
        met = seconds <= limit and memory < 200
        yield Row(figure, f"{seconds:.2f} s, {memory:.0f} MB", "", f"{limit} s, 200 MB", met)
    with tempfile.TemporaryDirectory() as folder:
        (deck := Path(folder) / "deck.toml").write_text(hardest_deck())
        seconds, memory = run(COMPANION, "analyze", "--deck", str(deck))
    yield Row("Analysis of the hardest deck", f"{seconds:.2f} s, {memory:.0f} MB", "", "under 200 MB", memory < 200)
