"""A Sheaf hand's score as JSON and as text."""

from collections.abc import Mapping
from typing import Any

from companion.formats.scores import point_lines, write_score
from companion.rules.scoring import Line, Score
from companion.rules.sheaf.advice import best_swaps, deals_below
from companion.rules.sheaf.deck import Deck
from companion.rules.sheaf.hand import HandScore


def write_hand(score: HandScore) -> dict[str, Any]:
    missed = [{"points": 0, "worth": worth, "text": f"{flower.name}: {text}"} for flower, worth, text in score.missed]
    return write_score(Score(score.lines)) | {
        "cards": [card.id for card in score.cards],
        "complete": score.complete,
        "missed": missed,
        "rulings": score.reading._asdict(),
    }


def write_advice(score: HandScore, deck: Deck, distribution: Mapping[int, int]) -> dict[str, Any]:
    """Return the best swaps for a complete hand, and the share of deals that it beats."""
    swaps = best_swaps(deck, score.cards, score.reading)
    return {
        "swaps": [{"out": swap.give.id, "in": swap.take.id, "total": swap.total} for swap in swaps],
        "beats": deals_below(score.total, distribution) / sum(distribution.values()),
    }


def hand_lines(score: HandScore, indent: int = 2) -> list[str]:
    """Format a hand's score as text, followed by the combos that it missed."""
    missed = (Line(0, f"{flower.name}: {text}") for flower, _, text in score.missed)
    return point_lines((*score.lines, *missed), indent)
