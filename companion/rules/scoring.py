"""A score as explained lines, and places with ties."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Line:
    points: int
    text: str
    # The subject of `text`, so that a page can draw it. Each game has its own classes for this.
    about: object = field(default=None, compare=False)
    # The lines that add up to this one, if it is explained further.
    parts: "tuple[Line, ...] | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Score:
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def places(ranks: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Return each rank's place, where the highest is 1. Equal ranks share a place and the next is skipped: 1, 1, 3."""
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)
