"""A score as explained lines, and places with ties."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Line:
    points: int
    text: str
    # What the sentence is about, for drawing it. Each game has its own kinds.
    about: object = field(default=None, compare=False)
    # Lines that add up to this one, if it is explained further.
    parts: "tuple[Line, ...] | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Score:
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def places(ranks: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Highest first. Equals share a place and the next is skipped: 1, 1, 3."""
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)
