"""The geometry of the inline SVG drawings. Templates do the drawing."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from companion.rules.fleur.rulebook import GOAL

WIDTH = 340


class Tick(NamedTuple):
    at: float
    label: int


class Track(NamedTuple):
    spaces: list[Tick]
    pawns: list[tuple[float, float]]


class Chart(NamedTuple):
    across: list[Tick]
    up: list[Tick]
    # One list of points for each player or deck.
    series: list[list[tuple[float, float]]]
    bar_width: float = 0


def track(friendship: Sequence[int]) -> Track:
    """The Friendship track, long enough for the leader. Pawns on one space are stacked."""
    last = max(GOAL + 2, *friendship)
    step = (WIDTH - 40) / last
    every = 1 if last <= 16 else ceil(last / 12 / 5) * 5
    pawns = [(round(20 + own * step, 1), 50 - 16.0 * friendship[:at].count(own)) for at, own in enumerate(friendship)]
    return Track([Tick(round(20 + space * step, 1), space) for space in range(0, last + 1, every)], pawns)


def friendship_chart(rounds: Sequence[Sequence[int]]) -> Chart:
    """`rounds` holds each player's Friendship at the start and after every round."""
    top = max(GOAL, *map(max, rounds))

    def x(round_number: int) -> float:
        return round(24 + round_number * (WIDTH - 40) / max(len(rounds) - 1, 1), 1)

    def y(friendship: int) -> float:
        return round(100 - 92 * friendship / top, 1)

    return Chart(
        [Tick(x(number), number) for number in range(0, len(rounds), ceil(len(rounds) / 13))],
        [Tick(y(level), level) for level in range(0, top + 1, ceil(top / 20) * 5)],
        [[(x(number), y(own)) for number, own in enumerate(player)] for player in zip(*rounds, strict=True)],
    )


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
