"""The geometry of the inline SVG drawings. Templates do the drawing."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

WIDTH = 340


class Tick(NamedTuple):
    at: float
    label: int


class Chart(NamedTuple):
    across: list[Tick]
    up: list[Tick]
    # One list of points for each player or deck.
    series: list[list[tuple[float, float]]]
    bar_width: float = 0


def histogram(shares: Mapping[int, Sequence[float]]) -> Chart:
    """A bar for each score and deck. Heights are percentages of all deals."""
    lowest, span = min(shares), max(shares) - min(shares) + 1
    columns = len(shares[lowest])
    step = (WIDTH - 40) / span
    every = max(ceil(max(map(max, shares.values())) * 100 / 5), 1)

    def y(percent: float) -> float:
        return round(150 - 142 * percent / (every * 5), 2)

    return Chart(
        [Tick(round(36 + (n + 0.5) * step, 1), lowest + n) for n in range(0, span, ceil(span / 8))],
        [Tick(y(level), level) for level in range(0, every * 5 + 1, every)],
        [
            [
                (round(36 + (total - lowest + 0.1 + 0.8 * column / columns) * step, 2), y(row[column] * 100))
                for total, row in shares.items()
            ]
            for column in range(columns)
        ],
        round(0.8 * step / columns, 2),
    )
