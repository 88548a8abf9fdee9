"""The geometry of the Friendship track, of the race by round, and of the bars of a score."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from companion.rules.fleur.rounds import Round
from companion.rules.fleur.rulebook import GOAL
from companion.rules.scoring import Line, Score
from companion.web.support.charts import WIDTH, Tick

# The room that a pawn takes in the race, in percent of the chart.
_PAWN_WIDTH, _PAWN_HEIGHT = 8, 16


class Track(NamedTuple):
    spaces: list[Tick]
    # By seat.
    pawns: dict[int, tuple[float, float]]
    last: int


def track(friendship: Mapping[int, int]) -> Track:
    """The Friendship track, long enough for the leader. Pawns on one space are stacked."""
    last = max([GOAL + 2, *friendship.values()])
    step = (WIDTH - 40) / last
    every = 1 if last <= 13 else 2 if last <= 26 else ceil(last / 10 / 5) * 5
    spaces = list(friendship.values())
    pawns = {
        seat: (round(20 + own * step, 1), 50 - 15.0 * spaces[:at].count(own))
        for at, (seat, own) in enumerate(friendship.items())
    }
    return Track([Tick(round(20 + space * step, 1), space) for space in range(0, last + 1, every)], pawns, last)


class Runner(NamedTuple):
    seat: int
    # Each round that was recorded, with the Friendship that it closed on.
    closings: list[tuple[int, int]]
    line: list[tuple[float, float]]
    pawn: tuple[float, float]


class Race(NamedTuple):
    """In percent of the chart, so that its lettering keeps the size of the text around it."""

    rounds: list[Tick]
    levels: list[Tick]
    width: float
    runners: list[Runner]


def race(rounds: Sequence[Round], seats: Sequence[int]) -> Race:
    """A player's line begins the round before they joined, and passes over those they missed or nobody recorded."""
    lines = []
    for player in ([round.players[seat] for round in rounds] for seat in seats):
        joined = next((at for at, own in enumerate(player) if own.present), len(player))
        recorded = ((at, own) for at, own in enumerate(player, 1) if own.present and "friendship" in own.known)
        lines.append([(joined, 0), *((at, own.tallies.friendship) for at, own in recorded)])
    top = max(GOAL, *(friendship for line in lines for _, friendship in line))

    def y(friendship: int) -> float:
        return round(100 - 100 * friendship / top, 1)

    lanes = _lanes([(line[-1][0], y(line[-1][1])) for line in lines])
    lane_width = min(_PAWN_WIDTH, 50 / (max(lanes) + 1))
    width = round(100 - lane_width * (max(lanes) + 0.5), 1)

    def x(number: int) -> float:
        return round(number * width / len(rounds), 1)

    return Race(
        [Tick(x(number), number) for number in range(len(rounds), 0, -ceil(len(rounds) / 10))],
        [Tick(y(level), level) for level in range(0, top + 1, ceil(top / 20) * 5)],
        width,
        [
            Runner(
                seat,
                line[1:],
                [(x(at), y(own)) for at, own in line],
                (x(line[-1][0]) + lane * lane_width, y(line[-1][1])),
            )
            for seat, line, lane in zip(seats, lines, lanes, strict=True)
        ],
    )


def _lanes(ends: Sequence[tuple[int, float]]) -> list[int]:
    """Pawns that would cover each other stand side by side, so that each keeps its true height."""
    lanes: list[int] = []
    for round, y in ends:
        placed = zip(lanes, ends, strict=False)
        taken = {lane for lane, (other, height) in placed if other == round and abs(height - y) < _PAWN_HEIGHT}
        lanes.append(min(set(range(len(ends))) - taken))
    return lanes


class Segment(NamedTuple):
    line: Line
    left: float
    width: float


def bars(scores: Sequence[Score]) -> list[list[Segment]]:
    """The lines that scored, in percent of the longest bar."""
    point = 100 / max(GOAL, *(score.total for score in scores))
    return [
        [
            Segment(line, round(before * point, 2), round(line.points * point, 2))
            for line, before in zip(
                score.lines, accumulate((own.points for own in score.lines), initial=0), strict=False
            )
            if line.points
        ]
        for score in scores
    ]
