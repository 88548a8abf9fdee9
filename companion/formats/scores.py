"""Scores as JSON and as text."""

from collections.abc import Iterable
from typing import Any

from companion.rules.scoring import Line, Score


def write_score(score: Score) -> dict[str, Any]:
    return {"total": score.total, "lines": [_write_line(line) for line in score.lines]}


def _write_line(line: Line) -> dict[str, Any]:
    parts = {} if line.parts is None else {"parts": [_write_line(part) for part in line.parts]}
    return {"points": line.points, "text": line.text, **parts}


def point_lines(lines: Iterable[Line], indent: int = 2) -> list[str]:
    """Format score lines as text, with each line's parts indented under it."""
    printed = []
    for line in lines:
        points = f"{line.points:+}" if line.points else "0"
        printed.append(f"{' ' * indent}{points:>3}  {line.text}")
        printed += point_lines(line.parts or (), indent + 4)
    return printed
