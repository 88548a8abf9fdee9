"""The geometry of the Friendship track, the race and a score's bar. static/js/fleur/charts.js has the same."""

from collections.abc import Mapping, Sequence
from math import ceil

from companion.formats.jsontext import Json
from companion.rules.fleur.rulebook import GOAL

# A round's number, and a player's Friendship as it closed.
Point = tuple[int, int]

# The track runs between these margins of its drawing.
_TRACK_START, _TRACK_LENGTH = 20, 300
# Where each of one to four pawns on a space stands, across and up from it, so that none hides another.
_BUNCHES = ([(0, 0)], [(0, 0), (0, 24)], [(0, 0), (-12, 22), (12, 22)], [(0, 0), (-12, 21), (12, 21), (0, 42)])
# The bonuses take this much of the race's width, in percent.
_BONUS_WIDTH = 16
# A pawn takes this much room in the race, in percent of the chart.
_PAWN_WIDTH, _PAWN_HEIGHT = 8, 16


def track(friendship: Mapping[int, int]) -> Json:
    """Lays out the track, long enough for the leader. `friendship` is by seat, and pawns on one space form a bunch."""
    held = list(friendship.values())
    last = max([GOAL + 2, *held])
    step = _TRACK_LENGTH / last
    every = 1 if last <= 13 else 2 if last <= 26 else ceil(last / 50) * 5

    def x(space: int, across: int = 0) -> float:
        place = round(_TRACK_START + space * step + across, 1)
        # A whole number is written without its point, as the script that moves a pawn writes it.
        return int(place) if place.is_integer() else place

    def pawn(at: int, seat: int) -> Json:
        space = held[at]
        across, up = _BUNCHES[held.count(space) - 1][held[:at].count(space)]
        return {"seat": seat, "x": x(space, across), "y": 50 - up}

    return {
        "last": last,
        "spaces": [{"x": x(number), "number": number} for number in range(0, last + 1, every)],
        "pawns": [pawn(at, seat) for at, seat in enumerate(friendship)],
    }


def race(lines: Mapping[int, Sequence[Point]], rounds: int, totals: Sequence[int] = ()) -> Json:
    """Lays out each seat's line, in percent of the chart. A line's first point is where its player began.

    With each seat's `totals`, a last step shows the bonuses.
    """
    whole = {seat: [*line, (rounds + 1, totals[seat])] if totals else line for seat, line in lines.items()}
    top = max(GOAL, *(friendship for line in whole.values() for _, friendship in line))

    def y(friendship: int) -> float:
        return round(100 - 100 * friendship / top, 1)

    lanes = _lanes([(line[-1][0], y(line[-1][1])) for line in whole.values()])
    lane_width = min(_PAWN_WIDTH, 50 / (max(lanes) + 1))
    width = round(100 - lane_width * (max(lanes) + 0.5), 1)
    rounds_width = width - _BONUS_WIDTH if totals else width

    def x(number: int) -> float:
        return width if number > rounds else round(number * rounds_width / rounds, 1)

    def runner(seat: int, lane: int) -> Json:
        points = [[x(number), y(friendship)] for number, friendship in whole[seat]]
        # A stretch joins rounds that follow one another, so that none passes through a round that was not recorded.
        stretches = [[points[0]]]
        for (before, _), (number, _), point in zip(whole[seat], whole[seat][1:], points[1:], strict=False):
            if number > before + 1:
                stretches.append([])
            stretches[-1].append(point)
        end_x, end_y = points[-1]
        pawn_x = round(end_x + lane * lane_width, 1)
        drawn = {"line": points, "stretches": stretches, "x": pawn_x, "y": end_y}
        return {"seat": seat, "closings": lines[seat][1:], **drawn}

    return {
        "width": width,
        "with_bonuses": bool(totals),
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
