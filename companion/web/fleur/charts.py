"""The geometry of the Friendship track, the race and a score's bar. static/js/fleur/charts.js has the same."""

from collections.abc import Mapping, Sequence
from math import ceil

from companion.formats.jsontext import Json
from companion.rules.fleur.rulebook import GOAL

# A round's number, and a player's Friendship as it closed.
Point = tuple[int, int]

# The track runs between these margins of its drawing.
_TRACK_START, _TRACK_LENGTH = 20, 300
# A pawn takes this much room in the race, in percent of the chart.
_PAWN_WIDTH, _PAWN_HEIGHT = 8, 16


def track(friendship: Mapping[int, int]) -> Json:
    """Lays out the track, long enough for the leader. `friendship` is by seat, and pawns on one space are stacked."""
    held = list(friendship.values())
    last = max([GOAL + 2, *held])
    step = _TRACK_LENGTH / last
    every = 1 if last <= 13 else 2 if last <= 26 else ceil(last / 50) * 5

    def x(space: int) -> float:
        place = round(_TRACK_START + space * step, 1)
        # A whole number is written without its point, as the script that moves a pawn writes it.
        return int(place) if place.is_integer() else place

    return {
        "last": last,
        "spaces": [{"x": x(number), "number": number} for number in range(0, last + 1, every)],
        "pawns": [
            {"seat": seat, "x": x(space), "y": 50 - 15 * held[:at].count(space)}
            for at, (seat, space) in enumerate(friendship.items())
        ],
    }


def race(lines: Mapping[int, Sequence[Point]], rounds: int) -> Json:
    """Lays out each seat's line, in percent of the chart. A line's first point is where its player began."""
    top = max(GOAL, *(friendship for line in lines.values() for _, friendship in line))

    def y(friendship: int) -> float:
        return round(100 - 100 * friendship / top, 1)

    lanes = _lanes([(line[-1][0], y(line[-1][1])) for line in lines.values()])
    lane_width = min(_PAWN_WIDTH, 50 / (max(lanes) + 1))
    width = round(100 - lane_width * (max(lanes) + 0.5), 1)

    def x(number: int) -> float:
        return round(number * width / rounds, 1)

    def runner(seat: int, lane: int) -> Json:
        points = [[x(number), y(friendship)] for number, friendship in lines[seat]]
        end_x, end_y = points[-1]
        pawn_x = round(end_x + lane * lane_width, 1)
        return {"seat": seat, "closings": lines[seat][1:], "line": points, "x": pawn_x, "y": end_y}

    return {
        "width": width,
        "rounds": [{"x": x(number), "number": number} for number in range(rounds, 0, -ceil(rounds / 10))],
        "levels": [{"y": y(level), "friendship": level} for level in range(0, top + 1, ceil(top / 20) * 5)],
        "runners": list(map(runner, lines, lanes)),
    }


def _lanes(ends: Sequence[tuple[int, float]]) -> list[int]:
    """Puts pawns that would cover each other side by side, so that each keeps its true height."""
    lanes: list[int] = []
    for round, y in ends:
        placed = zip(lanes, ends, strict=False)
        taken = {lane for lane, (other, height) in placed if other == round and abs(height - y) < _PAWN_HEIGHT}
        lanes.append(min(set(range(len(ends))) - taken))
    return lanes


def bar(lines: Sequence[Json], highest_total: int) -> list[Json]:
    """Lays out the lines that scored, in percent of the longest bar. Each line has its `picture` and `points`."""
    point, before, segments = 100 / max(GOAL, highest_total), 0, []
    for stage, line in enumerate(lines):
        if points := line["points"]:
            left, width = round(before * point, 2), round(points * point, 2)
            segments.append(
                {"picture": line["picture"], "points": points, "stage": stage, "left": left, "width": width}
            )
        before += points
    return segments
