"""The geometry of the Friendship track, and of its chart by round."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from companion.rules.fleur.rounds import Round
from companion.rules.fleur.rulebook import GOAL
from companion.web.support.charts import WIDTH, Chart, Tick


class Track(NamedTuple):
    spaces: list[Tick]
    pawns: list[tuple[float, float]]


def track(friendship: Sequence[int]) -> Track:
    """The Friendship track, long enough for the leader. Pawns on one space are stacked."""
    last = max(GOAL + 2, *friendship)
    step = (WIDTH - 40) / last
    every = 1 if last <= 16 else ceil(last / 12 / 5) * 5
    pawns = [(round(20 + own * step, 1), 50 - 16.0 * friendship[:at].count(own)) for at, own in enumerate(friendship)]
    return Track([Tick(round(20 + space * step, 1), space) for space in range(0, last + 1, every)], pawns)


def friendship_chart(rounds: Sequence[Round]) -> Chart:
    """A player's line begins the round before they joined, and passes over those they missed or nobody recorded."""
    lines = []
    for player in zip(*(round.players for round in rounds), strict=True):
        joined = next((at for at, own in enumerate(player) if own.present), len(player))
        closings = [
            (at, own.tallies.friendship)
            for at, own in enumerate(player, 1)
            if own.present and "friendship" in own.known
        ]
        lines.append([(joined, 0), *closings])
    top = max(GOAL, *(friendship for line in lines for _, friendship in line))

    def x(round_number: int) -> float:
        return round(24 + round_number * (WIDTH - 40) / len(rounds), 1)

    def y(friendship: int) -> float:
        return round(100 - 92 * friendship / top, 1)

    return Chart(
        [Tick(x(number), number) for number in range(0, len(rounds) + 1, ceil((len(rounds) + 1) / 13))],
        [Tick(y(level), level) for level in range(0, top + 1, ceil(top / 20) * 5)],
        [[(x(number), y(friendship)) for number, friendship in line] for line in lines],
    )
