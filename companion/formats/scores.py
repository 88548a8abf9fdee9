"""Scores as JSON and as text."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.rules.scoring import Line, Score
from companion.rules.sheaf.advice import best_swaps, deals_below
from companion.rules.sheaf.deck import Deck
from companion.rules.sheaf.hand import HandScore


def write_score(score: Score | HandScore) -> dict[str, Any]:
    return {"total": score.total, "lines": [_write_line(line) for line in score.lines]}


def _write_line(line: Line) -> dict[str, Any]:
    parts = {} if line.parts is None else {"parts": [_write_line(part) for part in line.parts]}
    return {"points": line.points, "text": line.text, **parts}


def write_hand(score: HandScore) -> dict[str, Any]:
    missed = [{"points": 0, "worth": worth, "text": f"{flower.name}: {text}"} for flower, worth, text in score.missed]
    return write_score(score) | {
        "cards": [card.id for card in score.cards],
        "complete": score.complete,
        "missed": missed,
        "rulings": score.reading._asdict(),
    }


def write_advice(score: HandScore, deck: Deck, distribution: Mapping[int, int]) -> dict[str, Any]:
    """What a full hand adds outside a game."""
    swaps = best_swaps(deck, score.cards, score.reading)
    return {
        "swaps": [{"out": swap.give.id, "in": swap.take.id, "total": swap.total} for swap in swaps],
        "beats": deals_below(score.total, distribution) / sum(distribution.values()),
    }


def point_lines(lines: Iterable[Line], indent: int = 2) -> list[str]:
    printed = []
    for line in lines:
        printed.append(f"{' ' * indent}{f'{line.points:+}' if line.points else '0':>3}  {line.text}")
        printed += point_lines(line.parts or (), indent + 4)
    return printed


def hand_lines(score: HandScore, indent: int = 2) -> list[str]:
    missed = (Line(0, f"{flower.name}: {text}") for flower, _, text in score.missed)
    return point_lines((*score.lines, *missed), indent)
